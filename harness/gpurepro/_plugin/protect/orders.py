"""From the session's configuration to that of its child."""

from typing import Any

import pytest

from gpurepro._execution.suite.messages import Orders
from gpurepro._model.options import OPTIONS, Settings, instruments_in
from gpurepro._model.problems import BadInput

DEFAULT_RESTARTS = 50


def check(config: pytest.Config, settings: Settings) -> None:
    for name in (
        "shard",
        "resume",
        "scheduler",
        "inline",
        "rule_out",
        "trials",
        *instruments_in(settings),
    ):
        if getattr(settings, name):
            flag = OPTIONS[name].flag
            raise BadInput(f"--gpurepro-protect cannot be combined with --gpurepro-{flag}")
    if config.getoption("usepdb", False) or config.getoption("trace", False):
        raise BadInput("a debugger cannot reach the tests' process; leave out --gpurepro-protect")
    if config.getoption("dist", None) == "each":
        raise BadInput("--gpurepro-protect runs each test once; leave out --dist each")
    if (config.getoption("gpurepro_max_restarts") or 0) < 0:
        raise BadInput("--gpurepro-max-restarts must be 0 or more")


def orders_for(
    config: pytest.Config, settings: Settings, coverage: dict[str, Any] | None
) -> Orders:
    arguments = [str(each) for each in config.invocation_params.args]
    if config.pluginmanager.has_plugin("_cov") and coverage:  # the child measures by itself
        end = arguments.index("--") if "--" in arguments else len(arguments)
        arguments.insert(end, "--no-cov")
    for plugin in config.invocation_params.plugins or ():
        arguments[:0] = ["-p", plugin] if isinstance(plugin, str) else []
    # A plugin that shuffles the tests has chosen its seed, and printed it.
    options = {
        name: value
        for name, value in vars(config.option).items()
        if name.endswith("_seed") and isinstance(value, int | str)
    }
    workerinput = getattr(config, "workerinput", None)
    if workerinput:
        options["basetemp"] = config.getoption("basetemp")
    places = str(config.invocation_params.dir), str(config.rootpath)
    return Orders(tuple(arguments), *places, options, workerinput, coverage, settings.timeout)


def flags_of(config: pytest.Config) -> tuple[str, ...]:
    """Those that a rerun of one test needs."""
    timeout = config.getoption("timeout", None)
    return (f"--timeout={timeout:g}",) if timeout else ()
