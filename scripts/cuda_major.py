"""Prints the CUDA major version to install for this machine; nothing if it has no driver.

--release       with the minor version too
--requirements  the CUDA libraries that the catalogue needs
--conflicts     the installed packages that must go first, being for the other major version
"""

import ctypes
import platform
import sys
from importlib import metadata

# Each library's name as an extra of cuda-toolkit, and as a package.
LIBRARIES = {"cudart": "cuda-runtime", "nvrtc": "cuda-nvrtc"} | {
    name: name for name in ("cublas", "cufft", "curand", "cusolver", "cusparse", "nvjitlink")
}
OLDEST_CARD_OF_13 = (7, 5)
LAST_OF_12 = (12, 9)
FIRST_FOR_ARM = (12, 3)  # NVIDIA has no earlier packages for aarch64
_CAPABILITY = (75, 76)


def ask_driver() -> tuple[tuple[int, int], list[tuple[int, ...]]] | None:
    """The newest CUDA that the driver supports, and each card's compute capability."""
    try:
        driver = ctypes.CDLL("libcuda.so.1")
    except OSError:
        return None

    def get(function: str, *arguments: int) -> int:
        value = ctypes.c_int()
        return 0 if driver[function](ctypes.byref(value), *arguments) else value.value

    if not (version := get("cuDriverGetVersion")):
        return None
    devices = range(0 if driver.cuInit(0) else get("cuDeviceGetCount"))
    cards = [tuple(get("cuDeviceGetAttribute", a, n) for a in _CAPABILITY) for n in devices]
    return divmod(version // 10, 100), cards


def release(driver: tuple[int, int], cards: list[tuple[int, ...]], cpu: str) -> tuple[int, int]:
    """No newer than the driver where possible, since a driver refuses a newer compiler's PTX."""
    if driver >= (13, 0) and all(card >= OLDEST_CARD_OF_13 for card in cards):
        return 13, 0  # as the cuda13 extra has it
    chosen = min(driver, LAST_OF_12)
    return max(chosen, FIRST_FOR_ARM) if cpu == "aarch64" else chosen


def conflicts(major: int, installed: list[str]) -> list[str]:
    """CuPy loads whichever library it finds first, and its two builds share their files."""
    suffix, other = ("", 13) if major == 12 else ("-cu12", 12)
    names = {f"nvidia-{package}{suffix}" for package in LIBRARIES.values()}
    names |= {f"cupy-cuda{other}x", f"nvidia-nccl-cu{other}"}
    return sorted(names & {name.lower().replace("_", "-") for name in installed})


def main() -> None:
    if (found := ask_driver()) is None:
        return
    driver, cards = found
    if driver < (12, 0):
        sys.exit(f"This driver supports CUDA {driver[0]}.{driver[1]}; gpurepro needs 12 or later.")
    major, minor = release(driver, cards, platform.machine())
    if "--requirements" in sys.argv:
        extras = ",".join(sorted(LIBRARIES))
        print(f"cuda-toolkit[{extras}]>={major},<{major}.{minor + 1} nvidia-nccl-cu{major}")
    elif "--conflicts" in sys.argv:
        print(*conflicts(major, [each.name for each in metadata.distributions()]))
    else:
        print(f"{major}.{minor}" if "--release" in sys.argv else major)


if __name__ == "__main__":
    main()
