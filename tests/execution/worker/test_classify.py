"""From exceptions and their text to statuses."""

import pytest
from cuda.bindings import driver
from hypothesis import given
from hypothesis import strategies as st

from gpurepro import CudaError
from gpurepro._execution.worker.classify import classify
from gpurepro._logs.messages import status_in
from gpurepro._model.statuses import cuda_messages


def with_status(name, status):
    return type(name, (RuntimeError,), {"status": status})("text that names nothing")


def chained(error, *, cause=None, context=None):
    error.__cause__, error.__context__ = cause, context
    return error


ILLEGAL, MEMORY = with_status("CUDARuntimeError", 700), with_status("CUDADriverError", 2)


@pytest.mark.parametrize(
    ("error", "signature"),
    [
        (ILLEGAL, "cuda_error:cuda:cudaErrorIllegalAddress"),
        (with_status("CUBLASError", 14), "cuda_error:cublas:CUBLAS_STATUS_INTERNAL_ERROR"),
        (with_status("NcclError", 5), "cuda_error:nccl:ncclInvalidUsage"),
        (with_status("CUDADriverError", 998), "cuda_error:cuda:unknown cuda status 998"),
        (
            with_status("Mine", driver.CUresult(209)),
            "cuda_error:cuda:cudaErrorNoKernelImageForDevice",
        ),
        (with_status("HTTPError", 700), "exception:HTTPError"),
        (chained(OSError("wrapped"), cause=MEMORY), "cuda_error:cuda:cudaErrorMemoryAllocation"),
        (chained(OSError("fallback"), context=MEMORY), "exception:OSError"),
        (
            chained(with_status("CUBLASError", 11), context=ILLEGAL),
            "cuda_error:cuda:cudaErrorIllegalAddress",
        ),
        (ExceptionGroup("several", [ILLEGAL]), "cuda_error:cuda:cudaErrorIllegalAddress"),
        (AssertionError("expected cudaErrorIllegalAddress"), "wrong_result:AssertionError"),
        (AttributeError("no attribute 'cudaErrorAssert'"), "exception:AttributeError"),
        (ValueError("invalid argument"), "exception:ValueError"),
        (
            RuntimeError("CUDA out of memory. Tried to allocate 2 GiB"),
            "cuda_error:cuda:cudaErrorMemoryAllocation",
        ),
        (
            RuntimeError("CUDA error: CUBLAS_STATUS_ALLOC_FAILED when calling `x`"),
            "cuda_error:cublas:CUBLAS_STATUS_ALLOC_FAILED",
        ),
        (
            RuntimeError("NCCL error in: a.cpp\nncclInvalidUsage: ..."),
            "cuda_error:nccl:ncclInvalidUsage",
        ),
    ],
)
def test_signatures(error, signature):
    assert classify(error, "/").signature == signature


def test_driver_names_runtime_names_and_numbers_are_one_fault():
    spellings = [209, "CUDA_ERROR_NO_BINARY_FOR_GPU", "cudaErrorNoKernelImageForDevice"]
    assert len({CudaError(each)._patterns for each in spellings}) == 1


@given(st.sampled_from(sorted(cuda_messages().values())), st.text())
def test_each_runtime_sentence_gives_its_code_whatever_follows(sentence, rest):
    commonest = min(code for code, text in cuda_messages().items() if text == sentence)
    assert status_in(f"CUDA error: {sentence}\n{rest}").code == commonest
