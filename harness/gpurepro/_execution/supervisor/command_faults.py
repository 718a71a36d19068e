"""A command's fault, from its exit status and its output."""

import os
import re
from dataclasses import replace

from gpurepro._execution.exit_codes import ending
from gpurepro._execution.frames import Frame, guilty, main_thread, parse_dump, render
from gpurepro._execution.job import Job
from gpurepro._execution.supervisor import collectives, hangs, launchers
from gpurepro._execution.supervisor.roll_call import Answer
from gpurepro._execution.supervisor.transcript import Transcript
from gpurepro._logs import places, suites
from gpurepro._logs.escapes import unescaped
from gpurepro._logs.findings import Finding, harmless, hearsay
from gpurepro._logs.ranks import rank_of
from gpurepro._logs.scanner import scan
from gpurepro._model.echoes import is_of_a_lost_peer
from gpurepro._model.observed import Fault

_TAIL = 3000
_FAILED_CHECKS = ("AssertionError", "Failed")  # pytest.fail raises the second


def errors_in(job: Job, findings: list[Finding]) -> list[Finding]:
    """A log may quote the kernel's Xid lines, but they need not be this program's."""
    assert job.command
    return [
        finding
        for finding in findings
        if finding.kind.library not in ("xid", "sanitizer")
        and not harmless(finding.kind)
        and finding.kind.name not in job.command.ignore
    ]


def faults_of(job: Job, process: int, transcript: Transcript, exit_code: int | None) -> list[Fault]:
    """One at most, unless the copy is a launcher. `exit_code` is None if it had to be stopped."""
    text, errors = transcript.text(), errors_in(job, transcript.findings())
    if not errors and (line := transcript.watch.finish().failing_line) is not None:
        rank = process if (named := rank_of(line)) is None else named
        return [Fault("wrong_result", line, rank=rank, process=process, details=_ending(text))]
    if exit_code and (workers := launchers.failed_workers(text)):
        faults = _behind_launcher(job, workers, text, errors)
        return [replace(fault, process=process) for fault in faults]
    if not errors and not exit_code:
        return []
    fault = _fault(job, f"process {process}", text, errors, exit_code or 0)
    return [replace(fault, rank=process, process=process)]


def _fault(job: Job, who: str, text: str, errors: list[Finding], exit_code: int) -> Fault:
    """An error counts even with status 0."""
    if errors:
        return _gpu_error(job, errors[0], text)
    if 0 < exit_code < 128 and (failed := suites.failure(text)):  # above, a shell saw a signal
        return _exception(job, failed)
    if exit_code == 1 and (raised := places.tracebacks(text) or _escaped_tracebacks(text)):
        return _exception(job, raised[-1])
    name, how = ending(exit_code)
    fault = Fault("crash", f"{who} {how}", error=name, details=_ending(text))
    return _placed(job, fault, _dumped_frames(text))


def _behind_launcher(
    job: Job, workers: list[launchers.FailedWorker], text: str, errors: list[Finding]
) -> list[Fault]:
    """The workers' own faults, with those last that only tell of a lost peer."""
    faults = []
    for rank, exit_code, said in workers:
        who = "a worker" if rank is None else f"rank {rank}"
        fault = _fault(job, who, said, errors_in(job, scan(said)), exit_code)
        faults.append(replace(fault, rank=rank))
    faults.sort(key=is_of_a_lost_peer)
    if not errors or hearsay(errors[0].kind):
        return faults
    # A GPU error goes first, as it does without a launcher. Native code prints it with no rank.
    error = _gpu_error(job, errors[0], text)
    if own := [fault for fault in faults if fault.signature == error.signature]:
        return [*own, *(fault for fault in faults if fault not in own)]
    rank = rank_of(errors[0].text)
    return [replace(error, rank=faults[0].rank if rank is None else rank), *faults]


def hang(job: Job, stuck: dict[int, Transcript], workers: dict[int, tuple[int, Answer]]) -> Fault:
    """`workers` has the ranks that answered the roll call, each with the number of its copy."""
    owners = {rank: process for rank, (process, _) in workers.items()}
    stacks = {rank: answer.frames for rank, (_, answer) in workers.items()}
    texts = {}
    for process in stuck.keys() - {*owners, *owners.values()}:
        text, owners[process] = stuck[process].text(), process
        _, dumped, dump = text.rpartition("Fatal Python error:")
        stacks[process], texts[process] = main_thread(dump) if dumped else [], _ending(text)
    where = {rank: tuple(_own(job, frames) or frames) for rank, frames in stacks.items()}
    said, blamed = collectives.account({r: a.said.get("flight") for r, (_, a) in workers.items()})
    blamed = hangs.odd_one_out(where) if blamed is None else blamed
    shown = {r: ("", render(frames, job.root) or texts.get(r, "")) for r, frames in stacks.items()}
    fault = Fault(
        "hang",
        f"still running at the deadline of {job.timeout:g} s{said}",
        rank=blamed,
        process=None if blamed is None else owners[blamed],
        details="\n".join(hangs.grouped(shown, blamed)),
    )
    if blamed is None and len(set(where.values())) > 1:
        return fault
    return _placed(job, fault, stacks[min(stacks) if blamed is None else blamed])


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


def _own(job: Job, frames: list[Frame]) -> list[Frame]:
    # The command's interpreter may not be ours, so its standard library is known by its shape.
    others = (frame for frame in frames if not re.search(r"/lib(64)?/python3[\d.]*/", frame.path))
    return [frame for frame in others if frame.is_users(job.root)]


def _placed(job: Job, fault: Fault, frames: list[Frame]) -> Fault:
    location, source = guilty(_own(job, frames), job.root)
    return replace(fault, location=location, source=source or None)


def _ending(text: str) -> str:
    return text[-_TAIL:].strip()
