"""Who is asking for a child's exit code, and whether they keep the answer."""

import ast
import dis
import itertools
import linecache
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
    rest = _next_operations(frame)
    if rest[:1] == ["GET_AWAITABLE"]:
        rest = list(itertools.dropwhile(_AWAITING.__contains__, rest))
    return rest[:1] == ["POP_TOP"] or (rest[:1] == ["LIST_APPEND"] and _fills_unused_list(frame))


def only_compares_with_none(frame: FrameType) -> bool:
    """As `while child.poll() is None` does, which learns that the child ended, and not how."""
    return _next_operations(frame)[0].endswith(("_IF_NONE", "_IF_NOT_NONE"))


def _next_operations(frame: FrameType) -> list[str]:
    return [i.opname for i in dis.get_instructions(frame.f_code) if i.offset > frame.f_lasti]


def _fills_unused_list(frame: FrameType) -> bool:
    """As in `[child.wait() for child in children]`, whose bytecode differs in every Python."""
    _, line, _, column = list(frame.f_code.co_positions())[frame.f_lasti // 2]
    try:
        tree = ast.parse("".join(linecache.getlines(frame.f_code.co_filename)))
    except SyntaxError:  # the file has changed since it was imported
        return False
    statements = (node.value for node in ast.walk(tree) if isinstance(node, ast.Expr))
    elements = (node.elt for node in statements if isinstance(node, ast.ListComp))
    return any((each.end_lineno, each.end_col_offset) == (line, column) for each in elements)
