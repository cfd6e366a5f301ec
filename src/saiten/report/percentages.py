"""Rates as people read them."""

from saiten.stats.intervals import Interval


def percent(rate: float) -> str:
    """A whole percentage, such as `39%`. Only 0 reads `0%`, and only 1 reads `100%`."""
    if 0 < rate < 0.01:
        return f"{max(rate, 0.001):.1%}"
    if 0.99 < rate < 1:
        return f"{min(rate, 0.999):.1%}"
    return f"{rate:.0%}"


def percent_range(interval: Interval) -> str:
    """An interval, such as `28–51%`."""
    low, high = interval
    return f"{percent(low).removesuffix('%')}–{percent(high)}"


def points(difference: float) -> str:
    """A difference of rates in percentage points, with its sign, such as `-12`."""
    if not difference:
        return "0"
    return f"{100 * difference:+.{1 if abs(difference) < 0.01 else 0}f}"


def points_range(interval: Interval) -> str:
    """An interval of differences, such as `-20 to +3`."""
    return " to ".join(map(points, interval))
