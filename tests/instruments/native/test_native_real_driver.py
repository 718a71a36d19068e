"""NVIDIA's own libcuda.so.1 answers these with no GPU, so conda's cuda-compat package is enough."""

import json
import os
import subprocess
import sys

import pytest
from declarations import declarations

from gpurepro._instruments import native
from gpurepro._model.problems import MachineProblem

PROGRAM = """
import ctypes, json, re, sys
driver, ours = ctypes.CDLL("libcuda.so.1"), ctypes.CDLL(sys.argv[1])
replaced = {ctypes.cast(getattr(ours, name), ctypes.c_void_p).value for name in sys.argv[2:]}
answers = {}
for name in {re.sub(r"(_v2)?(_pt..)?$", "", name) for name in sys.argv[2:]}:
    for release in 12000, 12080, 13000:
        for per_thread in 0, 2:
            found, flags = ctypes.c_void_p(), ctypes.c_uint64(per_thread)
            driver.cuGetProcAddress_v2(name.encode(), ctypes.byref(found), release, flags, None)
            if found.value:
                answers[f"{name} {release} {per_thread}"] = found.value in replaced
print(json.dumps(answers))
"""


def test_every_address_that_the_runtime_can_ask_for_leads_to_the_library(tmp_path):
    environment = os.environ | {"XDG_CACHE_HOME": str(tmp_path)}
    try:
        library = native.build(environment)
    except MachineProblem as problem:
        pytest.skip(str(problem))
    names = [call.name for call in declarations("REPLACED(X)")]
    output = subprocess.check_output(
        [sys.executable, "-c", PROGRAM, library, *names],
        env=environment | native.preload(library, environment),
    )
    answers = json.loads(output)
    assert len(answers) > 300
    assert [asked for asked, is_ours in answers.items() if not is_ours] == []
