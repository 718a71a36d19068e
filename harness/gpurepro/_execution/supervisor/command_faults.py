"""A command's fault, from its exit status and its output."""

import os
import re
from collections import Counter
from dataclasses import replace

from gpurepro._execution.exit_codes import ending
from gpurepro._execution.frames import Frame, guilty, parse_dump, render
from gpurepro._execution.job import Job
from gpurepro._execution.supervisor.transcript import Transcript
from gpurepro._logs import places, suites
from gpurepro._logs.escapes import unescaped
from gpurepro._logs.findings import Finding, harmless
from gpurepro._logs.scanner import scan
from gpurepro._model.observed import Fault

_TAIL = 3000
_FAILED_CHECKS = ("AssertionError", "Failed")  # pytest.fail raises the second


def errors_in(job: Job, transcript: Transcript) -> list[Finding]:
    """A log may quote the kernel's Xid lines, but they need not be this program's."""
    assert job.command
    return [
        finding
        for finding in transcript.findings()
        if finding.kind.library not in ("xid", "sanitizer")
        and not harmless(finding.kind)
        and finding.kind.name not in job.command.ignore
    ]


def fault_of(job: Job, process: int, transcript: Transcript, exit_code: int | None) -> Fault | None:
    """`exit_code` is None for a copy that had to be stopped. An error counts even with status 0."""
    text, errors = transcript.text(), errors_in(job, transcript)
    if errors:
        fault = _gpu_error(job, errors[0], text)
    elif not exit_code:
        return None
    elif 0 < exit_code < 128 and (failed := suites.failure(text)):  # above, a shell saw a signal
        fault = _exception(job, failed)
    elif exit_code == 1 and (raised := places.tracebacks(text) or _escaped_tracebacks(text)):
        fault = _exception(job, raised[-1])
    else:
        name, how = ending(exit_code)
        fault = Fault("crash", f"process {process} {how}", error=name, details=_ending(text))
        fault = _placed(job, fault, _dumped_frames(text))
    return replace(fault, rank=process, process=process)


def hang(job: Job, stuck: dict[int, Transcript]) -> Fault:
    texts = {process: transcript.text() for process, transcript in stuck.items()}
    stacks = {process: _main_thread(text) for process, text in texts.items()}
    details = [
        f"rank {process}:\n{render(stacks[process], job.root) or _ending(text)}"
        for process, text in texts.items()
    ]
    message = f"still running at the deadline of {job.timeout:g} s"
    where = {process: tuple(_own(job, frames) or frames) for process, frames in stacks.items()}
    blamed = _odd_one_out(where)
    fault = Fault("hang", message, rank=blamed, process=blamed, details="\n".join(details))
    if blamed is None and len(set(where.values())) > 1:
        return fault
    return _placed(job, fault, stacks[min(stuck) if blamed is None else blamed])


def _odd_one_out(where: dict[int, tuple[Frame, ...]]) -> int | None:
    """The only rank that is stuck, or the only one that is not where all the others wait."""
    if len(where) == 1:
        return next(iter(where))
    counts = Counter(where.values())
    alone = [rank for rank, place in where.items() if counts[place] == 1]
    return alone[0] if len(counts) == 2 and len(alone) == 1 and all(counts) else None


def _gpu_error(job: Job, error: Finding, text: str) -> Fault:
    kind = error.kind
    if kind.code is None:  # a framework's own watchdog saw a hang
        return Fault("hang", error.text, details=_ending(text))
    fault = Fault("cuda_error", error.text, kind.library, kind.name, kind.code)
    in_tests = [raised for chain in suites.pytest_failures(text) for raised in chain]
    in_tests = [raised for raised in in_tests if raised.exception not in _FAILED_CHECKS]
    for raised in [*in_tests, *places.tracebacks(text), *_escaped_tracebacks(text)]:
        if kind in [found.kind for found in scan(f"{raised.exception}: {raised.message}")]:
            frames = _frames(job, raised.frames)
            last = f"{raised.exception}: {raised.message}"
            earlier = [] if error.text[-40:] in last else [error.text]  # a kernel's own message
            lines = [*earlier, render(frames, job.root), last]
            return _placed(job, replace(fault, details="\n".join(lines)), frames)
    fault = replace(fault, details=_ending(text))
    # A device assertion names a line of the kernel; the host's check comes later.
    reports = (line for line in text.splitlines() if "] Assertion" not in line)
    for line in (line[:2000] for line in reports if places.native_location(line[:2000])):
        if kind in [found.kind for found in scan(line)] and (place := places.native_location(line)):
            frame = _frames(job, [(*place, "")])[0]
            return replace(fault, location=frame.location(job.root), source=frame.source or None)
    return fault


def _exception(job: Job, raised: places.Traceback) -> Fault:
    frames, name = _frames(job, raised.frames), raised.exception.rpartition(".")[2]
    details = f"{render(frames, job.root)}\n{raised.exception}: {raised.message}".rstrip(": ")
    if name == "Failed" and raised.message.startswith("Timeout"):  # from pytest-timeout
        return _placed(job, Fault("hang", raised.message, details=details[-4 * _TAIL :]), frames)
    fault = Fault(
        "wrong_result" if name in _FAILED_CHECKS else "exception",
        raised.message[:_TAIL],
        error=name,
        details=details[-4 * _TAIL :],
        types=(raised.exception,),
    )
    return _placed(job, fault, frames)


def _escaped_tracebacks(text: str) -> list[places.Traceback]:
    """Those that a logger wrote on one line."""
    return places.tracebacks(unescaped(text.encode()).decode(errors="replace"))


def _frames(job: Job, printed: list[tuple[str, int, str]]) -> list[Frame]:
    def whole(path: str) -> str:
        joined = os.path.join(job.directory, path)
        return os.path.normpath(joined) if os.path.isfile(joined) else path

    return [Frame(whole(path), line, function) for path, line, function in printed]


def _dumped_frames(text: str) -> list[Frame]:
    stacks, current = parse_dump(text.rpartition("Fatal Python error:")[2])
    return stacks.get(current or 0, [])


def _main_thread(text: str) -> list[Frame]:
    """faulthandler lists it last, whichever thread took the signal."""
    _, dumped, dump = text.rpartition("Fatal Python error:")
    return next(reversed(parse_dump(dump)[0].values()), []) if dumped else []


def _own(job: Job, frames: list[Frame]) -> list[Frame]:
    # The command's interpreter may not be ours, so its standard library is known by its shape.
    others = (frame for frame in frames if not re.search(r"/lib(64)?/python3[\d.]*/", frame.path))
    return [frame for frame in others if frame.is_users(job.root)]


def _placed(job: Job, fault: Fault, frames: list[Frame]) -> Fault:
    location, source = guilty(_own(job, frames), job.root)
    return replace(fault, location=location, source=source or None)


def _ending(text: str) -> str:
    return text[-_TAIL:].strip()
