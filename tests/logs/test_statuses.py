"""The status tables against NVIDIA's own enums. A failure means that a release added a status."""

import os
import re
from pathlib import Path

import pytest
from cuda.bindings import runtime

from gpurepro._logs.scanner import scan
from gpurepro._model.statuses import LIBRARIES, STICKY, cuda_messages, names

ENUMS = {
    "cublas": ("nvmath.bindings.cublas", "Status", "CUBLAS_STATUS_"),
    "cufft": ("nvmath.bindings.cufft", "Result", "CUFFT_"),
    "curand": ("nvmath.bindings.curand", "Status", "CURAND_STATUS_"),
    "cusolver": ("nvmath.bindings.cusolver", "Status", "CUSOLVER_STATUS_"),
    "cusparse": ("nvmath.bindings.cusparse", "Status", "CUSPARSE_STATUS_"),
    "nccl": ("nccl.bindings.nccl", "Result", "nccl"),
}


@pytest.mark.parametrize("library", ENUMS)
def test_a_table_has_every_status_of_nvidias_bindings(library):
    module, enum, prefix = ENUMS[library]
    statuses = getattr(pytest.importorskip(module), enum)
    theirs = {prefix + s.name: int(s) for s in statuses if s and s.name != "NumResults"}
    assert theirs
    assert {name: names(library).get(name) for name in theirs} == theirs


def test_the_cudnn_table_has_every_status_of_its_header():
    """No small package has this enum, so it needs the header of an installed cuDNN 9."""
    if "CUDNN_INCLUDE_DIR" not in os.environ:
        pytest.skip("set CUDNN_INCLUDE_DIR to the folder of cudnn_graph.h")
    header = Path(os.environ["CUDNN_INCLUDE_DIR"], "cudnn_graph.h").read_text()
    theirs = {name: int(n) for name, n in re.findall(r"(CUDNN_STATUS_\w+)[\w ]*= (\d{4})", header)}
    assert len(theirs) > 30
    assert {name: names("cudnn").get(name) for name in theirs} == theirs


def test_every_error_after_which_cuda_demands_a_relaunch_is_sticky():
    documented = {int(s) for s in runtime.cudaError_t if "relaunched" in (s.__doc__ or "")}
    if not documented:
        pytest.skip("this cuda-bindings does not document each status")
    assert documented <= STICKY
    # The two uncorrectable hardware errors are sticky too, though their entries do not say so.
    assert (STICKY & set(runtime.cudaError_t)) - documented == {214, 220}


@pytest.mark.parametrize("name", ["cudaErrorMpsClientTerminated", "CUDA_ERROR_EXTERNAL_DEVICE"])
def test_what_follows_a_lost_client_or_device_is_its_echo(name):
    if name not in names("cuda"):
        pytest.skip("this cuda-bindings is older than the status")
    assert [f.role for f in scan(f"{name}\nCUFFT_INVALID_PLAN")] == ["cause", "echo"]


@pytest.mark.parametrize("library", LIBRARIES)
def test_every_name_is_found_in_a_log(library):
    for name, code in names(library).items():
        found = [(f.kind.library, f.kind.code) for f in scan(f"the call gave {name}")]
        assert found == [(library, code)], name


def test_the_runtimes_sentences_are_stored():
    theirs = {int(s): runtime.cudaGetErrorString(s)[1].decode() for s in runtime.cudaError_t if s}
    assert {code: cuda_messages().get(code) for code in theirs} == theirs
