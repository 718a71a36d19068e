"""Each measurement is one gpurepro command, whose result is plain JSON."""

import json
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import gpurepro
from hidden.programs import ALLOCATOR_RACE, HERE, MEMORY_BUGS, RACES, ROOT, Program
from hidden.runs import Broken, Figures, Project, is_evidence, on_gpu

PARTS = (
    "races",
    "torch-sanitizer",
    "memory",
    "training",
    "launch",
    "opinfo",
    "triage",
    "catalogue",
)
PLAIN_TRIALS, SHAKEN_TRIALS = 8, 8
OPINFO_SHARES = 4
STEPS = 50
TRIAGE_BUDGET = "120s"  # over the target of a minute, so that the budget cannot meet it for us
_WORKLOADS = HERE / "workloads"
_IN_TURN = ("--trials", 3, "--jobs", 1)
_MEMCHECK = ("--sanitizer", "memcheck", "--env", "PYTORCH_NO_CUDA_MEMORY_CACHING=1")


@dataclass(frozen=True)
class Measurement:
    part: str
    subject: str  # a program's name, or a workload's
    step: str
    take: Callable[..., Figures]  # is given `project=`
    # Another process on the card changes a time, and can show a race by itself.
    needs_quiet: bool = False

    @property
    def key(self) -> str:
        return f"{self.subject}/{self.step}"


def measurements() -> Iterator[Measurement]:
    for program in [*RACES, ALLOCATOR_RACE]:
        step, shake = partial(Measurement, "races", program.name), "--shake"
        yield step("alone", partial(_run, program, "--trials", PLAIN_TRIALS), True)
        yield step("shaken", partial(_shaken_until_it_fails, program), True)
        yield step("fixed", partial(_run, program, shake, "--trials", SHAKEN_TRIALS, fixed=True))
        yield Measurement("triage", program.name, "triage", partial(_triage, program), True)
        if program.uses_torch:
            step = partial(Measurement, "torch-sanitizer", program.name)
            yield step("torch-sanitizer", partial(_torch_sanitizer, program, False))
            yield step("torch-sanitizer-fixed", partial(_torch_sanitizer, program, True))
    for program in MEMORY_BUGS:
        step = partial(Measurement, "memory", program.name)
        yield step("alone", partial(_run, program, "--trials", 3))
        yield step("guarded", partial(_run, program, "--guard"))
        yield step("fixed", partial(_run, program, "--guard", fixed=True))
    for share in range(OPINFO_SHARES):
        yield Measurement("opinfo", "opinfo", f"plain{share}", partial(_opinfo, share))
        yield Measurement("opinfo", "opinfo", f"guarded{share}", partial(_opinfo, share, "--guard"))

    step = partial(Measurement, "training", "training", needs_quiet=True)
    yield step("plain", partial(_training_step, STEPS, *_IN_TURN))
    yield step("guarded", partial(_training_step, STEPS, "--guard"))
    yield step("dumped", partial(_training_step, STEPS, "--dump", *_IN_TURN))
    # The first shaken trial holds the program's one stream throughout.
    yield step("shaken", partial(_training_step, STEPS, "--shake", "--trials", 1))
    yield step("memcheck", partial(_training_step, 3, *_MEMCHECK))
    yield Measurement("launch", "launch", "loaded", _launch, True)
    step = partial(Measurement, "catalogue", "catalogue", needs_quiet=True)  # it fills the card
    yield step("guard", partial(_catalogue, "--guard", "--trials", 2))
    yield step("shake", partial(_catalogue, "--shake", "--trials", 3))


def unfinished(chosen: Sequence[Measurement], results: dict[str, Figures]) -> list[Measurement]:
    """A training step's times are all taken again if one is, since machines differ in speed."""
    left = [each for each in chosen if results.get(each.key, {"broken": True}).get("broken")]
    times_again = any(each.part == "training" for each in left)
    return [each for each in chosen if each in left or (times_again and each.part == "training")]


def _run(program: Program, *flags: object, fixed: bool = False, project: Project) -> Figures:
    return project.run(program, *flags, fixed=fixed)


def _shaken_until_it_fails(program: Program, project: Project) -> Figures:
    project.stops_at_a_hit = True
    return project.run(program, "--shake", "--trials", SHAKEN_TRIALS)


def _torch_sanitizer(program: Program, fixed: bool, project: Project) -> Figures:
    """As a script, since it watches only the thread that imported PyTorch."""
    project.gpurepro(
        "sweep", "--env", "TORCH_CUDA_SANITIZER=1", *project.as_command(program, fixed)
    )
    tally = project.tally()
    return tally | {"flagged": "CUDASanitizerErrors" in (tally["first_fault"] or "")}


def _triage(program: Program, project: Project) -> Figures:
    is_case = project.is_case(program)
    subject = (project.as_case if is_case else project.as_command)(program, False)
    project.gpurepro("triage", "--budget", TRIAGE_BUDGET, *subject)
    summary = json.loads((project.run_folder / "triage.json").read_text())
    if not any(trial["outcome"] for trial in project.trials()):
        raise Broken(f"triage ran no trial: {' '.join(summary['not_done'])}")
    race = summary.get("race") or {"held": [], "hits": 0, "trials": 0}
    places = [each["place"] or "" for each in race["held"]]
    return {
        "device": gpurepro.load(project.run_folder).device.dropna().iloc[0],
        "is_case": is_case,
        "held": places,
        "in_race": any(map(program.is_in_race, places)),
        "hits": race["hits"],
        "trials": race["trials"],
        "not_done": summary["not_done"],
    }


def _workload(project: Project, flags: Sequence[object], *command: object) -> Figures:
    """The command appends a line of JSON to `results` in each trial that it finishes."""
    project.gpurepro("sweep", *flags, *on_gpu(command, timeout=400))
    tally = project.tally()
    if tally["first_fault"]:
        return tally | {"results": []}
    lines = (project.folder / "results").read_text().splitlines()
    pairs = zip(project.trials(), lines, strict=True)
    return tally | {"results": [json.loads(line) for trial, line in pairs if is_evidence(trial)]}


def _timed(project: Project, flags: Sequence[object], *command: object) -> Figures:
    figures = _workload(project, flags, *command)
    if not figures["results"]:
        raise Broken(f"a workload that fails has no time: {figures['first_fault']}")
    return figures


def _training_step(steps: int, *flags: object, project: Project) -> Figures:
    script = _WORKLOADS / "training_step.py"
    return _timed(project, flags, sys.executable, script, "results", "--steps", steps)


def _launch(project: Project) -> Figures:
    """The timed launches allocate nothing, so under --guard they pay only for the library."""
    program = project.compile(_WORKLOADS / "launches.cu")
    return _timed(project, ["--guard", "--trials", 3], program, "results")


def _opinfo(share: int, *flags: object, project: Project) -> Figures:
    script = _WORKLOADS / "opinfo_samples.py"
    figures = _workload(project, flags, sys.executable, script, "results", share, OPINFO_SHARES)
    if figures["first_fault"] and not flags:
        raise Broken(f"the samples fail without an instrument: {figures['first_fault']}")
    return figures


def _catalogue(*flags: object, project: Project) -> Figures:
    chosen = [ROOT / "cases", "-k", "[fixed-", "--device", project.options.device]
    project.gpurepro("run", *flags, "--jobs", os.cpu_count(), *chosen)
    cells = gpurepro.load(project.run_folder)
    rest: Any = cells[~cells.verdict.isin(["pass", "skipped"])]
    devices = set(cells.device.dropna())
    return {
        "device": "emulated" if "emulated" in devices else min(devices, default=None),
        "verdicts": dict(Counter(cells.verdict)),
        "not_passed": {cell.id: f"{cell.verdict}: {cell.reason}" for cell in rest.itertuples()},
    }
