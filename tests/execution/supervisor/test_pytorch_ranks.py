"""Real torch.distributed programs over Gloo, under its launchers and under ours."""

import sys

import pytest

pytestmark = pytest.mark.pytorch

WORK = """
import ctypes, sys, time, torch, torch.distributed as dist, torch.multiprocessing as mp

def work(mode, **group):
    dist.init_process_group("gloo", **group)
    dist.barrier()
    if dist.get_rank() == 1:
        if mode == "crash": ctypes.string_at(0)
        assert mode != "nan", "loss is NaN"
        if mode == "hang": ctypes.CDLL(None).sleep(600)
    dist.all_reduce(torch.ones(4))
    dist.destroy_process_group()

def spawned(rank, mode):
    work(mode, rank=rank, world_size=2)

if __name__ == "__main__":
    if sys.argv[1] == "ranked":
        work(sys.argv[2])
    else:
        mp.start_processes(spawned, (sys.argv[2],), nprocs=2, start_method=sys.argv[1])
"""
TORCHRUN = ["-m", "torch.distributed.run", "--nproc-per-node=2", "--master-addr=127.0.0.1"]
LAUNCHERS = {
    "torchrun": ([], [*TORCHRUN, "train.py", "ranked"]),
    "spawn": ([], ["train.py", "spawn"]),
    "fork": ([], ["train.py", "fork"]),
    "sweep": (["--processes=2"], ["train.py", "ranked"]),
}
NEVER_CAME = "at collective 2, rank 0 entered gloo:all_reduce, rank 1 never came"


def sweep(project, launcher, mode, *options):
    """Its ranks meet in a network of their own."""
    project.write("train.py", WORK)
    axes, words = LAUNCHERS[launcher]
    command = [sys.executable, *words, mode]
    done = project.gpurepro("sweep", "--gpus=0", "--out=out", *axes, *options, "--", *command)
    return done, project.trials()[0].get("fault")


@pytest.mark.parametrize("launcher", ["torchrun", "spawn"])
@pytest.mark.parametrize(
    ("mode", "error", "source"),
    [("crash", "SIGSEGV", "string_at"), ("nan", "AssertionError", "NaN")],
)
def test_a_launchers_worker_has_its_own_fault_rank_and_line(offline, launcher, mode, error, source):
    done, fault = sweep(offline, launcher, mode)
    assert (fault["error"], fault["rank"]) == (error, 1), done.stdout
    assert source in fault["source"]


@pytest.mark.parametrize("launcher", ["torchrun", "fork", "sweep"])
def test_a_hang_names_the_collective_and_the_rank_that_never_came(offline, launcher):
    done, fault = sweep(offline, launcher, "hang", "--timeout=45")
    assert NEVER_CAME in done.stdout
    assert fault["rank"] == 1 and "sleep(600)" in fault["source"]
    assert fault["details"].startswith("rank 1:") and "dist.all_reduce" in fault["details"]


def test_a_healthy_job_is_not_disturbed(offline):
    done, fault = sweep(offline, "torchrun", "healthy")
    assert (done.returncode, fault) == (0, None), done.stdout


def test_a_case_has_its_flight_record_too(offline):
    offline.write("train.py", WORK)
    offline.cases(
        """
        from train import work

        @case(gpus=[0], processes=[2], timeout=10)
        def test_it(rank):
            work("hang", init_method="tcp://127.0.0.1:29500", rank=rank.index, world_size=2)
        """,
        "test_it.py",
    )
    assert NEVER_CAME in offline.run("test_it.py").stdout
    fault = offline.trials()[0]["fault"]
    assert fault["rank"] == 1 and "another thread" not in fault["details"]
