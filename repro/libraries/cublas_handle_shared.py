"""One cuBLAS handle for threads that have their own streams.

Kind: race between streams.

Symptom: in PyTorch, cuBLAS work from several threads could run on the wrong stream, out of order
with the work around it.

Mechanism: each operation set the handle's stream and then called cuBLAS. Either step is thread
safe, but another thread can set its own stream in between. The call then does not wait for its
input. Here barriers force that order.

Fix: one handle per thread.
"""

from __future__ import annotations

import threading
from ctypes import byref, c_void_p
from typing import TYPE_CHECKING

import cupy as cp
import numpy as np

from repro.support import Library, delay

if TYPE_CHECKING:
    from gpurepro import Rank

SIZE = 256
SET_UP = threading.Lock()


def run(rank: Rank, fixed: bool) -> None:
    cublas = Library("cublas")

    def create() -> c_void_p:
        handle = c_void_p()
        cublas.call("cublasCreate_v2", byref(handle))
        return handle

    handle = create() if fixed else rank.once(create)
    stream = cp.cuda.Stream(non_blocking=True)
    with SET_UP, stream:  # load every kernel before the race, since loading can wait for the GPU
        source, copy = cp.empty(SIZE, cp.float32), cp.empty(SIZE, cp.float32)
        operands = (handle, SIZE, c_void_p(source.data.ptr), 1, c_void_p(copy.data.ptr), 1)
        source.fill(1)
        cublas.call("cublasSetStream_v2", handle, c_void_p(stream.ptr))
        cublas.call("cublasScopy_v2", *operands)
        stream.synchronize()
    rank.barrier()

    if rank.thread == 0:
        delay(stream, 400)
        cublas.call("cublasSetStream_v2", handle, c_void_p(stream.ptr))
    with stream:
        source.fill(2)
    rank.barrier()
    if rank.thread > 0:
        cublas.call("cublasSetStream_v2", handle, c_void_p(stream.ptr))
    rank.barrier()
    cublas.call("cublasScopy_v2", *operands)
    rank.barrier()  # nobody waits for the GPU until every copy is queued

    cp.cuda.Device().synchronize()
    np.testing.assert_array_equal(copy.get(), 2, "cuBLAS did not wait for its input")
