"""Asks the driver what it has, or whether a GPU works, and prints the answer as JSON.

It runs as a script in a process of its own, and uses only ctypes. That keeps CUDA out of pytest's
process, and tells a broken driver apart from a missing Python package.
"""

import ctypes
import json
import sys
from typing import Any

_CAPABILITY, _COMPUTE_MODE, _MPS_ENABLED = (75, 76), 20, 133


class _Driver:
    def __init__(self) -> None:
        self._library = ctypes.CDLL("libcuda.so.1")

    def call(self, name: str, *arguments: object) -> None:
        if status := getattr(self._library, name)(*arguments):
            raise RuntimeError(name, status)

    def get(self, name: str, *arguments: object, kind: Any = ctypes.c_int) -> Any:
        value = kind()
        self.call(name, ctypes.byref(value), *arguments)
        return value


def _describe(driver: _Driver, device: int, count: int) -> dict[str, object]:
    def attribute(number: int) -> int | None:
        try:
            return int(driver.get("cuDeviceGetAttribute", number, device).value)
        except RuntimeError:  # the driver is older than the attribute
            return None

    name = driver.get("cuDeviceGetName", 256, device, kind=ctypes.c_char * 256).value.decode()
    uuid = bytes(driver.get("cuDeviceGetUuid_v2", device, kind=ctypes.c_ubyte * 16)).hex()
    groups = (uuid[:8], uuid[8:12], uuid[12:16], uuid[16:20], uuid[20:])
    others = [other for other in range(count) if other != device]
    return {
        "name": name,
        "uuid": "-".join(("MIG" if " MIG " in name else "GPU", *groups)),
        "capability": ".".join(str(attribute(number)) for number in _CAPABILITY),
        "memory": driver.get("cuDeviceTotalMem_v2", device, kind=ctypes.c_size_t).value,
        "compute_mode": attribute(_COMPUTE_MODE),
        "mps_enabled": attribute(_MPS_ENABLED),
        "peers": [o for o in others if driver.get("cuDeviceCanAccessPeer", device, o).value],
    }


def _exercise(driver: _Driver) -> None:
    driver.call("cuCtxSetCurrent", driver.get("cuDevicePrimaryCtxRetain", 0, kind=ctypes.c_void_p))
    size = ctypes.c_size_t(4)
    memory = driver.get("cuMemAlloc_v2", size, kind=ctypes.c_uint64)
    driver.call("cuMemsetD32_v2", memory, 0x600D, ctypes.c_size_t(1))
    if driver.get("cuMemcpyDtoH_v2", memory, size).value != 0x600D:
        raise RuntimeError("writing and reading back memory", -1)


def _answer(question: str) -> dict[str, object]:
    try:
        driver = _Driver()
    except OSError as error:
        return {"unloadable": str(error)}
    try:
        driver.call("cuInit", 0)
        if question == "works":
            _exercise(driver)
            return {}
        count = driver.get("cuDeviceGetCount").value
        gpus = [_describe(driver, device, count) for device in range(count)]
        return {"cuda": driver.get("cuDriverGetVersion").value, "gpus": gpus}
    except RuntimeError as error:
        return {"call": error.args[0], "status": error.args[1]}


if __name__ == "__main__":
    print(json.dumps(_answer(sys.argv[1])), flush=True)
