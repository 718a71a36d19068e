"""Names and numbers of the statuses that CUDA and its libraries return."""

import difflib
import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from gpurepro._model.problems import BadInput

# After one of these, the process cannot use the GPU again.
STICKY = frozenset({214, 220, 226, 700, 702, 710, 714, 715, 716, 717, 718, 719, 721, 810, 911})


@dataclass(frozen=True)
class Status:
    library: str
    code: int
    name: str

    @property
    def sticky(self) -> bool:
        return self.library == "cuda" and self.code in STICKY


def _numbered(prefix: str, runs: dict[int, str]) -> dict[str, int]:
    return {
        prefix + name: code
        for first, names in runs.items()
        for code, name in enumerate(names.split(), first)
    }


# These libraries need not be installed where cases are collected, so their enums are listed here,
# as runs of consecutive numbers. tests/logs/test_statuses.py compares them with NVIDIA's own.
_LIBRARIES = {
    "cublas": _numbered(
        "CUBLAS_STATUS_",
        {
            1: "NOT_INITIALIZED",
            3: "ALLOC_FAILED",
            7: "INVALID_VALUE ARCH_MISMATCH",
            11: "MAPPING_ERROR",
            13: "EXECUTION_FAILED INTERNAL_ERROR NOT_SUPPORTED LICENSE_ERROR",
        },
    ),
    "nccl": _numbered(
        "nccl",
        {
            1: "UnhandledCudaError SystemError InternalError InvalidArgument InvalidUsage "
            "RemoteError InProgress Timeout"
        },
    ),
    "cufft": _numbered(
        "CUFFT_",
        {
            1: "INVALID_PLAN ALLOC_FAILED INVALID_TYPE INVALID_VALUE INTERNAL_ERROR EXEC_FAILED "
            "SETUP_FAILED INVALID_SIZE UNALIGNED_DATA INCOMPLETE_PARAMETER_LIST INVALID_DEVICE "
            "PARSE_ERROR NO_WORKSPACE NOT_IMPLEMENTED LICENSE_ERROR NOT_SUPPORTED "
            "MISSING_DEPENDENCY NVRTC_FAILURE NVJITLINK_FAILURE NVSHMEM_FAILURE"
        },
    ),
    "curand": _numbered(
        "CURAND_STATUS_",
        {
            100: "VERSION_MISMATCH NOT_INITIALIZED ALLOCATION_FAILED TYPE_ERROR OUT_OF_RANGE "
            "LENGTH_NOT_MULTIPLE DOUBLE_PRECISION_REQUIRED",
            201: "LAUNCH_FAILURE PREEXISTING_FAILURE INITIALIZATION_FAILED ARCH_MISMATCH",
            999: "INTERNAL_ERROR",
        },
    ),
    "cusolver": _numbered(
        "CUSOLVER_STATUS_",
        {
            1: "NOT_INITIALIZED ALLOC_FAILED INVALID_VALUE ARCH_MISMATCH MAPPING_ERROR "
            "EXECUTION_FAILED INTERNAL_ERROR MATRIX_TYPE_NOT_SUPPORTED NOT_SUPPORTED ZERO_PIVOT "
            "INVALID_LICENSE IRS_PARAMS_NOT_INITIALIZED IRS_PARAMS_INVALID IRS_PARAMS_INVALID_PREC "
            "IRS_PARAMS_INVALID_REFINE IRS_PARAMS_INVALID_MAXITER",
            20: "IRS_INTERNAL_ERROR IRS_NOT_SUPPORTED IRS_OUT_OF_RANGE "
            "IRS_NRHS_NOT_SUPPORTED_FOR_REFINE_GMRES",
            25: "IRS_INFOS_NOT_INITIALIZED IRS_INFOS_NOT_DESTROYED",
            30: "IRS_MATRIX_SINGULAR INVALID_WORKSPACE",
        },
    ),
    "cusparse": _numbered(
        "CUSPARSE_STATUS_",
        {
            1: "NOT_INITIALIZED ALLOC_FAILED INVALID_VALUE ARCH_MISMATCH MAPPING_ERROR "
            "EXECUTION_FAILED INTERNAL_ERROR MATRIX_TYPE_NOT_SUPPORTED ZERO_PIVOT NOT_SUPPORTED "
            "INSUFFICIENT_RESOURCES"
        },
    ),
    "cudnn": _numbered(  # as cuDNN 9 numbers them
        "CUDNN_STATUS_",
        {
            1001: "NOT_INITIALIZED SUBLIBRARY_VERSION_MISMATCH SERIALIZATION_VERSION_MISMATCH "
            "DEPRECATED LICENSE_ERROR RUNTIME_IN_PROGRESS RUNTIME_FP_OVERFLOW "
            "SUBLIBRARY_LOADING_FAILED",
            2000: "BAD_PARAM",
            3000: "NOT_SUPPORTED",
            4000: "INTERNAL_ERROR",
            5000: "EXECUTION_FAILED",
        },
    ),
}
for _family, _first, _kinds in (
    (
        "BAD_PARAM",
        2002,
        "NULL_POINTER MISALIGNED_POINTER NOT_FINALIZED OUT_OF_BOUND SIZE_INSUFFICIENT "
        "STREAM_MISMATCH SHAPE_MISMATCH DUPLICATED_ENTRIES ATTRIBUTE_TYPE CUDA_GRAPH_MISMATCH "
        "DESCRIPTOR_TYPE",
    ),
    (
        "NOT_SUPPORTED",
        3001,
        "GRAPH_PATTERN SHAPE DATA_TYPE LAYOUT INCOMPATIBLE_CUDA_DRIVER INCOMPATIBLE_CUDART "
        "ARCH_MISMATCH RUNTIME_PREREQUISITE_MISSING SUBLIBRARY_UNAVAILABLE "
        "SHARED_MEMORY_INSUFFICIENT PADDING BAD_LAUNCH_PARAM CUDA_GRAPH_NATIVE_API "
        "INVALID_DYNAMIC_SHAPE",
    ),
    (
        "INTERNAL_ERROR",
        4001,
        "COMPILATION_FAILED UNEXPECTED_VALUE HOST_ALLOCATION_FAILED DEVICE_ALLOCATION_FAILED "
        "BAD_LAUNCH_PARAM TEXTURE_CREATION_FAILED",
    ),
    ("EXECUTION_FAILED", 5001, "CUDA_DRIVER CUBLAS CUDART CURAND"),
):
    _LIBRARIES["cudnn"] |= _numbered(f"CUDNN_STATUS_{_family}_", {_first: _kinds})
# Names from before cuDNN 9, which keeps them as aliases. Older logs are full of them.
_LIBRARIES["cudnn"] = (
    _numbered(
        "CUDNN_STATUS_",
        {
            2001: "INVALID_VALUE",
            3007: "ARCH_MISMATCH RUNTIME_PREREQUISITE_MISSING",
            4003: "ALLOC_FAILED",
            4006: "MAPPING_ERROR",
        },
    )
    | _LIBRARIES["cudnn"]
    | {"CUDNN_STATUS_VERSION_MISMATCH": 1002}
)
LIBRARIES = ("cuda", *_LIBRARIES, "nvrtc")


@cache
def _codes(library: str) -> dict[str, int]:
    """Every name that the library has for a failure, the preferred name of each number first."""
    if library in _LIBRARIES:
        return _LIBRARIES[library]
    if library == "nvrtc":
        from cuda.bindings import nvrtc

        return {status.name: int(status) for status in nvrtc.nvrtcResult if status}
    from cuda.bindings import driver, runtime

    return {s.name: int(s) for enum in (runtime.cudaError_t, driver.CUresult) for s in enum if s}


def names(library: str) -> dict[str, int]:
    return dict(_codes(library))


@cache
def cuda_messages() -> dict[int, str]:
    """The runtime's sentence for each of its errors.

    They are stored, because cudaGetErrorString starts the driver. That may be stuck, and no child
    that is forked afterwards can use it.
    """
    stored = json.loads(Path(__file__).with_name("cuda_messages.json").read_text())
    return {int(code): sentence for code, sentence in stored.items()}


@cache
def by_code(library: str, code: int) -> Status:
    """A number that is newer than our tables is kept, under a name that says so."""
    known = (name for name, number in _codes(library).items() if number == code)
    return Status(library, code, next(known, f"unknown {library} status {code}"))


def by_name(name: str) -> Status | None:
    """Driver and runtime names of one CUDA error give the same status."""
    if name.startswith("NCCL_ERROR_"):  # CuPy's spelling
        name = "nccl" + name.removeprefix("NCCL_ERROR_").title().replace("_", "")
    for library in LIBRARIES:
        if name.lower().startswith(library) and name in _codes(library):
            return by_code(library, _codes(library)[name])
    return None


def resolve(error: str | int, library: str | None) -> Status:
    """The status that a case means, or a complaint that helps its author."""
    library = library and library.lower()
    if library is not None and library not in LIBRARIES:
        raise BadInput(f"unknown library {library!r}; choose from {', '.join(LIBRARIES)}")
    if isinstance(error, int) and not isinstance(error, bool):
        library = library or "cuda"
        if error not in _codes(library).values():
            raise BadInput(f"{error} is not an error number of {library}")
        return by_code(library, int(error))
    status = by_name(error) if isinstance(error, str) else None
    if status is None:
        known = [name for each in LIBRARIES for name in _codes(each)]
        near = difflib.get_close_matches(str(error), known, n=1)
        hint = f"; did you mean {near[0]!r}?" if near else ""
        raise BadInput(f"unknown error name {error!r}{hint}")
    if library not in (None, status.library):
        raise BadInput(f"{error} is an error of {status.library}, not of {library}")
    return status
