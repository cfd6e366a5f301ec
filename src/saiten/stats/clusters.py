"""The sampling variance of a figure that is computed from counts of grouped trials."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from math import fsum

Cell = Mapping[str, int]
"""The trials of one sort (false passes, say), counted by group."""


def size(cell: Cell) -> int:
    """How many trials the cell holds."""
    return sum(cell.values())


def clustered_variance(influences: Iterable[tuple[Cell, float]]) -> float:
    """The variance of a figure, given how far one trial of each cell moves it."""
    moved: defaultdict[str, float] = defaultdict(float)
    for cell, influence in influences:
        for group, count in cell.items():
            moved[group] += count * influence
    return fsum(total * total for total in moved.values())


def group_sizes(cells: Iterable[Cell]) -> Iterable[int]:
    """The number of trials in each group, over all these cells."""
    sizes: defaultdict[str, int] = defaultdict(int)
    for cell in cells:
        for group, count in cell.items():
            sizes[group] += count
    return sizes.values()
