"""Where trials run: on this machine, in this very process, or on a Dask cluster."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol

from gpurepro._execution.instrument import Instrument
from gpurepro._execution.schedule.queue import Batch, Host
from gpurepro._frameworks import framework_of
from gpurepro._machine.gpus import Machine, discover
from gpurepro._machine.placement import Placement, place, unmet_requirement
from gpurepro._machine.versions import is_installed, unaffected
from gpurepro._model.options import Settings


@dataclass(frozen=True)
class Needs:
    """All of a cell that decides whether a machine can run it, and on what."""

    gpus: int
    shared: bool = False
    is_command: bool = False
    requires: tuple[str, ...] = ()  # packages
    affected: tuple[tuple[str, str], ...] = ()
    instruments: tuple[Instrument, ...] = ()


class Unusable(NamedTuple):
    """A part of a cluster that the run does without."""

    message: str
    host: Host | None = None


class Executor(Protocol):
    machine: Machine  # this one, as far as the run has had to look at it

    def place(self, needs: Needs) -> Placement: ...

    def submit(self, batch: Batch) -> None: ...

    def close(self) -> None:
        """Trials that this cuts short are not recorded."""

    def hosts(self) -> list[Host]:
        """The machines that run the trials, where those are not this one."""
        return []

    def take_unusable(self) -> list[Unusable]:
        """What has been found unusable since the last call."""
        return []


def looks_for_gpus(settings: Settings, wanted: bool) -> bool:
    """Asking the driver is slow, so a run does it only if the answer matters."""
    asked = settings.device == "cuda" or bool(settings.require_gpus)
    return asked or (wanted and settings.device == "auto")


def find_machine(settings: Settings, wants_gpus: bool) -> Machine:
    return discover() if looks_for_gpus(settings, wants_gpus) else Machine()


def place_on(machine: Machine, needs: Needs, settings: Settings) -> Placement:
    """It looks at installed software too, so it is called on the machine in question."""
    if unmet := unmet_requirement(machine, settings.device, settings.require_gpus):
        return Placement(error=unmet)
    if needs.is_command and needs.gpus and not (machine.gpus or machine.problem):
        return Placement(skip="this machine has no GPU, and a command is never emulated")
    placement = place(machine, needs.gpus, needs.shared, settings.device, settings.emulate)
    emulated = placement.evidence == "emulated"
    if placement.evidence:
        placement = _lack(machine, needs, settings, emulated) or placement
    if emulated:  # the emulator is no release of any library, so no version excuses it
        return placement
    return replace(placement, unaffected=unaffected(dict(needs.affected), machine))


def _lack(machine: Machine, needs: Needs, settings: Settings, emulated: bool) -> Placement | None:
    for name in needs.requires:
        framework = framework_of(name)
        if emulated and framework:
            if not framework.is_emulated:
                return Placement(skip=f"needs {name} on a GPU, and the emulator does not model it")
        elif not is_installed(name):
            why = f"needs {name}, which is not installed"
            # A job that insists on real GPUs must not turn green by losing its CuPy.
            if name == "cupy" and looks_for_gpus(settings, wanted=False):
                return Placement(error=f"{why}; `gpurepro doctor` names the build to install")
            return Placement(skip=why)
    for instrument in needs.instruments:  # running without one would claim a check never made
        if emulated and instrument.not_emulated:
            return Placement(skip=instrument.not_emulated)
        if not emulated and (problem := instrument.unavailable(machine)):
            return Placement(error=problem)
    return None
