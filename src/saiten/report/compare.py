"""A comparison in a terminal."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from rich.console import Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

from saiten.core import OUTCOMES, Outcome
from saiten.engine.compare.summary import ChangedCase, Comparison, Comparisons, ScoreShift
from saiten.report.grids import MAX_SLICES, figures_table, slices_left_out
from saiten.report.phrases import result_name
from saiten.report.plain import plain

_CHANGES = 5
_LINE = 200
_HEADLINE_STYLES = {"pass": "bold green", "fail": "bold red", "unsure": "bold"}


def comparisons_view(found: Comparisons, every_case: bool = False) -> RenderableType:
    """For each pair of sides: the finding, any warnings, the counts, and the cases that changed."""
    parts: list[RenderableType] = []
    for each in found.comparisons:
        parts += ["", plain(headline(each), _HEADLINE_STYLES[tone(each)])]
        parts += [plain(f"Warning: {warning}", "yellow") for warning in each.warnings]
        parts += ["", _sides(each)]
        for tag, slices in each.slices.items():
            parts += ["", *_slices(tag, slices)]
        for title, changes in changes_by_kind(each).items():
            parts += _changes(title, changes, len(changes) if every_case else _CHANGES)
    return Group(*parts[1:])


def changes_by_kind(comparison: Comparison) -> dict[str, Sequence[ChangedCase]]:
    """The cases that broke, got worse and got better, each with the largest change first."""
    return {
        "broke": comparison.broken,
        "worse": [change for change in comparison.changed if change.difference < 0],
        "better": sorted(
            (change for change in comparison.changed if change.difference > 0),
            key=lambda change: -change.difference,
        ),
    }


def pair_name(comparison: Comparison) -> str:
    """The two sides' models and graders, once where they are the same."""
    return " → ".join(dict.fromkeys(map(result_name, (comparison.first, comparison.second))))


def tone(comparison: Comparison) -> Outcome:
    """The outcome whose colour the headline takes."""
    return "fail" if comparison.clearly_worse else "pass" if comparison.significant else "unsure"


def headline(comparison: Comparison) -> str:
    """Whether the second side did better, after any cases that broke."""
    if not comparison.broke:
        return _finding(comparison)
    first, second = _names(comparison)
    outcomes = {change.outcomes[1] for change in comparison.broken}
    now = " or ".join(
        word for o, word in (("error", "an error"), ("unsure", "unsure")) if o in outcomes
    )
    mended = f", and {comparison.mended:,} went the other way" if comparison.mended else ""
    broke = (
        f"{comparison.broke:,} of {comparison.paired + comparison.undecided:,} cases broke "
        f"(had a score, now {now}){mended}."
    )
    verdict = f"{second} is clearly worse than {first}: " if comparison.clearly_worse else ""
    rest = f" The rest: {_figures(comparison)}." if comparison.paired else ""
    return f"{verdict}{broke}{rest}" if verdict else f"{broke} {_finding(comparison)}"


def _finding(comparison: Comparison) -> str:
    first, second = _names(comparison)
    if comparison.difference is None:
        return f"{second} cannot be compared with {first}: no case has a score on both sides."
    figures, by_labels = _figures(comparison), comparison.measure == "agreement"
    if comparison.clearly_worse and not (comparison.significant and comparison.difference < 0):
        return (
            f"{second} is clearly worse than {first}, since more of its tries are unsure or "
            f"errors. Without those: {figures}."
        )
    if not comparison.significant:
        where = " in agreement with the labels" if by_labels else ""
        return f"{second} differs from {first}{where} by no more than noise: {figures}."
    ways = ("agrees with the labels less", "agrees with the labels more")
    way = (ways if by_labels else ("scores lower", "scores higher"))[comparison.difference > 0]
    return f"{second} {way} than {first}, by more than noise: {figures}."


def _figures(shift: ScoreShift) -> str:
    return (
        f"{shift.difference:+.3f} (95% interval {interval_text(shift)}) over "
        f"{shift.paired:,} cases, {shift.better:,} better and {shift.worse:,} worse"
    )


def scores_text(change: ChangedCase) -> str:
    """Such as: 1.00 → 0.50, or 1.00 → error."""
    second = change.outcomes[1] if change.second is None else f"{change.second:.2f}"
    return f"{change.first:.2f} → {second}"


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
    figures = [f"paired {comparison.measure}", *OUTCOMES]
    table = figures_table(["", "run", *["model"] * asked, "grader"], figures)
    scores = (comparison.first_score, comparison.second_score)
    for title, side, score in zip(("first", "second"), sides, scores, strict=True):
        names = [title, side.run, *[side.model or ""] * asked, side.grader]
        counts = (f"{count:,}" for count in side.outcomes.values())
        table.add_row(*map(plain, names), Text(_score(score), "bold"), *counts)
    return table


def _slices(tag: str, slices: Mapping[str, ScoreShift]) -> Iterator[RenderableType]:
    table = figures_table(
        [tag], ["cases", "first", "second", "difference", "95% interval", "broke"]
    )
    for value, shift in islice(slices.items(), MAX_SLICES):
        table.add_row(
            plain(value or "(blank)"),
            f"{shift.paired:,}",
            _score(shift.first_score),
            _score(shift.second_score),
            Text(difference_text(shift), "bold" if shift.significant else ""),
            interval_text(shift),
            Text(f"{shift.broke:,}", "red" if shift.broke else "dim"),
        )
    yield table
    yield from slices_left_out(slices)


def _changes(title: str, changes: Sequence[ChangedCase], most: int) -> Iterator[RenderableType]:
    if not changes:
        return
    colour = "green" if title == "better" else "red"
    grid = Table.grid(Column(no_wrap=True), Column(overflow="fold"), padding=(0, 2))
    for change in changes[:most]:
        before, after = change.answers
        answers = [f"first:  {before}", f"second: {after}"] if before != after else [before]
        case = Text.assemble(plain(change.id, "cyan"), "  ", plain(change.input[:_LINE]))
        expected = [f"reference: {reference}" for reference in change.references[:1]]
        told = filter(None, [*expected, *answers, change.reasons[1]])
        lines = [plain(line[:_LINE], "dim") for line in told]
        grid.add_row(Text(f"  {scores_text(change)}", colour), Group(case, *lines))
    yield from ("", Text(f"{len(changes):,} {title}", "bold"), grid)
    if len(changes) > most:
        yield Text(f"  and {len(changes) - most:,} more; --show lists them all", "dim")


def _score(score: float | None) -> str:
    return "–" if score is None else f"{score:.3f}"


def difference_text(shift: ScoreShift) -> str:
    """The difference, with its sign."""
    return "–" if shift.difference is None else f"{shift.difference:+.3f}"


def interval_text(shift: ScoreShift) -> str:
    """Its interval."""
    return " to ".join(f"{end:+.3f}" for end in shift.interval or ())
