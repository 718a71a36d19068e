import os
import random
import re
import shutil
import signal
import subprocess
import sys

import numpy as np
import pytest
from declarations import declarations
from mock_gpu import build_mock

from gpurepro._instruments.native import (
    DamagedRecord,
    Guard,
    Hold,
    OperationId,
    Plan,
    build,
    delay_so_far,
    preload,
    read_records,
)
from gpurepro._instruments.native.reading import LAYOUT


def test_the_record_survives_a_kill_and_ends_with_the_call_that_never_returned(bench):
    program = """
        gpu = Gpu()
        for _ in range(5000):
            gpu.launch("nothing")
        stream = gpu.stream()
        gpu.call("cuMemsetD32Async", gpu.alloc(40), 1, 10, stream)
        gpu.wait(0, on=stream)
        never = ctypes.c_uint32()
        gpu.launch("wait_for_flag", ctypes.addressof(never), stream=stream)
        def kill():
            from gpurepro._instruments.native import read_records
            from pathlib import Path
            while read_records(Path(os.environ["GPUREPRO_NATIVE"]))[0].recent[-1].status == 0:
                time.sleep(0.01)
            os.kill(os.getpid(), 9)
        threading.Thread(target=kill).start()
        gpu.sync()
    """
    outcome = bench.command([sys.executable, bench.script(program)], Plan())
    (record,) = outcome.records
    assert outcome.status == -signal.SIGKILL
    assert [operation.sequence for operation in record.recent] == list(range(911, 5007))
    assert [(o.kind, o.stream, o.id and o.id.position, o.kernel) for o in record.recent[-7:]] == [
        ("kernel", 0, 4999, "nothing"),
        ("allocate", None, None, None),
        ("memset", 1, 0, None),
        ("event_record", 1, None, None),
        ("stream_wait", 0, None, None),
        ("kernel", 1, 1, "wait_for_flag"),
        ("context_sync", None, None, None),
    ]
    assert (record.recent[-5].detail, record.recent[-1].status) == (40, None)


def test_streams_are_told_apart_however_their_handles_are_spelled_or_reused(bench):
    program = """
        gpu, per_thread = Gpu(), Gpu(lookup=2)
        gpu.launch("nothing"), gpu.launch("nothing", stream=LEGACY)
        per_thread.launch("nothing", stream=LEGACY)
        per_thread.launch("nothing"), gpu.launch("nothing", stream=PER_THREAD)
        thread = threading.Thread(target=lambda: Gpu(lookup=2).launch("nothing"))
        thread.start()
        thread.join()
        handles = set()
        for _ in range(2):
            handles.add(stream := gpu.stream())
            gpu.launch("nothing", stream=stream)
            gpu.call("cuStreamDestroy_v2", stream)
        assert len(handles) == 1
        Gpu(1).launch("nothing")
    """
    streams = bench.python(program, Plan()).record.streams
    assert [(s.number, s.kind, s.device, s.thread, s.operations) for s in streams] == [
        (0, "default", 0, 0, 3),
        (1, "per_thread", 0, 0, 2),
        (2, "per_thread", 0, 1, 1),
        (3, "created", 0, 0, 1),
        (4, "created", 0, 0, 1),
        (5, "default", 1, 0, 1),
    ]


def test_streams_past_the_table_are_counted_and_still_work(bench):
    program = """
        gpu = Gpu()
        for _ in range(4100):
            stream = gpu.stream()
            gpu.launch("nothing", stream=stream)
            gpu.call("cuStreamDestroy_v2", stream)
    """
    record = bench.python(program, Plan((Hold(4099),))).record
    assert (len(record.streams), record.skipped_delays) == (4096, {"too_many_streams": 4})


def test_a_kernels_handle_may_come_back_with_another_name(bench):
    program = """
        gpu = Gpu()
        gpu.launch("nothing")
        first = gpu.kernel("nothing")
        gpu.call("cuModuleUnload", gpu.module)
        gpu.load()
        gpu.launch("sleep", 0)
        assert gpu.kernel("sleep") == first
    """
    assert [o.kernel for o in bench.python(program, Plan()).record.recent] == ["nothing", "sleep"]
    unnamed = bench.python(program, Plan(kernel_names=False)).record
    assert [o.kernel for o in unnamed.recent] == [None, None]


@pytest.mark.slow
def test_every_listed_call_is_recorded_and_held_on_its_own_stream(bench, on_mock, tmp_path_factory):
    """The calls that the mock lacks are given empty bodies."""
    calls = [c for c in declarations("OPERATIONS(X)") if re.search("Launch|Memcpy|Memset", c.name)]
    folder = tmp_path_factory.mktemp("wide_driver")
    stubs = [f"__attribute__((weak)) int {call.name}(void) {{ return 0; }}" for call in calls]
    (folder / "stubs.c").write_text("\n".join(stubs))
    environment = on_mock | build_mock(folder, folder / "stubs.c")
    bench.environment = environment | preload(build(environment), environment)

    values = {"CUstream": "stream", "CUfunction": "kernel", "CUgraphExec": "graph"}
    values |= {"CUhostFn": "library.getpid", "const CUlaunchConfig": "config", "unsigned": "1"}
    lines, expected = [], []
    for call in calls:
        types = [re.sub(r" \**\w+$", "", parameter) for parameter in call.parameters]
        lines.append(f"gpu.status('{call.name}', {', '.join(values.get(t, '0') for t in types)})")
        if {"CUstream", "const CUlaunchConfig"} & set(types):
            expected.append("created")
        else:
            expected.append("per_thread" if call.name.endswith("_ptds") else "default")
    setup = [
        "gpu = Gpu(); stream, kernel = gpu.stream(), gpu.kernel('nothing')",
        "config = (ctypes.c_uint64 * 7)(0, 0, 0, 0, stream)",
        "gpu.begin_capture(stream); graph, _ = gpu.end_capture(stream)",
    ]
    plan = Plan((Hold(None, 1e-5, only_when_idle=False),))
    record = bench.python("\n".join(setup + lines), plan).record
    assert [record.streams[delay.id.stream].kind for delay in record.delays] == expected
    assert len(expected) > 90


@pytest.mark.parametrize("name", ["libcuda.so.1", "libcuda.so"])
def test_both_names_of_the_driver_lead_to_the_library_and_other_calls_pass_through(bench, name):
    program = f"""
        gpu = Gpu(library="{name}")
        gpu.launch("nothing")
        print(gpu.get("cuDriverGetVersion"), gpu.status("cuMemcpy3DAsync_v2", None, 0))
        assert not hasattr(gpu.driver, "cuNoSuchThing")
    """
    outcome = bench.python(program, Plan())
    assert outcome.output == "13000 801"
    assert [(o.kind, o.status) for o in outcome.record.recent] == [("kernel", 0), ("copy", 801)]


def test_nvidias_python_bindings_are_seen_and_python_controls_the_library(bench):
    program = """
        from cuda.bindings import driver
        from gpurepro._instruments import native
        assert not native.is_active()
        driver.cuInit(0)
        driver.cuCtxSetCurrent(driver.cuDevicePrimaryCtxRetain(0)[1])
        assert native.is_active() and native.begin_pass() == 1
        driver.cuMemsetD8(driver.cuMemAlloc(20)[1], 0, 21)
        assert native.check_memory(release=True) == 1
    """
    record = bench.command([sys.executable, bench.script(program)], Plan(guard=Guard())).record
    assert [(o.kind, o.id) for o in record.recent] == [
        ("allocate", None),
        ("memset", OperationId(0, 0, in_pass=1)),
    ]


def test_it_follows_into_children_and_leaves_no_record_where_cuda_is_unused(bench):
    work = bench.script('Gpu().launch("nothing")')
    outcome = bench.command(
        ["sh", "-c", f"ls / >/dev/null; {f'{sys.executable} {work};' * 2}"], Plan()
    )
    assert [record.operation_count for record in outcome.records] == [1, 1]
    assert bench.command(["sh", "-c", "echo hello"], Plan()) == (0, "hello", [])
    assert bench.python('Gpu().launch("nothing")') == (0, "", [])


def test_each_forked_worker_follows_its_own_plan(bench):
    program = """
        from pathlib import Path
        from gpurepro._instruments.native import Hold, Plan, write_plan
        from cuda.bindings import driver
        assert driver.cuCtxGetCurrent()[0] == 3
        for number in 1, 2:
            if not os.fork():
                plan = Plan((Hold(0, number / 1000),))
                os.environ |= write_plan(plan, Path(f"worker{number}"))
                gpu = Gpu()
                gpu.launch("nothing")
                gpu.sync()
                if not os.fork():  # its own child must not write to its record
                    gpu.status("cuMemFree_v2", 1)
                    os._exit(0)
                os._exit(os.wait()[1])
            assert os.wait()[1] == 0
    """
    assert bench.command([sys.executable, bench.script(program)]) == (0, "", [])
    for number in 1, 2:
        (record,) = read_records(bench.folder / f"worker{number}")
        assert (record.delay_seconds, record.operation_count) == (number / 1000, 2)


def test_a_plan_that_cannot_be_read_is_reported_and_harms_nothing(bench):
    (bench.folder / "plan").write_bytes(b"gpuplan1")
    outcome = bench.python('Gpu().launch("nothing")', GPUREPRO_NATIVE=str(bench.folder))
    assert outcome.status == 0
    assert "runs unwatched" in outcome.output


@pytest.mark.skipif(not shutil.which("addr2line"), reason="needs addr2line")
def test_a_native_program_gets_its_source_line(bench):
    source = bench.folder / "tiny.c"
    source.write_text(
        "int cuInit(int), cuCtxCreate_v2(long *, int, int), cuMemAlloc_v2(long *, long);\n"
        "int main(void) { long x; cuInit(0); cuCtxCreate_v2(&x, 0, 0);\n"
        "cuMemAlloc_v2(&x, 8);\n"
        "return 0; }\n"
    )
    places = []
    for options in ["-no-pie"], [], ["-g0"]:
        record = bench.command([bench.compile(source, *options)], Plan(guard=Guard())).record
        places.append(str(record.allocations[0].place.source()))
    assert places[:2] == [f"{source}:3 in main"] * 2
    assert re.fullmatch(r".*/tiny\+0x\w+ in main", places[2])


@pytest.mark.parametrize(
    "python", [sys.executable, *os.getenv("GPUREPRO_TEST_PYTHONS", "").split()]
)
def test_a_python_line_is_the_users_own_in_any_thread(bench, python):
    package = bench.folder / "site-packages"
    package.mkdir()
    (package / "framework.py").write_text(
        "def empty(gpu):\n    gpu.driver.cuMemAlloc_v2(bytes(8), 8)"
    )
    program = """
        sys.path.append(os.path.abspath("site-packages"))
        import framework
        def größe():
            framework.empty(Gpu())
        größe()
        threading.Thread(target=größe).start()
    """
    script = bench.script(program)
    record = bench.command([python, script], Plan(guard=Guard())).record
    assert [str(a.place.source()) for a in record.allocations] == [f"{script}:8 in größe"] * 2


def test_a_cut_or_damaged_record_gives_a_message_or_a_record(bench):
    program = """
        gpu = Gpu()
        a = gpu.alloc(20)
        gpu.launch("fill", a, 6, 1), gpu.launch("nothing", stream=gpu.stream())
        gpu.free(a), gpu.status("cuMemFree_v2", a)
    """
    assert bench.python(program, Plan((Hold(0),), guard=Guard())).record.findings
    (path,) = bench.folder.glob("*/0.record")
    whole = path.read_bytes()
    for size in 0, 7, 100, len(whole) - 1:
        path.write_bytes(whole[:size])
        with pytest.raises(DamagedRecord, match=f"{re.escape(str(path))}.* {size} bytes"):
            read_records(path.parent)
        assert delay_so_far(path.parent) == (0.01 if size >= 100 else 0)

    path.write_bytes(whole)
    words = np.memmap(path, "u8")
    original = words.copy()
    used = np.flatnonzero(original[: LAYOUT.fields["text"][1] // 8 + 100]).tolist()
    chance, refused = random.Random(0), 0
    for _ in range(100):
        spots = [chance.choice(used) + chance.randrange(3) for _ in range(3)]
        for spot in spots:
            words[spot] = chance.choice([0, 2**64 - 1, chance.getrandbits(chance.randint(1, 64))])
        assert 0 <= delay_so_far(path.parent) <= 86400
        try:
            read_records(path.parent)
        except DamagedRecord:
            refused += 1
        words[spots] = original[spots]
    assert 0 < refused < 100


LAUNCHES = """\
__global__ void plain(int *) {}
template <class T> __global__ void generic(T *) {}
int main() {
    plain<<<1, 1>>>(nullptr);
    generic<float><<<1, 1>>>(nullptr);
    return 0;
}
"""
# NVIDIA's runtime needs the driver's private tables, so this stands in for its launch path.
RUNTIME = """
int cuInit(int), cuCtxCreate_v2(long *, int, int), cuMemsetD8_v2(long, int, long);
int __cudaLaunchKernel(void) {
    long context;
    return cuInit(0) + cuCtxCreate_v2(&context, 0, 0) + cuMemsetD8_v2(0, 0, 0);
}
int cudaLaunchKernel(void) { return -__cudaLaunchKernel(); }
int __cudaPushCallConfiguration(void) { return 0; }
int __cudaPopCallConfiguration(void) { return 0; }
"""


@pytest.mark.skipif(not shutil.which("nvcc"), reason="needs nvcc")
@pytest.mark.parametrize("optimisation", ["-O0", "-O2"])
def test_a_launch_in_cuda_cpp_is_placed_at_its_chevrons(bench, optimisation):
    driver = os.path.join(bench.environment["LD_LIBRARY_PATH"], "libcuda.so.1")
    unused = "GetKernel InitModule RegisterFatBinary RegisterFatBinaryEnd RegisterFunction"
    stubs = [f"void __cuda{name}(void) {{}}" for name in [*unused.split(), "UnregisterFatBinary"]]
    (bench.folder / "runtime.c").write_text(RUNTIME + "\n".join(stubs))
    (bench.folder / "main.cu").write_text(LAUNCHES)
    for command in (
        ["cc", "-c", "runtime.c"],
        ["nvcc", "-c", "-g", optimisation, "main.cu"],
        ["c++", "main.o", "runtime.o", driver, "-o", "main"],
    ):
        subprocess.run(command, cwd=bench.folder, check=True)
    plan = Plan(traced=(OperationId(0, 0), OperationId(1, 0)))
    places = [each.place for each in bench.command(["./main"], plan).record.traced]
    lines = [str(place.source()).rpartition("/")[2] for place in places]
    assert lines == ["main.cu:4 in main", "main.cu:5 in main"], places[1].native_frames()
