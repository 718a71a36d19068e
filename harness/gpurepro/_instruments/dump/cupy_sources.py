"""Keeping the source of CuPy's kernels, whose line information names a file that CuPy deletes.

The text of this module runs in a trial's processes, which need not have gpurepro.
"""

import contextlib
import functools
import hashlib
import os
import sys


def keep_sources(folder: str) -> None:
    """CuPy calls this function even where its cache then supplies the cubin."""
    compiler = sys.modules.get("cupy.cuda.compiler")
    if not (original := getattr(compiler, "_compile_module_with_cache", None)):
        return

    @functools.wraps(original)
    def compile_module(source: str, *arguments: object, **keywords: object) -> object:
        with contextlib.suppress(Exception):
            data = source.encode()
            with open(os.path.join(folder, f"{hashlib.sha256(data).hexdigest()}.cu"), "wb") as file:
                file.write(data)
        return original(source, *arguments, **keywords)

    vars(compiler)["_compile_module_with_cache"] = compile_module
