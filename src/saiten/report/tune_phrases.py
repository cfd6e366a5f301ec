"""What tuning came to, in words that the terminal, the page and Markdown share."""

from collections.abc import Iterator, Mapping

from saiten.engine.tune.summary import TriedChange, TuneSummary
from saiten.graders.tuned.file import Accuracy, MissRate
from saiten.report.percentages import percent, percent_range, points, points_range

COLUMNS = ("set aside", "before", "after", "change, points")
_RATES = {
    "labels.false_pass": "wrong answers passed",
    "labels.false_fail": "right answers failed",
    "mutants.false_pass": "wrong mutants passed",
    "mutants.false_fail": "right mutants failed",
    "labels": "mistakes on the labelled answers",
}
_SOURCES = {
    "file": "labelled in the file",
    "viewer": "labelled in the viewer",
    "teacher": "ruled on by a teacher",
    "mutants": "from mutation",
}
_NEEDS = {"groups": "groups", "right": "right answers", "wrong": "wrong answers"}
_HOPELESS = 20
"""A gain that takes this many times the evidence to show is not worth the labelling."""


def headline(summary: TuneSummary) -> str:
    """The decision, and its ground."""
    name, means, gain = summary.grader, ", ".join(summary.means), summary.gain
    if summary.reason == "stopped":
        return f"Not finished: tuning {name} stopped before its test."
    if summary.reason == "errors":
        return f"Not finished: most verdicts of {name} are errors. The first: {summary.first_error}"
    if summary.reason == "too-little":
        return f"Not tuned: too little evidence. {shortfall(summary.needed)}"
    if not (summary.before and summary.after):
        return f"Not tuned: nothing that was tried made {name} better without making a rate worse."
    moved = (
        f"balanced accuracy {summary.before.balanced_accuracy:.2f} → "
        f"{summary.after.balanced_accuracy:.2f}"
    )
    if gain:
        moved += f" ({points(gain.value)} points; 95% interval {points_range(gain.interval)})"
    if summary.adopted:
        return f"Adopted for {name} ({means}): {moved}."
    why = f"there are more {_worse(summary.worse)}" if summary.worse else "no clear gain"
    return f"Not adopted for {name} ({means}): {why}, with {moved}."


def shortfall(needed: Mapping[str, int]) -> str:
    """The least that a test needs."""
    more = ", ".join(f"{count:,} more {_NEEDS[name]}" for name, count in needed.items())
    hint = " Answers to one input are one group, unless a column 'group' says otherwise."
    return f"It needs at least {more}.{hint if 'groups' in needed else ''}"


def advice(summary: TuneSummary) -> str | None:
    """What to do next."""
    if summary.files:
        return f"Use it with -g {summary.files[0]}"
    if summary.adopted:
        return "To keep it, run the same command with -o TUNED.yaml"
    if summary.reason != "unclear" or not (more := summary.needed.get("groups")):
        return None
    if more > _HOPELESS * summary.groups:
        return f"A gain so small would take over {_HOPELESS} times this evidence to show."
    labelled = " with labels" if summary.decided_by == "labels" else ", with --mutants to match,"
    return f"If the gain is real, about {more:,} more groups{labelled} would probably show it."


def evidence_line(answers: Mapping[str, int], groups: int, aside: int) -> str:
    """Where the answers came from."""
    counts = ", ".join(f"{count:,} {_SOURCES[source]}" for source, count in answers.items())
    return f"Evidence: {counts or 'no answers'}, in {groups:,} groups; {aside:,} set aside."


def method_lines(summary: TuneSummary) -> Iterator[str]:
    """The evidence, what decided, and all that was tried."""
    yield evidence_line(summary.answers, summary.groups, summary.set_aside)
    if summary.before and summary.decided_by == "all":
        yield "With few labels or none, mutants decide. Real mistakes may be harder: label some."
    elif summary.before and "mutants" in summary.answers:
        yield "The labels decide. Mutants can only rule a change out."
    yield from map(_attempt, summary.tried)


def rate_rows(summary: TuneSummary) -> Iterator[tuple[str, str, str, str]]:
    """A row under `COLUMNS` for each rate that was measured."""
    for name, title in list(_RATES.items())[:-1]:
        if before := _rate(summary.before, name):
            after, change = _rate(summary.after, name), summary.changes.get(name)
            moved = f"{points(change.value)} ({points_range(change.interval)})" if change else ""
            yield title, _counts(before), _counts(after) if after else "", moved


def _rate(accuracy: Accuracy | None, name: str) -> MissRate | None:
    source, _, which = name.partition(".")
    return getattr(getattr(accuracy, source), which) if accuracy else None


def _counts(rate: MissRate) -> str:
    if rate.unsure == rate.total:
        return f"{rate.total:,} unsure"
    others = (
        f", {n:,} {name}" for name, n in (("unsure", rate.unsure), ("error", rate.error)) if n
    )
    share = f"{percent(rate.rate)} ({percent_range(rate.interval)})"
    return f"{rate.missed:,} of {rate.total:,}, {share}{''.join(others)}"


def _worse(names: list[str]) -> str:
    return " and ".join(_RATES[name] for name in names)


def _attempt(tried: TriedChange) -> str:
    means = (f"{m} {tried.threshold}" if m == "threshold" else m for m in tried.means)
    but = f", but more {_worse(tried.worse)}" if tried.worse else ""
    return f"Tried {', '.join(means)}: {points(tried.gain)} points on the learning part{but}."
