"""What --gpurepro-protect costs: python benchmarks/protect.py [torch|cupy|host]

With `torch` or `cupy`, each test launches a kernel. `host` needs no GPU, and its tests are empty.
The comparison with pytest-forked is left out where that is not installed.
"""

import importlib.util
import resource
import sys
from typing import NamedTuple

from timing import PYTEST, Bench, heading, show

FRAMEWORKS = {
    "torch": ("import torch", "assert torch.ones(4, device='cuda').sum().item() == 4"),
    "cupy": ("import cupy", "assert cupy.ones(4).sum() == 4"),
    "host": ("pass", "pass"),
}
SUITE = """
import os, pytest

@pytest.mark.parametrize("n", range(int(os.environ["TESTS"])))
def test_it(n):
    {imports}
    {work}
    if n < int(os.environ["CRASHES"]):
        os.abort()
"""
PROTECT, FORKED, CRASHES, REPEATS = "--gpurepro-protect", "--forked", 5, 2


class Cost(NamedTuple):
    wall: float
    cpu: float  # of all processes, which a busy machine disturbs less


def main(framework: str) -> None:
    bench = Bench()
    imports, work = FRAMEWORKS[framework]
    bench.write("conftest.py", imports)
    bench.write("test_it.py", SUITE.format(imports=imports, work=work))
    bench.env["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"

    def once(command: list[str], **env: str) -> Cost:
        before = _cpu()
        return Cost(bench.seconds(*command, **env), _cpu() - before)

    def cost(tests: int, *flags: str, crashes: int = 0, repeats: int = REPEATS) -> Cost:
        command = [*PYTEST, "-p", "gpurepro", *flags]
        if crashes:  # the run must fail, and for that reason alone
            summary = f"^{crashes} failed, {tests - crashes} passed"
            command = ["sh", "-c", f'"$@" | grep "{summary}"', "sh", *command]
        costs = [once(command, TESTS=str(tests), CRASHES=str(crashes)) for _ in range(repeats)]
        return Cost(*map(min, zip(*costs, strict=True)))

    def spelled(wall: float, cpu: float, scale: float = 1, unit: str = "s") -> str:
        return f"{wall * scale:.2f} {unit} (CPU {cpu * scale:.2f} {unit})"

    def each(more: Cost, fewer: Cost, count: int) -> Cost:
        return Cost((more.wall - fewer.wall) / count, (more.cpu - fewer.cpu) / count)

    heading()
    plain_few, few = cost(10), cost(10, PROTECT)
    show("10 tests", spelled(*few), f"plain pytest: {spelled(*plain_few)}")
    plain, protected = cost(2000), cost(2000, PROTECT)
    show("2,000 tests", spelled(*protected), f"plain pytest: {spelled(*plain)}")
    added = each(each(protected, few, 1990), each(plain, plain_few, 1990), 1)
    show("added to each test", spelled(*added, 1e3, "ms"), "target: under 2 ms")

    restart = each(cost(10, PROTECT, crashes=CRASHES), few, CRASHES)
    start = min(once([sys.executable, "-c", f"{imports}\n{work}"]) for _ in range(REPEATS))
    show("a restart", spelled(*restart), f"its import and first use alone: {spelled(*start)}")

    many = cost(20_000, PROTECT, repeats=1)
    ratios = f"{many.wall / protected.wall:.1f} times 2,000 (CPU {many.cpu / protected.cpu:.1f})"
    show("20,000 tests", spelled(*many), ratios)

    if importlib.util.find_spec("pytest_forked"):
        short, long = (cost(n, "-p", "pytest_forked", FORKED, repeats=1) for n in (10, 100))
        scaled = long.wall + 1900 * each(long, short, 90).wall
        ratio = f"{scaled / protected.wall:.1f} times as long"
        show("pytest-forked, scaled from 100 to 2,000", f"{scaled:.0f} s", ratio)


def _cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1] not in FRAMEWORKS:
        sys.exit(__doc__)
    main(sys.argv[1])
