"""Each use of CUDA that `doctor` tries. Run as a script, so that a crash or a hang is an answer."""

import ctypes
import json
import sys
from typing import Any

# The oldest PTX that every supported driver accepts, so only a missing JIT can refuse it.
_PTX = b".version 7.0\n.target sm_50\n.address_size 64\n.visible .entry nothing() { ret; }\n"
_FILL = 'extern "C" __global__ void fill(int* out) { out[threadIdx.x] = threadIdx.x; }'


def cupy() -> dict[str, Any]:
    import cupy as cp

    return {"version": cp.__version__, "cuda": cp.cuda.driver.get_build_version()}


def nvrtc() -> dict[str, Any]:
    from cuda.bindings import nvrtc as api

    _, major, minor = api.nvrtcVersion()
    architectures = list(api.nvrtcGetSupportedArchs()[1])
    program = api.nvrtcCreateProgram(_FILL.encode(), b"fill.cu", 0, [], [])[1]
    (status,) = api.nvrtcCompileProgram(program, 1, [b"-arch=sm_%d" % architectures[0]])
    if status != 0:
        raise RuntimeError(f"a one-line kernel gave {status.name}")
    return {"version": f"{major}.{minor}", "architectures": architectures}


def jit() -> dict[str, Any]:
    driver, context = ctypes.CDLL("libcuda.so.1"), ctypes.c_void_p()
    status = (
        driver.cuInit(0)
        or driver.cuDevicePrimaryCtxRetain(ctypes.byref(context), 0)
        or driver.cuCtxSetCurrent(context)
        or driver.cuModuleLoadData(ctypes.byref(ctypes.c_void_p()), _PTX)
    )
    return {"status": status}


def kernel() -> dict[str, Any]:
    import cupy as cp

    for device in range(cp.cuda.runtime.getDeviceCount()):
        with cp.cuda.Device(device):
            out = cp.zeros(4, cp.int32)
            cp.RawKernel(_FILL, "fill")((1,), (4,), (out,))
            _expect(f"a compiled kernel on GPU {device}", out.get().tolist(), [0, 1, 2, 3])
            # The sum uses a kernel that ships inside CuPy, and can fail without an error.
            _expect(f"CuPy's sum on GPU {device}", int(out.sum()), 6)
    return {}


def cublas() -> dict[str, Any]:
    import cupy as cp

    ones = cp.ones((4, 4), cp.float32)
    _expect("a matrix product", (ones @ ones).get().tolist(), [[4.0] * 4] * 4)
    return {"version": cp.cuda.cublas.getVersion(cp.cuda.Device().cublas_handle)}


def nccl() -> dict[str, Any]:
    import cupy as cp
    from cupy.cuda import nccl as api

    data, total = cp.arange(4, dtype=cp.float32), cp.zeros(4, cp.float32)
    group = api.NcclCommunicator(1, api.get_unique_id(), 0)
    group.allReduce(data.data.ptr, total.data.ptr, 4, api.NCCL_FLOAT32, api.NCCL_SUM, 0)
    _expect("an all-reduce", total.get().tolist(), [0, 1, 2, 3])
    group.destroy()
    return {"version": api.get_version()}


def peers() -> dict[str, Any]:
    """An IOMMU or PCIe ACS can lose peer traffic that the driver says is possible."""
    import cupy as cp

    runtime, devices = cp.cuda.runtime, range(cp.cuda.runtime.getDeviceCount())
    for reader in devices:
        for owner in (d for d in devices if d != reader and runtime.deviceCanAccessPeer(reader, d)):
            with cp.cuda.Device(owner):
                theirs = cp.zeros(4, cp.int32)
                runtime.deviceSynchronize()
            with cp.cuda.Device(reader):
                runtime.deviceEnablePeerAccess(owner)
                cp.RawKernel(_FILL, "fill")((1,), (4,), (theirs,))
                runtime.deviceSynchronize()
            _expect(f"a write from GPU {reader} to GPU {owner}", theirs.tolist(), [0, 1, 2, 3])
    return {}


def _expect(what: str, found: object, wanted: object) -> None:
    if found != wanted:
        raise RuntimeError(f"{what} gave {found}, not {wanted}")


if __name__ == "__main__":
    try:
        answer = globals()[sys.argv[1]]()
    except Exception as error:
        lines = [line.strip() for line in str(error).splitlines() if line.strip("= ")]
        answer = {"failed": f"{type(error).__name__}: {' '.join(lines)[:300]}"}
    print("\n" + json.dumps(answer), flush=True)
