"""Several votes on one answer, made into one verdict."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from saiten.core import Finding, Verdict
from saiten.core.faults import NOTE
from saiten.text.wording import Wording


def combine(votes: Sequence[tuple[str, Verdict]], say: Wording) -> Verdict:
    """The outcome of more than half of all the (judge, verdict) votes.

    A vote that broke still counts in that total, so a lone survivor cannot speak for a panel.
    """
    if len(votes) == 1:
        return votes[0][1]
    verdicts = [verdict for _, verdict in votes]
    counts = Counter(verdict.outcome for verdict in verdicts)
    outcome, backing = counts.most_common(1)[0]
    tally = ", ".join(f"{judge}: {verdict.outcome}" for judge, verdict in votes)
    split = say("split", tally=tally)
    if backing * 2 > len(votes):
        result = _merge([verdict for verdict in verdicts if verdict.outcome == outcome])
    elif (max(counts["pass"], counts["fail"]) + counts["error"]) * 2 > len(votes):
        # The broken votes could have decided it, so asking again may settle the matter.
        broken = next(verdict for verdict in verdicts if verdict.outcome == "error")
        result = Verdict("error", explanation=broken.explanation)
    else:
        result = Verdict("unsure", explanation=say("no_majority"))
    dissent = [
        Finding(NOTE, f"{judge} ({verdict.outcome}): {verdict.explanation}")
        for judge, verdict in votes
        if verdict.outcome != result.outcome
    ]
    return replace(
        result,
        explanation=f"{result.explanation} {split}".strip() if dissent else result.explanation,
        findings=(*result.findings, *dissent),
        metrics={**result.metrics, "panel_agreement": backing / len(votes)},
        exchanges=tuple(exchange for verdict in verdicts for exchange in verdict.exchanges),
    )


def _merge(agreed: Sequence[Verdict]) -> Verdict:
    """The most typical of verdicts with one outcome, with the figures averaged over them all."""
    values = [verdict.value for verdict in agreed]
    typical = max(agreed, key=lambda verdict: values.count(verdict.value))
    scores = [verdict.score for verdict in agreed if verdict.score is not None]
    metrics = {
        name: fmean(verdict.metrics[name] for verdict in agreed if name in verdict.metrics)
        for name in typical.metrics
    }
    return replace(typical, score=fmean(scores) if scores else None, metrics=metrics)
