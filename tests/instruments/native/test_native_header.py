"""The library declares the driver's interface itself. These compare it with NVIDIA's header.

Every cuda.h is tried that is in the Python environment, in $CUDA_HOME, in /usr/local/cuda, or in
a folder that $GPUREPRO_TEST_HEADERS lists.
"""

import ast
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from declarations import declarations

from gpurepro._instruments.native.building import SOURCES

pytestmark = pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")

FOLDERS = {
    *(folder for entry in sys.path for folder in Path(entry).glob("nvidia/*/include")),
    Path(os.environ.get("CUDA_HOME", "/usr/local/cuda"), "include"),
    *map(Path, os.environ.get("GPUREPRO_TEST_HEADERS", "").split(":")),
}
HEADERS = sorted({str(f.resolve() / "cuda.h") for f in FOLDERS if (f / "cuda.h").exists()})

# The calls that are newer than CUDA 12.0, and the release that brought each.
NEWER = {
    "cuStreamBeginCaptureToGraph": 12030,
    "cuFuncGetName": 12030,
    "cuKernelGetName": 12030,
    "cuFuncGetParamInfo": 12040,
    "cuKernelGetParamInfo": 12040,
    "cuMemcpyBatchAsync": 12080,
    "cuMemcpy3DBatchAsync": 12080,
    "cuMemcpyBatchAsync_v2": 13000,
    "cuMemcpy3DBatchAsync_v2": 13000,
    "cuCtxSynchronize_v2": 13000,
}


def run_c(folder, header, body):
    # With this macro, cuda.h declares every exported name, and not only the newest of each.
    source = f'#define __CUDA_API_VERSION_INTERNAL\n#include "{header}"\n#include <stdio.h>\n'
    (folder / "check.c").write_text(f"{source}#include <stddef.h>\nint main(void) {{\n{body}\n}}")
    subprocess.run(["cc", "-w", "check.c", "-o", "check"], cwd=folder, check=True)
    return subprocess.check_output([folder / "check"], text=True).splitlines()


@pytest.mark.parametrize("header", HEADERS)
def test_every_signature_is_the_drivers(tmp_path, header):
    checks = [
        f"#if CUDA_VERSION >= {NEWER.get(call.name.removesuffix('_ptsz'), 0)}\n"
        f'printf("{call.name} %d\\n", __builtin_types_compatible_p('
        f"__typeof__({call.name}), CUresult ({', '.join(call.parameters)})));\n#endif"
        for call in declarations("REPLACED(X) USED(X)")
    ]
    answers = dict(line.split() for line in run_c(tmp_path, header, "\n".join(checks)))
    assert len(answers) > 150
    assert [name for name, is_same in answers.items() if is_same != "1"] == []


@pytest.mark.parametrize("header", HEADERS)
def test_every_constant_and_layout_is_the_drivers(tmp_path, header):
    ours = SOURCES / "cuda_types.h"
    text = ours.read_text()
    values = re.findall(r"\b(CU\w+)(?: = | \(\()", text)
    values += [f"sizeof({name})" for name in re.findall(r"(?:}|int|long|_t) (\w*CU\w+);", text)]
    for body, name in re.findall(r"^typedef struct {(.*?)^} (\w+);", text, re.DOTALL | re.M):
        for field in re.findall(r"(\w+)[,;]", re.sub(r"{.*}", "", body, flags=re.DOTALL)):
            values += [f"offsetof({name}, {field})", f"sizeof((({name} *)0)->{field})"]
    values.append("offsetof(CUmemAllocationProp, allocFlags.gpuDirectRDMACapable)")
    body = "\n".join(f'printf("{value} %ld\\n", (long){value});' for value in values)
    assert len(values) > 80
    assert run_c(tmp_path, ours, body) == run_c(tmp_path, header, body)


@pytest.mark.parametrize("header", HEADERS)
def test_no_launch_copy_or_memset_is_left_out(header):
    """Up to CUDA 13.0. Later calls pass through unrecorded."""
    command = ["cc", "-E", "-P", "-DCUDA_API_PER_THREAD_DEFAULT_STREAM", header]
    if int(re.search(r"#define CUDA_VERSION (\d+)", Path(header).read_text())[1]) > 13000:
        pytest.skip("this header is newer than the library's list of calls")
    pattern = r"CUresult +(cu(?:Launch|GraphLaunch|Memcpy|Memset)\w*)\("
    theirs = set(re.findall(pattern, subprocess.check_output(command, text=True)))
    assert len(theirs) > 40
    assert theirs - {call.name for call in declarations("REPLACED(X)")} == set()


def test_each_replacement_passes_on_its_parameters_in_order():
    for call in declarations("OPERATIONS(X) CAPTURES(X)"):
        names = [re.search(r"\w+$", each)[0] for each in call.parameters if each != "void"]
        assert call.arguments == names, call.name


@pytest.mark.skipif(not shutil.which("ptxas"), reason="needs ptxas")
@pytest.mark.parametrize("architecture", ["sm_75", "sm_90"])
def test_the_delay_kernel_assembles(tmp_path, architecture):
    literal = re.search(r'DELAY_PTX\[\] =(.*?");', (SOURCES / "hold.c").read_text(), re.DOTALL)
    (tmp_path / "delay.ptx").write_text(ast.literal_eval(f"({literal[1]})"))
    command = ["ptxas", "--warning-as-error", f"-arch={architecture}", "delay.ptx", "-o", "out"]
    subprocess.run(command, cwd=tmp_path, check=True)
    assert b"gpurepro_delay" in (tmp_path / "out").read_bytes()
