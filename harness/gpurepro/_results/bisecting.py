"""The bisect commands that would find the cause of a new failure."""

import contextlib
import re
import shlex
from collections.abc import Iterator, Sequence

from packaging.version import InvalidVersion, Version

from gpurepro._results.run import CellResult, Run

_RERUN = re.compile(
    r"""((?:PYTEST_ADDOPTS=(?:[^\s'"]|'[^']*'|"'")+ )?)"""
    r"(gpurepro run|gpurepro sweep|pytest --gpurepro-protect) (.*)",
    re.DOTALL,
)
_QUOTED_WORD = re.compile(r"""(?:[^\s'"]|'[^']*'|"[^"]*")+""")
_LEFT_OUT = ("--trials", "--rule-out", "--shard")  # bisect chooses its own trials
_USUAL_RATE = 0.01  # bisect waits long enough for a fault this frequent


def commands(old: Run, new: Run, broken: Sequence[tuple[CellResult, CellResult]]) -> list[str]:
    """One for each commit or package that changed, all for the cell that fails most often."""
    pairs = [
        (was, now)
        for was, now in broken
        if was.tally.trials and not was.tally.hits and now.verdict == "fail"
    ]
    if not pairs:
        return []
    was, now = max(pairs, key=lambda pair: pair[1].tally.hits / pair[1].tally.trials)
    if not (rerun := _RERUN.fullmatch(now.plan.rerun)) or " --inline" in rerun[3]:
        return []
    pytest_options, words = _arguments(rerun[3], is_pytest=rerun[2].startswith("pytest"))
    start = f"PYTEST_ADDOPTS={shlex.quote(' '.join(pytest_options))} " if pytest_options else ""
    if now.tally.hits < _USUAL_RATE * now.tally.trials:
        words[:0] = ["--trials", str(3 * now.tally.trials // now.tally.hits)]
    return [
        f"{start or rerun[1]}gpurepro bisect {shlex.join(ends)} {' '.join(words)}"
        for ends in _changes(old, new, was.machine, now.machine)
    ]


def _arguments(text: str, is_pytest: bool) -> tuple[list[str], list[str]]:
    """A rerun's words, which keep their quotes: those for pytest alone, and those for bisect."""
    words, for_pytest, kept = iter(_QUOTED_WORD.findall(text)), [], []
    for word in words:
        if is_pytest and word.startswith(("--timeout=", "--gpurepro-leak-check")):
            for_pytest.append(word)
        elif (flag := re.sub("^--gpurepro-", "--", word)) in _LEFT_OUT:
            next(words, None)
        else:
            kept += [flag, *(words if word == "--" else ())]
    return for_pytest, kept


def _changes(old: Run, new: Run, old_machine: str, new_machine: str) -> Iterator[list[str]]:
    before, after = old.environment(old_machine), new.environment(new_machine)
    good, bad = before.get("commit"), after.get("commit")
    if good and bad and good != bad:
        yield ["--good", _short(good), "--bad", _short(bad)]
    libraries = after.get("libraries", {})
    was = old.about.get("installed", {}) | before.get("libraries", {})
    now = new.about.get("installed", {}) | libraries
    # A framework comes first, and last the NVIDIA wheels that move with it.
    for name in sorted(now, key=lambda n: (n.startswith("nvidia-"), n not in libraries, n)):
        with contextlib.suppress(InvalidVersion):
            if name in was and name != "gpurepro" and Version(was[name]) < Version(now[name]):
                yield ["--package", name, "--good", was[name], "--bad", now[name]]


def _short(commit: str) -> str:
    return commit[:12] if re.fullmatch("[0-9a-f]{40,}", commit) else commit
