"""The released program gives the ids, columns, keys and exit statuses that it gave on release."""

import ast
import csv
import functools
import json
import shlex
from pathlib import Path

import pytest
import released

import gpurepro

SWEPT = """sh -c 'echo cudaErrorNotReady {gpus} {threads} {rank}; test "$MODE" != bad'"""
# By name: the exit status, and the command.
STEPS = {
    "run": (1, "run --device emulated --out run"),
    "mended": (0, "run cases/test_it.py -k raises --out mended"),
    "nothing": (3, "run -k no_such_case --out nothing"),
    "mistake": (2, "run --trials 0"),
    "list": (0, "list cases -k sum --json"),
    "new": (0, "new on_host --dir fresh --host"),
    "new gpu": (0, "new on_gpu --dir fresh --gpu"),
    "sweep": (
        1,
        "sweep --out sweep --gpus 0 --threads 2 --processes 2 --env MODE=bad,unset --trials 2 "
        "--rule-out 70% --sanitizer memcheck --timeout 90 --jobs 2 --require-gpus 0 --shared "
        f"--ignore cudaErrorNotReady -- {SWEPT}",
    ),
    "triage": (
        0,
        "triage cases -k null_write --out triage --budget 10m --fault 700 --gpus 1 --threads 1 "
        "--processes 1 --trials 3 --timeout 90 --startup-timeout 200 --device emulated --emulate "
        "--seed 1 --no-peer-access --preload json --require-gpus 0",
    ),
    "triage clean": (
        1,
        "triage --out clean --gpus 0 --env MODE=good --ignore cudaErrorNotReady --shared "
        f"--trials 1 --rule-out 70% -- {SWEPT}",
    ),
    "explain": (0, "explain job.log --json"),
    "export": (
        0,
        "export cases -k sum --out sum.py --check --gpus 0 --threads 2 --processes 1 --trials 2 "
        "--timeout 90",
    ),
    "export unchecked": (0, "export -k raises --out scripts --no-check"),
    "doctor": (None, "doctor --json"),  # the status depends on the machine
    "compare": (1, "compare mended run --json"),
    "merge": (0, "merge mended --out merged --baseline mended"),
    "report": (0, "report mended run --out both.html"),
}
CELLS = {
    "ranks[plain-g00-t02+01-p02-size.8-MODE.fast]": "pass ok",
    "ranks[plain-g00-t02+01-p02-size.8-MODE.unset]": "pass ok",
    "sum[faulty-g00-t01-p02]": "pass ok",
    "sum[fixed-g00-t01-p02]": "pass ok",
    "sum[faulty-g00-t02-p01]": "reproduced wrong_result",
    "sum[fixed-g00-t02-p01]": "pass ok",
    "crash[faulty-g00-t01-p01]": "reproduced crash",
    "crash[fixed-g00-t01-p01]": "pass ok",
    "hang[plain-g00-t01-p01]": "reproduced hang",
    "raises[plain-g00-t01-p01]": "reproduced exception",
    "rare[plain-g00-t01-p01]": "inconclusive ok",
    "mended[plain-g00-t01-p01]": "pass ok",
    "warm[plain-g00-t01-p01-a b]": "pass ok",
    "fails[plain-g00-t01-p01]": "fail wrong_result",
    "null_write[faulty-g02-t01-p01]": "reproduced cuda_error",
    "null_write[fixed-g02-t01-p01]": "pass ok",
    "leak[faulty-g01-t01-p01]": "reproduced leak",
    "leak[fixed-g01-t01-p01]": "pass ok",
    "bare[plain-g01-t01-p01]": "pass ok",
}


@pytest.fixture(scope="module")
def step(user):
    user.write("job.log", "step 1\nRuntimeError: CUDA error: device-side assert triggered\n")

    @functools.cache
    def run(name):
        if name in ("compare", "merge", "report"):
            run("run"), run("mended")
        return user.gpurepro(*shlex.split(STEPS[name][1]))

    return run


def has_keys(record, kind):
    return not set(released.KEYS[kind]) - set(record)


def test_the_steps_use_every_released_command_and_option():
    used = {}
    for _, command in STEPS.values():
        name, *words = shlex.split(command.partition(" -- ")[0])
        used.setdefault(name, set()).update(words)
    for name, options in released.OPTIONS.items():
        assert set(options) <= used[name]


def test_the_program_uses_every_released_name():
    nodes = list(ast.walk(ast.parse(Path(__file__).with_name("program.py").read_text())))
    names = {node.id for node in nodes if isinstance(node, ast.Name)}
    assert set(released.EXPORTS) - names == {"load"}  # which the tests below call
    assert set(released.EXPORTS) <= set(gpurepro.__all__)
    calls = [n for n in nodes if isinstance(n, ast.Call) and ast.unparse(n.func) == "case"]
    assert set(released.CASE_ARGUMENTS) <= {given.arg for call in calls for given in call.keywords}
    read = {ast.unparse(node) for node in nodes if isinstance(node, ast.Attribute)}
    assert {f"rank.{name}" for name in released.RANK} <= read
    assert {f"cell.{name}" for name in released.CELL} <= read


@pytest.mark.parametrize("name", STEPS)
def test_exit_status(name, step):
    done = step(name)
    assert done.returncode in ((0, 1) if name == "doctor" else STEPS[name][:1]), done.stdout


def test_ids_verdicts_and_columns(step, user):
    step("run")
    table = gpurepro.load(folder=user.path / "run")
    assert {row.id: f"{row.verdict} {row.outcome}" for row in table.itertuples()} == {
        f"cases/test_it.py::test_{name}": result for name, result in CELLS.items()
    }
    with open(user.path / "run/cells.csv", newline="") as file:
        for columns in (list(table), next(csv.reader(file))):
            assert columns[: len(released.COLUMNS)] == released.COLUMNS
    ranks, fault = user.cell("MODE.unset", "run"), user.cell("null_write[faulty", "run")
    assert (ranks.layout, ranks.params, ranks.env) == ("2+1", '{"size": "8"}', '{"MODE": null}')
    assert (fault.device, fault.library, fault.code) == ("emulated", "cuda", 700)
    assert json.loads(fault.faults) == {"cuda_error:cuda:cudaErrorIllegalAddress": 1}
    assert shlex.split(fault.rerun)[:3] == ["gpurepro", "run", fault.id]
    assert user.cell("sum[faulty-g00-t02", "run").hits == 2 and user.cell("warm", "run").warm


def test_the_run_folder(step, user):
    step("run")
    assert all((user.path / "run" / name).stat().st_size for name in released.RUN_FILES)
    manifest = json.loads((user.path / "run/run.json").read_text())
    assert has_keys(manifest, "manifest") and has_keys(manifest["environment"], "environment")
    assert {name.replace("-", "_") for name in released.SETTINGS} - {"out"} <= {
        *manifest["settings"]
    }
    assert has_keys(manifest["plan"][2], "planned cell")
    (trial,) = user.trials("raises", "run")
    assert has_keys(trial, "trial") and has_keys(trial["fault"], "fault")


def test_list_explain_and_doctor(step):
    (case,) = json.loads(step("list").stdout)
    assert has_keys(case, "list") and (case["case"], case["cells"]) == ("sum", 4)
    (finding,) = json.loads(step("explain").stdout)
    assert has_keys(finding, "explain") and (finding["code"], finding["line"]) == (710, 2)
    checks = json.loads(step("doctor").stdout)
    assert checks and all(has_keys(check, "doctor") for check in checks)
    assert step("doctor").returncode == any(check["status"] == "problem" for check in checks)


def test_sweep(step, user):
    step("sweep")
    assert [(row.id, row.verdict, row.trials) for row in user.table("sweep").itertuples()] == [
        ("sweep::sh[plain-g00-t02-p02-MODE.bad]", "fail", 3),
        ("sweep::sh[plain-g00-t02-p02-MODE.unset]", "pass", 3),
    ]
    log = user.trials("MODE.unset", "sweep")[0]["logs"][1]
    assert "cudaErrorNotReady 0 2 1" in (user.path / "sweep" / log).read_text()


def test_triage(step, user):
    step("triage"), step("triage clean")
    found = json.loads((user.path / "triage/triage.json").read_text())
    assert has_keys(found, "triage") and has_keys(found["fault"], "triage fault")
    assert has_keys(found["layouts"][0], "triage layout")
    assert has_keys(found["experiments"][0], "experiment")
    assert found["smallest"] == {"gpus": 1, "threads": 1, "processes": 1}
    assert found["fault"]["code"] == 700 and (user.path / "triage/triage.md").exists()
    assert json.loads((user.path / "clean/triage.json").read_text())["reproduced"] is False


def test_new_and_export(step, user):
    for name in ("new", "new gpu", "export", "export unchecked"):
        step(name)
    assert "numpy" in (user.path / "fresh/test_on_host.py").read_text()
    assert "import cupy" in (user.path / "fresh/test_on_gpu.py").read_text()
    assert (user.path / "scripts/repro_raises.py").exists()
    assert user.python("sum.py").returncode == 1
    assert user.python("sum.py", "--fixed", "--trials", "1").returncode == 0


def test_compare_merge_and_report(step, user):
    comparison = json.loads(step("compare").stdout)
    (change,) = comparison["changes"]
    assert has_keys(comparison, "compare") and has_keys(change, "change")
    assert has_keys(change["new"], "side") and change["kind"] == "new_failure"
    step("merge"), step("report")
    assert list(user.table("merged").verdict) == ["reproduced"]
    assert has_keys(json.loads((user.path / "merged/changes.json").read_text()), "compare")
    assert "raises" in (user.path / "both.html").read_text()
