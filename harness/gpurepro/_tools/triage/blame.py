"""The line that caused a fault, beside the one that reported it, and the kernel."""

import os
from dataclasses import dataclass

from gpurepro._execution.frames import Frame
from gpurepro._logs import places
from gpurepro._model.statuses import STICKY
from gpurepro._tools.triage.budget import Sighting
from gpurepro._tools.triage.experiments import BLOCKING, Experiment


@dataclass(frozen=True)
class Place:
    location: str
    source: str | None
    evidence: str


def reported_at(first: Sighting) -> Place | None:
    fault = first.fault
    return Place(fault.location, fault.source, "as first seen") if fault.location else None


def caused_at(first: Sighting, experiments: list[Experiment], root: str) -> Place | None:
    fault = first.fault
    if fault.outcome != "cuda_error":
        return None
    blocked = next((e.sighting for e in experiments if e.change == BLOCKING and e.hits), None)
    # A Python launch raises at its own line; C++ only at the next check, wherever that is.
    if blocked and blocked.fault.location and ".py:" in blocked.fault.location:
        return Place(blocked.fault.location, blocked.fault.source, "raised with blocking launches")
    for report in (e.sighting for e in experiments if e.result == "reports" and e.sighting):
        for path, line in places.launch_stack(report.fault.details):
            if frame := _own_frame(path, line, fault.location, root):
                return Place(
                    frame.location(root), frame.source or None, "the sanitizer's host stack"
                )
    if (
        blocked
        and blocked.fault.location
        and (fault.library, fault.code in STICKY) == ("cuda", True)
    ):
        evidence = "the first check after the launch, with blocking launches"
        return Place(blocked.fault.location, blocked.fault.source, evidence)
    return None


def _own_frame(path: str, line: int, reported: str | None, root: str) -> Frame | None:
    """The tool may print only a file's name, so also look beside the file that reported."""
    folders = [root, os.path.join(root, os.path.dirname(reported or ""))]
    frames = (Frame(os.path.normpath(os.path.join(folder, path)), line, "") for folder in folders)
    own = (f for f in frames if os.path.isfile(f.path) and f.is_users(root))
    return next((f for f in own if not f.path.startswith(("/usr/", "/opt/"))), None)


def kernel_of(
    first: Sighting, experiments: list[Experiment], dumped: places.Kernel | None
) -> places.Kernel | None:
    """The dump's word is the driver's own, but another source may know the line."""
    told = _kernel_in_text(first, experiments)
    if dumped and not dumped.location and told and told.name in dumped.name:
        return places.Kernel(dumped.name, told.location)
    return dumped or told


def _kernel_in_text(first: Sighting, experiments: list[Experiment]) -> places.Kernel | None:
    if first.fault.kernel:
        return places.Kernel(first.fault.kernel, None)
    reports = [
        e.sighting.fault.details for e in experiments if e.result == "reports" and e.sighting
    ]
    texts = [*reports, first.fault.details, first.output]
    return next(filter(None, map(places.kernel_in, texts)), None)
