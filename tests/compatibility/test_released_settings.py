"""Each released setting works as an option of `run`, as one of pytest, and in pyproject.toml."""

import json

import pytest
import released

# By name: the case, the settings, and the one cell that they must give.
RUNS = {
    "most": (
        "bare",
        {"gpus": [2], "threads": [2, 3], "processes": [1], "shard": "2/2", "trials": 2}
        | {"timeout": 90, "startup-timeout": 200, "jobs": 1, "device": "emulated", "seed": 5}
        | {"emulate": True, "no-peer-access": True, "preload": ["json", "csv"], "require-gpus": 0}
        | {"resume": True, "baseline": "earlier", "out": "most"},
        {"id": "cases/test_it.py::test_bare[plain-g02-t03-p01]", "trials": 2, "device": "emulated"},
    ),
    "checked": ("fails", {"rule-out": "60%", "sanitizer": "memcheck"}, {"trials": 4}),
    "inline": ("fails", {"inline": True}, {"trials": 1}),
    "cluster": ("fails", {"scheduler": "ADDRESS"}, {"trials": 1}),
}
RECORDED_AS = {"shard": [2, 2], "rule-out": 0.6, "scheduler": True}


def test_the_runs_use_every_released_setting():
    assert {name for _, settings, _ in RUNS.values() for name in settings} == {*released.SETTINGS}


@pytest.fixture(scope="module")
def mended(user):
    user.env["MENDED"] = "1"
    options = ["-k", "bare", "--device", "emulated", "--gpus", "2", "--threads", "3"]
    assert user.run(*options, out="earlier").returncode == 0
    return user


@pytest.fixture(scope="module")
def scheduler(mended, wait_until):
    pytest.importorskip("distributed", reason="needs the extra `fleet`")
    file = mended.path / "scheduler.json"
    common = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    roles = {"scheduler": ["--port", "0"], "worker": ["--no-nanny", "--nthreads", "1"]}
    with open(mended.path / "dask.log", "w") as log:
        processes = [
            mended.start(
                *("-m", f"distributed.cli.dask_{role}", "--scheduler-file", file, *common, *own),
                stdout=log,
            )
            for role, own in roles.items()
        ]
    try:
        wait_until(lambda: file.exists() and file.read_text().endswith("}"))
        yield json.loads(file.read_text())["address"]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def flags(prefix, settings):
    for name, value in settings.items():
        text = ",".join(map(str, value)) if isinstance(value, list) else value
        yield f"{prefix}{name}" + ("" if value is True else f"={text}")


@pytest.mark.parametrize("spelling", ["run", "pytest", "pyproject"])
@pytest.mark.parametrize("name", RUNS)
@pytest.mark.slow
def test_settings(name, spelling, mended, request):
    case, settings, expected = RUNS[name]
    out = f"{name}-{spelling}"
    settings = settings | {"out": out}
    if "scheduler" in settings:
        settings["scheduler"] = request.getfixturevalue("scheduler")
    table = settings if spelling == "pyproject" else {}
    lines = [f"{key} = {json.dumps(value)}" for key, value in table.items()]
    mended.write("pyproject.toml", "\n".join(["[tool.gpurepro]", *lines]))
    if spelling == "pytest":
        ours = flags("--gpurepro-", settings | {"only": True})
        done = mended.pytest("cases", "-k", case, *ours, out=None)
    else:
        done = mended.gpurepro("run", "-k", case, *flags("--", {} if table else settings))
    assert done.returncode == 0, done.stdout

    (row,) = mended.table(out).itertuples()
    assert row.verdict == "pass" and {key: getattr(row, key) for key in expected} == expected
    recorded = json.loads((mended.path / out / "run.json").read_text())["settings"]
    for key in settings.keys() - {"out", "baseline"}:
        assert recorded[key.replace("-", "_")] == RECORDED_AS.get(key, settings[key])
    assert (mended.path / out / "changes.json").exists() == ("baseline" in settings)
