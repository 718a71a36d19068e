"""How often a fault shows, given how often it was seen."""

import math

_MISS = 0.05


def interval(hits: int, trials: int) -> tuple[float, float]:
    """The 95% Clopper-Pearson interval, one-sided at zero hits."""
    # The two ends have closed forms, which spare most runs the import of SciPy.
    if hits == 0:
        return 0.0, 1 - math.pow(_MISS, 1 / trials)
    if hits == trials:
        return math.pow(_MISS / 2, 1 / trials), 1.0
    from scipy.special import betaincinv

    low = betaincinv(hits, trials - hits + 1, _MISS / 2)
    return float(low), float(betaincinv(hits + 1, trials - hits, 1 - _MISS / 2))


def trials_to_rule_out(rate: float) -> int:
    """The clean trials after which the upper bound is at most `rate`."""
    return math.ceil(math.log(_MISS) / math.log1p(-rate))


def spell_interval(hits: int, trials: int) -> str:
    low, high = interval(hits, trials)
    return f"{percent(low)} to {percent(high)}" if hits else f"under {percent(high)}"


def spell_warm(warm: int) -> str:
    """Follows any count of trials, because warm ones say nothing about a first-use race."""
    return f", {warm} in a warm process" if warm else ""


def percent(rate: float) -> str:
    return f"{rate * 100:.3g}%"
