"""Looking through torchrun and torch.multiprocessing.spawn, at the workers that they started."""

import itertools
import re
import signal
from typing import NamedTuple

from gpurepro._execution.supervisor.roll_call import Answer
from gpurepro._logs import places

_TRACEBACK = "Traceback (most recent call last):"
_TORCHRUN_EXIT = re.compile(r"rank +: (\d+) \(local_rank: \d+\)\n.*exitcode +: (-?\d+) ")
_SPAWN_EXIT = re.compile(
    r"Exception: process (\d+) terminated with (?:exit code (\d+)|signal (\w+))"
)
_SPAWN_RAISED = re.compile(r"-- Process (\d+) terminated with the following error:")
# PyTorch writes this before each line of a rank's uncaught exception, and --tee adds its own.
_UNCAUGHT = re.compile(r"^(?:\[\w+\]:)?\[rank(\d+)\]: (.*\n)", re.MULTILINE)
_TEE = re.compile(r"^\[[a-z]+\d+\]:(?! )", re.MULTILINE)
_DUMP = re.compile(r"Fatal Python error: (.*)")
_FATAL_SIGNALS = {
    "Segmentation fault": signal.SIGSEGV,
    "Aborted": signal.SIGABRT,
    "Bus error": signal.SIGBUS,
    "Illegal instruction": signal.SIGILL,
    "Floating point exception": signal.SIGFPE,
}
_LAUNCHERS_ERRORS = ("ChildFailedError", "ProcessExitedException", "ProcessRaisedException")
_ENDED_BY_LAUNCHER = (-signal.SIGTERM, -signal.SIGKILL, 128 + signal.SIGTERM)


class FailedWorker(NamedTuple):
    rank: int | None  # None where the output does not say whose it is
    exit_code: int
    text: str  # its traceback or its stacks


def failed_workers(output: str) -> list[FailedWorker]:
    """In the order in which they spoke. Nothing, unless the output ends in a launcher's report."""
    if not _ends_in_a_report(output) or not (exits := _exits(output)):
        return []
    if not _TORCHRUN_EXIT.search(output) and (spawned := _SPAWN_RAISED.search(output)):
        # Only the first worker to end has its traceback shown, and a crash may have come before.
        worker = FailedWorker(int(spawned[1]), 1, output[spawned.end() :])
        return [*_crashes({}, output), worker]

    tracebacks: dict[int, str] = {}
    for rank, line in _UNCAUGHT.findall(output):
        tracebacks[int(rank)] = tracebacks.get(int(rank), "") + line
    tracebacks = {rank: text for rank, text in tracebacks.items() if places.tracebacks(text)}
    silent = {rank: code for rank, code in exits.items() if rank not in tracebacks}
    plain = _TEE.sub("", _UNCAUGHT.sub("", output))
    return [
        *_crashes({rank: code for rank, code in silent.items() if code < 0}, plain),
        *_plain_exits({rank: code for rank, code in silent.items() if code > 0}, plain),
        *(FailedWorker(rank, 1, text) for rank, text in tracebacks.items()),
    ]


def _ends_in_a_report(output: str) -> bool:
    """A program may catch its launcher's exception, and fail later for a reason of its own."""
    # torchrun quotes its workers' tracebacks in its summary, if they use `@record`.
    raised = places.tracebacks(output.partition(" FAILED\n--------")[0])[-2:]
    if len(raised) == 2 and raised[0].exception.endswith("ProcessRaisedException"):
        return True  # the second is the worker's, which that exception quotes
    return bool(raised) and _is_report(raised[-1])


def _is_report(raised: places.Traceback) -> bool:
    return raised.exception.endswith(_LAUNCHERS_ERRORS)


def _exits(output: str) -> dict[int, int]:
    """Each worker's exit code, with the launcher's first suspect first."""
    if listed := [(int(rank), int(code)) for rank, code in _TORCHRUN_EXIT.findall(output)]:
        others = [each for each in listed[:-1] if each[1] not in _ENDED_BY_LAUNCHER]
        return dict([listed[-1], *others])
    if raised := _SPAWN_RAISED.search(output):
        return {int(raised[1]): 1}
    if ended := _SPAWN_EXIT.search(output):
        return {int(ended[1]): int(ended[2] or -getattr(signal, ended[3], signal.SIGKILL))}
    return {}


def _crashes(exits: dict[int, int], output: str) -> list[FailedWorker]:
    """faulthandler names no rank, so stacks go to a worker only if one alone had that signal."""
    _, *parts = _DUMP.split(output)
    dumps: dict[int, list[str]] = {}
    for name, stacks in zip(parts[::2], parts[1::2], strict=True):
        stacks = stacks.partition(_TRACEBACK)[0].partition("\nExtension modules:")[0]
        if number := _FATAL_SIGNALS.get(name.replace("-", " ")):
            dumps.setdefault(-number, []).append(f"Fatal Python error: {name}{stacks}")
    workers = []
    for rank, code in exits.items():
        is_only = list(exits.values()).count(code) == 1 and len(dumps.get(code, ())) == 1
        workers.append(FailedWorker(rank, code, dumps[code][0] if is_only else ""))
    unclaimed = {code: texts[0] for code, texts in dumps.items() if code not in exits.values()}
    return workers + [FailedWorker(None, code, text) for code, text in unclaimed.items()]


def _plain_exits(exits: dict[int, int], output: str) -> list[FailedWorker]:
    """Before it has joined a process group, a worker's traceback has no rank before it."""
    texts = [_TRACEBACK + text for text in output.split(_TRACEBACK)[1:]]
    raised = {text: each[0] for text in texts if (each := places.tracebacks(text))}
    own = list(itertools.takewhile(lambda each: not _is_report(each[1]), raised.items()))
    raisers = [rank for rank, code in exits.items() if code == 1] if own else []
    workers = [FailedWorker(rank, code, "") for rank, code in exits.items() if rank not in raisers]
    if not raisers:
        return workers
    # One worker's last traceback is the one that ended it. Those of several cannot be told apart.
    is_clear = len(raisers) == 1 or len({each.exception for _, each in own}) == 1
    return [FailedWorker(raisers[0] if is_clear else None, 1, own[-1][0]), *workers]


def ranks_among(answers: list[Answer], copies: dict[int, int]) -> dict[int, tuple[int, Answer]]:
    """By rank, each worker in or below a copy of the command, with that copy's number.

    `copies` has those numbers by process id. Nothing, if the copies are jobs of their own.
    """
    spawned = sorted(answer.pid for answer in answers if _is_spawned(answer))
    workers: dict[int, tuple[int, Answer]] = {}
    # A worker's own children, such as a data loader's, have its variables, so it must come first.
    for answer in sorted(answers, key=lambda each: (each.rank is None, each.pid)):
        rank = answer.rank
        if rank is None:  # mp.spawn starts its workers in order
            rank = spawned.index(answer.pid) if answer.pid in spawned else answer.launched_as
        copy = copies.get(answer.lineage[-1])
        if rank is None or copy is None:
            continue
        if workers.setdefault(rank, (copy, answer))[0] != copy:
            return {}
    return workers


def _is_spawned(answer: Answer) -> bool:
    places = ((frame.path.rpartition("/torch/")[2], frame.function) for frame in answer.frames)
    return ("multiprocessing/spawn.py", "_wrap") in places
