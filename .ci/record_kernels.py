"""Once imported, appends each CUDA source that the process hands over to the file KERNEL_LOG."""

import json
import os
import re
import traceback
from pathlib import Path

import cupy
from cuda.bindings import nvrtc


def note(source, options=()):
    stack = [frame.filename for frame in reversed(traceback.extract_stack())]
    headers = re.findall(r'#include "(.+?)"', source)
    kernel = {
        "files": [name for name in stack if {"repro", "cases"} & set(Path(name).parts)],
        "source": source,
        "options": list(options),
        "headers": {name: Path(name).read_text() for name in headers if os.path.isfile(name)},
    }
    with open(os.environ["KERNEL_LOG"], "ab", buffering=0) as log:
        log.write(json.dumps(kernel).encode() + b"\n")


def watch(module, name, read_arguments):
    original = getattr(module, name)

    def recording(*args, **kwargs):
        read_arguments(*args, **kwargs)
        return original(*args, **kwargs)

    setattr(module, name, recording)


watch(cupy, "RawKernel", lambda code, name, options=(), *_, **__: note(code, options))
watch(cupy, "RawModule", lambda code="", options=(), **_: note(code, options))
watch(nvrtc, "nvrtcCreateProgram", lambda source, *_: note(source.decode()))
