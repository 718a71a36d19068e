"""From an exception to a fault."""

import contextlib
import sys
import traceback
from collections.abc import Iterator

from gpurepro._execution.frames import Frame, guilty, render
from gpurepro._execution.worker.asserts import values_in
from gpurepro._logs.messages import status_in
from gpurepro._model.observed import Fault, Outcome, qualified_name
from gpurepro._model.statuses import LIBRARIES, Status, by_code, by_name

_LIBRARY_OF_CLASS = {
    "CUDARuntimeError": "cuda",
    "CUDADriverError": "cuda",
    "CUBLASError": "cublas",
    "NcclError": "nccl",
    "CuFFTError": "cufft",
    "CURANDError": "curand",
    "CUSOLVERError": "cusolver",
    "CuSparseError": "cusparse",
    "NVRTCError": "nvrtc",
}
_MAX_TEXT = 12_000


def skip_reason(error: BaseException) -> str | None:
    pytest, unittest = sys.modules.get("pytest"), sys.modules.get("unittest")
    if (pytest and isinstance(error, pytest.skip.Exception)) or (
        unittest and isinstance(error, unittest.SkipTest)
    ):
        return _text(error) or "skipped by the case"
    return None


def classify(error: BaseException, root: str) -> Fault:
    types = tuple(qualified_name(kind) for kind in type(error).__mro__[:-1])
    culprit, status = _culprit(error)
    frames = _frames(culprit)
    location, source = guilty(frames, root)
    message, name = _text(culprit), type(culprit).__name__
    details = f"{render(frames, root)[-_MAX_TEXT:]}\n{name}: {message}".strip()
    if status:
        found = (status.library, status.name, status.code, _call(culprit, frames))
        return Fault("cuda_error", message, *found, None, None, location, source, details, types)

    outcome: Outcome = "exception"
    if isinstance(error, SystemExit):
        outcome, message = "crash", f"exited before finishing, with sys.exit({message})"
    elif _is_failed_check(error):
        outcome, message = (
            "wrong_result",
            message or source or "",
        )  # a bare assert has only its line
        details = f"{details}\n{values_in(error)[:_MAX_TEXT]}".strip()
    return Fault(
        outcome,
        message,
        error=None if outcome == "crash" else name,
        location=location,
        source=source,
        details=details,
        types=types,
    )


def _is_failed_check(error: BaseException) -> bool:
    return isinstance(error, AssertionError) or (
        type(error).__name__ == "Failed" and isinstance(error, sys.modules["pytest"].fail.Exception)
    )


def _culprit(error: BaseException) -> tuple[BaseException, Status | None]:
    """The exception that carries the CUDA status, which a library may have wrapped.

    An error that was merely being handled is not the cause of the next one, unless it is sticky:
    then whatever follows, in clean-up code for example, is its echo.
    """
    for earlier in reversed(list(_chain(error, implicit=True))):
        if (status := _status(earlier)) and status.sticky and not _is_failed_check(error):
            return earlier, status
    for link in _chain(error, implicit=False):
        if _is_failed_check(link):
            break
        if status := _status(link):
            return link, status
    return error, None


def _chain(error: BaseException | None, implicit: bool) -> Iterator[BaseException]:
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        member = error.exceptions[0] if isinstance(error, BaseExceptionGroup) else None
        error = member or error.__cause__ or (error.__context__ if implicit else None)


def _status(error: BaseException) -> Status | None:
    if _is_failed_check(error):
        return None
    classes = [kind.__name__ for kind in type(error).__mro__]
    if "OutOfMemoryError" in classes and type(error).__module__.startswith("cupy"):
        return by_code("cuda", 2)
    number = getattr(error, "result" if "CuFFTError" in classes else "status", None)
    if named := by_name(str(getattr(number, "name", ""))):
        return named
    library = next((_LIBRARY_OF_CLASS[c] for c in classes if c in _LIBRARY_OF_CLASS), None)
    library = library or getattr(error, "library", None)
    if isinstance(number, int) and number and library in LIBRARIES:
        return by_code(library, int(number))
    # These only quote a name or a key; they do not report a call's status.
    quoting = (AttributeError, ImportError, LookupError, NameError, SyntaxError)
    if isinstance(error, quoting) or "CompileException" in classes:
        return None
    return status_in(_text(error))


def _call(error: BaseException, frames: list[Frame]) -> str | None:
    """CuPy's Cython frames are named after the API function that they wrap."""
    if isinstance(call := getattr(error, "call", None), str):
        return call[:200]
    wrappers = [f.function for f in frames if f.path.endswith(".pyx")]
    names = [name for name in wrappers if not name.endswith(("check_status", "check_result"))]
    return ".".join(names[-1].split(".")[-2:]) if names else None


def _frames(error: BaseException) -> list[Frame]:
    return [
        Frame(frame.f_code.co_filename, line or 0, frame.f_code.co_name)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if "__tracebackhide__" not in frame.f_code.co_varnames
    ]


def _text(error: BaseException) -> str:
    with contextlib.suppress(Exception):
        return str(error).strip()[:_MAX_TEXT].encode(errors="backslashreplace").decode()[:_MAX_TEXT]
    return "(the exception could not be printed)"
