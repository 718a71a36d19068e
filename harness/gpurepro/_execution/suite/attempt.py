"""One run of one test: pytest's reports of it, and what they amount to as a trial."""

from dataclasses import dataclass, field, replace

from gpurepro._execution.suite.messages import Activity, Serialised
from gpurepro._model.observed import Fault, Trial


@dataclass
class Attempt:
    reports: list[Serialised] = field(default_factory=list)
    trial: Trial = field(default_factory=Trial)
    # A failure that the child could not report: the phase that it belongs to, and its text.
    unreported: tuple[str, str] | None = None
    captured: dict[str, str] = field(default_factory=dict)  # by stream, in a phase cut short
    memory: tuple[int, int] | None = None  # in use afterwards, where that was measured
    memory_before: tuple[int, int] | None = None
    artifacts: dict[str, bytes] = field(default_factory=dict)
    is_void: bool = False
    ended_process: bool = False  # by a fault, which an allowed poisoning is not

    @property
    def has_failed(self) -> bool:
        return self.trial.fault is not None or self.trial.error is not None

    def conclude(self, fault: Fault | None, is_fresh: bool, at_least: float) -> None:
        """From the reports. `fault` is the first that the child saw, and `at_least` in seconds."""
        own = [each for each in self.reports if each.get("$report_type") == "TestReport"]
        seconds = max(at_least, sum(each["duration"] for each in own))
        self.trial = Trial(seconds=round(seconds, 4), fresh=is_fresh)
        if failed := [each for each in self.reports if each["outcome"] == "failed"]:
            fault = fault or Fault("exception", _text(failed[0]), error="Failed")
            is_setup = failed[0]["when"] == "setup"
            error = f"pytest's setup failed: {fault}" if is_setup else None
            self.trial = replace(self.trial, fault=fault, error=error)
        elif skipped := [each for each in own if each["outcome"] == "skipped"]:
            why = _text(skipped[0]).removeprefix("Skipped: ")
            if "wasxfail" in skipped[0]:
                why = f"xfail: {skipped[0]['wasxfail']}".removesuffix(": ")
            self.trial = replace(self.trial, skipped=why or "skipped by pytest")

    def fail(self, fault: Fault, phase: str = "call") -> None:
        is_whole = fault.outcome in ("crash", "hang", "cuda_error")  # its message says what it is
        text = f"{fault.message if is_whole and fault.message else fault}\n{fault.details}".strip()
        self.unreported = (phase, text)
        if self.trial.fault:
            self.trial = replace(self.trial, consequences=(*self.trial.consequences, fault))
        else:
            error = f"pytest's setup failed: {fault}" if phase == "setup" else None
            self.trial = replace(self.trial, fault=fault, error=error, skipped=None)

    def void(self, reason: str, phase: str = "setup") -> None:
        """It says nothing about the test, and must not pass."""
        earlier, self.is_void = self.unreported, True
        self.unreported = (earlier[0], f"{earlier[1]}\n{reason}") if earlier else (phase, reason)
        self.trial = replace(self.trial, error=reason, skipped=None)

    def output(self) -> bytes:
        """For the log of a test that failed."""
        sections = self.reports[-1]["sections"] if self.reports else []
        sections = [*sections, *((f"Captured {k}", text) for k, text in self.captured.items())]
        text = "".join(f"--- {title} ---\n{content}\n" for title, content in sections)
        return text.encode(errors="backslashreplace")


def phase_of(activity: Activity) -> str:
    """The phase of the test in which pytest would report a failure."""
    return {"call": "call", "teardown": "teardown", "exit": "teardown"}.get(activity.phase, "setup")


def _text(report: Serialised) -> str:
    longrepr = report["longrepr"]
    if isinstance(longrepr, dict):
        return str((longrepr.get("reprcrash") or {}).get("message", ""))
    return str(longrepr[2] if isinstance(longrepr, tuple) else longrepr)
