"""Assembling the exported script."""

import ast
import inspect
import pprint
import re
from collections.abc import Collection, Mapping
from dataclasses import astuple
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from gpurepro._execution.job import Job
from gpurepro._execution.worker.loading import values_of
from gpurepro._execution.worker.own_fixtures import Recipe
from gpurepro._frameworks import framework_of
from gpurepro._model import secrets
from gpurepro._model.cell import spell_layout
from gpurepro._model.leaks import leaked_per_repeat
from gpurepro._model.matrix import secrets_in
from gpurepro._model.plan import PlannedCell
from gpurepro._model.problems import BadInput
from gpurepro._reports.text import printable
from gpurepro._results import hiding
from gpurepro._tools.export import sources

_SLOT = "# An export puts its cell and its sources here.\n"
_LEAK_RULE = "from gpurepro._model.leaks import leaked_per_repeat\n"  # the script gets its text
NO_SETUP = "Warning: it does not repeat what the test's fixtures changed in memory."


class Script:
    def __init__(self, plan: PlannedCell, job: Job, may_share: bool) -> None:
        params, arguments = values_of(job.body)
        plan = self.plan = hiding.hidden_plan(plan)
        self.secrets: dict[str, str] = {}  # by the variable that the script reads it from
        self._known = set(hiding.secrets_of(plan.id))
        self.lacks_setup = bool(job.body.setup)
        self._read_from: list[tuple[str, str, str, bool]] = []
        named = {k: _name_of(k, v) for k, v in {**params, **arguments}.items() if not _literal(v)}
        self._sources, self.packages = sources.gather(job.body, named.values(), job.root)
        self.expected = str(plan.expectation) if plan.expectation.patterns else "no fault"
        self._cell = {
            "id": plan.id,
            "expected": self.expected,
            "module": job.body.module,
            "function": job.body.name,
            "variant": plan.variant,
            "gpus": plan.gpus,
            "needs": [name for name in self.packages if framework_of(name)],
            "may_share": may_share,
            "context": job.context,
            "layout": plan.layout,
            "params": self._public("params", {k: named.get(k, v) for k, v in params.items()}),
            "arguments": self._public(
                "arguments", {k: named.get(k, v) for k, v in arguments.items()}
            ),
            "by_name": sorted(named),
            "env": self._public("env", job.cell.env),
            "secrets": self._read_from,
            "timeout": plan.timeout,
            "trials": plan.trials,
            "leak_check": astuple(job.leak_check) if job.leak_check else None,
        }

        _refuse_secrets_in({**self._sources, "the cell's id": plan.id}, self._known)

    def _public(self, part: str, values: Mapping[str, Any]) -> dict[str, Any]:
        """A value that holds a secret is left for whoever runs the script to give."""
        public = dict(values)
        for name, value in values.items():
            if found := secrets_in(value, name):
                variable = name if part == "env" else "PARAM_" + re.sub(r"\W", "_", name).upper()
                is_text = isinstance(value, str)
                self.secrets[variable] = value if is_text else repr(value)
                self._read_from.append((part, name, variable, is_text))
                self._known.update(found)
                public[name] = secrets.HIDDEN
        return public

    def hidden(self, output: str) -> str:
        return secrets.without(self._known, output)

    def text(self, environment: list[str], output: str) -> str:
        """`output` is what the script printed here, or why it was not run."""
        plan = self.plan
        needs = self.packages
        heading = [
            f"{plan.case}: {plan.gpus} GPUs, threads per process {spell_layout(plan.layout)}",
            *([f"Report: {plan.source}"] if plan.source else []),
            *([f"Fix: {plan.fix}"] if plan.fix else []),
            f"Needs: {', '.join(['Python 3.11 or later', *needs])}",
            *([f"Set these, which were secret: {', '.join(self.secrets)}"] if self.secrets else []),
            *([NO_SETUP] if self.lacks_setup else []),
            "Exit status: 1 if a fault showed, 0 if none did, 3 if it cannot run here.",
            *(["With --fixed it runs the fixed code."] if plan.variant == "faulty" else []),
            "",
            "Environment:",
            *(f"    {line}" for line in environment),
            "",
            "Expected output:",
            *(f"    {line}" for line in self.hidden(output).splitlines()),
        ]
        comment = "".join(f"# {line}".rstrip() + "\n" for line in _lines(heading))
        files = "".join(f"    {path!r}: {_quoted(text)},\n" for path, text in self._sources.items())
        runner = Path(__file__).with_name("standalone.py").read_text()
        imports, _, rest = runner[runner.index("import argparse") :].partition(_SLOT)
        imports, leak_rule = imports.replace(_LEAK_RULE, ""), inspect.getsource(leaked_per_repeat)
        cell = pprint.pformat(self._cell, width=92, sort_dicts=False)
        return (
            f"#!/usr/bin/env python3\n#\n{comment}\n{imports}CELL = {cell}\n\n"
            f"# The code under test. It is unpacked into a temporary folder, and imported.\n"
            f"SOURCES = {{\n{files}}}\n\n\n{leak_rule}\n\n{rest[rest.index('class Rank') :]}"
        )


def _refuse_secrets_in(texts: Mapping[str, str], known: Collection[str]) -> None:
    """Hiding one in the code would change what the code does. A short one counts only in quotes."""
    long = {each for each in known if len(each) >= secrets.LONG}
    quoted = [f"{mark}{each}{mark}" for each in known for mark in "'\""]
    for place, text in texts.items():
        if secrets.without(long, text) != text or any(each in text for each in quoted):
            raise BadInput(
                f"{place} holds a secret, which the script would carry; have the code read it "
                "from the environment"
            )


def _lines(texts: list[str]) -> list[str]:
    return printable("\n".join(texts)).split("\n")


def _literal(value: object) -> bool:
    try:
        copy = ast.literal_eval(repr(value))
    except (ValueError, SyntaxError):
        return False
    return type(copy) is type(value) and bool(copy == value)


def _name_of(name: str, value: Any) -> str:
    if isinstance(value, Recipe):
        raise BadInput(
            f"{name!r} is a fixture of pytest's, and the script runs without pytest; "
            "have the body do without it"
        )
    reference = f"{getattr(value, '__module__', '')}:{getattr(value, '__qualname__', '')}"
    try:
        if resolve_name(reference) is value:
            return reference
    except (ValueError, ImportError, AttributeError):
        pass
    raise BadInput(
        f"{name!r} is a {type(value).__name__}, which cannot be written into a script; "
        "use a literal, a function or a class, or make the value in the body"
    )


def _quoted(source: str) -> str:
    """Readable where that is exact."""
    readable = f"r'''{source}'''"
    return readable if "'''" not in source and "\r" not in source and source else repr(source)
