"""Who is asking for a child's exit code, and whether they keep the answer."""

import dis
import itertools
import sys
from types import FrameType

from gpurepro._execution.frames import Frame

# These modules start and wait for children on behalf of their caller.
_GO_BETWEENS = ("subprocess", "multiprocessing", "asyncio", "os")
_WATCHERS = ("gpurepro._execution.worker.patching", "gpurepro._execution.worker.unheard")
_AWAITING = {"GET_AWAITABLE", "LOAD_CONST", "SEND", "YIELD_VALUE", "RESUME", "END_SEND"}
_AWAITING |= {"JUMP_BACKWARD_NO_INTERRUPT", "LOAD_COMMON_CONSTANT", "PUSH_NULL"}


def caller() -> tuple[FrameType, str | None]:
    """The nearest frame outside the go-betweens, and which of their functions it called."""
    frame, called = sys._getframe(), None
    while frame.f_back is not None:
        module = str(frame.f_globals.get("__name__"))
        if module.partition(".")[0] in _GO_BETWEENS:
            called = frame.f_code.co_name
        elif not module.startswith(_WATCHERS):
            break
        frame = frame.f_back
    return frame, called


def place_of(frame: FrameType) -> Frame:
    return Frame(frame.f_code.co_filename, frame.f_lineno, frame.f_code.co_name)


def discards_result(frame: FrameType) -> bool:
    """Whether the call that `frame` is making is a statement of its own, as in `child.wait()`."""
    rest = [i.opname for i in dis.get_instructions(frame.f_code) if i.offset > frame.f_lasti]
    if rest[:1] == ["GET_AWAITABLE"]:
        rest = list(itertools.dropwhile(_AWAITING.__contains__, rest))
    return rest[:1] == ["POP_TOP"]
