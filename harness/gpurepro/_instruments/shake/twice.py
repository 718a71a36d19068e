"""Running a case's body twice in each process, because first use hides races."""

import gc
import threading
from dataclasses import dataclass
from pathlib import Path

from gpurepro._execution.instrument import BodyStep, TrialContext
from gpurepro._execution.worker import gpu
from gpurepro._instruments import native


@dataclass(frozen=True)
class RunTwice(BodyStep):
    marker: Path  # exists once the second run has begun

    runs = 2

    @classmethod
    def of(cls, trial: TrialContext) -> "RunTwice":
        return cls(trial.folder / "native" / "second-run")

    def before_body(self, run: int) -> None:
        if run == 1:
            self.marker.touch()
            native.begin_pass()

    def after_body(self, run: int, measures_memory: bool) -> None:
        """A pool gives the second run the first run's blocks, with the right answers still in them.

        A read that comes too early would then look right. Another thread could be taking a block.
        """
        if run == 0 and threading.active_count() == 1 and native.is_active():
            gc.collect()
            gpu.poison_cached_blocks()
