"""Writing a run folder. Several threads and processes may share one."""

import contextlib
import hashlib
import io
import json
import os
import re
import stat
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from gpurepro._model.observed import DUMP_ARTIFACT, Trial
from gpurepro._model.plan import PlannedCell
from gpurepro._model.problems import BadInput, MachineProblem
from gpurepro._results import hiding
from gpurepro._results.records import FORMAT, plan_record, trial_record

MANIFEST, JOURNAL, CHANGES = "run.json", "trials.jsonl", "changes.json"
_DUMPS_OF_A_CELL, _DUMPS_OF_A_RUN = 3, 50
SUBFOLDERS = ("logs", "artifacts")  # each with a folder for each cell
_TEXT = (".txt", ".log", ".json", ".jsonl", ".csv")
_VIEWS = ("cells.csv", "matrix.md", "junit.xml", "report.html")
_OWN_NAMES = (MANIFEST, JOURNAL, CHANGES, *_VIEWS, *SUBFOLDERS)


@contextlib.contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        remedy = "free some space or check the permissions, or choose another folder with --out"
        raise MachineProblem(f"cannot write {path}: {error.strerror}; {remedy}") from None


def write_whole(path: Path, text: str) -> None:
    """A reader finds the old content or the new, even if the disk fills half-way."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    with writing(path):
        try:
            _write_new(draft, text.encode(errors="backslashreplace"))
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def _write_new(path: Path, data: bytes) -> None:
    """Into a new file, since one that has this name may be a link to a file elsewhere."""
    path.unlink(missing_ok=True)
    with open(path, "xb") as file:
        file.write(data)


def open_journal(folder: Path, mode: str) -> io.FileIO:
    """Unbuffered, and never through a symbolic link."""
    return io.FileIO(
        folder / JOURNAL, mode, opener=lambda path, how: os.open(path, how | os.O_NOFOLLOW, 0o666)
    )


def refuse_links(folder: Path) -> None:
    """A folder may have come from anywhere, and adding to it must change nothing outside it."""
    inside = (path for name in SUBFOLDERS for path in (folder / name).glob("*"))
    for path in [*(folder / name for name in _OWN_NAMES), *inside]:
        if os.path.islink(path):
            raise BadInput(f"cannot add to {folder}: {path} is a symbolic link; put a copy there")
    with contextlib.suppress(OSError):  # reading the run says what is wrong
        journal = (folder / JOURNAL).stat()
        if stat.S_ISREG(journal.st_mode) and journal.st_nlink > 1:
            raise BadInput(
                f"cannot add to {folder}: its {JOURNAL} is a hard link, so another file would "
                "change too; put a copy there"
            )


def refuse_if_used(folder: Path) -> None:
    if os.path.lexists(folder) and not os.path.isdir(folder):
        raise BadInput(f"--out {folder} is not a folder")
    for name in _OWN_NAMES:
        if os.path.lexists(folder / name):
            what = "a run" if name in (MANIFEST, JOURNAL) else f"{name}, which a run would replace"
            raise BadInput(f"--out {folder} already holds {what}; choose another folder")


def claim(folder: Path) -> None:
    """Make the folder ours, even against another run that starts at the same moment."""
    refuse_if_used(folder)
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        try:
            (folder / JOURNAL).touch(exist_ok=False)
        except FileExistsError:
            refuse_if_used(folder)


def write_manifest(folder: Path, about: Mapping[str, Any], plan: Sequence[PlannedCell]) -> None:
    _write_manifest(folder, {"format": FORMAT, **about, "plan": list(map(plan_record, plan))})


def amend_manifest(
    folder: Path,
    machines: Mapping[str, Any] | None = None,
    incidents: Sequence[Any] = (),
    retried: Mapping[str, int] | None = None,
) -> None:
    """Add what is learnt after the start. The caller keeps other writers out."""
    manifest = json.loads((folder / MANIFEST).read_bytes())
    if machines:
        manifest["machines"] = {**manifest.get("machines", {}), **machines}
    if retried:
        manifest["retried"] = {**manifest.get("retried", {}), **retried}
    if incidents:
        manifest["incidents"] = [*manifest.get("incidents", ()), *incidents]
    _write_manifest(folder, manifest)


def _write_manifest(folder: Path, manifest: dict[str, Any]) -> None:
    lists = {name: manifest.pop(name) for name in ("plan", "other_shards") if name in manifest}
    text = json.dumps(manifest, indent=1).removesuffix("\n}")
    for name, records in lists.items():
        cells = ",\n".join(f"  {json.dumps(record)}" for record in records)  # a line for each
        text += f',\n "{name}": [\n{cells}\n ]'
    write_whole(folder / MANIFEST, text + "\n}\n")


def append_trial(
    folder: Path,
    cell_id: str,
    number: int | None,
    trial: Trial,
    output: Mapping[int, bytes] | None = None,
    artifacts: Mapping[str, bytes] | None = None,
) -> Trial:
    """Returns the trial as it was recorded: without secrets, and with the names of its files."""
    if output or artifacts or trial != Trial(seconds=trial.seconds, fresh=trial.fresh):
        trial = _with_files(folder, cell_id, number, trial, output, artifacts)
    line = json.dumps(trial_record(cell_id, number, trial)) + "\n"
    # One appending write, so that lines from several writers never interleave.
    with writing(folder / JOURNAL), open_journal(folder, "ab") as journal:
        rest = line.encode()
        while rest:  # after a short write, the next one raises the cause
            rest = rest[journal.write(rest) :]
    return trial


def _with_files(
    folder: Path,
    cell_id: str,
    number: int | None,
    trial: Trial,
    output: Mapping[int, bytes] | None,
    artifacts: Mapping[str, bytes] | None,
) -> Trial:
    """Only for a trial that has any text, since looking for secrets is slow."""
    known, stem = hiding.secrets_of(cell_id), f"{file_name(cell_id)}/trial{number}"
    logs = {f"logs/{stem}-process{process}.log": data for process, data in (output or {}).items()}
    artifacts = dict(artifacts or {})
    if DUMP_ARTIFACT in artifacts and _has_enough_dumps(folder, cell_id):
        del artifacts[DUMP_ARTIFACT]
        limits = f"{_DUMPS_OF_A_CELL} for a cell and {_DUMPS_OF_A_RUN} for a run"
        trial = replace(
            trial, notes=(*trial.notes, f"The dump was not kept: the limit is {limits}.")
        )
    kept = {f"artifacts/{stem}-{_plain(name)}": data for name, data in artifacts.items()}
    for name, data in (logs | kept).items():
        _write_file(
            folder / name, hiding.hidden_output(data, known) if name.endswith(_TEXT) else data
        )
    return replace(hiding.hidden_trial(trial, known), logs=tuple(logs), artifacts=tuple(kept))


def _has_enough_dumps(folder: Path, cell_id: str) -> bool:
    cells = [path.parent.name for path in folder.glob(f"artifacts/*/*-{DUMP_ARTIFACT}")]
    return len(cells) >= _DUMPS_OF_A_RUN or cells.count(file_name(cell_id)) >= _DUMPS_OF_A_CELL


def _write_file(path: Path, data: bytes) -> None:
    with writing(path):
        for parent in (path.parent.parent, path.parent):
            if parent.is_symlink():
                raise MachineProblem(f"cannot write {path}: {parent} is a symbolic link")
            parent.mkdir(exist_ok=True)
        _write_new(path, data)


def file_name(cell_id: str) -> str:
    readable = _plain(cell_id.rpartition("::")[2])[:120]
    return readable + hashlib.sha256(cell_id.encode(errors="replace")).hexdigest()[:8]


def _plain(text: str) -> str:
    return re.sub(r"[^\w.+-]+", "_", text, flags=re.ASCII)
