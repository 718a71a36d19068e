import shutil
import subprocess
from pathlib import Path

import pytest

from gpurepro._instruments.native import Guard, Hold, OperationId, Plan, build, preload

GUARD = Guard(budget=24 << 20, quarantine=2, unmapped=range(50, 90), traced=range(20))
PLANS = [
    Plan(),
    Plan((Hold(None, 1e-4),), traced=(OperationId(0, 1),)),
    Plan((Hold(None, 1e-4),), guard=GUARD),
    Plan(guard=Guard(front=True, alignment=256, locate=True, unmapped=range(0))),
]


@pytest.mark.slow
@pytest.mark.parametrize("sanitizer", ["address,undefined", "thread"])
def test_threads_contexts_and_captures_under_a_sanitizer(bench, on_mock, sanitizer):
    flags = [f"-fsanitize={sanitizer}", "-fno-sanitize-recover=all", "-Werror"]
    # Old sanitizers cannot start where addresses are widely randomised.
    unrandomised = ["setarch", "-R"] if shutil.which("setarch") else []
    if subprocess.run([*unrandomised, "true"]).returncode:
        unrandomised = []
    (bench.folder / "empty.c").write_text("int main(void) {}")
    trial = f"cc {flags[0]} empty.c -o empty && {' '.join(unrandomised)} ./empty"
    if subprocess.run(trial, shell=True, cwd=bench.folder).returncode:
        pytest.skip(f"the {sanitizer} sanitizer does not work here")

    runtime = "libtsan.so" if sanitizer == "thread" else "libasan.so"
    runtime = subprocess.check_output(["cc", f"-print-file-name={runtime}"], text=True).strip()
    preloads = preload(build(on_mock, flags=flags), {"LD_PRELOAD": runtime})["LD_PRELOAD"]
    program = bench.compile(Path(__file__).with_name("stress.c"), *flags)
    command = [*unrandomised, "env", f"LD_PRELOAD={preloads}", program]
    for plan in PLANS:
        outcome = bench.command(command, plan)
        record = outcome.record
        assert outcome.output == "done"
        assert record.operation_count > len(record.recent) > 4000  # the ring has wrapped
        assert (record.findings, record.failures) == ((), ())
        assert bool(record.delays) == bool(plan.holds)
        assert bool(record.guarded_count) == bool(plan.guard)
