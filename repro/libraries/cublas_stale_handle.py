"""One cuBLAS handle that outlives its context.

Symptom: each BLAS test passed alone, and failed after any other. Dot products and norms failed,
while scaling seemed to work.

Mechanism: every test made and destroyed a context, but all shared one static handle. A handle's
workspace and events belong to the context it was made in, so only the operations that use them
notice. Which those are depends on the card and the release: the report's gemm failed, and that of
cuBLAS 13.1 on an H100 does not.

Fix: one handle per context, destroyed with it.
"""

from unittest import SkipTest

import cupy as cp
import numpy as np
from cuda.bindings import driver

from repro.support import call

SIDE = 16
COUNT = SIDE * SIDE
ANSWERS = {"dot": 4 * COUNT, "nrm2": 2 * SIDE, "asum": 2 * COUNT, "scal": 6, "gemm": 4 * SIDE}


def check(handle: int, operation: str) -> None:
    """Run one operation on a square of twos, and check its answer.

    It uses raw memory, because CuPy's arrays would make the primary context current instead.
    """
    cublas, runtime = cp.cuda.cublas, cp.cuda.runtime
    host, scalars = np.full(COUNT, 2, np.float32), np.array([3, 1, 0], np.float32)
    three, one, zero = (scalars[i:].ctypes.data for i in range(3))
    x, out = runtime.malloc(host.nbytes), runtime.malloc(host.nbytes)
    for block in (x, out):
        runtime.memcpy(block, host.ctypes.data, host.nbytes, runtime.memcpyHostToDevice)
    if operation == "dot":
        cublas.sdot(handle, COUNT, x, 1, x, 1, host.ctypes.data)
    elif operation in ("nrm2", "asum"):
        getattr(cublas, f"s{operation}")(handle, COUNT, x, 1, host.ctypes.data)
    elif operation == "scal":
        cublas.sscal(handle, COUNT, three, out, 1)
    else:
        cublas.sgemm(handle, 0, 0, SIDE, SIDE, SIDE, one, x, SIDE, x, SIDE, zero, out, SIDE)
    if operation in ("scal", "gemm"):
        runtime.memcpy(host.ctypes.data, out, host.nbytes, runtime.memcpyDeviceToHost)
    np.testing.assert_allclose(host[0], ANSWERS[operation], rtol=1e-5)
    runtime.free(x)
    runtime.free(out)


def need_a_known_survivor(handle: int, device: int, operation: str) -> None:
    """Any call on a dead handle may crash, so it is expected to work only where it was seen to."""
    release = divmod(cp.cuda.cublas.getVersion(handle) // 100, 100)
    # From the driver, because CuPy's Device may start the primary context.
    major = driver.CUdevice_attribute.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR
    if (call(driver.cuDeviceGetAttribute, major, device), release) != (9, (13, 1)):
        raise SkipTest(
            f"{operation} on a dead handle is known to work only with cuBLAS 13.1 on sm_90"
        )


def run(fixed: bool, device: int, operation: str, contexts: int) -> None:
    call(driver.cuInit, 0)
    handle = None
    for turn in range(contexts):
        context = cp.cuda.driver.ctxCreate(device)
        handle = handle or cp.cuda.cublas.create()
        check(handle, operation)
        if fixed:
            cp.cuda.cublas.destroy(handle)
            handle = None
        elif turn == 0 and contexts > 1 and operation in ("scal", "gemm"):
            need_a_known_survivor(handle, device, operation)
        cp.cuda.driver.ctxDestroy(context)
