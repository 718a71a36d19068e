"""How a job can install the user's project, and gpurepro."""

import json
import tomllib
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from urllib.parse import urlsplit

from gpurepro._model.problems import BadInput

_CONDA_FILES = ("environment.yml", "environment.yaml")
_FOR_TESTS = ("test", "tests", "testing", "dev")  # the usual names, the narrowest first


@dataclass(frozen=True)
class Install:
    conda_file: str | None
    pip_arguments: list[str]


def plan_for(folder: Path) -> Install:
    def existing(*names: str) -> list[str]:
        return [name for name in names if (folder / name).is_file()]

    for_tests = existing(*(f"requirements-{name}.txt" for name in _FOR_TESTS))[:1]
    arguments = [word for name in existing("requirements.txt") + for_tests for word in ("-r", name)]
    try:
        text = (
            (folder / "pyproject.toml").read_text("utf-8-sig") if existing("pyproject.toml") else ""
        )
        declared = tomllib.loads(text)
    except (OSError, ValueError) as error:
        raise BadInput(f"cannot read pyproject.toml: {error}") from None
    if declared.keys() & {"project", "build-system"} or existing("setup.py"):
        extras = declared.get("project", {}).get("optional-dependencies", {})
        arguments += ["-e", next((f".[{name}]" for name in _FOR_TESTS if name in extras), ".")]
    groups = declared.get("dependency-groups", {})
    arguments += next((["--group", name] for name in _FOR_TESTS if name in groups), [])
    return Install(next(iter(existing(*_CONDA_FILES)), None), arguments)


def source_of_gpurepro() -> str | None:
    """Where this copy came from. Its bare name is no source: anyone could publish under that."""
    records = (
        each.read_text("direct_url.json") for each in metadata.distributions(name="gpurepro")
    )
    if not (record := next(filter(None, records), None)):
        return None
    origin = json.loads(record)
    address = urlsplit(origin["url"])
    if address.scheme != "ssh":  # there the user is "git"; elsewhere it may be a token
        address = address._replace(netloc=address.netloc.rpartition("@")[2])
    url = address._replace(query="").geturl()
    vcs = origin.get("vcs_info")
    return f"{vcs['vcs']}+{url}@{vcs['commit_id']}" if vcs else url
