import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from gpurepro._instruments import native
from gpurepro._instruments.native import Guard, Hold, Plan, build, find_driver, preload, write_plan
from gpurepro._model.problems import BadInput, MachineProblem


@pytest.mark.slow
def test_builds_at_once_share_one_library_for_each_driver(bench, on_mock, library, tmp_path):
    other = shutil.copytree(on_mock["LD_LIBRARY_PATH"], tmp_path / "a driver, é", symlinks=True)
    environment = on_mock | {"LD_LIBRARY_PATH": str(other)}
    with ThreadPoolExecutor() as pool:
        (built,) = set(pool.map(lambda _: build(environment, flags=["-Werror"]), range(2)))
    assert built != library
    assert sorted(path.name for path in built.parent.iterdir()) == ["alias.so", "libgpurepro.so"]
    before = built.stat().st_ino
    assert build(environment, flags=["-Werror"]).stat().st_ino == before
    bench.environment = environment | preload(built, environment)
    assert bench.python('Gpu().launch("nothing")', Plan()).record.operation_count == 1


@pytest.mark.slow
def test_the_real_driver_is_found_even_under_the_library(bench, on_mock):
    assert find_driver(bench.environment) == Path(on_mock["LD_LIBRARY_PATH"], "libcuda.so.1")


def test_the_library_exports_only_driver_calls_and_its_controls(library):
    names = subprocess.check_output(["nm", "-Dj", "--defined-only", library], text=True).split()
    assert sorted(name for name in names if not name.startswith(("cu", "_"))) == [
        "gpurepro_await_late_faults",
        "gpurepro_begin_pass",
        "gpurepro_check_memory",
        "gpurepro_guard_overhead",
        "gpurepro_is_active",
        "gpurepro_serve_captures",
    ]


@pytest.mark.parametrize(
    ("variables", "message"),
    [
        ({"PATH": "/nowhere", "CC": ""}, "need a C compiler.*apt install gcc"),
        ({"CC": "no-such-cc -O1"}, "CC names no-such-cc"),
        ({"CC": "cc -nostdinc"}, "could not build.*libc6-dev"),
        ({"XDG_CACHE_HOME": "/dev/null/cache"}, "cannot be built in /dev/null"),
        ({"XDG_CACHE_HOME": "/my cache"}, "a space or a colon"),
    ],
)
def test_what_stops_a_build_is_named_with_its_remedy(on_mock, variables, message):
    with pytest.raises(MachineProblem, match=message):
        build(on_mock | variables)


def test_a_driver_that_cannot_be_loaded_is_named(tmp_path):
    (tmp_path / "libcuda.so.1").write_text("not a library")
    with pytest.raises(MachineProblem, match=r"driver cannot be loaded.*libcuda.so.1"):
        find_driver({"LD_LIBRARY_PATH": str(tmp_path)})


def test_the_users_preloads_come_first_and_an_older_library_goes():
    before = {"LD_PRELOAD": "libasan.so /old/libgpurepro.so:/opt/malloc.so"}
    after = {"LD_PRELOAD": "libasan.so:/opt/malloc.so:/new/libgpurepro.so"}
    assert preload(Path("/new/libgpurepro.so"), before) == after


def test_the_controls_do_nothing_without_the_library():
    assert (native.is_active(), native.begin_pass(), native.check_memory()) == (False, 0, 0)


@pytest.mark.parametrize(
    "plan",
    [
        Plan((Hold(0, 2.5),)),
        Plan((Hold(0, 0),)),
        Plan((Hold(0, float("nan")),)),
        Plan((Hold(-1),)),
        Plan((Hold(0, operations=range(0, 9, 2)),)),
        Plan((Hold(0),) * 4097),
        Plan(delay_budget=float("inf")),
        Plan(guard=Guard(alignment=24)),
        Plan(guard=Guard(poison=256)),
        Plan(guard=Guard(budget=-1)),
        Plan(guard=Guard(spared_sizes=(0,))),
        Plan(guard=Guard(spared_libraries=("x" * 65,))),
    ],
)
def test_a_plan_out_of_bounds_is_refused(tmp_path, plan):
    with pytest.raises(BadInput, match="This plan cannot be used"):
        write_plan(plan, tmp_path)


def test_a_new_plan_leaves_no_old_record_to_pass_for_evidence(tmp_path):
    (tmp_path / "0.record").touch()
    write_plan(Plan(), tmp_path)
    assert native.read_records(tmp_path) == []
