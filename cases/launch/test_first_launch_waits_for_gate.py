from gpurepro import WrongResult, case
from repro.launch import first_launch_waits_for_gate


@case(
    source="https://github.com/NVIDIA/nvbench/issues/136",
    fix="https://github.com/NVIDIA/nvbench/pull/241",
    requires=["torch", "triton"],
    env={"CUDA_MODULE_LOADING": ["LAZY"]},
    faulty=WrongResult(match="the gate gave up"),
    intermittent=True,  # a driver may load a kernel without waiting
)
def test_first_launch_waits_for_gate(rank, fixed):
    first_launch_waits_for_gate.run(fixed)
