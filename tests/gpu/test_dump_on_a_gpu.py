"""--dump on a real driver: one trial names the kernel, and the verdict is as without it."""

import importlib.util
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

KERNELS = Path(__file__).with_name("faulty_kernels.cu")
STATUSES = {"illegal": 700, "misaligned": 716, "asserts": 710, "stuck": None}

CUPY = f"""
    import sys
    import cupy

    *mode, fault = sys.argv[1:]
    kernel = cupy.RawKernel(open({str(KERNELS)!r}).read(), fault, options=("-lineinfo",))
    kernel.compile()
    with cupy.cuda.Stream(non_blocking=True) as stream:
        buffer = cupy.zeros(64, cupy.int32)
        if mode:
            stream.begin_capture()
        kernel((4,), (64,), (buffer,))
        if mode:
            stream.end_capture().launch(stream)
        stream.synchronize()
"""
TRITON = """
    import sys
    import torch
    import triton
    import triton.language as tl

    @triton.jit
    def illegal(buffer):
        tl.store(buffer + (1 << 40), 1)

    @triton.jit
    def misaligned(buffer):
        offset = 1 + tl.load(buffer)
        tl.store((buffer.to(tl.int64) + offset).to(tl.pointer_type(tl.int32)), 1)

    @triton.jit(debug=True)
    def asserts(buffer):
        tl.device_assert(tl.load(buffer) != 0, "zero")

    @triton.jit
    def stuck(buffer):
        start = tl.extra.cuda.globaltimer()
        while tl.extra.cuda.globaltimer() - start < 40_000_000_000:
            tl.store(buffer, 0)

    globals()[sys.argv[1]][(1,)](torch.zeros(64, dtype=torch.int32, device="cuda"))
    torch.cuda.synchronize()
"""
PYTORCH = """
    import sys
    import torch

    fault, buffer = sys.argv[1], torch.zeros(64, device="cuda")
    if fault == "stuck":
        torch.cuda._sleep(40 * 2 * 10**9)  # cycles, at about 2 GHz
    elif fault == "asserts":
        buffer[torch.tensor([99], device="cuda")]
    else:
        address = buffer.data_ptr() + {"illegal": 1 << 42, "misaligned": 1}[fault]
        storage = torch._C._construct_storage_from_data_pointer(address, buffer.device, 64)
        buffer.new_empty(0).set_(storage).fill_(1)
    torch.cuda.synchronize()
"""
PYTORCHS_KERNELS = {"asserts": "index_elementwise_kernel", "stuck": "spin_kernel"}

every_fault = pytest.mark.parametrize("fault", STATUSES)


def script(project, package, text):
    if not importlib.util.find_spec(package):
        pytest.skip(f"needs {package}")
    project.write("program.py", text)
    return sys.executable, "program.py"


def dumped(project, fault, *command):
    """The kernel that is blamed, and all that was printed."""
    limit = "--timeout=20" if fault == "stuck" else "--timeout=90"
    done = project.gpurepro(
        "sweep", "--out=out", "--dump", "--trials=1", limit, "--", *command, fault
    )
    cell = project.cell("")
    assert (done.returncode, cell.device) == (1, "hardware"), done.stdout
    if status := STATUSES[fault]:
        assert (cell.outcome, cell.code) == ("cuda_error", status), done.stdout
    else:
        assert cell.outcome == "hang", done.stdout
    assert list(project.path.glob("out/artifacts/*/*")), done.stdout
    return cell.kernel, " ".join(done.stdout.split())


def check_thread_and_line(fault, said):
    """The thread of `illegal` has exited before its store is refused, and no dump has it then."""
    assert fault in ("stuck", "illegal") or "block (2, 0, 0), thread (37, 0, 0)" in said, said
    assert fault == "stuck" or "`if (blockIdx.x == 2 && threadIdx.x == 37)" in said, said


@every_fault
@pytest.mark.parametrize("mode", [[], ["graph"]], ids=["launched", "in_a_graph"])
def test_cupy(project, fault, mode):
    kernel, said = dumped(project, fault, *script(project, "cupy", CUPY), *mode)
    assert kernel == fault, said
    check_thread_and_line(fault, said)


@pytest.fixture(scope="module")
def compiled(tmp_path_factory):
    if not shutil.which("nvcc"):
        pytest.skip("needs nvcc")
    program = tmp_path_factory.mktemp("compiled") / "program"
    subprocess.run(["nvcc", "-arch=native", "-lineinfo", "-o", program, KERNELS], check=True)
    return str(program)


@every_fault
def test_a_compiled_program(project, compiled, fault):
    kernel, said = dumped(project, fault, compiled)
    assert kernel == fault, said
    check_thread_and_line(fault, said)


@every_fault
def test_triton(project, fault):
    kernel, said = dumped(project, fault, *script(project, "triton", TRITON))
    assert kernel == fault, said
    # The traceback names the file too, so the line must be the one in the dump's note.
    assert re.search(rf"kernel {fault}, [^.]*\b(at|near) program\.py:\d+", said), said


@every_fault
def test_pytorch(project, fault):
    kernel, said = dumped(project, fault, *script(project, "torch", PYTORCH))
    assert PYTORCHS_KERNELS.get(fault, "FillFunctor") in kernel, said


def test_a_hang_on_the_host_blames_no_kernel(project):
    text = "import cupy, time; cupy.ones(4).sum().item(); time.sleep(60)"
    _, said = dumped(project, "stuck", *script(project, "cupy", text))
    assert "The GPU was idle at the deadline" in said, said
