"""Reports for a pull request."""

import re
from collections.abc import Iterable, Iterator, Sequence

from saiten.core import OUTCOMES
from saiten.engine.audit.summary import AuditSummary
from saiten.engine.compare.summary import ChangedCase, Comparisons
from saiten.engine.excerpts import brief
from saiten.engine.summary import Result, ScoreSummary, StoredRun, Summary
from saiten.engine.tune.summary import TuneSummary
from saiten.report import audit_phrases, compare, phrases, tune_phrases
from saiten.report.agreement import agreement_lines, agreement_notes, disagreement_text
from saiten.report.percentages import percent
from saiten.report.plain import printable
from saiten.tables.export import reasons_of

_MAX_ROWS = 30
_MAX_TEXT = 600
_MAX_CHANGES = 10
# Markup, HTML, links that GitHub makes by itself, and mentions that would notify someone.
_SPECIAL = re.compile(r"[\\`*_\[\]<>|&#~$]|:(?=//)|(?<=www)\.|^[-+] ")


def markdown(found: Summary | AuditSummary | TuneSummary | Comparisons) -> str:
    """The figures and the first failures, short enough for a comment."""
    if isinstance(found, Comparisons):
        blocks = _comparisons(found)
    elif isinstance(found, TuneSummary):
        blocks = _tuning(found)
    else:
        blocks = _audit(found) if isinstance(found, AuditSummary) else _run(found)
    return "\n\n".join(block for block in blocks if block) + "\n"


def _text(text: object) -> str:
    line = printable(" ".join(str(text).split()))
    line = line if len(line) <= _MAX_TEXT else f"{line[:_MAX_TEXT]}…"
    return _SPECIAL.sub(r"\\\g<0>", line).replace("@", "@\u200b")


def _table(
    header: Sequence[object], rows: Iterable[Sequence[object]], most: int = _MAX_ROWS
) -> str:
    listed = list(rows)
    lines = [map(_text, header), ["---"] * len(header)]
    lines += [map(_text, row) for row in listed[:most]]
    table = "\n".join(f"| {' | '.join(line)} |" for line in lines) if listed else ""
    return table + (f"\n\nand {len(listed) - most:,} more" if listed[most:] else "")


def _scores(title: str, rows: Iterable[tuple[str, ScoreSummary]]) -> str:
    return _table(
        (title, "score", "95% interval", *OUTCOMES),
        (
            (name, phrases.score_text(c), phrases.interval_text(c), *c.outcomes.values())
            for name, c in rows
        ),
    )


def _frame(summary: StoredRun, conclusion: str | None, body: Iterable[str]) -> Iterator[str]:
    yield f"## saiten {summary.kind}: {_text(summary.title)}"
    yield f"**{_text(conclusion)}**" if conclusion else ""
    yield from body
    lines = [*summary.notes, *map(phrases.spending_line, summary.spending), f"Run {summary.run}"]
    yield from map(_text, lines)


def _tuning(summary: TuneSummary) -> Iterator[str]:
    lines = [*tune_phrases.method_lines(summary), tune_phrases.advice(summary) or ""]
    diff = "\n".join(f"    {printable(line)}" for line in summary.diff.splitlines())
    body = [_table(tune_phrases.COLUMNS, tune_phrases.rate_rows(summary)), *map(_text, lines), diff]
    return _frame(summary, tune_phrases.headline(summary), body)


def _run(summary: Summary) -> Iterator[str]:
    body = [_scores("result", phrases.named_results(summary))]
    for result in summary.results:
        if details := [block for block in _details(result) if block]:
            body += [f"### {_text(phrases.result_name(result))}", *details]
    return _frame(summary, phrases.conclusion(summary), body)


def _details(result: Result) -> Iterator[str]:
    yield from map(_text, phrases.detail_lines(result))
    yield from (_scores(tag, slices.items()) for tag, slices in result.slices.items())
    if result.agreement:
        yield _table(("against the labels", "", ""), agreement_lines(result.agreement))
        yield from map(_text, agreement_notes(result.agreement))
        yield _table(
            ("first to disagree", "grader and label", "answer", "reason"),
            (
                (d.id, disagreement_text(d), d.answer, d.explanation)
                for d in result.agreement.disagreements
            ),
        )
    yield _table(
        ("first not to pass", "outcome", "answer", "reason"),
        (
            (e.id, e.outcome, e.answer, " ".join(reasons_of(e.explanation, e.findings)))
            for e in phrases.unexplained_examples(result)
        ),
    )


def _audit(summary: AuditSummary) -> Iterator[str]:
    body = []
    for audit in summary.graders:
        rest = " ".join(map(_text, audit_phrases.qualifications(audit)))
        body.append(f"**{_text(audit_phrases.headline(audit))}** {rest}")
    for expects in ("fail", "pass"):
        rows = []
        for named, results in phrases.audit_grid(summary, expects):
            cells = [
                f"{'–' if r.rate is None else percent(r.rate)} ({phrases.miss_counts(r)})"
                if r and r.total
                else "not tried"
                for r in results
            ]
            rows.append([audit_phrases.kind_name(named), *cells])
        names = map(audit_phrases.grader_name, summary.graders)
        body.append(_table((f"should {expects}, but did not", *names), rows))
    worst = (
        (audit.grader, spot.kind, miss.original, miss.answer)
        for audit in summary.graders
        for spot in audit.blind_spots[:3]
        for miss in spot.examples[:1]
    )
    body.append(_table(("missed by", "kind", "original", "edited"), worst))
    body += map(
        _text, (*audit_phrases.contrast_lines(summary), *audit_phrases.scope_lines(summary))
    )
    body.append("{} `{}`".format(*audit_phrases.tune_advice(summary)))
    return _frame(summary, audit_phrases.conclusion(summary), body)


def _comparisons(found: Comparisons) -> Iterator[str]:
    yield "## saiten compare"
    for each in found.comparisons:
        yield f"**{_text(compare.headline(each))}**"
        yield from (f"Warning: {_text(warning)}" for warning in each.warnings)
        yield _table(
            ("run", "result", *OUTCOMES),
            (
                (side.run, phrases.result_name(side), *side.outcomes.values())
                for side in (each.first, each.second)
            ),
        )
        for tag, slices in each.slices.items():
            yield _table(
                (tag, "cases", "difference", "95% interval", "broke"),
                (
                    (value, s.paired, compare.difference_text(s), compare.interval_text(s), s.broke)
                    for value, s in slices.items()
                ),
            )
        for kind, changes in compare.changes_by_kind(each).items():
            yield _table(
                (kind, "score", "question", "reference", "first", "second", "reason"),
                map(_change, changes),
                _MAX_CHANGES,
            )


def _change(change: ChangedCase) -> tuple[str, ...]:
    texts = (change.input, " / ".join(change.references), *change.answers, change.reasons[1])
    return change.id, compare.scores_text(change), *map(brief, texts)
