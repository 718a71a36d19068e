"""Which later faults of a trial only follow from its first."""

import re

from gpurepro._model.observed import Fault
from gpurepro._model.statuses import STICKY

# What a rank sees when it waits for another that has failed.
_PEER_LOST = re.compile(
    r"BrokenBarrierError|BrokenPipeError|Connection\w*Error|EOFError|Dist(Network|Store)Error"
    r"|nccl(Remote|System)Error|Connection (closed|reset) by peer|NCCL communicator was aborted"
)


def is_echo(later: Fault, first: Fault) -> bool:
    if first.outcome == "sanitizer":  # the tool changes the errors that the program sees
        return True
    poisoned = later.process == first.process and first.library == "cuda" and first.code in STICKY
    if poisoned and (later.outcome == "cuda_error" or later.error == "SIGABRT"):
        return True  # every later call fails, and a library's destructor may then abort
    return is_of_a_lost_peer(later)


def is_of_a_lost_peer(fault: Fault) -> bool:
    lost = _PEER_LOST.search(f"{fault.error} {fault.message}")
    return bool(lost) and fault.outcome != "wrong_result"
