"""Reads the library's tables of driver calls, as the preprocessor expands them."""

import re
import subprocess
from typing import NamedTuple

from gpurepro._instruments.native.building import SOURCES


class Declaration(NamedTuple):
    name: str
    parameters: list[str]
    arguments: list[str]


def declarations(tables):
    source = (
        f'#include "cuda_calls.h"\n#define X(name, types, ...) @name types __VA_ARGS__\n{tables}'
    )
    text = subprocess.check_output(["cc", "-E", "-P", f"-I{SOURCES}", "-"], input=source, text=True)
    return [
        Declaration(name, _split(parameters), _split(arguments))
        for name, parameters, arguments in re.findall(r"@ *(\w+) *\((.*?)\) *(?:\((.*?)\))?", text)
    ]


def _split(text):
    return [part.strip() for part in text.split(",") if part.strip()]
