import json
import shlex
from contextlib import closing

import pytest

CASES = """
    import os
    from mock_gpu import Gpu
    from racy import missing_wait

    RUNS = []

    @case(faulty=WrongResult(), shake=True)
    def test_race(rank, fixed):
        RUNS.append(1)
        assert missing_wait(fixed, loads_lazily=len(RUNS) == 1) == 7

    @case(shake=True)
    def test_once_only(rank):
        RUNS.append(1)
        assert len(RUNS) == 1, "already set up"
        gpu = Gpu()
        gpu.launch("nothing")

    @case(shake=True)
    def test_makes_a_folder(rank):
        os.mkdir("results")

    @case(shake=True)
    def test_races_when_warm(rank):
        RUNS.append(1)
        Gpu().launch("nothing")
        assert len(RUNS) == 1 or "CUDA_LAUNCH_BLOCKING" in os.environ

    @case(shake=True)
    def test_no_work(rank):
        pass

    @case(shake=True, gpus=[0])
    def test_on_the_host(rank):
        pass

    @case(shake=True, env={"CUDA_LAUNCH_BLOCKING": ["1"]})
    def test_blocking(rank):
        Gpu().launch("nothing")

    @case(faulty=WrongResult(), shake=True)
    def test_promise(rank, fixed):
        Gpu().launch("nothing")
"""


@pytest.fixture(scope="module")
def ran(shared_project, equip):
    equip(shared_project).cases(CASES)
    shared_project.output = shared_project.run("--seed=5").stdout
    return shared_project


def test_a_race_that_first_use_hides_shows_and_its_fix_passes(ran):
    faulty, fixed = ran.cell("test_race[faulty"), ran.cell("test_race[fixed")
    assert (faulty.verdict, fixed.verdict) == ("reproduced", "pass"), ran.output
    assert (faulty.instruments, faulty.seed) == ('{"shake": true}', 5)
    control, *shaken = ran.trials("test_race[faulty")
    assert control["is_control"] and control["outcome"] == "ok"
    assert [each["outcome"] for each in shaken[:3]] == ["ok", "wrong_result", "ok"]
    assert all(f"stream {n}," in shaken[n]["notes"][0] for n in range(3))
    assert fixed.trials == len(shaken) == 3 + 4  # the control is not among them


@pytest.mark.slow
def test_the_rerun_command_makes_the_same_delays(ran):
    def held(out):
        trials = ran.trials("test_race[faulty", out)
        kept = [
            (ran.path / out / name).read_text() for t in trials for name in t.get("artifacts", ())
        ]
        plans = [t["notes"][0].partition(":")[0] for t in trials[1:]]
        return plans, json.loads(kept[0])["delays"][-1]["id"]

    _, name, *arguments = shlex.split(ran.cell("test_race[faulty").rerun)
    assert ran.gpurepro(name, "--out=again", *arguments).returncode == 0
    assert held("again") == held("out")


def test_a_body_that_cannot_be_repeated_is_not_blamed(ran):
    cell = ran.cell("once_only")
    assert (cell.verdict, cell.hits) == ("pass", 0)
    assert "already set up" in cell.notes and "already set up" in ran.output
    assert any("modules loaded early" in each["notes"][0] for each in ran.trials("once_only"))


def test_nor_is_one_that_trips_over_its_own_files(ran):
    cell = ran.cell("makes_a_folder")
    assert cell.verdict == "skipped" and "FileExistsError" in cell.reason


def test_a_second_run_that_blocking_cures_is_a_race(ran):
    controls = [each["outcome"] for each in ran.trials("when_warm") if each.get("is_control")]
    assert controls == ["ok", "wrong_result"]
    assert ran.cell("when_warm").verdict == "fail"


@pytest.mark.parametrize(
    ("case", "why"),
    [("no_work", "nothing was delayed"), ("the_host", "no GPU"), ("blocking", "waits")],
)
def test_a_trial_that_held_nothing_back_is_no_evidence_in_any_view(ran, case, why):
    cell = ran.cell(case)
    assert (cell.verdict, cell.trials) == ("inconclusive", 0)
    assert why in cell.reason
    views = [(ran.path / "out" / n).read_text() for n in ("matrix.md", "junit.xml", "report.html")]
    assert all(why in view for view in [*views, ran.output])


def test_a_promised_fault_must_show_at_least_once(ran):
    assert ran.cell("promise[faulty").verdict == "not_reproduced"


@pytest.mark.slow
def test_delays_make_no_hang_and_hide_none(project, equip):
    equip(project).cases("""
        import time
        from mock_gpu import Gpu

        @case(timeout=2, processes=[2], params={"stuck": [False, True]})
        def test_it(rank):
            gpu = Gpu()
            for _ in range(3 if rank.index else 1):
                gpu.launch("nothing")
                gpu.sync()
            time.sleep(600 * rank.cell.params["stuck"])
    """)
    project.run("--hold", ",".join(f"s0.op{n}.rank1.1000ms" for n in range(3)))
    assert list(project.table().outcome) == ["ok", "hang"]
    assert "3 delays, 3 s in all" in project.cell("False").notes


@pytest.mark.slow
def test_with_the_guard_each_has_trials_of_its_own(project, equip):
    equip(project).cases("""
        from racy import missing_wait

        @case(shake=True, guard=True)
        def test_it(rank):
            assert missing_wait(fixed=True) == 7
    """)
    assert project.run("--trials=2").returncode == 0
    notes = [" ".join(each.get("notes", ())) for each in project.trials()[1:]]
    assert [note[:6] for note in notes[::2]] == ["Plan 1", "Plan 2"]
    assert len(notes) == 4 and not any("held back" in note for note in notes[1::2])


def test_only_the_blocks_that_pytorch_holds_unused_are_poisoned_between_runs(project, equip):
    equip(project).write(
        "torch.py",
        """
        from types import SimpleNamespace

        SEGMENTS = []
        cuda = SimpleNamespace(
            is_initialized=lambda: True,
            get_allocator_backend=lambda: "native",
            memory_snapshot=lambda: SEGMENTS,
        )
        """,
    )
    project.cases("""
        import torch
        from mock_gpu import Gpu

        @case(shake=True)
        def test_it(rank):
            gpu = Gpu()
            if torch.SEGMENTS:
                print([gpu.read(each["address"], 2) for each in torch.SEGMENTS])
                return
            blocks = [{"size": 4, "state": state} for state in ("active_allocated", "inactive")]
            for pool in (0, 0), (0, 1):
                gpu.launch("fill", address := gpu.alloc(8), 2, 7)
                torch.SEGMENTS.append(
                    {"device": 0, "address": address, "segment_pool_id": pool, "blocks": blocks}
                )
    """)
    done = project.run("--trials=1")
    assert done.returncode == 0, done.stdout
    (log,) = project.trials()[-1]["logs"]
    assert (project.path / "out" / log).read_text().strip() == str([[7, 2**32 - 1], [7, 7]])


def test_the_emulator_shakes_by_its_own_orders(project):
    project.cases("""
        import cupy

        @case(faulty=WrongResult(), shake=True)
        def test_it(rank, fixed):
            one, other = (cupy.cuda.Stream(non_blocking=True) for _ in range(2))
            x = cupy.zeros(4)
            cupy.cuda.Device().synchronize()
            with one:
                x.fill(1)
            if fixed:
                other.wait_event(one.record())
            with other:
                y = x + 1
            cupy.cuda.Device().synchronize()
            assert (y.get() == 2).all()
    """)
    done = project.run("--device=emulated")
    assert list(project.table().verdict) == ["reproduced", "pass"], done.stdout
    assert project.trials("faulty")[0]["outcome"] == "ok"


@pytest.mark.slow
def test_it_works_on_dask(ran, tmp_path_factory, wait_until):
    from dask_cluster import Cluster

    env = ran.env | {"PYTHONPATH": f"{ran.env['PYTHONPATH']}:{ran.path}"}  # for the mock CuPy
    with closing(Cluster(tmp_path_factory.mktemp("dask"), env, wait_until)) as cluster:
        cluster.have("a")
        done = ran.run("--scheduler", cluster.address, "-k", "test_race and faulty", out="dask")
    cell = ran.cell("faulty", "dask")
    assert (cell.verdict, cell.device, cell.trials) == ("reproduced", "hardware", 7), done.stdout


@pytest.mark.slow
def test_a_resumed_run_goes_on_with_the_next_plan(ran):
    selection = ["-k", "test_race and fixed"]
    ran.run(*selection, out="cut")
    whole, journal = ran.trials(out="cut"), ran.path / "cut/trials.jsonl"
    journal.write_text("".join(journal.read_text().splitlines(keepends=True)[:3]))
    assert ran.cell("fixed", "cut").verdict == "not_run"
    assert ran.run(*selection, "--resume", out="cut").returncode == 0
    plans = [
        [t["notes"][0].partition(":")[0] for t in run[1:]] for run in (whole, ran.trials(out="cut"))
    ]
    assert plans[0] == plans[1]
