"""Which of the driver's lines are shown. Their wording is that of driver 580 on an H200."""

import pytest

from gpurepro._instruments.dump.drivers_log import note_about
from gpurepro._model.observed import Fault

STAMP = "[05:54:43.547][140361816729408][CUDA][E] "
CUT = "cannot be found in library due to compilation error, to get more information"
NO_BINARY = "Returning 209 (CUDA_ERROR_NO_BINARY_FOR_GPU)"
HEALTHY = [
    "cudaVersion argument (13020) exceeds the driver version (13000)",
    "Returning 1 (CUDA_ERROR_INVALID_VALUE) from cuGetProcAddress_v2",
    "Cannot pass CUkernel handle to this API",
    "Returning 400 (CUDA_ERROR_INVALID_HANDLE) from cuFuncGetName",
    "No CUDA context is current to the calling thread",
    f"Kernel (_Z54ncclSymkDevKernel_AllReduce_sum_f8e5m2) {CUT}{STAMP}{NO_BINARY} from cuAsk",
]


@pytest.fixture
def shown(tmp_path):
    def show(lines, code=None):
        (tmp_path / "log").write_text("".join(f"{STAMP}{line}\n" for line in lines))
        note = note_about(Fault("cuda_error" if code else "hang", "", code=code), tmp_path / "log")
        return note.removeprefix("The driver's log ends: ").split(" | ") if note else []

    return show


@pytest.mark.parametrize("code", [None, 1, 400, 700])
def test_what_healthy_programs_get_is_left_out(shown, code):
    assert shown(HEALTHY, code) == []


def test_a_dropped_error_is_shown_though_its_line_was_cut(shown):
    kernel, status = f"Kernel (_ZN3cub11EmptyKernel) {CUT}", f"{NO_BINARY} from cuLaunchKernel"
    assert shown([f"{kernel}{STAMP}{status}", *HEALTHY]) == [kernel, status]


def test_such_a_line_is_shown_where_its_status_is_the_fault(shown):
    assert shown(HEALTHY, 201) == ["No CUDA context is current to the calling thread"]
