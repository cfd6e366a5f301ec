"""A comparison in a terminal."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from rich.console import Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

from saiten.core import OUTCOMES
from saiten.engine.compare.summary import Change, Comparison, Comparisons, Shift
from saiten.report.grids import MAX_SLICES, figures_table, slices_left_out
from saiten.report.plain import plain

_CHANGES = 5
_LINE = 200


def comparisons_view(found: Comparisons, every_case: bool = False) -> RenderableType:
    """For each pair of sides: the finding, any warnings, the counts, and the cases that changed."""
    parts: list[RenderableType] = []
    for each in found.comparisons:
        colour = "green" if (each.difference or 0) > 0 else "red"
        parts += ["", plain(headline(each), f"bold {colour}" if each.significant else "bold")]
        parts += [plain(f"Warning: {warning}", "yellow") for warning in each.warnings]
        parts += ["", _sides(each)]
        for tag, slices in each.slices.items():
            parts += ["", *_slices(tag, slices)]
        falls = [change for change in each.changed if change.second < change.first]
        rises = [change for change in reversed(each.changed) if change.second > change.first]
        for title, changes in (("worse", falls), ("better", rises)):
            parts += _changes(title, changes, len(changes) if every_case else _CHANGES)
    return Group(*parts[1:])


def headline(comparison: Comparison) -> str:
    """One sentence that says whether the second side did better."""
    first, second = _names(comparison)
    if comparison.difference is None:
        return f"{second} cannot be compared with {first}: no case has a score on both sides."
    figures = (
        f"{comparison.difference:+.3f} (95% interval {_interval(comparison)}) over "
        f"{comparison.paired:,} cases, {comparison.better:,} better and {comparison.worse:,} worse"
    )
    if not comparison.significant:
        return f"{second} differs from {first} by no more than noise: {figures}."
    way = "higher" if comparison.difference > 0 else "lower"
    return f"{second} scores {way} than {first}, by more than noise: {figures}."


def _names(comparison: Comparison) -> tuple[str, str]:
    """Each side by what tells it from the other."""
    a, b = comparison.first, comparison.second
    parts = [
        (a.model or "the file's answers", b.model or "the file's answers"),
        (a.grader, b.grader),
    ]
    parts = [(x, y) for x, y in parts if x != y] or [("the first", "The second run")]
    return " · ".join(x for x, _ in parts), " · ".join(y for _, y in parts)


def _sides(comparison: Comparison) -> Table:
    sides = (comparison.first, comparison.second)
    asked = any(side.model for side in sides)
    table = figures_table(["", "run", *["model"] * asked, "grader"], ["paired score", *OUTCOMES])
    scores = (comparison.first_score, comparison.second_score)
    for title, side, score in zip(("first", "second"), sides, scores, strict=True):
        names = [title, side.run, *[side.model or ""] * asked, side.grader]
        counts = (f"{side.outcomes[outcome]:,}" for outcome in OUTCOMES)
        table.add_row(*map(plain, names), Text(_score(score), "bold"), *counts)
    return table


def _slices(tag: str, slices: Mapping[str, Shift]) -> Iterator[RenderableType]:
    table = figures_table([tag], ["cases", "first", "second", "difference", "95% interval"])
    for value, shift in islice(slices.items(), MAX_SLICES):
        table.add_row(
            plain(value or "(blank)"),
            f"{shift.paired:,}",
            _score(shift.first_score),
            _score(shift.second_score),
            Text(f"{shift.difference or 0:+.3f}", "bold" if shift.significant else ""),
            _interval(shift),
        )
    yield table
    yield from slices_left_out(slices)


def _changes(title: str, changes: Sequence[Change], most: int) -> Iterator[RenderableType]:
    if not changes:
        return
    colour = "red" if title == "worse" else "green"
    grid = Table.grid(Column(no_wrap=True), Column(overflow="fold"), padding=(0, 2))
    for change in changes[:most]:
        before, after = change.answers
        answers = [f"first:  {before}", f"second: {after}"] if before != after else [before]
        case = Text.assemble(plain(change.id, "cyan"), "  ", plain(change.input[:_LINE]))
        lines = [plain(answer[:_LINE], "dim") for answer in answers]
        grid.add_row(
            Text(f"  {change.first:.2f} → {change.second:.2f}", colour), Group(case, *lines)
        )
    yield from ("", Text(f"{len(changes):,} {title}", "bold"), grid)
    if len(changes) > most:
        yield Text(f"  and {len(changes) - most:,} more; --show lists them all", "dim")


def _score(score: float | None) -> str:
    return "–" if score is None else f"{score:.3f}"


def _interval(shift: Shift) -> str:
    return " to ".join(f"{end:+.3f}" for end in shift.interval or ())
