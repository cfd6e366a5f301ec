"""A run's summary in a terminal."""

from collections.abc import Iterable, Iterator, Sequence

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from saiten.core import Finding, Outcome, Trial
from saiten.engine.estimate import CostEstimate
from saiten.engine.summary import Result, ScoreSummary, StoredRun, Summary
from saiten.report import phrases
from saiten.report.agreement import agreement_view, disagreement_text
from saiten.report.grids import MAX_SLICES, figures_table, slices_left_out
from saiten.report.plain import plain
from saiten.tables.export import reasons_of

MARKS = {"pass": "◯", "fail": "×", "unsure": "△", "error": "!"}
STYLES = {"pass": "green", "fail": "red", "unsure": "yellow", "error": "magenta"}
GATE_STYLES = {"pass": "bold green", "fail": "bold red"}

_MAX_METRICS = 3


def summary_view(summary: Summary, examples: bool = True) -> RenderableType:
    """The scores with their four counts, then details, first failures and the gate."""
    asked = any(result.model for result in summary.results)
    headers = ["model", "grader"] if asked else ["grader"]
    named = [([r.model or "", r.grader][-len(headers) :], r) for r in summary.results]
    parts: list[RenderableType] = [heading(summary), counts_table(headers, named)]
    for result in summary.results:
        if details := list(_details(result, examples)):
            title = plain(phrases.result_name(result), "bold")
            parts += ["", title, Padding(Group(*details), (0, 0, 0, 2), expand=False)]
    parts += ["", *footer(summary)]
    if line := phrases.conclusion(summary):
        parts.append(plain(line, GATE_STYLES.get(summary.gate or "", "bold yellow")))
    return Group(*parts)


def estimate_view(estimate: CostEstimate) -> RenderableType:
    """What a dry run found."""
    lines = map(phrases.estimate_line, estimate.spending)
    title = Text(f"Dry run: {estimate.answers:,} answers to grade. No call was made.", "bold")
    return Group(title, *map(plain, lines), *(plain(note, "dim") for note in estimate.notes))


def heading(summary: StoredRun) -> Text:
    """What was run, and under which id."""
    named = plain(f" ({summary.name})" if summary.name else "", "dim")
    return Text.assemble(plain(summary.title, "bold"), (f"  run {summary.run}", "dim"), named, "\n")


def footer(summary: StoredRun) -> list[Text]:
    """How the columns were read, what was spent, and the notes."""
    lines = [phrases.columns_line(summary), *map(phrases.spending_line, summary.spending)]
    return [plain(line, "dim") for line in lines if line] + [*map(plain, summary.notes)]


def counts_table(
    headers: Sequence[str],
    rows: Iterable[tuple[Sequence[str], ScoreSummary]],
    metrics: Sequence[str] = (),
) -> Table:
    """One line per score."""
    figures = ("score", "95% interval", "pass", "fail", "unsure", "error")
    means = (Column(plain(name), justify="right", overflow="fold") for name in metrics)
    table = figures_table(headers, figures, *means)
    for names, counts in rows:
        numbers = counts.outcomes.values()
        table.add_row(
            *map(plain, names),
            Text(phrases.score_text(counts), "bold"),
            phrases.interval_text(counts),
            *(
                Text(f"{number:,}", style if number else "dim")
                for number, style in zip(numbers, STYLES.values(), strict=True)
            ),
            *(f"{counts.metrics[name]:.3f}" if name in counts.metrics else "–" for name in metrics),
        )
    return table


def verdict_view(
    outcome: Outcome, label: str, answer: str, explanation: str, findings: Sequence[Finding]
) -> RenderableType:
    """One marked answer, with its reasons under it."""
    grid = Table.grid(Column(no_wrap=True), Column(overflow="fold"), padding=(0, 1))
    lines = [Text.assemble(plain(label, "cyan"), "  ", plain(answer))]
    lines += [plain(reason, "dim") for reason in reasons_of(explanation, findings)]
    grid.add_row(Text(MARKS[outcome], f"bold {STYLES[outcome]}"), Group(*lines))
    return grid


def _details(result: Result, examples: bool) -> Iterator[RenderableType]:
    yield from map(plain, phrases.detail_lines(result))
    for tag, slices in result.slices.items():
        shown = list(slices.items())[:MAX_SLICES]
        named = [([value or "(blank)"], counts) for value, counts in shown]
        yield counts_table([tag], named, list(result.metrics)[:_MAX_METRICS])
        yield from slices_left_out(slices)
    if result.agreement:
        yield agreement_view(result.agreement)
    if examples:
        yield from _examples(result)


def _examples(result: Result) -> Iterator[RenderableType]:
    if agreement := result.agreement:
        listed = agreement.disagreements
        for found in listed:
            label = f"{found.id} ({disagreement_text(found)})"
            yield verdict_view(found.outcome, label, found.answer, found.explanation, ())
        if more := agreement.false_passes + agreement.false_fails - len(listed):
            yield Text(f"and {more:,} more against their labels", "dim")
    examples = phrases.unexplained_examples(result)
    for each in examples:
        yield verdict_view(each.outcome, each.id, each.answer, each.explanation, each.findings)
    if examples and (more := result.total - result.passed - len(examples)):
        yield Text(f"and {more:,} more that did not pass; --show lists every answer", "dim")


def trials_view(trials: Iterable[Trial], named: bool) -> Iterator[RenderableType]:
    """Every answer with its mark and reasons, under its question; `named` adds the grader."""
    question = None
    for trial in trials:
        row, verdict = trial.row, trial.verdict
        if row.case.input != question:
            question = row.case.input
            yield Group("", plain(question, "bold"))
        label = " · ".join(filter(None, [row.id, trial.model, trial.grader if named else None]))
        reason = "" if verdict.passed else verdict.explanation
        marked = verdict_view(verdict.outcome, label, trial.answer.text, reason, verdict.findings)
        yield Padding(marked, (0, 0, 0, 2), expand=False)
