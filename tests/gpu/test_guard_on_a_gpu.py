"""--guard on real frameworks: bugs that a pool hides, and features that need the pool."""

import importlib.util
import sys

import pytest

from gpurepro._instruments import sanitizer

PYTORCH = """
import os, torch

def child(tensor):
    tensor.add_(1)
    torch.cuda.synchronize()

def uninitialised():
    total = torch.empty(8, device="cuda")  # never set
    assert total.add(1).sum().item() == 8

def asserts():
    torch.ones(4, device="cuda")[torch.tensor([9], device="cuda")].mul(2).add(1).cpu()

def trains():
    layer = torch.nn.TransformerEncoderLayer(32, 4, 64, device="cuda")
    optimiser = torch.optim.Adam(layer.parameters())
    for _ in range(3):
        layer(torch.randn(7, 3, 32, device="cuda")).sum().backward()
        optimiser.step()
    assert all(each.isfinite().all() for each in layer.parameters())

def captures():
    x, graph = torch.ones(5, device="cuda"), torch.cuda.CUDAGraph()
    y = x * 2 + 1
    with torch.cuda.graph(graph):
        y = x * 2 + 1
    graph.replay()
    assert y.sum().item() == 15

def shares():
    x = torch.ones(5, device="cuda")
    torch.cuda.synchronize()
    process = torch.multiprocessing.get_context("spawn").Process(target=child, args=(x,))
    process.start()
    process.join()
    assert x.sum().item() == 10

if __name__ == "__main__":
    globals()[os.environ["SCENE"]]()
"""
CUPY = '''
import cupy as cp

COPY = cp.RawKernel("""extern "C" __global__ void shift(float* to, float* from, int by) {
    to[threadIdx.x] = from[(int)threadIdx.x + by];
}""", "shift")

@case(params={"by": [1, -1]}, faulty=CudaError(700))
def test_shift(rank, fixed):
    to = cp.zeros(8, "f")
    source = cp.ones(8, "f")  # read outside
    COPY((1,), (8,), (to, source, cp.int32(0 if fixed else rank.cell.params["by"])))
    to.get()

@case
def test_captures(rank):
    x, stream = cp.ones(5, "f"), cp.cuda.Stream(non_blocking=True)
    (x * 2 + 1).get()
    with stream:
        stream.begin_capture()
        y = x * 2 + 1
        stream.end_capture().launch()
        assert y.sum() == 15

KEPT = []

@case(leak_check=True)
def test_keeps_a_little(rank):
    KEPT.append(cp.ones(8))
    cp.ones(len(KEPT) << 20)
'''


def needs(package):
    return pytest.mark.skipif(not importlib.util.find_spec(package), reason=f"needs {package}")


def line_of(words, text):
    return text[: text.index(words)].count("\n") + 1


def sweep(project, scenes, option):
    project.write("program.py", PYTORCH)
    options = ["--out=out", "--trials=1", f"--env=SCENE={scenes}", option]
    print(project.gpurepro("sweep", *options, "--", sys.executable, "program.py").stdout)


@needs("cupy")
def test_cupy_cases(project):
    project.cases(CUPY)
    done = project.run("--guard")
    assert list(project.table().verdict).count("reproduced") == 2, done.stdout
    assert list(project.table().verdict).count("pass") == 4, done.stdout
    made = f"32 bytes, made at cases/test_it.py:{line_of('read outside', CUPY) + 1}."
    for cell in project.table().query("verdict == 'reproduced'").itertuples():
        assert (cell.kernel, f"The allocation: {made}" in cell.notes) == ("shift", True)
    assert "made during a graph capture" in project.cell("captures").notes


@needs("torch")
def test_pytorch_commands(project):
    sweep(project, "uninitialised,asserts,trains,captures,shares", "--guard")
    made = f"32 bytes, made at program.py:{line_of('never set', PYTORCH)}"
    assert f"The allocation: {made}" in project.cell("uninitialised").notes
    assert project.cell("asserts").signature == "cuda_error:cuda:cudaErrorAssert"
    assert [project.cell(name).verdict for name in ("trains", "captures")] == ["pass"] * 2
    assert "made during a graph capture" in project.cell("captures").notes
    # The shared block may be the program's only one, and then nothing is left to guard.
    assert project.cell("shares").verdict in ("pass", "inconclusive")
    assert "sharing a tensor between processes needs them" in project.cell("shares").notes


@needs("torch")
@needs("cupy")
@pytest.mark.skipif(not sanitizer.find(), reason="needs compute-sanitizer")
def test_memcheck_sees_into_pools_and_lets_a_graph_be_captured(project):
    sweep(project, "captures", "--sanitizer=memcheck")
    assert project.cell("").verdict == "pass"
    project.cases(CUPY)
    project.run("--sanitizer=memcheck", "-k", "shift and faulty", out="cases_out")
    assert list(project.table("cases_out").outcome) == ["sanitizer"] * 2
