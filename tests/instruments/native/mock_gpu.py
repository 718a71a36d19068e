"""Builds the mock driver in mock/, and drives a libcuda.so.1 through ctypes.

The mock reads these variables:

MOCK_GPUS             how many GPUs there are (1)
MOCK_MEMORY           the bytes on each (20 GiB)
MOCK_ASYNC            all work goes to its stream's thread, even when it could be done at once
MOCK_SMALL_PAGES      pages are 64 KiB instead of 2 MiB, which is quicker
MOCK_NO_PTX           PTX cannot be loaded
MOCK_NO_MAPPING       memory cannot be mapped
MOCK_STATUS           what cuInit returns
MOCK_PENDING          what cuCtxSynchronize returns
MOCK_EXCLUSIVE        the GPUs in exclusive-process mode, as in "02"
MOCK_MPS, MOCK_MIG    claim an MPS server, or MIG instances
MOCK_535              the MPS attribute is unknown
MOCK_LAST_IS_FASTEST  reverses CUDA's default order
MOCK_DUMPS            a folder with the core dumps to write: STATUS.dump, stuck.dump and idle.dump
MOCK_AFTER_DUMP       abort (the default), raise the error, or drop it
MOCK_NOTICES_AFTER    milliseconds until a fault is dumped, unless a kernel is launched before
MOCK_REFUSES_DUMPS    cuInit fails where dumps are on

GPU n refuses a context while the file "broken<n>" exists in the working directory.

Its kernels take 64-bit arguments and work on 32-bit words: nothing(), fill(to, count, value),
copy(to, from, count), sleep(nanoseconds), wait_for_flag(address) and trap(status).
`mock_add_kernel` adds more.
"""

import ctypes
import subprocess
from pathlib import Path

LEGACY, PER_THREAD = 1, 2
GLOBAL, THREAD_LOCAL, RELAXED = range(3)


def build_mock(folder, *extra):
    """Returns the variables under which a program finds it. `extra` goes to the compiler."""
    sources = sorted(Path(__file__).with_name("mock").glob("*.c"))
    options = ["-std=gnu11", "-O1", "-g", "-Wall", "-Werror", "-shared", "-fPIC", "-pthread"]
    linking = ["-Wl,-soname,libcuda.so.1,-Bsymbolic", "-o", folder / "libcuda.so.1", "-ldl"]
    subprocess.run(["cc", *options, *sources, *extra, *linking], check=True)
    (folder / "libcuda.so").symlink_to("libcuda.so.1")
    return {"LD_LIBRARY_PATH": str(folder)}


class DriverError(RuntimeError):
    def __init__(self, call, status):
        name = {700: "ILLEGAL_ADDRESS", 710: "ASSERT", 716: "MISALIGNED_ADDRESS"}.get(status)
        super().__init__(f"{call} returned {status}" + (f" (CUDA_ERROR_{name})" if name else ""))
        self.status = status


class Gpu:
    """Handles and addresses are integers, and stream 0 is the default stream.

    With `lookup`, functions come from cuGetProcAddress, as the CUDA runtime's do. It is 0 for the
    legacy default stream, and 2 for per-thread ones.
    """

    def __init__(self, device=0, library="libcuda.so.1", lookup=None):
        self.driver, self._lookup = ctypes.CDLL(library), lookup
        self.call("cuInit", 0)
        self.use(device)

    def status(self, name, *arguments):
        function = getattr(self.driver, name)
        if self._lookup is not None:
            found, base = ctypes.c_void_p(), name.removesuffix("_v2").encode()
            flags = ctypes.c_uint64(self._lookup)
            self.driver.cuGetProcAddress_v2(base, ctypes.byref(found), 12000, flags, None)
            function = ctypes.CFUNCTYPE(ctypes.c_int)(found.value)
        return function(*(ctypes.c_uint64(a) if isinstance(a, int) else a for a in arguments))

    def call(self, name, *arguments):
        if status := self.status(name, *arguments):
            raise DriverError(name, status)

    def get(self, name, *arguments):
        """For a call whose first argument is its result."""
        result = ctypes.c_uint64()
        self.call(name, ctypes.byref(result), *arguments)
        return result.value

    def use(self, device):
        self.context = self.get("cuDevicePrimaryCtxRetain", device)
        self.call("cuCtxSetCurrent", self.context)
        self.load()

    def load(self):
        """Loads the kernels into the current context, which waits for the device."""
        self.module, self._kernels = self.get("cuModuleLoadData", b""), {}

    def kernel(self, name):
        if name not in self._kernels:
            self._kernels[name] = self.get("cuModuleGetFunction", self.module, name.encode())
        return self._kernels[name]

    def launch(self, name, *arguments, stream=0):
        values = [ctypes.c_uint64(argument) for argument in arguments]
        pointers = (ctypes.c_void_p * len(values))(*map(ctypes.addressof, values))
        self.call("cuLaunchKernel", self.kernel(name), *[1] * 6, 0, stream, pointers, None)

    def stream(self, blocking=False):
        return self.get("cuStreamCreate", int(not blocking))

    def wait(self, stream, on):
        event = self.get("cuEventCreate", 0)
        self.call("cuEventRecord", event, on)
        self.call("cuStreamWaitEvent", stream, event, 0)
        self.call("cuEventDestroy_v2", event)

    def sync(self):
        self.call("cuCtxSynchronize")

    def alloc(self, size):
        return self.get("cuMemAlloc_v2", size)

    def free(self, address):
        self.call("cuMemFree_v2", address)

    def read(self, address, count=1):
        """Waits for the whole context, and returns 32-bit words."""
        self.sync()
        words = (ctypes.c_uint32 * count)()
        self.call("cuMemcpyDtoH_v2", words, address, 4 * count)
        return list(words)

    def begin_capture(self, stream, mode=GLOBAL):
        self.call("cuStreamBeginCapture_v2", stream, mode)

    def end_capture(self, stream):
        """Returns a graph that can be launched, and its number of nodes."""
        graph, nodes = ctypes.c_uint64(), ctypes.c_uint64()
        self.call("cuStreamEndCapture", stream, ctypes.byref(graph))
        self.call("cuGraphGetNodes", graph, None, ctypes.byref(nodes))
        return self.get("cuGraphInstantiateWithFlags", graph, 0), nodes.value
