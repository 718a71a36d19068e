"""A nightly job for the user's own project."""

import os
import shlex
import sys
from pathlib import Path

import jinja2

from gpurepro._model.problems import BadInput
from gpurepro._results.writer import writing
from gpurepro._tools.init import installing
from gpurepro._tools.pytest_project import PytestProject, read_project

_TEST_SECONDS = 600
_GITLAB_MAIN, _GITLAB_PART = ".gitlab-ci.yml", ".gitlab/gpurepro-nightly.yml"
_RUNNERS = {
    "github": "It needs a runner with the labels self-hosted, linux and gpu.",
    "gitlab": "It needs a runner with the tag gpu, and a pipeline schedule.",
}


def write_job(system: str) -> list[str]:
    """Returns what to tell the user."""
    project, here = read_project(), Path.cwd()
    top = here if system == "slurm" else _top_of_repository(here)
    source = installing.source_of_gpurepro()
    template = _templates().get_template(f"{system}.jinja")
    path = top / _file_name(system, top)
    job = template.render(
        here=str(here),
        folder=os.path.relpath(here, top),
        python=sys.executable,
        version=f"{sys.version_info.major}.{sys.version_info.minor}",
        prefix=sys.prefix,
        conda=os.environ.get("CONDA_EXE") if os.environ.get("CONDA_PREFIX") == sys.prefix else None,
        script=str(path),
        source=source or "",
        arguments=_arguments(project),
        install=installing.plan_for(here),
    )
    shown = os.path.relpath(path)
    if os.path.lexists(path):
        raise BadInput(f"{shown} already exists; move it away to write a new one")
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(path, "x", encoding="utf-8") as file:
            file.write(job)
    return [f"Wrote {shown}", *_next_steps(system, path, source)]


def _file_name(system: str, top: Path) -> str:
    if system == "gitlab":
        main = top / _GITLAB_MAIN
        is_anothers = main.exists() and b"\ngpurepro-nightly:" not in main.read_bytes()
        return _GITLAB_PART if is_anothers else _GITLAB_MAIN
    return ".github/workflows/gpurepro-nightly.yml" if system == "github" else "gpurepro-nightly.sh"


def _top_of_repository(here: Path) -> Path:
    """CI services look for jobs only there."""
    return next((each for each in (here, *here.parents) if (each / ".git").exists()), here)


def _arguments(project: PytestProject) -> list[str]:
    """pytest's own choice of tests, unless that would leave ./cases out."""
    arguments = [] if project.has_timeout else [f"--timeout={_TEST_SECONDS}"]
    cases, paths = Path("cases").absolute(), project.testpaths
    if cases.is_dir() and paths and not any(map(cases.is_relative_to, paths)):
        outside = [path for path in paths if not path.is_relative_to(cases)]
        arguments += [f"./{os.path.relpath(path)}" for path in [*outside, cases]]
    return arguments


def _next_steps(system: str, path: Path, source: str | None) -> list[str]:
    if system == "slurm":
        return [
            f"Try it with: sbatch {path.name}",
            "The top of the file has the lines for `scrontab -e` that run it every night.",
        ]
    steps = [_RUNNERS[system]]
    if path.match(_GITLAB_PART):
        steps.append(f"Add this to {_GITLAB_MAIN}, under `include:`\n  - local: {_GITLAB_PART}")
    steps.append("Check its lines that install your project.")
    if source is None:
        steps.append("Set gpurepro_source there, to gpurepro's git URL or a wheel of it.")
    elif source.startswith("file:"):
        steps.append(f"It installs gpurepro from {source}, which the runner must be able to read.")
    return steps


def _word(text: str) -> str:
    """One word for the shell, in a YAML block or a comment."""
    if not text.isprintable() or "${{" in text or "$[[" in text:  # CI services expand these
        raise BadInput(f"a job cannot hold {text!r}; rename it")
    return shlex.quote(text)


def _templates() -> jinja2.Environment:
    """GitHub has its own use for Jinja's braces."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        variable_start_string="<<",
        variable_end_string=">>",
        comment_start_string="<#",
        comment_end_string="#>",
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["word"] = _word
    return environment
