"""Reopening the folder of an interrupted run."""

import contextlib
import fcntl
import io
import json
import os
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, BinaryIO

from gpurepro._model.plan import PlannedCell
from gpurepro._model.problems import BadInput
from gpurepro._results import writer
from gpurepro._results.compare import options
from gpurepro._results.environments import differences, enrol, facts
from gpurepro._results.records import parse, plan_record
from gpurepro._results.run import Run


def hold(folder: Path) -> BinaryIO:
    """While the returned file is open, the run counts as going on, and cannot be resumed."""
    with writer.writing(folder / writer.JOURNAL):
        journal = io.BufferedRandom(writer.open_journal(folder, "r+b"))
    with contextlib.suppress(OSError):  # a file system without locks
        fcntl.flock(journal, fcntl.LOCK_SH)
    return journal


def never_started(folder: Path) -> bool:
    """A job that may be preempted passes --resume the first time too."""
    writer.refuse_links(folder)
    journal = folder / writer.JOURNAL
    with contextlib.suppress(OSError):
        if os.listdir(folder) == [writer.JOURNAL] and not journal.stat().st_size:
            journal.unlink()  # it was killed between claiming the folder and planning
        return not os.listdir(folder)
    return not os.path.lexists(folder)


def reopen(folder: Path, about: Mapping[str, Any], plan: Sequence[PlannedCell]) -> str | None:
    """Ready the folder for more trials. Returns this machine's name in it, if it is another."""
    run = Run(folder)
    about = json.loads(json.dumps(about))  # as the recorded one has been through JSON
    if changed := list(dict.fromkeys(_changes(run, about, plan))):
        more = f"; and {len(changed) - 5} more" if len(changed) > 5 else ""
        raise BadInput(
            f"cannot resume {folder}: {'; '.join(changed[:5])}{more}. Start a new run in another "
            "folder"
        )
    with hold(folder) as journal, writer.writing(folder):
        try:
            fcntl.flock(journal, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise BadInput(f"cannot resume {folder}: its run is still going on") from None
        except OSError:
            pass
        cut = _mend(journal)
        journal.flush()
        run.refresh()
        again = list(_to_run_again(run))
        (folder / writer.CHANGES).unlink(missing_ok=True)  # it describes the unfinished run
        machines = dict(run.machines)
        name = run.machine
        for host, environment in _machines(about).items():
            name = enrol(machines, host, environment)
        done = sum(tally.finished for tally in run.tallies.values()) - len(again)
        message = f"resumed at {datetime.now(UTC):%Y-%m-%d %H:%M:%S} UTC, with {done} of "
        message += f"{len(run.plan)} cells finished"
        if cut:
            message += f"; a trial is repeated, whose record was cut off: {cut}"
        incident = {"kind": "resumed", "machine": about["machine"], "message": message}
        notes = [_retry_note(run, cell_id) for cell_id in again]
        incidents = [incident, *notes, *about.get("incidents", ())]
        earlier = run.about.get("retried", {})
        retried = {cell_id: earlier.get(cell_id, 0) + len(run.errors[cell_id]) for cell_id in again}
        added = None if machines == run.machines else machines
        writer.amend_manifest(folder, added, incidents, retried)
    return None if name == run.machine or "machines" in about else name


def _to_run_again(run: Run) -> Iterator[str]:
    """The cells that an error cut short. The trials that they did finish still count.

    An error stands if it came after the last trial, as a fixture's teardown does, or with a fault
    that the cell does not expect. Setting those aside could turn a failure green.
    """
    for cell_id, errors in run.errors.items():
        tally = run.tallies[cell_id]
        unfinished = tally.taken < tally.planned and not tally.first_skip
        if unfinished and not any(map(tally.expectation.surprise_in, errors)):
            yield cell_id


def _retry_note(run: Run, cell_id: str) -> dict[str, str]:
    why = str(run.errors[cell_id][0].error).partition("\n")[0][:300]
    return {"kind": "retried", "id": cell_id, "message": f"run again after an error: {why}"}


def _machines(about: Mapping[str, Any]) -> dict[str, Any]:
    return about.get("machines") or {about["machine"]: about["environment"]}


def _changes(run: Run, about: Mapping[str, Any], plan: Sequence[PlannedCell]) -> Iterator[str]:
    if run.about.get("merged"):
        yield "it is a merged run; resume the unfinished part, and merge again"
        return
    if "sources" not in run.about:
        yield "it did not record its sources, so a change to them cannot be ruled out"
        return
    yield from (f"{d.name} changed" for d in differences(run.about["sources"], about["sources"]))
    yield from map(str, differences(_conditions(run.about), _conditions(about)))
    for environment in about.get("machines", {}).values():  # a cluster's workers
        gaps = [differences(facts(known), facts(environment)) for known in run.machines.values()]
        nearest = min(gaps, key=len)
        yield from map(str, nearest)
    if run.about.get("packages") != about["packages"]:
        yield "the installed packages changed"
    planned = {cell.id: cell for cell in plan}
    yield from (
        f"{cell_id} is no longer selected" for cell_id in run.plan if cell_id not in planned
    )
    for cell_id, cell in planned.items():
        if cell_id not in run.plan:
            yield f"{cell_id} is new"
        elif found := differences(_essence(run.plan[cell_id]), _essence(cell)):
            yield f"{cell_id} has another {found[0].name}"


def _conditions(about: Mapping[str, Any]) -> dict[str, str]:
    return facts(about.get("environment", {})) | options(about)


def _essence(cell: PlannedCell) -> dict[str, str]:
    return {k: json.dumps(v) for k, v in plan_record(cell).items() if k != "rerun"}


def _mend(journal: BinaryIO) -> str | None:
    """The next record would run into a last line that has no end. Returns what had to go."""
    whole, last = 0, b"\n"
    for last in journal:
        whole += len(last) if last.endswith(b"\n") else 0
    if last.endswith(b"\n"):
        return None
    try:
        parse(last)
    except ValueError:
        journal.truncate(whole)
        return last[:300].decode(errors="backslashreplace")
    journal.write(b"\n")
    return None
