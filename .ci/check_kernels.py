"""With the cuda12 extra, CuPy loads NVRTC 12, which compiles the catalogue for sm_70 to sm_90.

The argument is the folder that holds repro/ and cases/. No GPU is needed.
"""

import importlib
import json
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from cupy.cuda import nvrtc

OLDEST, NEWEST = 70, 90
HERE = Path(__file__).resolve().parent


def declared(file: Path) -> set[str]:
    """The kernels in a file's text, against which the recorded ones are checked."""
    text = file.read_text()
    return {
        *re.findall(r"__global__[^(]*?(\w+)\s*\(", text),
        *re.findall(r"(?:Elementwise|Reduction)Kernel(?=\()", text),  # never recorded, so refused
    }


def record(root: Path, files: list[Path], log: Path) -> list[dict]:
    """Imports give most kernels. A source that is put together later needs its case to run."""
    os.environ["KERNEL_LOG"] = str(log)
    os.environ["PYTHONPATH"] = f"{HERE}:{root}"
    sys.path[:0] = [str(HERE), str(root)]
    importlib.import_module("record_kernels")
    late = re.compile(r"^[ \t]+.*(RawKernel\(|RawModule\(|nvrtcCreateProgram)", re.MULTILINE)
    for file in files:
        if file.suffix == ".py" and declared(file):
            importlib.import_module(".".join(file.relative_to(root).with_suffix("").parts))
    names = " or ".join(file.stem for file in files if late.search(file.read_text()))
    options = ["--device=emulated", "--preload=record_kernels", f"--out={log.parent / 'run'}"]
    command = [sys.executable, "-m", "gpurepro", "run", "-k", names, *options]
    done = subprocess.run(command, cwd=root, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stdout + done.stderr)
    return [json.loads(line) for line in sorted(set(log.read_text().splitlines()))]


def failures(kernel: dict, architectures: list[int]) -> list[str]:
    found = []
    with tempfile.TemporaryDirectory() as folder:
        for name, text in kernel["headers"].items():
            Path(folder, name).write_text(text)
        for architecture in architectures:
            # RawKernel itself would need a GPU to compile.
            program = nvrtc.createProgram(kernel["source"], "kernel.cu", [], [])
            options = [*kernel["options"], f"-I{folder}", f"-arch=sm_{architecture}"]
            try:
                nvrtc.compileProgram(program, options)
            except nvrtc.NVRTCError:
                log = nvrtc.getProgramLog(program)
                found.append(f"{kernel['files'][0]} does not compile for sm_{architecture}: {log}")
            nvrtc.destroyProgram(program)
    return found


def main(root: Path) -> None:
    if (version := nvrtc.getVersion())[0] != 12:
        sys.exit(f"CuPy loaded NVRTC {version}")
    architectures = [each for each in nvrtc.getSupportedArchs() if OLDEST <= each <= NEWEST]
    assert {OLDEST, NEWEST} <= set(architectures), architectures
    patterns = [f"{top}/**/*.{kind}" for top in ("repro", "cases") for kind in ("py", "cu", "cuh")]
    files = sorted(file for pattern in patterns for file in root.glob(pattern))
    with tempfile.TemporaryDirectory() as folder:
        kernels = record(root, files, Path(folder, "kernels.jsonl"))
    problems = [
        f"{file}: {name} was not recorded, so it was not compiled"
        for file in files
        for name in declared(file)
        if not any(str(file) in k["files"] and f" {name}(" in k["source"] for k in kernels)
    ]
    distinct = {json.dumps([k["source"], k["options"], k["headers"]]): k for k in kernels}.values()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for found in pool.map(lambda kernel: failures(kernel, architectures), distinct):
            problems += found
    if problems:
        sys.exit("\n".join(problems))
    print(f"NVRTC {version} compiled {len(distinct)} sources for each of {architectures}")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
