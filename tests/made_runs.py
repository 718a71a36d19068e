"""Run folders written directly, for the code that only reads them."""

from gpurepro._model.expected import Expectation, Pattern
from gpurepro._model.observed import Fault, RankState, Trial
from gpurepro._model.plan import PlannedCell
from gpurepro._results import writer

ILLEGAL = Fault("cuda_error", library="cuda", error="cudaErrorIllegalAddress", code=700, rank=0)
WRONG = Fault("wrong_result", "1 is not 2", rank=0)
FAULTS = {"x": ILLEGAL, "w": WRONG}
_700 = Pattern("cuda_error", "cuda", "cudaErrorIllegalAddress", 700)
EXPECT = {
    "clean": Expectation(),
    "always": Expectation((_700,)),
    "either": Expectation((_700, Pattern("wrong_result"))),
    "sometimes": Expectation((_700,), intermittent=True),
    "known": Expectation((_700,), known=True),
    "upstream": Expectation((_700,), unaffected="cupy 15"),
}


def cell(trials, expect="clean", device="hardware", variant="plain", planned=None, **plan):
    """A character for each trial: . clean, x illegal address, w wrong result, e error, s skip."""
    return trials, EXPECT[expect], device, variant, planned or len(trials) or 1, plan


def id_of(name, variant="plain"):
    return f"cases/test_it.py::test_{name}[{variant}-g01-t01-p01]"


def environment(gpu="H100", driver="580.1", **libraries):
    gpus = [{"name": gpu, "uuid": "GPU-0"}]
    return {"gpus": gpus, "driver": driver, "libraries": libraries, "settings": {}}


def trial(mark):
    if mark in "es":
        return Trial(error="the GPU stopped") if mark == "e" else Trial(skipped="needs 2 GPUs")
    fault = FAULTS.get(mark)
    return Trial(fault, ranks=(RankState("failed" if fault else "finished"),))


def make_run(folder, cells, day=1, machine="gpu1", **about):
    """`cells` is by name; a name such as "race:fixed" is that variant of the case "race"."""
    plan, trials = [], []
    for key, spec in cells.items():
        marks, expectation, device, variant, planned, extra = (
            cell(spec) if isinstance(spec, str) else spec
        )
        name, _, named_variant = key.partition(":")
        variant = named_variant or variant
        twin = id_of(name, "faulty") if variant == "fixed" else None
        fields = {"device": device, "twin": twin, "rerun": f"gpurepro run -k {name}"} | extra
        cell_id = id_of(name, variant)
        plan.append(
            PlannedCell(cell_id, name, variant, 1, (1,), expectation, planned, 60, **fields)
        )
        trials += [(cell_id, number, trial(mark)) for number, mark in enumerate(marks)]
    started = f"2026-03-{day:02}T02:00:00.000+00:00"
    about = {"started": started, "machine": machine, "environment": environment()} | about
    writer.claim(folder)
    writer.write_manifest(folder, about, plan)
    for each in trials:
        writer.append_trial(folder, *each)
    return folder
