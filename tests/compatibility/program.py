"""Cases as a user of commit bf718ba wrote them. The tests copy this to cases/test_it.py."""

import os
import signal
import time

import pytest

from gpurepro import Cell, Crash, CudaError, Hang, Leak, Raises, Rank, WrongResult, case

KEPT = []


@case(gpus=[0], threads=[(2, 1)], params={"size": [8]}, env={"MODE": ["fast", None]})
def test_ranks(rank):
    cell = rank.cell
    assert isinstance(rank, Rank) and isinstance(cell, Cell)
    assert (rank.process, rank.thread) == [(0, 0), (0, 1), (1, 0)][rank.index]
    assert (rank.size, rank.device) == (3, None)
    assert (cell.variant, cell.gpus, cell.layout) == ("plain", 0, (2, 1))
    assert (cell.threads, cell.processes, cell.ranks) == (2, 2, 3)
    assert cell.params == {"size": 8} and cell.env == {"MODE": os.environ.get("MODE")}
    rank.barrier()
    assert rank.broadcast(rank.index, root=2) == 2 and rank.broadcast(value=rank.index) == 0
    rank.once(function=lambda: KEPT.append("once"))
    assert KEPT == ["once"]


@case(
    source="https://example.org/report",
    fix="https://example.org/fix",
    gpus=[0],
    threads=[1, 2],
    processes=[1, 2],
    where=lambda cell: cell.ranks == 2,
    faulty=lambda cell: WrongResult(match="off by one") if cell.threads == 2 else None,
    trials=lambda cell: cell.threads,
    timeout=lambda cell: 90,
)
def test_sum(rank, fixed):
    assert fixed or rank.cell.threads == 1, "off by one"


@case(gpus=[0], faulty=Crash(signal="SIGKILL") | Crash(signal.SIGTERM), exclusive=True)
def test_crash(rank, fixed):
    if not fixed:
        os.kill(os.getpid(), signal.SIGKILL)


@case(gpus=[0], known=Hang(match="test_hang"))
def test_hang(rank):
    rank.deadline(seconds=0.5)
    time.sleep(60)


@case(gpus=[0], known=Raises(type=LookupError, match="gone"))
def test_raises(rank):
    raise KeyError("gone")


@case(gpus=[0], known=CudaError(error=14, library="cublas"), intermittent=True)
def test_rare(rank):
    pass


@case(gpus=[0], known=WrongResult(), affected={"numpy": "<1"})
def test_mended(rank):
    pass


@case(gpus=[0], trials=3, reusable=True, context=False)
@pytest.mark.parametrize("word", ["a b"])
def test_warm(rank, word):
    assert word == "a b"


@case(gpus=[0])
def test_fails(rank):
    assert "MENDED" in os.environ, "1 is not 2"


@case(gpus=[2], shared=True, faulty=CudaError("cudaErrorIllegalAddress", rank=0))
def test_null_write(rank, fixed):
    import cupy as cp

    write = cp.RawKernel('extern "C" __global__ void write(int* p) { *p = 1; }', "write")
    out = cp.zeros(1, cp.int32)
    write((1,), (1,), (out if fixed else 0,))
    assert rank.device == 0 and out.get()[0] == 1


@case(where=lambda cell: cell.gpus, faulty=Leak(), leak_check={"repeats": 3, "threshold": 1024})
def test_leak(rank, fixed):
    import cupy as cp

    block = cp.zeros(4096, cp.uint8)
    if not fixed:
        KEPT.append(block)


@case
def test_bare(rank):
    import cupy as cp

    assert cp.arange(3).get().tolist() == [0, 1, 2]
