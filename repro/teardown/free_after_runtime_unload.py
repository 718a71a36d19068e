"""A static object that frees device memory after the runtime has shut down.

Symptom: programs that kept an RMM resource in a static object finished their work, then failed an
assertion at exit with "driver shutting down".

Mechanism: exit handlers run in reverse order. The runtime registers its own on first use, so an
object that was built earlier is destroyed later, and its destructor took the refusal for a fatal
error. Here the program is a child process, since it must start before CUDA does.

Fix: accept that status in destructors. The memory goes with the process.
"""

import ctypes
import os
import subprocess
import sys

from cuda.bindings import runtime

ASSERTION_FAILED = 70


def check(call: str, status: runtime.cudaError_t) -> None:
    if status != 0:
        print(call, status.name, flush=True)
        os._exit(ASSERTION_FAILED)


def program(fixed: bool, device: int, built_first: bool) -> None:
    @ctypes.CFUNCTYPE(None, ctypes.c_void_p)
    def destructor(_: object) -> None:
        (status,) = runtime.cudaFree(buffer)
        if not (fixed and status == runtime.cudaError_t.cudaErrorCudartUnloading):
            check("cudaFree", status)
        print("destroyed", flush=True)

    libc = ctypes.CDLL(None)
    register = libc["__cxa_atexit"]  # what C++ calls for a static object
    if built_first:
        register(destructor, None, None)
    check("cudaSetDevice", *runtime.cudaSetDevice(device))
    status, buffer = runtime.cudaMalloc(256)
    check("cudaMalloc", status)
    if not built_first:
        register(destructor, None, None)
    libc.exit(0)  # Python's own exit would end the interpreter before the destructor runs


def run(fixed: bool, device: int, built_first: bool) -> None:
    # Imported here, so that the child does not load CuPy.
    from repro.support import StatusError, need_several_processes

    need_several_processes(device)
    arguments = [str(int(value)) for value in (fixed, device, built_first)]
    child = subprocess.run(
        [sys.executable, __file__, *arguments], stdout=subprocess.PIPE, text=True
    )
    if child.returncode == ASSERTION_FAILED:
        call, status = child.stdout.split()
        raise StatusError(call, getattr(runtime.cudaError_t, status))
    child.check_returncode()
    assert "destroyed" in child.stdout, "the destructor did not run"


if __name__ == "__main__":
    program(sys.argv[1] == "1", int(sys.argv[2]), sys.argv[3] == "1")
