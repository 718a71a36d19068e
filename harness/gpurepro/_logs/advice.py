"""What an error usually means, and what to try next."""

from gpurepro._logs.findings import Kind
from gpurepro._logs.xids import usual_culprit

_LOCATE = (
    "A later call reports it, so the line in the trace may be innocent. Rerun with "
    "CUDA_LAUNCH_BLOCKING=1 for the launch, and under compute-sanitizer for the kernel; "
    "`gpurepro triage -- COMMAND` does both."
)
_EARLIER = (
    "This is often the first library call after a kernel has faulted, or after memory ran out. "
    "Rerun with CUDA_LAUNCH_BLOCKING=1 to see whether a CUDA error comes first."
)
_MEMORY = (
    "The GPU ran out of memory. See what else holds it (nvidia-smi), and whether a framework's "
    "pool has taken it all. If it fails only after many steps, look for a leak."
)
_ARGUMENT = "The library refused an argument. Check sizes, strides, types and alignment."
_ARCHITECTURE = (
    "The binary has no code that this GPU can run. Build for its architecture, or install a "
    "build that includes it; `gpurepro doctor` shows the architecture and tests the PTX JIT."
)
_DRIVER = "The driver is missing, too old or not usable here. Run `gpurepro doctor`."
_MIXED_DRIVER = (
    "The driver's libraries and its kernel module have different versions. Reboot if the driver "
    "was just updated; otherwise take any other copy, such as cuda/compat, off the library path."
)
_HARDWARE = (
    "This points to the hardware. Look for Xid lines in the kernel log (dmesg), and tell "
    "whoever runs the machine."
)

_BY_CODE: dict[str, dict[tuple[int | None, ...], str]] = {
    "cuda": {
        (700, 714, 715, 717, 718, 719): f"A kernel faulted. {_LOCATE}",
        (716,): f"A kernel used an address that is not a multiple of the access size. {_LOCATE}",
        (710,): "An assert in a kernel failed, most often on an index or a label that is out of "
        f"range; its message has the condition. {_LOCATE}",
        (702,): "A kernel outran the display watchdog. Split its work, or use a GPU that drives "
        "no display.",
        (214, 220, 226): _HARDWARE,
        (2,): _MEMORY,
        (1,): "A call got a bad argument. For a launch, check the grid, block and shared memory "
        "against the device's limits; for a copy, the pointers and the size.",
        (
            9,
            720,
        ): "The grid or block is empty or over the device's limit. Print both at the launch.",
        (701,): "The block needs more registers than a multiprocessor has. Use a smaller block, "
        "or __launch_bounds__.",
        (3,): "CUDA could not start in this process. If it was forked after its parent used CUDA, "
        "spawn it instead. Otherwise run `gpurepro doctor`.",
        (4,): "CUDA was called while the process was exiting. Release GPU objects before exit.",
        (34, 100): _DRIVER,
        (35, 36): "The driver is missing, or older than this CUDA build needs. Update it, or "
        "install a build for an older CUDA; `gpurepro doctor` compares the versions.",
        (802,): "The GPUs' NVSwitch fabric is not ready. Check that nvidia-fabricmanager is "
        "running, and that its version is the driver's.",
        (803,): _MIXED_DRIVER,
        (804,): f"{_MIXED_DRIVER} GeForce cards cannot use the compat libraries.",
        (46,): "Another process holds the GPU in exclusive mode, or the GPU has failed. See "
        "nvidia-smi.",
        (101,): "There is no GPU with that number. Compare it with CUDA_VISIBLE_DEVICES.",
        (98, 200, 209, 218, 300): _ARCHITECTURE,
        (221, 223): "The driver's PTX JIT is missing or turned off (CUDA_DISABLE_PTX_JIT). Ship a "
        "cubin for this GPU, or restore the JIT; `gpurepro doctor` tests it.",
        (222,): "The PTX comes from a toolkit newer than the driver. Update the driver, or build "
        "a cubin for this GPU; `gpurepro doctor` compares the versions.",
        (201, 400, 709): "A stream, event or kernel was used under another device or context "
        "than its own, or after that was destroyed. Check the current device in this thread.",
        (217, 705): "These GPUs cannot read each other's memory, or access is not enabled. Copy "
        "the data across; `gpurepro doctor` lists the pairs with peer access.",
        (600, 704): "Correct programs get this answer too. It matters only if treated as fatal.",
        tuple(range(805, 811)): "MPS refused or dropped the client. Read the daemon's logs, and "
        "compare without it: `gpurepro sweep --env CUDA_MPS_PIPE_DIRECTORY=A,B -- COMMAND`.",
        tuple(range(900, 909)): "A call broke the rules of graph capture, perhaps in another "
        "thread. Look for a synchronisation, an allocation or the legacy stream during capture.",
        (999,): "The driver gave no reason. Look for Xid lines in the kernel log (dmesg), and run "
        "`gpurepro doctor`.",
    },
    "cublas": {
        (1, 3): _EARLIER,
        (7, 15): _ARGUMENT,
        (8,): _ARCHITECTURE,
        (11, 13, 14): f"{_EARLIER} A handle that outlived its context also gives it.",
    },
    "cudnn": {
        tuple(range(2000, 2013)): _ARGUMENT,
        (3007,): _ARCHITECTURE,
        (*range(3000, 3007), *range(3010, 3015)): "cuDNN has no kernel for this shape, layout or "
        "type. Try a contiguous input or a smaller batch.",
        (1002, 1008, 3008, 3009): "Parts of different cuDNN versions are mixed, or one is "
        "missing. Check LD_LIBRARY_PATH.",
        (4003, 4004): _MEMORY,
    },
    "cufft": {
        (2,): _MEMORY,
        (3, 4, 8, 9): _ARGUMENT,
        (17, 18, 19, 20): "A library that cuFFT loads (NVRTC, nvJitLink or NVSHMEM) is missing or "
        "failed. Check that their versions match cuFFT's, and LD_LIBRARY_PATH.",
    },
    "curand": {(102,): _MEMORY, (103, 104, 105): _ARGUMENT},
    "cusolver": {(2,): _MEMORY, (3, 8, 9, *range(12, 17), 21, 22, 23, 31): _ARGUMENT},
    "cusparse": {(2, 11): _MEMORY, (3, 8, 10): _ARGUMENT},
    "nvml": {
        (18,): _MIXED_DRIVER,
        (15, 16): _HARDWARE,
        (13,): "The driver is older than the program that calls it. Update the driver.",
        (4, 17): "This user or container may not open the GPU. Check the permissions of "
        "/dev/nvidia*, and the container's GPU options.",
        (999,): "In a container that worked before, its access to the GPU was withdrawn: restart "
        "it. On the host, look for Xid lines in the kernel log (dmesg).",
        (2, 3, 6): "NVML refused one query, which need not stop CUDA from working. Check the "
        "GPU's index, and whether this GPU offers that query.",
    },
    "signal": {
        (9,): "Something killed the process, most often for lack of host memory. Look for `Killed "
        "process` in the kernel log (dmesg), and at the job's memory limit.",
        (6,): "The process aborted itself. The reason should be in that rank's output just before.",
        (4, 7, 8, 11): "Native code crashed on the host. Rerun with PYTHONFAULTHANDLER=1 for the "
        "stack, or under `gpurepro triage -- COMMAND`.",
    },
    "nccl": {
        (1,): "A CUDA call inside NCCL failed. Rerun with NCCL_DEBUG=WARN to see which.",
        (2,): "A socket or shared-memory call failed. Rerun with NCCL_DEBUG=WARN; check the size "
        "of /dev/shm and NCCL_SOCKET_IFNAME.",
        (4, 5): "NCCL was misused, often by two ranks on one GPU. Rerun with NCCL_DEBUG=WARN.",
        (
            6,
            8,
            None,
        ): "Another rank died, or called a different collective. Find the first error in "
        "the other ranks' logs, and compare the order of their collectives.",
    },
}
_BY_LIBRARY = {
    "cuda": "Rerun with CUDA_LAUNCH_BLOCKING=1, to be sure which call returns it.",
    "nccl": "Rerun with NCCL_DEBUG=WARN for NCCL's own account.",
    "nvrtc": "A kernel did not compile. Read the compiler's log beside it; `gpurepro doctor` "
    "checks NVRTC itself.",
    "nvml": _DRIVER,
    "signal": "The signal came from outside: a user, a launcher or the scheduler. See their logs.",
    "process": "No GPU error explains it. Read the end of each rank's output, this one's first.",
    "host": "The host's memory ran out, not the GPU's. Ask for more, or use fewer data loader "
    "workers; if use grows with every step, look for a leak.",
    "sanitizer": "Fix the first report first: later ones often follow from it. Compile with "
    "-lineinfo to get the kernel's source line.",
}
_BY_NAME = {
    "version mismatch": "The library that was loaded is not the version that the program was built "
    "for. Look for a second copy on LD_LIBRARY_PATH, and among the pip and conda packages.",
    "library not found": "The library is not installed in the version that is asked for, or is not "
    "on the library path. In a container, the driver's own come from its GPU options.",
}
_BY_CULPRIT = {
    "program": "A program's kernel is the usual cause; the line names its process. Run that "
    "under `gpurepro triage`. Suspect the GPU if unrelated programs get it on this one alone.",
    "driver": "The driver or its firmware is the usual cause. Tell whoever runs the machine.",
    "hardware": "The hardware is the usual cause. Tell whoever runs the machine, and use "
    "another GPU meanwhile.",
    None: "Look the number up in NVIDIA's Xid catalogue.",
}


def advice(kind: Kind) -> str:
    if kind.name in _BY_NAME:
        return _BY_NAME[kind.name]
    if kind.library == "xid":
        return _BY_CULPRIT[usual_culprit(kind.code)]
    texts = (text for codes, text in _BY_CODE.get(kind.library, {}).items() if kind.code in codes)
    return next(texts, _BY_LIBRARY.get(kind.library, _EARLIER))
