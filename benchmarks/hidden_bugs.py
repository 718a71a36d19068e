"""Measures what --shake, --guard and triage find, and what they cost. See docs/hidden-bugs.md.

Needs a GPU, nvcc, compute-sanitizer, CuPy, PyTorch, Triton and expecttest. Results are saved as
they come, and the same command goes on from there. The exit status is 0 if every target held, 1 if
one was missed, and otherwise 3.
"""

import argparse
import json
import os
import shutil
import sys
import threading
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

from hidden.measurements import PARTS, Measurement, measurements, unfinished
from hidden.programs import ROOT
from hidden.runs import Broken, Figures, Options, OutOfTime, Project
from hidden.targets import Results, markdown, targets
from hidden.turns import Turns

# Of the commands that need the GPU alone. A triage's budget runs while it waits for its turn.
STARTED_AT_ONCE = {"races": 4, "triage": 2}


class Benchmark:
    def __init__(self, folder: Path, options: Options) -> None:
        self.folder, self.options = folder, options
        self.file, self.lock = folder / "results.json", threading.Lock()
        settings = {"device": options.device, "as_scripts": options.as_scripts}
        self.saved: dict[str, Any] = {"settings": settings, "environments": [], "measurements": {}}
        if self.file.exists():
            self.saved = json.loads(self.file.read_text())
        if self.saved["settings"] != settings:
            raise ValueError(f"{self.file} was measured with {self.saved['settings']}")
        self.results: Results = self.saved["measurements"]
        folder.mkdir(parents=True, exist_ok=True)

    def measure(self, chosen: Sequence[Measurement], jobs: int) -> None:
        """Part by part, so that a call that runs out of time has finished the earlier ones."""
        for part in PARTS:
            of_part = [each for each in chosen if each.part == part]
            with ThreadPoolExecutor(jobs) as pool:
                list(pool.map(self._take, [each for each in of_part if not each.needs_quiet]))
            quiet = [each for each in of_part if each.needs_quiet]
            with ThreadPoolExecutor(min(jobs, STARTED_AT_ONCE.get(part, 1))) as pool:
                list(pool.map(partial(self._take, turns=Turns()), quiet))

    def _take(self, measurement: Measurement, turns: Turns | None = None) -> None:
        if time.monotonic() >= self.options.deadline:
            return
        folder = self.folder / "runs" / measurement.key
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        project = Project(folder, self.options, turns)
        try:
            figures = measurement.take(project=project)
        except OutOfTime:
            return
        except Exception as error:  # one broken measurement must not cost the rest their GPU time
            figures = {"broken": str(error) if isinstance(error, Broken) else repr(error)}
        figures["seconds"] = round(project.seconds, 1)
        figures["output"] = project.output[-3000:]
        self._record(measurement.key, figures, project.run_folder / "run.json")

    def _record(self, key: str, figures: Figures, run: Path) -> None:
        with self.lock:
            if run.exists():
                about, known = (
                    json.loads(run.read_text())["environment"],
                    self.saved["environments"],
                )
                known += [about] * (about not in known)
                figures["environment"] = known.index(about)
            self.results[key] = figures
            self.save()
            shown = {k: figures[k] for k in ("hits", "trials", "seconds", "broken") if k in figures}
            print(key, *(f"{k}={v}"[:200] for k, v in shown.items()), file=sys.stderr, flush=True)

    def save(self) -> None:
        self.saved["targets"] = [asdict(target) for target in targets(self.results)]
        draft = self.file.with_suffix(".new")
        draft.write_text(json.dumps(self.saved, indent=1) + "\n")
        draft.replace(self.file)
        (self.folder / "results.md").write_text("\n".join(markdown(self.results)))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--out", type=Path, default=ROOT / "reports" / "runs" / "hidden-bugs", metavar="DIR")
    add("--parts", nargs="+", choices=PARTS, default=PARTS)
    add("--programs", nargs="+", metavar="NAME", help="only these, and no workload")
    add("--minutes", type=float, default=120, help="stop then, and leave the rest for next time")
    add(
        "--jobs", type=int, default=min(8, os.cpu_count() or 1), help="where timing does not matter"
    )
    add("--again", action="store_true", help="repeat measurements that are already saved")
    add("--scripts", action="store_true", help="sweep the Python programs, instead of as cases")
    add("--device", choices=("cuda", "emulated"), default="cuda", help="emulated is for a dry run")
    given = parser.parse_args()
    everything = list(measurements())
    if unknown := set(given.programs or ()) - {each.subject for each in everything}:
        parser.error(f"no program is called {', '.join(sorted(unknown))}")
    if given.jobs < 1:
        parser.error("--jobs must be at least 1")
    options = Options(given.device, given.scripts, time.monotonic() + 60 * given.minutes)
    try:
        benchmark = Benchmark(given.out.resolve(), options)
    except ValueError as error:
        parser.error(f"{error}; choose another --out")

    chosen = [each for each in everything if each.part in given.parts]
    chosen = [each for each in chosen if not given.programs or each.subject in given.programs]
    left_to_do = chosen if given.again else unfinished(chosen, benchmark.results)
    for each in left_to_do:
        benchmark.results.pop(each.key, None)
    benchmark.measure(left_to_do, given.jobs)
    benchmark.save()

    print(*markdown(benchmark.results), sep="\n")
    if left := sum(each.key not in benchmark.results for each in chosen):
        print(f"Out of time, with {left} measurements left. Run it again, without --again.")
    statuses = {target.status for target in targets(benchmark.results)} - {"for comparison"}
    return 1 if "missed" in statuses else 0 if statuses == {"held"} else 3


if __name__ == "__main__":
    sys.exit(main())
