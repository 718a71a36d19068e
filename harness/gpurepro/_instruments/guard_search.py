"""--guard for triage, whose value is the seconds that it can spend on finding the allocation."""

from gpurepro._instruments.guard import Guard


class GuardSearch(Guard):
    @property
    def search_seconds(self) -> float:
        return float(self.value)
