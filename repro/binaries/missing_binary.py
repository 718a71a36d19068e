"""A kernel image that this driver cannot turn into code for this GPU.

These are today's analogues of two libgpuarray reports, whose toolkits no longer run: in one,
linking failed with a toolkit older than the driver, for a cause that was never found; the other
lacked the PTX JIT library.

Symptom: loading or linking a module fails, though the same program runs on another machine.

Mechanism: a cubin runs only on its own family of GPUs. PTX runs on any later GPU, but only if the
driver knows its version and is able to compile it.

Fix: ship a cubin for the GPU in use.
"""

import re
from unittest import SkipTest

import cupy as cp
import numpy as np
from cuda.bindings import driver, nvrtc

from repro.support import call

SOURCE = b'extern "C" __global__ void answer(int* out) { *out = 42; }'


def build(target: str, relocatable: bool) -> bytes:
    program = call(nvrtc.nvrtcCreateProgram, SOURCE, b"answer.cu", 0, [], [])
    options = [f"-arch={target}".encode(), f"-rdc={str(relocatable).lower()}".encode()]
    call(nvrtc.nvrtcCompileProgram, program, len(options), options)
    kind = "CUBIN" if target.startswith("sm_") else "PTX"
    image = b" " * int(call(getattr(nvrtc, f"nvrtcGet{kind}Size"), program))
    call(getattr(nvrtc, f"nvrtcGet{kind}"), program, image)
    return image


def shipped_image(kind: str, card: int, link: bool) -> bytes:
    if kind == "other_cubin":
        other = next(a for a in call(nvrtc.nvrtcGetSupportedArchs) if a // 10 != card // 10)
        return build(f"sm_{other}", link)
    ptx = build(f"compute_{card}", link)
    if kind == "newer_ptx":  # as a toolkit two major versions ahead would mark it
        return re.sub(rb"\.version (\d+)", lambda m: b".version %d" % (int(m[1]) + 2), ptx)
    return ptx


def need_ptx_that_the_driver_knows() -> None:
    """A newer NVRTC of the same major version is supported, but only for cubins."""
    major, minor = call(nvrtc.nvrtcVersion)
    if 1000 * major + 10 * minor > call(driver.cuDriverGetVersion):
        raise SkipTest(f"NVRTC {major}.{minor} is newer than the driver, which refuses all its PTX")


def run(fixed: bool, kind: str, link: bool) -> None:
    card = int(cp.cuda.Device().compute_capability)
    image = shipped_image(kind, card, link)
    if fixed:
        image = build(f"sm_{card}", link)
    elif kind == "ptx":
        need_ptx_that_the_driver_knows()

    if link:
        types = driver.CUjitInputType
        form = types.CU_JIT_INPUT_CUBIN if image[:4] == b"\x7fELF" else types.CU_JIT_INPUT_PTX
        linker = call(driver.cuLinkCreate, 0, [], [])
        call(driver.cuLinkAddData, linker, form, image, len(image), b"answer", 0, [], [])
        image, _ = call(driver.cuLinkComplete, linker)
    module = call(driver.cuModuleLoadData, image)

    out = cp.zeros(1, cp.int32)
    pointer = np.array([out.data.ptr], np.uint64)
    arguments = np.array([pointer.ctypes.data], np.uint64)
    kernel = call(driver.cuModuleGetFunction, module, b"answer")
    call(driver.cuLaunchKernel, kernel, 1, 1, 1, 1, 1, 1, 0, 0, arguments.ctypes.data, 0)
    np.testing.assert_array_equal(out.get(), 42)
