"""From the session's configuration to that of its child."""

from typing import Any

import pytest

from gpurepro._execution.suite.messages import Orders
from gpurepro._model.options import OPTIONS, Settings, instruments_in
from gpurepro._model.problems import BadInput

DEFAULT_RESTARTS = 50


def check(config: pytest.Config, settings: Settings) -> None:
    for name in ("shard", "resume", "scheduler", "inline"):
        if getattr(settings, name):
            flag = OPTIONS[name].flag
            raise BadInput(f"--gpurepro-protect cannot be combined with --gpurepro-{flag}")
    if config.getoption("usepdb", False) or config.getoption("trace", False):
        raise BadInput("a debugger cannot reach the tests' process; leave out --gpurepro-protect")
    if config.getoption("dist", None) == "each":
        raise BadInput("--gpurepro-protect runs each test once; leave out --dist each")
    if config.getoption("gpurepro_leak_check") and config.pluginmanager.has_plugin("dsession"):
        raise BadInput("--gpurepro-leak-check needs the GPUs to itself; leave out -n")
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
    flags = [f"--timeout={timeout:g}"] if timeout else []
    return (*flags, *["--gpurepro-leak-check"] * config.getoption("gpurepro_leak_check"))


def may_run_ahead(config: pytest.Config, settings: Settings) -> bool:
    """Not where a test is repeated, or where its output must appear beside its name."""
    repeats = settings.trials or settings.rule_out or config.getoption("gpurepro_leak_check")
    prints = config.getoption("capture", "no") in ("no", "tee-sys")
    prints = prints or any(config.getoption(name, None) for name in ("setupshow", "log_cli_level"))
    logs = config.pluginmanager.has_plugin("logging") and config.getini("log_cli")
    return not (repeats or instruments_in(settings) or prints or logs)
