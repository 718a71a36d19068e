"""The lines of the driver's own log that may explain a failure."""

import os
import re
from pathlib import Path

from gpurepro._model.observed import Fault

_STAMP = re.compile(r"(?:\[[\d:.]+\])*\[CUDA\]\[\w+\] ?")
# Healthy programs get these as libraries ask what exists. One is shown only if its status is the
# fault's, and those under None never are.
_QUESTIONS = {
    201: r"Returning 201 |No CUDA context is current",
    209: r"Kernel \(\w*ncclSymk?DevKernel",
    None: r"cudaVersion argument|from cuGetProcAddress|Cannot pass CUkernel|from cuFuncGetName",
}
_TAIL, _SHOWN = 1 << 20, 6


def note_about(fault: Fault, log: Path) -> str | None:
    try:
        with open(log, "rb") as file:
            file.seek(max(0, file.seek(0, os.SEEK_END) - _TAIL))
            lines = file.read().decode(errors="replace").splitlines()
    except OSError:
        return None
    noise = "|".join(text for code, text in _QUESTIONS.items() if not code or code != fault.code)
    lines = [line for line in lines if not re.search(noise, line)]
    # The driver cuts a long entry short, newline and all, so a line may hold two.
    telling = dict.fromkeys(entry[:300] for line in lines for entry in _STAMP.split(line)[1:])
    return f"The driver's log ends: {' | '.join(list(telling)[-_SHOWN:])}" if telling else None
