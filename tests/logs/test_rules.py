"""The wordings that only `explain` reads."""

from pathlib import Path
from typing import get_args

import pytest

from gpurepro._logs import rules
from gpurepro._logs.advice import advice
from gpurepro._logs.events import Nature
from gpurepro._logs.messages import SHAPE
from gpurepro._logs.scanner import Scanner, scan
from gpurepro._logs.sightings import Sightings


def rows(name):
    table = (Path(__file__).parent / "data" / name).read_text().splitlines()
    return [row.split("\t") for row in table if not row.startswith("#")]


ROWS = rows("wordings.tsv")


def events(text):
    sightings = Sightings("log")
    scanner = Scanner(sightings)
    scanner.feed(text.encode())
    return sightings.finish(scanner.finish())


def labels(text):
    return [
        f"{'survived ' * (e.nature == 'survived')}{e.kind.library} {e.kind.code or e.kind.name}"
        for e in events(text)
    ] or ["none"]


@pytest.mark.parametrize(("expected", "line"), ROWS)
def test_a_line_reports_its_error_to_explain_and_never_fails_a_trial(expected, line):
    assert labels(line) == [expected]
    assert all(event.advice or advice(event.kind) for event in events(line))
    assert scan(line) == []


def test_the_rules_change_nothing_that_a_trial_finds():
    for expected, line in rows("lines.tsv"):
        if expected != "none":
            assert [event.kind for event in events(line)] == [found.kind for found in scan(line)]
        else:
            assert not any(event.of_gpu for event in events(line)), line


def test_every_rule_has_a_line_that_shows_it():
    shapes = (line.encode().translate(SHAPE).decode() for _, line in ROWS)
    used = {match.rule for shape in shapes for match in rules.matches(shape, [])}
    assert [rule.lines[0] for rule in rules.rules() if rule not in used] == []


def test_the_rules_are_well_formed():
    assert all(rule.nature in (None, *get_args(Nature)) for rule in rules.rules())
    # The quick search needs four aligned bytes of a word, wherever the word starts.
    assert [word for word in rules.cue_words() if len(word) < 7] == []


def test_the_quick_search_of_a_large_log_misses_no_line_at_any_alignment():
    filler = "".join(f"step {n:b} done\n".replace("0", "a").replace("1", "b") for n in range(2000))
    for shift in range(4):
        for expected, line in ROWS[shift::4]:
            assert labels(f"{filler}{'-' * shift}\n{line}\n") == [expected], line


def test_an_unknown_warning_of_nccl_takes_the_status_that_its_own_thread_passes_up():
    log = (
        "n:1:2 [0] a.cc:1 NCCL WARN Something new\n"
        "n:7:8 [1] NCCL INFO init.cc:10 -> 2\n"
        "n:1:2 [0] NCCL INFO init.cc:10 -> 5\n"
    )
    assert labels(log) == ["nccl 5", "nccl 2", "nccl 5"]
