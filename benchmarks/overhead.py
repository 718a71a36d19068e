"""What the harness costs with no GPU. Needs pytest-forked (1.7.5 works with pytest 9.1)."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable

import psutil
from timing import PYTEST, Bench, heading, show

CASE = "from gpurepro import case\n@case(gpus=[0])\ndef test_nothing(rank): pass\n"
FORKED = "import pytest\n@pytest.mark.parametrize('n', range(%d))\ndef test_nothing(n): pass\n"
FEW, MANY = 20, 1000
BARE = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}


def median(count: int, measure: Callable[[], float]) -> float:
    return statistics.median(measure() for _ in range(count))


def peak_megabytes(bench: Bench, trials: int) -> float:
    """The largest total of pytest, the fork server and the supervisor, sampled during the run."""
    command = bench.run_command("test_case.py", "--trials", str(trials), "--jobs", "1")
    process = psutil.Popen(command, cwd=bench.folder, env=bench.env, stdout=subprocess.DEVNULL)
    peak = 0
    while process.poll() is None:
        try:
            servers = process.children()
            family = [process, *servers, *(s for t in servers for s in t.children())]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        except psutil.Error:
            pass
        time.sleep(0.05)
    return peak / 1e6


def main() -> None:
    bench = Bench()
    bench.write("test_case.py", CASE)
    for count in (FEW, MANY):
        bench.write(f"test_{count}.py", FORKED % count)
    bench.run("test_case.py")

    def forked() -> float:
        few, many = (bench.seconds(*PYTEST, "--forked", f"test_{n}.py") for n in (FEW, MANY))
        return (many - few) / (MANY - FEW)

    no_cases = Bench()  # beside a case, the plugin also checks that pytest has not lost it
    no_cases.write("test_1.py", FORKED % 1)

    def plugin() -> float:
        without = no_cases.seconds(*PYTEST, **BARE)
        return no_cases.seconds(*PYTEST, "-p", "gpurepro", **BARE) - without

    heading()
    ours = median(3, lambda: bench.per_trial("test_case.py", FEW, MANY, "--jobs", 1)[0])
    show(
        "host-only trial",
        f"{ours * 1e3:.1f} ms",
        f"pytest-forked: {median(3, forked) * 1e3:.1f} ms",
    )
    show("the plugin, in a project with no case", f"{median(21, plugin) * 1e3:.0f} ms")
    helping = median(11, lambda: bench.seconds(sys.executable, "-m", "gpurepro", "--help"))
    show("gpurepro --help", f"{helping:.2f} s")
    small, large = (peak_megabytes(bench, trials) for trials in (1000, 10_000))
    show("memory at 10,000 trials", f"{large:.0f} MB", f"1,000 trials: {small:.0f} MB")


if __name__ == "__main__":
    main()
