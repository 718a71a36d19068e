"""Finds the real driver, and builds the library for it on first use."""

import hashlib
import json
import os
import platform
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from gpurepro._model.problems import MachineProblem

SOURCES = Path(__file__).with_name("src")
LIBRARY = "libgpurepro.so"
_FLAGS = ("-std=gnu11", "-O2", "-g", "-Wall", "-Wextra", "-fvisibility=hidden", "-pthread")
_SEPARATORS = re.compile(r"[ :]")  # of LD_PRELOAD, which has no way to escape them

# Asks the loader itself, in a process of its own. This loads the driver but does not start it.
_FIND_DRIVER = """
import ctypes, sys
try:
    driver = ctypes.CDLL("libcuda.so.1")
except OSError as error:
    sys.exit(str(error))
link_map = ctypes.POINTER(ctypes.c_char_p * 2)()
ctypes.CDLL("libdl.so.2").dlinfo(ctypes.c_void_p(driver._handle), 2, ctypes.byref(link_map))
sys.stdout.buffer.write(link_map.contents[1])
"""


def preload(library: Path, environment: Mapping[str, str]) -> dict[str, str]:
    """The variable that loads the library into a process and its children.

    What `environment` already preloads is kept, and comes first, as a sanitizer's runtime must.
    The library does nothing until `write_plan`'s variable is set too.
    """
    return {"LD_PRELOAD": ":".join([*_other_preloads(environment), str(library)])}


def find_driver(environment: Mapping[str, str] = os.environ) -> Path:
    """The libcuda.so.1 that a program with this environment loads, or a `MachineProblem`."""
    done = subprocess.run(
        [sys.executable, "-I", "-S", "-c", _FIND_DRIVER],
        env={**environment, "LD_PRELOAD": ""},
        stdin=subprocess.DEVNULL,
        capture_output=True,
    )
    if done.returncode:
        raise MachineProblem(
            f"The NVIDIA driver cannot be loaded: {os.fsdecode(done.stderr).strip()}. "
            "Install it, or add its folder to LD_LIBRARY_PATH."
        )
    return Path(os.fsdecode(done.stdout)).absolute()


def build(environment: Mapping[str, str] = os.environ, *, flags: Sequence[str] = ()) -> Path:
    """The library for the driver that `environment` leads to. The first call compiles it.

    The compiler is $CC, or else cc, gcc or clang, and `flags` are added to its options. The result
    is kept under $XDG_CACHE_HOME/gpurepro/native. Any number of processes may call this at once.
    Raises a `MachineProblem` that names the remedy if there is no driver, compiler or cache.
    """
    driver, compiler = find_driver(environment), _find_compiler(environment)
    cache = Path(environment.get("XDG_CACHE_HOME") or "~/.cache").expanduser().absolute()
    folder = cache / "gpurepro" / "native" / _key(driver, compiler, flags)
    if _SEPARATORS.search(str(folder)):
        raise MachineProblem(
            f"A library cannot be preloaded from {cache}, as the path has a space or a colon. "
            "Set XDG_CACHE_HOME to another folder."
        )
    if not (folder / LIBRARY).exists():
        try:
            folder.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=folder) as scratch:
                for name in _compile(Path(scratch), driver, compiler, flags, environment):
                    os.replace(Path(scratch, name), folder / name)
        except OSError as error:
            raise MachineProblem(
                f"The native library cannot be built in {folder}: {error}. "
                "Set XDG_CACHE_HOME to a folder that can be written."
            ) from error
    return folder / LIBRARY


def _other_preloads(environment: Mapping[str, str]) -> list[str]:
    entries = _SEPARATORS.split(environment.get("LD_PRELOAD", ""))
    return [entry for entry in entries if entry and Path(entry).name != LIBRARY]


def _find_compiler(environment: Mapping[str, str]) -> list[str]:
    chosen = shlex.split(environment.get("CC", ""))
    for name, *options in [chosen] if chosen else [["cc"], ["gcc"], ["clang"]]:
        if path := shutil.which(name, path=environment.get("PATH")):
            return [path, *options]
    missing = f"CC names {chosen[0]}, which was not found" if chosen else "None was found"
    raise MachineProblem(
        f"Shaking, guarding and dumps need a C compiler. {missing}. Install one with "
        "`apt install gcc libc6-dev`, `dnf install gcc` or `conda install c-compiler`, "
        "or name one in CC."
    )


def _key(driver: Path, compiler: list[str], flags: Sequence[str]) -> str:
    """Machines that share a home folder may differ in processor and C library."""
    program = os.stat(compiler[0])
    machine = platform.machine(), platform.libc_ver()
    facts = driver, compiler, program.st_size, program.st_mtime_ns, list(flags), machine
    digest = hashlib.sha256(repr(facts).encode())
    for source in [Path(__file__), *sorted(SOURCES.glob("*.[ch]"))]:
        digest.update(source.read_bytes())
    return digest.hexdigest()[:20]


def _compile(
    folder: Path,
    driver: Path,
    compiler: list[str],
    flags: Sequence[str],
    environment: Mapping[str, str],
) -> list[str]:
    """Returns the files to keep, with the library last."""

    def link(output: str, soname: str, *inputs: str) -> str:
        command = [*compiler, "-shared", "-fPIC", "-o", output, "-Xlinker", f"-soname={soname}"]
        done = subprocess.run(
            [*command, "-Wl,--no-as-needed", *inputs],
            cwd=folder,
            env={**environment, "LD_PRELOAD": ""},
            stdin=subprocess.DEVNULL,
            capture_output=True,
        )
        if done.returncode:
            raise MachineProblem(
                f"{compiler[0]} could not build the native library. It needs the C library's "
                f"headers (libc6-dev or glibc-devel). It said:\n{os.fsdecode(done.stderr)[-2000:]}"
            )
        return output

    # A dependency is recorded by its soname, so an empty library can stand for any path. The
    # driver must be named by path, because the library takes its soname.
    (folder / "empty.c").write_text("typedef int nothing;\n")
    on_driver = link("on_driver.so", str(driver), "empty.c")
    on_alias = link("on_alias.so", "$ORIGIN/alias.so", "empty.c")
    on_library = link("on_library.so", "libcuda.so.1", "empty.c")
    # The alias leads a program that opens "libcuda.so" to the library too.
    alias = link("alias.so", "libcuda.so", "empty.c", on_library)
    path = json.dumps(str(driver), ensure_ascii=False)
    sources = map(str, sorted(SOURCES.glob("*.c")))
    options = [*_FLAGS, *flags, f"-DDRIVER_PATH={path}", "-Wl,-Bsymbolic"]
    return [alias, link(LIBRARY, "libcuda.so.1", *options, *sources, on_driver, on_alias, "-ldl")]
