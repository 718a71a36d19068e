"""What the native library assumes of the real driver, and its mock cannot confirm."""

import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from gpurepro._instruments import native
from gpurepro._instruments.native import Guard, Hold, Plan
from gpurepro._machine.gpus import discover

GUARDED = Plan(guard=Guard())
# One of each framework's own kernels, a library's, and fresh memory. Then comes an overrun.
PYTORCH = """
import torch
a = torch.ones(33, 33, device="cuda")
print(int((a @ a).sum()), bool(torch.empty(5, device="cuda").isnan().all()), flush=True)
kept = torch.zeros(4, device="cuda")
class Longer:
    __cuda_array_interface__ = kept.__cuda_array_interface__ | {"shape": (8,)}
torch.as_tensor(Longer(), device="cuda").add(1).mul(2).cpu()
"""
CUPY = """
import cupy as cp
cp.cuda.set_allocator(None)
a = cp.ones((33, 33), "f")
print(int((a @ a).sum()), bool(cp.isnan(cp.empty(5, "f")).all()), flush=True)
kept = cp.zeros(4, "f")
cp.RawKernel('extern "C" __global__ void poke(float* p) { p[4] = 1; }', "poke")((1,), (1,), (kept,))
kept.get()
"""


@pytest.fixture
def run(tmp_path):
    environment = os.environ | native.preload(native.build(), os.environ)

    def run(plan, *command, **variables):
        planned = environment | native.write_plan(plan, tmp_path) | variables
        done = subprocess.run(command, env=planned, capture_output=True, text=True, timeout=120)
        print(done.stdout, done.stderr)
        (record,) = native.read_records(tmp_path)
        return SimpleNamespace(status=done.returncode, words=done.stdout.split(), record=record)

    return run


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    """By the kind of their default stream."""
    nvcc = shutil.which("nvcc") or shutil.which("/usr/local/cuda/bin/nvcc")
    if not nvcc:
        pytest.skip("needs nvcc")
    folder, source = tmp_path_factory.mktemp("cu"), Path(__file__).with_name("native_program.cu")
    compilers = [
        subprocess.Popen(
            [nvcc, "-g", "-arch=native", f"--default-stream={mode}", source, "-o", folder / kind]
        )
        for kind, mode in [("default", "legacy"), ("per_thread", "per-thread")]
    ]
    assert [compiler.wait() for compiler in compilers] == [0, 0]
    return {kind: folder / kind for kind in ("default", "per_thread")}


@pytest.fixture
def scene(run, programs):
    return lambda name, plan=GUARDED: run(plan, programs["default"], name)


@pytest.mark.parametrize("kind", ["default", "per_thread"])
def test_the_delay_kernel_holds_a_stream_whose_kernels_are_named_and_placed(run, programs, kind):
    seen = run(Plan((Hold(0, 0.3, range(1, 2)),)), programs[kind], "race")
    assert (seen.status, seen.words) == (0, ["1"])
    assert [stream.kind for stream in seen.record.streams] == [kind, "created"]
    (delay,) = seen.record.delays
    assert not delay.by_host
    assert "fill" in delay.operation.kernel
    assert any("move" in (other.kernel or "") for other in delay.meanwhile)
    assert delay.operation.place.source().file.endswith("native_program.cu")


def test_a_canary_is_read_at_exit(scene):
    seen = scene("into_slack")
    assert (seen.status, seen.record.failed_check_count) == (0, 0)
    assert [(each.kind, each.offset) for each in seen.record.findings] == [("overrun", 20)]


@pytest.mark.parametrize("name", ["past_end", "before_start"])
def test_a_fault_in_the_last_kernel_is_seen_and_can_be_located(scene, name):
    front = name == "before_start"
    record = scene(name, Plan(guard=Guard(front=front))).record
    assert [failure.status for failure in record.failures] == [700]
    record = scene(name, Plan(guard=Guard(front=front, locate=True))).record
    assert "fill" in record.failures[0].kernel
    assert [(each.kind, each.allocation.size) for each in record.findings] == [("suspect", 16)]


def test_guards_and_delays_outlive_a_reset(scene):
    seen = scene("reset", Plan((Hold(None),), guard=Guard()))
    assert (seen.status, seen.words) == (0, ["1", "2"])
    record = seen.record
    assert (record.guarded_count, record.mapped_bytes, record.failed_check_count) == (2, 0, 0)
    assert {delay.id.stream for delay in record.delays if not delay.by_host} == {0, 1}
    assert not record.findings


def test_stream_ordered_memory_is_guarded_and_poisoned_in_order(scene):
    seen = scene("stream_ordered")
    assert (seen.status, seen.words, seen.record.guarded_count) == (0, ["7", "-1"], 2)


def test_a_capture_is_neither_delayed_nor_guarded(scene):
    seen = scene("capture", Plan((Hold(None),), guard=Guard()))
    assert (seen.status, seen.words) == (0, ["7", "-1"])
    assert (seen.record.guarded_count, seen.record.unguarded) == (2, {"capture": 1})
    assert set(seen.record.skipped_delays) == {"capture"}


def test_ipc_works_once_its_allocation_is_spared(scene):
    assert [each.kind for each in scene("share").record.findings] == ["unshareable"]
    assert scene("share", Plan(guard=Guard(spared_sizes=(48,)))).status == 0


def test_copies_between_gpus_work_before_and_after_peer_access(scene):
    if len(discover().gpus) < 2:
        pytest.skip("needs two GPUs")
    seen = scene("between_gpus")
    assert (seen.status, seen.words, seen.record.guarded_count) == (0, ["7", "8"], 2)


@pytest.mark.parametrize("package", ["torch", "cupy"])
def test_a_framework_computes_rightly_and_raises_its_overrun(run, tmp_path, package):
    if not importlib.util.find_spec(package):
        pytest.skip(f"needs {package}")
    text = PYTORCH if package == "torch" else CUPY
    (script := tmp_path / "program.py").write_text(text)

    def line_of(words):
        return text[: text.index(words)].count("\n") + 1

    plan = Plan(guard=Guard(locate=True))
    seen = run(plan, sys.executable, script, PYTORCH_NO_CUDA_MEMORY_CACHING="1")
    assert seen.words == [str(33**3), "True"]
    assert seen.status == 1  # an exception, and no abort in a destructor
    (failure,) = (each for each in seen.record.failures if each.status == 700)
    assert failure.kernel
    assert failure.place.source().line == line_of("as_tensor" if package == "torch" else "poke")
    suspects = [each.allocation for each in seen.record.findings if each.kind == "suspect"]
    assert (16, line_of("kept =")) in [(a.size, a.place.source().line) for a in suspects]
