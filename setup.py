"""What pyproject.toml cannot say: where the catalogue goes, and the emulator's NVRTC."""

import sysconfig
from importlib import metadata
from pathlib import Path

from setuptools import find_namespace_packages, setup
from setuptools.command.build_py import build_py

# Users have folders called cases and repro too, so a wheel carries ours inside gpurepro.
FOLDERS = ("cases", "repro", "docs")
CATALOGUE = {f"gpurepro._catalogue.{folder}": folder for folder in FOLDERS}
IGNORED = ["*__pycache__*"]


class BuildWithNvrtc(build_py):
    """Gives the emulator a copy of NVRTC that no other program can find.

    As a dependency, either NVRTC package would replace the compiler of the user's own programs.
    CuPy prefers any such package to the system's toolkit, and 13 to 12. PyTorch prefers 12, even
    in its builds for CUDA 13, which then cannot compile.
    """

    def run(self):
        super().run()
        top = "harness" if self.editable_mode else self.build_lib
        folder = Path(top, "gpurepro", "_emulator", "nvrtc.libs")
        folder.mkdir(exist_ok=True)
        for file in metadata.files("nvidia-cuda-nvrtc-cu12"):
            if file.name.startswith(("libnvrtc.so", "libnvrtc-builtins.so", "License")):
                self.copy_file(str(file.locate()), str(folder / file.name))


setup(
    packages=[
        *find_namespace_packages("harness", include=["gpurepro*"], exclude=IGNORED),
        *CATALOGUE,
        *(
            f"{package}.{area}"
            for package, folder in CATALOGUE.items()
            for area in find_namespace_packages(folder, exclude=IGNORED)
        ),
    ],
    package_dir={"": "harness", **CATALOGUE},
    cmdclass={"build_py": BuildWithNvrtc},
    options={"bdist_wheel": {"plat_name": sysconfig.get_platform()}},
)
