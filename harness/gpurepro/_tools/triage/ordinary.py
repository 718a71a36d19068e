"""Triage of an ordinary pytest test, each trial of which is a protected child."""

import os
import sys
import time
from collections.abc import Sequence
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from gpurepro._execution.suite.gpus import SuiteGpus
from gpurepro._execution.suite.isolated import IsolatedExecutor
from gpurepro._execution.suite.messages import Collected, Orders, Test
from gpurepro._execution.suite.runner import CannotStart, SuiteRunner, SuiteStopped
from gpurepro._execution.suite.wording import POISONED
from gpurepro._machine.gpus import discover
from gpurepro._model.options import instruments_in, only_for
from gpurepro._model.problems import BadInput
from gpurepro._settings import read_settings
from gpurepro._subjects.suite import Suite, SuiteSubject, earlier_of
from gpurepro._tools.triage import Request, Result, open_budget, write_up
from gpurepro._tools.triage.polluters import find_polluters
from gpurepro._tools.triage.steps import investigate
from gpurepro._tools.triage.summary import summarise


def triage_test(
    address: str, options: dict[str, Any], cache: str, request: Request
) -> Result | None:
    """None if `address` names a case. `cache` is the folder for pytest's."""
    here = os.getcwd()
    if here not in sys.path:  # as for cases
        sys.path.append(here)
    # Without a seed, pytest-randomly would shuffle each trial anew.
    has_seed = "--randomly-seed" in os.environ.get("PYTEST_ADDOPTS", "")
    is_shuffled = find_spec("pytest_randomly") is not None and not has_seed
    flags = ("-p", "no:randomly") * is_shuffled
    arguments: tuple[str, ...] = ("-p", "gpurepro", "-o", f"cache_dir={cache}")
    arguments += ("--continue-on-collection-errors",)
    own = _collect((*arguments, *flags, address), here)
    if not (tests := [Test(*each) for each in own.tests if not Test(*each).is_case]):
        if own.has_cases:
            return None
        reasons = "".join(f"\n{report['nodeid']} was not collected" for report in own.reports)
        raise BadInput(f"pytest finds no test {address}{reasons}")
    if len(own.tests) > 1:
        names = ", ".join(test.id.partition("::")[2] for test in tests[:6])
        raise BadInput(
            f"{address} is {len(own.tests)} tests ({names}{', ...' * (len(tests) > 6)}); name one"
        )

    settings = only_for("triage", read_settings(options, Path(here), Path(own.root)))
    _refuse_those_for_cases(options)
    machine, test = discover(), tests[0]
    arguments += (*flags, f"--rootdir={own.root}")
    suite = Suite(own.root, here, len(machine.gpus), settings, flags)
    subject = SuiteSubject(suite, test.key, test.path, instruments_in(settings))
    earlier = [SuiteSubject(suite, each.key, each.path) for each in _order(arguments, here, test)]

    orders = Orders(arguments, here, own.root, timeout=settings.timeout)
    runner = SuiteRunner(orders, _ignore, _ignore, settings.startup_timeout)
    runner.give_up_at = time.monotonic() + request.seconds
    gpus = SuiteGpus(machine)
    executor = IsolatedExecutor(runner, gpus, replace(settings, device="auto"), names_files=True)
    budget = open_budget(subject, settings, executor, request)
    try:
        gpus.lease(alone=False)
        pollution = find_polluters(budget, earlier, request.only, request.say)
        findings = investigate(budget, [pollution.start], request.only, request.say)
    finally:
        budget.close()
    summary = summarise(budget, findings, pollution.not_done)
    if pollution.polluters:
        summary["polluters"] = [each.id for each in pollution.polluters]
        summary["alone"] = {"hits": 0, "trials": pollution.alone.seen[None]}
        fault = findings.sighting and findings.sighting.fault
        shows_plainly = fault and fault.outcome != "hang" and not fault.message.endswith(POISONED)
        if shows_plainly and findings.smallest and not findings.smallest.point.instruments:
            # Protection would replace the process after a polluter that poisons it.
            summary["rerun"] = suite.plain_command([*earlier_of(pollution.start), subject])
    return write_up(budget, summary)


def _order(arguments: Sequence[str], here: str, test: Test) -> list[Test]:
    """The tests before it in a plain `pytest`, or in its own file if that would not run it."""
    for paths in ((), (test.path,)):
        tests = [Test(*each) for each in _collect((*arguments, *paths), here).tests]
        if test.key in (keys := [each.key for each in tests]):
            return [each for each in tests[: keys.index(test.key)] if not each.is_case]
    return []


def _collect(arguments: Sequence[str], here: str) -> Collected:
    printed = bytearray()
    runner = SuiteRunner(
        Orders(tuple(arguments), here, here), lambda _, d: printed.extend(d), _ignore
    )
    try:
        collected = runner.collect()
        runner.finish()
    except (CannotStart, SuiteStopped) as reason:
        why = f"{reason}\n{printed[-4000:].decode(errors='backslashreplace')}".strip()
        raise BadInput(f"pytest could not collect the tests: {why}") from None
    finally:
        runner.abandon()
    return collected


def _refuse_those_for_cases(options: dict[str, Any]) -> None:
    for name in ("gpus", "threads", "processes", "device", "emulate", "no_peer_access", "preload"):
        if options.get(name) is not None:
            raise BadInput(
                f"--{name.replace('_', '-')} is for a case, and this is an ordinary test"
            )


def _ignore(*_: object) -> None:
    pass
