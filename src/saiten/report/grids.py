"""The look that every table of figures has in a terminal."""

from collections.abc import Iterator, Sequence, Sized

from rich import box
from rich.table import Column, Table
from rich.text import Text

from saiten.report.plain import plain

MAX_SLICES = 30


def figures_table(names: Sequence[str], figures: Sequence[str], *more: Column) -> Table:
    """Columns of names, which fold in a narrow terminal, then of figures, which are never cut."""
    return Table(
        *(Column(plain(name), overflow="fold") for name in names),
        *(Column(name, justify="right", no_wrap=True) for name in figures),
        *more,
        box=box.SIMPLE_HEAD,
        show_edge=False,
        pad_edge=False,
        collapse_padding=True,
    )


def slices_left_out(slices: Sized) -> Iterator[Text]:
    """A line for the slices beyond `MAX_SLICES`, if there are any."""
    if len(slices) > MAX_SLICES:
        yield Text(f"and {len(slices) - MAX_SLICES:,} more in --json", "dim")
