"""CUDA C to PTX through NVRTC, which needs no GPU, with a cache on disk.

The newest NVRTC among the installed NVIDIA packages is used, since their headers match it.
Where there is none, the copy that setup.py put in `nvrtc.libs` is used.
"""

import contextlib
import ctypes
import hashlib
import importlib.util
import json
import os
import re
import tempfile
import time
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Any

from ..errors import unmodelled
from .machine import ARCHITECTURE
from .scheduler import scheduler

_OWN_COPY = Path(__file__).parents[1] / "nvrtc.libs"


class CompileError(Exception):
    """Holds NVRTC's log."""


@dataclass
class Compiled:
    ptx: str
    cubin: str  # in hexadecimal; only its tables are read
    lowered: dict[str, str]


def _installed(pattern: str) -> list[Path]:
    spec = importlib.util.find_spec("nvidia")
    roots = spec.submodule_search_locations or [] if spec else []
    return sorted(
        (path for root in roots for path in Path(root).glob(pattern)), key=lambda p: p.name
    )


@cache
def library() -> ctypes.CDLL | None:
    name = "libnvrtc.so.1[2-9]"  # PyTorch's builds for CUDA 11 bring one that is too old
    if not (found := _installed(f"*/lib/{name}") or list(_OWN_COPY.glob(name))):
        return None
    for builtins in found[-1].parent.glob("libnvrtc-builtins.so.*"):
        ctypes.CDLL(str(builtins))  # NVRTC asks for it by its bare name
    return ctypes.CDLL(str(found[-1]))


def _nvrtc() -> ctypes.CDLL:
    return library() or unmodelled("kernels, because NVRTC is missing; reinstall gpurepro")


def version() -> tuple[int, int]:
    major, minor = ctypes.c_int(), ctypes.c_int()
    _nvrtc().nvrtcVersion(ctypes.byref(major), ctypes.byref(minor))
    return major.value, minor.value


@cache
def newest_ptx() -> tuple[int, ...]:
    """The emulated driver is as new as its compiler."""
    return tuple(map(int, re.findall(r"\.version (\d+)\.(\d+)", compile_source("", (), ()).ptx)[0]))


def _entry(key: object) -> Path:
    base = os.environ.get("CUPY_CACHE_DIR") or os.environ.get("XDG_CACHE_HOME") or "~/.cache"
    name = hashlib.sha256(repr(key).encode()).hexdigest()
    return Path(os.path.expanduser(base), "gpurepro", "kernels", name)


_known: dict[Path, Any] = {}


def recall(key: object) -> Any:
    try:
        return _known.get(_entry(key)) or json.loads(_entry(key).read_text())
    except (OSError, ValueError):
        return None


def remember(key: object, value: object) -> None:
    """The rename lets processes share the cache. One that cannot be written only costs time."""
    _known[path := _entry(key)] = value
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as file:
            json.dump(value, file)
        os.replace(file.name, path)


def compile_source(source: str, options: tuple[str, ...], names: tuple[str, ...]) -> Compiled:
    """As in CuPy's own cache, the key leaves out the content of included files."""
    key = (version(), ARCHITECTURE, source, options, names)
    on_disk = os.environ.get("CUPY_CACHE_IN_MEMORY") != "1"
    if on_disk and (found := recall(key)):
        return Compiled(**found)
    began = time.monotonic()
    compiled = _compile(source, options, names)
    if on_disk:
        remember(key, asdict(compiled))
    scheduler.excuse(time.monotonic() - began)
    return compiled


def _compile(source: str, options: tuple[str, ...], names: tuple[str, ...]) -> Compiled:
    nvrtc, program = _nvrtc(), ctypes.c_void_p()

    def output(kind: str) -> bytes:
        size = ctypes.c_size_t()
        getattr(nvrtc, f"nvrtcGet{kind}Size")(program, ctypes.byref(size))
        buffer = ctypes.create_string_buffer(size.value)
        getattr(nvrtc, f"nvrtcGet{kind}")(program, buffer)
        return buffer.raw

    def lowered(name: str) -> str:
        symbol = ctypes.c_char_p()
        nvrtc.nvrtcGetLoweredName(program, name.encode(), ctypes.byref(symbol))
        return (symbol.value or b"").decode()

    # CUDA 12's packages have a folder each, and later ones share one. The compiler's own go first.
    headers = [*_installed("cuda_runtime/include"), *_installed("cu1[3-9]/include")]
    includes = [f"-I{path}" for path in (headers if version()[0] == 12 else headers[::-1])]
    flags = [flag.encode() for flag in (*options, *includes, f"-arch=sm_{ARCHITECTURE}")]
    nvrtc.nvrtcCreateProgram(ctypes.byref(program), source.encode(), b"kernel.cu", 0, None, None)
    try:
        for name in names:
            nvrtc.nvrtcAddNameExpression(program, name.encode())
        if nvrtc.nvrtcCompileProgram(program, len(flags), (ctypes.c_char_p * len(flags))(*flags)):
            log = output("ProgramLog").rstrip(b"\0").decode(errors="replace")
            if header := re.search(r'(?:cannot|could not) open source file "(.*?)"', log):
                unmodelled(f"the header {header[1]}")  # a toolkit or CuPy may well supply it
            raise CompileError(log)
        ptx = output("PTX").rstrip(b"\0").decode()
        return Compiled(ptx, output("CUBIN").hex(), {name: lowered(name) for name in names})
    finally:
        nvrtc.nvrtcDestroyProgram(ctypes.byref(program))
