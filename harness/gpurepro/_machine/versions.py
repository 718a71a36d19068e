"""Whether the software that a case names is installed, and in a version that it calls affected."""

import importlib.util
import re
from collections.abc import Mapping

from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.version import InvalidVersion, Version

from gpurepro._machine.environment import driver_version, installed, normalised
from gpurepro._machine.gpus import Machine
from gpurepro._model.problems import BadInput


def is_installed(package: str) -> bool:
    """By the name that it is installed under, or the one that it is imported by."""
    if normalised(package) in installed():
        return True
    top = package.partition(".")[0]  # looking further in would import it
    spec = importlib.util.find_spec(top) if top.isidentifier() else None
    return spec is not None


def specifiers(affected: Mapping[str, str]) -> dict[str, SpecifierSet]:
    try:
        return {name: SpecifierSet(str(versions)) for name, versions in affected.items()}
    except InvalidSpecifier as error:
        raise BadInput(f"affected= takes version ranges such as '<15': {error}") from None


def unaffected(affected: Mapping[str, str], machine: Machine) -> str | None:
    """Such as "cupy 15.0.0". A version that cannot be found excuses nothing."""
    for name, versions in specifiers(affected).items():
        try:
            version = Version(_version(normalised(name), machine) or "")
        except InvalidVersion:
            continue
        if not versions.contains(version, prereleases=True):
            return f"{name} {version}"
    return None


def _version(name: str, machine: Machine) -> str | None:
    if name == "driver":
        return driver_version() if machine.gpus else None
    if name == "cuda":
        return machine.cuda
    builds = re.compile(rf"(nvidia-)?{re.escape(name)}(-cuda\d+x|-cu\d+)?")
    return next((v for package, v in installed().items() if builds.fullmatch(package)), None)
