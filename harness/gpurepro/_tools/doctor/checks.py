"""From the facts about a machine to its problems, each with a remedy."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from gpurepro._model.statuses import by_code
from gpurepro._tools.doctor.remedies import cards_too_old_for_13, cupy_major, install, major, pair
from gpurepro._tools.doctor.survey import Survey


@dataclass(frozen=True)
class Check:
    """A `warning` limits what can run; a `problem` breaks what should work."""

    name: str
    status: Literal["ok", "warning", "problem", "skipped"]
    detail: str
    remedy: str | None = None


def checks(facts: Survey) -> list[Check]:
    software = (_driver, _cupy, _bindings, _nvrtc, _toolkit, _jit, _libraries)
    each = (*software, _peers, _mps, _sanitizer, _shadows, _trials)
    return [check for judge in each for check in judge(facts)]


def _driver(facts: Survey) -> Iterator[Check]:
    machine = facts.machine
    if machine.gpus:
        cards = ", ".join(f"{g.name} (sm_{g.capability.replace('.', '')})" for g in machine.gpus)
        detail = f"{facts.driver or 'loaded'}, up to CUDA {machine.cuda}: {cards}"
        if (pair(machine.cuda) or ()) < (12, 0):
            yield Check(
                "driver", "problem", detail, "update the driver to one for CUDA 12 or later"
            )
        else:
            yield Check("driver", "ok", detail)
    elif machine.problem:
        detail, _, remedy = machine.problem.partition("; ")
        yield Check("driver", "problem", detail, remedy)
    elif (visible := facts.settings.get("CUDA_VISIBLE_DEVICES")) is not None:
        detail = f"no GPU is visible, and CUDA_VISIBLE_DEVICES is {visible!r}"
        yield Check("driver", "warning", detail, "unset CUDA_VISIBLE_DEVICES")
    else:
        remedy = "in a container, start it with --gpus all; without a GPU, use --device emulated"
        yield Check("driver", "warning", "no NVIDIA GPU or driver on this machine", remedy)


def _cupy(facts: Survey) -> Iterator[Check]:
    builds = sorted(n for n in facts.packages if re.fullmatch(r"cupy(-cuda.*|-rocm.*)?", n))
    answer, driver = facts.probes.get("cupy", {}), pair(facts.machine.cuda)
    first = f"pip install cupy-cuda{major(facts)}x"
    reinstall = f"pip uninstall {' '.join(builds)} && {first}"
    if not builds:
        yield Check("cupy", "warning", "not installed; only cases that import it need it", first)
    elif len(builds) > 1:
        detail = f"several builds overwrite each other's files: {', '.join(builds)}"
        yield Check("cupy", "problem", detail, reinstall)
    elif "failed" in answer:
        yield Check("cupy", "problem", f"cannot be imported: {answer['failed']}", reinstall)
    elif driver and answer["cuda"] // 1000 > driver[0]:
        detail = f"{builds[0]} needs a newer driver than one for CUDA {facts.machine.cuda}"
        yield Check("cupy", "problem", detail, f"update the driver, or {reinstall}")
    elif answer["cuda"] >= 13000 and (old := cards_too_old_for_13(facts)):
        yield Check("cupy", "problem", f"{builds[0]} has no code for {old[0]}", reinstall)
    else:
        yield Check("cupy", "ok", f"{builds[0]} {answer['version']}")


def _bindings(facts: Survey) -> Iterator[Check]:
    version = facts.packages.get("cuda-bindings")
    ours, driver = pair(version), pair(facts.machine.cuda)
    if ours and driver and ours[0] > driver[0]:
        detail = f"cuda-bindings {version} needs a newer driver, so its runtime calls give error 35"
        yield Check(
            "bindings", "warning", detail, f"pip install 'cuda-bindings<{major(facts) + 1}'"
        )
    elif ours:
        yield Check("bindings", "ok", f"cuda-bindings {version}")


def _nvrtc(facts: Survey) -> Iterator[Check]:
    answer, remedy, gpus = facts.probes["nvrtc"], install(facts, "cuda-nvrtc"), facts.machine.gpus
    if "failed" in answer:
        if "cupy" in facts.probes:
            yield Check("nvrtc", "problem" if gpus else "warning", answer["failed"], remedy)
        elif gpus:
            detail = f"only cases that compile kernels need it: {answer['failed']}"
            yield Check("nvrtc", "warning", detail, remedy)
        else:
            yield Check(
                "nvrtc", "skipped", "none is needed without a GPU; the emulator has its own"
            )
        return
    version, known = answer["version"], answer["architectures"]
    if unknown := [g for g in gpus if int(g.capability.replace(".", "")) not in known]:
        capability = int(unknown[0].capability.replace(".", ""))
        detail = f"NVRTC {version} cannot compile for {unknown[0].name} (sm_{capability})"
        if capability > min(known):
            remedy = f"install a newer NVRTC: {remedy} --upgrade"
        yield Check("nvrtc", "problem", detail, remedy)
        return
    check, built = _against_driver(facts, "nvrtc", version, remedy), cupy_major(facts)
    if check.status == "ok" and built == major(facts) != int(version.partition(".")[0]):
        check = Check("nvrtc", "warning", f"CUDA {version}, but CuPy is built for {built}", remedy)
    yield check


def _toolkit(facts: Survey) -> Iterator[Check]:
    if facts.nvcc is None:
        yield Check("toolkit", "skipped", "nvcc is not on PATH; cases do not need it")
    elif pair(facts.nvcc) is None:
        yield Check("toolkit", "warning", facts.nvcc, "reinstall the CUDA toolkit")
    else:
        remedy = f"put the nvcc of CUDA {facts.machine.cuda} first on PATH"
        yield _against_driver(facts, "toolkit", facts.nvcc, remedy)


def _against_driver(facts: Survey, name: str, version: str, remedy: str) -> Check:
    ours, driver = pair(version), pair(facts.machine.cuda)
    if not ours or not driver or ours <= driver:
        return Check(name, "ok", f"CUDA {version}")
    detail = f"CUDA {version} is newer than the driver's {facts.machine.cuda}"
    if ours[0] > driver[0]:
        detail += ", which cannot run what it builds"
        return Check(name, "problem", detail, f"update the driver, or {remedy}")
    detail += ": its cubins load, but its PTX gives error 222"
    either = "update the driver, or build cubins for this GPU"
    return Check(name, "warning", detail, f"{either}, or {remedy}")


def _jit(facts: Survey) -> Iterator[Check]:
    answer = facts.probes.get("jit")
    remedy = "install the driver's libnvidia-ptxjitcompiler; in a container, mount it too"
    if facts.settings.get("CUDA_DISABLE_PTX_JIT", "0") != "0":
        detail = "turned off, so PTX gives error 223"
        yield Check("ptx jit", "problem", detail, "unset CUDA_DISABLE_PTX_JIT")
    elif facts.settings.get("CUDA_FORCE_PTX_JIT", "0") != "0":
        detail = "forced, so kernels that ship without usable PTX fail, some of them silently"
        yield Check("ptx jit", "problem", detail, "unset CUDA_FORCE_PTX_JIT")
    elif answer is None:
        yield Check("ptx jit", "skipped", "needs a GPU")
    elif answer.get("status") == 0:
        yield Check("ptx jit", "ok", "the driver compiled and loaded PTX")
    else:
        why = answer.get("failed") or by_code("cuda", answer["status"]).name
        yield Check("ptx jit", "problem", f"loading PTX failed: {why}", remedy)


def _libraries(facts: Survey) -> Iterator[Check]:
    headers = "fix any other problem here first; CuPy also needs CUDA's headers"
    for name, worked, remedy in (
        ("kernel", "compiled and ran on each GPU", f"{headers}: {install(facts, 'cuda-runtime')}"),
        ("cublas", "multiplied two matrices", install(facts, "cublas")),
        ("nccl", "ran an all-reduce of one rank", install(facts, "nccl")),
    ):
        answer = facts.probes.get(name)
        if answer is None:
            yield Check(name, "skipped", "needs CuPy" if facts.machine.gpus else "needs a GPU")
        elif "failed" in answer:
            yield Check(name, "problem", answer["failed"], remedy)
        elif version := answer.get("version"):
            spelled = f"{version // 10000}.{version // 100 % 100}.{version % 100}"
            yield Check(name, "ok", f"{spelled} {worked}")
        else:
            yield Check(name, "ok", worked)


def _peers(facts: Survey) -> Iterator[Check]:
    gpus, answer = facts.machine.gpus, facts.probes.get("peers", {})
    pairs = [(a, b) for a in range(len(gpus)) for b in range(a + 1, len(gpus))]
    apart = ", ".join(f"{a}-{b}" for a, b in pairs if b not in gpus[a].peers)
    if not pairs:
        yield Check("peer access", "skipped", "needs two GPUs")
    elif "failed" in answer:
        remedy = "have the IOMMU and PCIe ACS settings checked; meanwhile set NCCL_P2P_DISABLE=1"
        yield Check("peer access", "problem", answer["failed"], remedy)
    elif apart:
        remedy = "copy data between these GPUs, and never hand one the other's pointer"
        yield Check("peer access", "warning", f"none between GPUs {apart}", remedy)
    else:
        tested = ", and each wrote to the others" if "peers" in facts.probes else ""
        yield Check("peer access", "ok", f"between every pair{tested}")


def _mps(facts: Survey) -> Iterator[Check]:
    gpus = facts.machine.gpus
    if not gpus:
        yield Check("mps", "skipped", "needs a GPU")
    elif any(gpu.mps for gpu in gpus):
        detail = "in use: a deliberate fault can end the other clients of the same server"
        remedy = "point CUDA_MPS_PIPE_DIRECTORY at an empty folder to run without it"
        yield Check("mps", "warning", detail, remedy)
    elif any(gpu.one_process for gpu in gpus):
        detail = "not in use, and the compute mode allows only one process on a GPU"
        yield Check("mps", "warning", detail, "ask for the default mode, or keep --processes at 1")
    else:
        yield Check("mps", "ok", "not in use")


def _sanitizer(facts: Survey) -> Iterator[Check]:
    remedy = "install the CUDA toolkit's compute-sanitizer, and put it on PATH"
    if facts.sanitizer is None:
        yield Check("sanitizer", "warning", "not found, so --sanitizer cannot run", remedy)
    elif pair(facts.sanitizer) is None:
        yield Check("sanitizer", "problem", facts.sanitizer, remedy)
    else:
        yield Check("sanitizer", "ok", f"compute-sanitizer {facts.sanitizer}")


def _shadows(facts: Survey) -> Iterator[Check]:
    for name, source in facts.shadows.items():
        detail = f"{source} is imported in place of the installed {name}"
        remedy = "rename it, run from another folder, or install it with pip install -e"
        yield Check("shadowing", "problem", detail, remedy)
    if not facts.shadows:
        yield Check("shadowing", "ok", "nothing here or on PYTHONPATH hides an installed package")


def _trials(facts: Survey) -> Iterator[Check]:
    for name, kind, worked in (
        ("host trial", "host", "a case's fault was reproduced, and its fix passed"),
        ("emulator", "emulated", "compiled and ran a case's kernel"),
        ("gpu trial", "cuda", "ran a case with a context on a GPU"),
    ):
        answer = facts.trials.get(kind)
        if answer is None:
            yield Check(name, "skipped", "needs CuPy" if facts.machine.gpus else "needs a GPU")
        elif "failed" in answer:
            remedy = "fix any other problem here first, then this cause; pip check finds packages "
            yield Check(name, "problem", answer["failed"], remedy + "that gpurepro cannot use")
        else:
            yield Check(name, "ok", worked)
