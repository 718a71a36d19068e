"""A traceback says the same however a logger folds it into one line."""

import html
import json
import urllib.parse
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gpurepro._logs.messages import status_in
from gpurepro._logs.scanner import Scanner, scan

LINES = (Path(__file__).parent / "data/lines.tsv").read_text().splitlines()
ROWS = [row.split("\t")[1] for row in LINES if row[0] != "#" and "\\" not in row]
TRACEBACK = """\
Traceback (most recent call last):
  File "/app/train.py", line 4, in <module>
    raise RuntimeError(TEXT)
{}
"""


def coloured(text):
    return "".join(f"\x1b[1;31m{line}\x1b[0m\n" for line in text.splitlines())


def docker(text):
    records = ({"log": line, "stream": "stderr"} for line in text.splitlines(keepends=True))
    return "\n".join(map(json.dumps, records))


def breaks_as(written):
    return lambda text: text.replace("\n", written)


LOGGERS = {
    "json": lambda text: json.dumps({"level": "ERROR", "exc_info": text}),
    "json, three times": lambda text: json.dumps(json.dumps(json.dumps(text))),
    "json of crlf": lambda text: json.dumps(text.replace("\n", "\r\n")),
    "json of lines": lambda text: json.dumps(text.splitlines()),
    "json of colours": lambda text: json.dumps(json.dumps(coloured(text))),
    "json for html": lambda text: json.dumps(text).replace("'", r"\u0027").replace("=", r"\u003d"),
    "repr": repr,
    "repr of coloured bytes": lambda text: repr(coloured(text).encode()),
    "logfmt": lambda text: f"level=error msg={json.dumps(text)} rank=0",
    "docker": docker,
    "docker of json": lambda text: docker(json.dumps(text)),
    "kubernetes": lambda text: f"2031-01-02T03:04:05.6Z stderr F {json.dumps(text)}",
    "syslog": lambda text: coloured(text).replace("\n", "#012").replace("\x1b", "#033"),
    "cat -v": lambda text: coloured(text).replace("\n", "^M").replace("\x1b", "^["),
    "url": urllib.parse.quote,
    "xml": lambda text: html.escape(text, quote=False).replace("\n", "&#10;"),
    **{
        written: breaks_as(written)
        for written in (r"\u000a", r"\x0a", r"\012", r"\u2028", "%0A", "\r", "\u2028", " | ", " ")
    },
}


def kinds(text):
    return [finding.kind for finding in scan(text)]


@pytest.mark.parametrize("logger", LOGGERS)
def test_every_line_reports_the_same_inside_a_logged_traceback(logger):
    for line in ROWS:
        text = TRACEBACK.format(line)
        if kinds(text) or logger not in ("json of lines", "\u2028", " | ", " "):
            assert kinds(LOGGERS[logger](text)) == kinds(text), line


@pytest.mark.parametrize("logger", LOGGERS)
def test_an_exception_that_carries_a_logged_traceback_has_its_status(logger):
    assert status_in(LOGGERS[logger](TRACEBACK.format("cudaErrorIllegalAddress"))).code == 700


def test_a_finding_has_the_files_line_number_and_only_its_own_message():
    (found,) = scan("start\n" + LOGGERS["json"](TRACEBACK.format("E: cudaErrorAssert")))
    assert (found.line, found.count, found.text) == (2, 1, "E: cudaErrorAssert")


@pytest.mark.parametrize("logger", [str, json.dumps, docker])
def test_the_source_lines_of_a_traceback_report_nothing(logger):
    text = TRACEBACK.replace("raise RuntimeError(TEXT)", "retry_on('cudaErrorAssert')")
    assert kinds(logger(text.format("KeyError: 1"))) == []


@given(st.sampled_from(sorted(LOGGERS)), st.sampled_from(ROWS), st.integers(1, 40))
def test_an_escape_may_be_split_between_chunks(logger, line, size):
    text, scanner = LOGGERS[logger](TRACEBACK.format(line)), Scanner()
    for at in range(0, len(text.encode()), size):
        scanner.feed(text.encode()[at : at + size])
    assert [finding.kind for finding in scanner.finish()] == kinds(text)
