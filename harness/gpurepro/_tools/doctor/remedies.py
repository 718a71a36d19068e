"""The pip commands that give a machine the CUDA packages that suit it."""

import re

from gpurepro._tools.doctor.survey import Survey

OLDEST_CARD_OF_13 = (7, 5)
_FIRST_FOR_ARM = (12, 3)  # NVIDIA has no earlier packages for aarch64


def pair(version: str | None) -> tuple[int, int] | None:
    found = re.match(r"(\d+)\.(\d+)", version or "")
    return (int(found[1]), int(found[2])) if found else None


def cards_too_old_for_13(facts: Survey) -> list[str]:
    return [g.name for g in facts.machine.gpus if (pair(g.capability) or ()) < OLDEST_CARD_OF_13]


def cupy_major(facts: Survey) -> int | None:
    built = facts.probes.get("cupy", {}).get("cuda")
    return built // 1000 if built else None


def major(facts: Survey) -> int:
    """The CUDA that remedies name: CuPy's, unless the driver or a card needs an older one."""
    driver = pair(facts.machine.cuda)
    newest = 12 if cards_too_old_for_13(facts) else min(driver[0] if driver else 13, 13)
    return max(12, min(cupy_major(facts) or newest, newest))


def install(facts: Survey, library: str) -> str:
    """`library` is as in "cublas". Its package is found ahead of a toolkit's copy."""
    wanted, driver = major(facts), pair(facts.machine.cuda)
    if library == "nccl":
        return f"pip install 'nvidia-nccl-cu{wanted}'"
    # A driver refuses the PTX of a newer compiler, and the headers should match the compiler.
    held = driver and driver[0] == wanted and library in ("cuda-nvrtc", "cuda-runtime")
    if wanted == 13:
        versions = f">=13,<13.{driver[1] + 1}" if driver and held else "==13.*"
        return f"pip install 'nvidia-{library}{versions}'"
    if driver and facts.cpu == "aarch64":
        driver = max(driver, _FIRST_FOR_ARM)
    versions = f"<12.{driver[1] + 1}" if driver and held else ""
    command = f"pip install 'nvidia-{library}-cu12{versions}'"
    # CUDA 13's package is found ahead of CUDA 12's, so it has to go.
    in_the_way = f"nvidia-{library}" in facts.packages
    return f"pip uninstall nvidia-{library} && {command}" if in_the_way else command
