"""Keeping secrets out of what a run folder records. Every view derives from those records."""

import os
import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any

from gpurepro._model import secrets
from gpurepro._model.observed import Fault, Trial
from gpurepro._model.plan import PlannedCell

_BY_CELL: dict[str, Collection[str]] = {}


def keep_out(cell_id: str, values: Collection[str]) -> None:
    """From now on, this process records nothing of the cell with these values in it."""
    if values:
        _BY_CELL[cell_id] = values


def secrets_of(cell_id: str) -> frozenset[str]:
    """The cell's own, and those in the environment that its processes inherit."""
    # Not with items(), which fails if pytest's thread removes a variable meanwhile.
    inherited = (each for name in os.environ for each in _inherited(name, os.getenv(name, "")))
    return frozenset([*_BY_CELL.get(cell_id, ()), *inherited])


@lru_cache(maxsize=4096)
def _inherited(name: str, value: str) -> list[str]:
    """Nobody named these to gpurepro, so what a log may well hold for other reasons is left."""
    found = secrets.found_in(value, name)
    return [each for each in found if len(each) >= secrets.LONG and not _is_ordinary(each)]


def _is_ordinary(text: str) -> bool:
    """A word such as "postgres", or the path of a file of credentials."""
    return (text.isalpha() and len(text) < 12) or (text.startswith("/") and os.path.lexists(text))


def hidden_plan(cell: PlannedCell) -> PlannedCell:
    """A `match` loses the secrets that messages lose, so that it still finds its message."""
    known, mark = _BY_CELL.get(cell.id, ()), re.escape(secrets.HIDDEN)
    patterns = [
        replace(each, match=_hidden_match(each.match, known, mark)) if each.match else each
        for each in cell.expectation.patterns
    ]
    return replace(
        cell,
        params={name: _hidden(value, name) for name, value in cell.params.items()},
        env={name: value and _hidden(value, name) for name, value in cell.env.items()},
        expectation=replace(cell.expectation, patterns=tuple(patterns)),
    )


_hidden = lru_cache(maxsize=4096)(secrets.hidden)


def _hidden_match(match: str, known: Iterable[str], mark: str) -> str:
    for each in sorted(known, key=len, reverse=True):
        for form in (re.escape(each), each):  # not where it is part of an escape, as in \d
            whole_word = rf"(?<![^\W_])(?<!\\){re.escape(form)}(?![^\W_])"
            changed = re.sub(whole_word, lambda _: mark, match)
            match = changed if _compiles(changed) else match
    return match


def _compiles(pattern: str) -> bool:
    try:
        return bool(re.compile(pattern))
    except re.error:
        return False


def hidden_trial(trial: Trial, known: Collection[str]) -> Trial:
    def clean(text: str) -> str:
        return secrets.without(known, text)

    def clean_fault(fault: Fault) -> Fault:
        texts = clean(fault.message), clean(fault.details), fault.source and clean(fault.source)
        return replace(fault, message=texts[0], details=texts[1], source=texts[2])

    def clean_json(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: clean_json(each) for key, each in value.items()}
        if isinstance(value, list | tuple):
            return list(map(clean_json, value))
        return clean(value) if isinstance(value, str) else value

    return replace(
        trial,
        notes=tuple(map(clean, trial.notes)),
        no_evidence=trial.no_evidence and clean(trial.no_evidence),
        learned=clean_json(trial.learned),
        fault=trial.fault and clean_fault(trial.fault),
        consequences=tuple(map(clean_fault, trial.consequences)),
        skipped=trial.skipped and clean(trial.skipped),
        error=trial.error and clean(trial.error),
        ranks=tuple(replace(rank, stack=clean(rank.stack)) for rank in trial.ranks),
    )


def hidden_output(data: bytes, known: Collection[str]) -> bytes:
    text = secrets.without(known, data.decode(errors="surrogateescape"))
    return text.encode(errors="surrogateescape")
