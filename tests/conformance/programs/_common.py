"""What the programs share: ways to describe a call's result, and a few kernels."""

import hashlib
import os
import pickle
import threading

import cupy as cp
import numpy as np
from cuda.bindings import driver, nvrtc

MiB = 1 << 20
STORE = 'extern "C" __global__ void k(int* p, int value) { *p = value; }'
# For long waits. Another program's fault restarts clock64().
NOW = """__device__ unsigned long long now() {
    unsigned long long t; asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(t)); return t;
}"""


def code(call, *args, **kwargs):
    """0, or the status of the error that a CuPy call raises, or else the error's type."""
    try:
        call(*args, **kwargs)
    except Exception as error:
        return getattr(error, "status", type(error).__name__)
    return 0


def raised(call, *args):
    try:
        call(*args)
    except Exception as error:
        return [type(error).__module__, type(error).__name__, str(error)]
    return None


def status(result):
    return int(result[0])


def ok(result):
    assert status(result) == 0, result[0]
    return result[1] if len(result) == 2 else result[1:]


def sync():
    return code(cp.cuda.runtime.deviceSynchronize)


def digest(array):
    return hashlib.sha256(cp.asnumpy(array).tobytes()).hexdigest()[:12]


def kernel(parameters, body, before="", **options):
    source = f"""{before}
    extern "C" __global__ void k({parameters}) {{
        int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
        {body}
    }}"""
    compiled = cp.RawKernel(source, "k", **options)
    compiled.compile()
    return compiled


class Kernels:
    """Loaded and run once up front, since loading a module can synchronise the device."""

    def __init__(self):
        self._delay = kernel("long long n", "auto s = now(); while (now() - s < n);", NOW)
        self._store = kernel("int* p, int value", "*p = value;")
        self._copy = kernel("int* to, const int* from", "*to = *from;")
        self._add = kernel("int* p, int value", "*p += value;")
        self.a, self.b = cp.zeros(1, "i4"), cp.zeros(1, "i4")
        self.delay(0), self.store(self.a, 0), self.copy(self.b, self.a), self.add(self.a, 0)
        sync()

    def delay(self, ms=300):
        self._delay((1,), (1,), (np.int64(ms * 1_000_000),))

    def store(self, target, value):
        target = np.uint64(target) if isinstance(target, int) else target
        self._store((1,), (1,), (target, np.int32(value)))

    def copy(self, to, source):
        self._copy((1,), (1,), (to, source))

    def add(self, target, value):
        self._add((1,), (1,), (target, np.int32(value)))


def image(source=STORE, arch="sm_90", *options):
    program = ok(nvrtc.nvrtcCreateProgram(source.encode(), b"k.cu", 0, [], []))
    flags = [f"-arch={arch}".encode(), *(option.encode() for option in options)]
    ok(nvrtc.nvrtcCompileProgram(program, len(flags), flags))
    kind = "CUBIN" if arch.startswith("sm") else "PTX"
    data = b" " * ok(getattr(nvrtc, f"nvrtcGet{kind}Size")(program))
    ok(getattr(nvrtc, f"nvrtcGet{kind}")(program, data))
    return data


def load(data):
    return ok(driver.cuModuleGetFunction(ok(driver.cuModuleLoadData(data)), b"k"))


def launch(function, pointer, value, stream=0, grid=1, block=1):
    values = [np.array([int(pointer)], "u8"), np.array([value], "i4")]
    table = np.array([value.ctypes.data for value in values], "u8")
    shape = (grid, 1, 1, block, 1, 1)
    return status(driver.cuLaunchKernel(function, *shape, 0, stream, table.ctypes.data, 0))


def read(pointer):
    host = np.zeros(1, "i4")
    return [status(driver.cuMemcpyDtoH(host.ctypes.data, int(pointer), 4)), int(host[0])]


def new_context():
    ok(driver.cuInit(0))
    return ok(driver.cuCtxCreate(None, 0, 0))


def in_thread(function):
    result = []
    thread = threading.Thread(target=lambda: result.append(function()))
    thread.start()
    thread.join()
    return result[0]


def forked(function):
    """Start `function` in a child process; the returned callable waits for its result."""
    reader, writer = os.pipe()
    if os.fork() == 0:
        try:
            os.write(writer, pickle.dumps(function()))
        except BaseException as error:
            os.write(writer, pickle.dumps(repr(error)))
        finally:
            os._exit(0)
    os.close(writer)
    return lambda: pickle.loads(os.read(reader, 65536))
