"""The sentences of a summary, which every form of report shares."""

from typing import TYPE_CHECKING

from saiten.engine.summary import Example, Result, ScoreSummary, Spending, StoredRun, Summary
from saiten.report.gate import gate_conclusion
from saiten.report.percentages import percent_range
from saiten.stats.repeats import Bounds

if TYPE_CHECKING:
    from saiten.engine.audit.summary import AuditSummary, KindResult
    from saiten.engine.compare.summary import ComparedSide


def score_text(counts: ScoreSummary) -> str:
    """A score to three places, never rounded to a perfect one."""
    return "–" if counts.score is None else _figure(counts.score)


def interval_text(counts: ScoreSummary) -> str:
    """Its interval."""
    return "–".join(map(_figure, counts.interval)) if counts.interval else "–"


def named_results(summary: Summary) -> list[tuple[str, Result]]:
    """Each result beside its name."""
    return [(result_name(result), result) for result in summary.results]


def audit_grid(
    summary: "AuditSummary", expects: str
) -> list[tuple["KindResult", list["KindResult | None"]]]:
    """For each kind that expects a verdict: a result that names it, and every grader's result."""
    each = [{r.kind: r for r in g.all_results if r.expects == expects} for g in summary.graders]
    kinds = {kind: result for results in each for kind, result in results.items()}
    return [(named, [results.get(kind) for results in each]) for kind, named in kinds.items()]


def miss_counts(result: "KindResult") -> str:
    """Such as: 31 of 80, 28–51%, 2 unsure."""
    parts = [f"{result.missed:,} of {result.graded:,}"]
    parts += [percent_range(result.interval)] if result.interval else []
    undecided = {"unsure": result.unsure, "error": result.error}
    return ", ".join(parts + [f"{count:,} {name}" for name, count in undecided.items() if count])


def result_name(result: "Result | ComparedSide") -> str:
    """The model, if there is one, and the grader."""
    return f"{result.model} · {result.grader}" if result.model else result.grader


def spending_line(spending: Spending) -> str:
    """Replies, tokens, money and time."""
    paid = f" ({money(spending.paid)} in this run)" if spending.paid != spending.cost else ""
    return (
        f"{spending.role.capitalize()} {spending.model}: {spending.asked:,} asked, "
        f"{spending.reused:,} reused; {_tokens(spending)}cost {money(spending.cost)}{paid}"
        f"{_latency(spending)}"
    )


def _latency(spending: Spending) -> str:
    """Nothing where replies are instant, as a baseline's are."""
    if not (took := spending.latency) or took.max < 0.005:
        return ""
    return f"; latency {took.median:.2f} s median, {took.p95:.2f} s p95, {took.max:.2f} s at most"


def estimate_line(spending: Spending) -> str:
    """The same for a dry run."""
    return (
        f"{spending.role.capitalize()} {spending.model}: {spending.asked:,} calls to make, "
        f"{spending.reused:,} stored; {_tokens(spending, 'about ')}to pay: {money(spending.paid)}"
    )


def _tokens(spending: Spending, hedge: str = "") -> str:
    """Nothing for a function, a baseline or a person, who have none."""
    sent, received = spending.input_tokens, spending.output_tokens
    return f"{hedge}{sent:,} tokens in, {received:,} out; " if sent or received else ""


def money(dollars: float | None) -> str:
    """Dollars, with enough places to show a small sum."""
    if dollars is None:
        return "unknown"
    if 0 < dollars < 0.00005:
        return "under $0.0001"
    return f"${dollars:,.4f}" if 0 < dollars < 1 else f"${dollars:,.2f}"


def columns_line(summary: StoredRun) -> str | None:
    """How the columns were read."""
    read = [
        field if headers == [field] else f"{field} = {_some(headers)}"
        for field, headers in summary.columns.items()
    ]
    return f"Columns: {'; '.join(read)}" if read else None


def _some(names: list[str], most: int = 30) -> str:
    rest = len(names) - most
    return ", ".join(names[:most]) + (f" and {rest:,} more" if rest > 0 else "")


def detail_lines(result: Result) -> list[str]:
    """A result's further figures: its metrics, and what its repeats show."""
    lines = []
    if result.metrics:
        means = ", ".join(f"{name} {value:.3f}" for name, value in result.metrics.items())
        lines.append(f"Means: {means}")
    if found := result.reliability:
        lines.append(
            f"pass@{found.k} (any try passes) {_bounds(found.pass_at_k)}; "
            f"pass^{found.k} (every try passes) {_bounds(found.pass_hat_k)}"
        )
    return lines


def unexplained_examples(result: Result) -> tuple[Example, ...]:
    """The first answers not to pass, less the fails that the labels already speak of."""
    if not (agreement := result.agreement):
        return result.examples
    listed = {each.id for each in agreement.disagreements}
    return tuple(
        example
        for example in result.examples
        if example.outcome != "fail" or (agreement.unlabelled and example.id not in listed)
    )


def conclusion(summary: Summary) -> str | None:
    """What the exit status means, where there is something to say."""
    if summary.checks:
        return gate_conclusion(summary)
    # Runs stored in format 1 have a gate and no checks.
    line = f"{summary.min_score:g}" if summary.min_score is not None else ""
    names = ", ".join(result_name(r) for r in summary.results if r.gate == summary.gate)
    if summary.gate == "pass":
        return f"Gate passed: at least {line}, even with every unsure and error scored 0."
    if summary.gate == "fail":
        return f"Gate failed: {names} is under {line}, even with every unsure and error scored 1."
    if summary.gate == "inconclusive":
        return f"Gate inconclusive: whether {names} reaches {line} rests on answers with no score."
    if errors := sum(result.error for result in summary.results):
        return (
            f"Inconclusive: {errors:,} of {sum(r.total for r in summary.results):,} ended in an "
            "error and have no score. The same command asks again only for the calls that failed."
        )
    return None


def _figure(value: float) -> str:
    return f"{min(max(value, 0.001), 0.999) if 0 < value < 1 else value:.3f}"


def _bounds(bounds: Bounds) -> str:
    worst, best = _figure(bounds.worst), _figure(bounds.best)
    return worst if worst == best else f"{worst} to {best}"
