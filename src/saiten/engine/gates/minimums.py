"""The rules `min_score` and `min_pass_rate`."""

from collections.abc import Iterator

from saiten.engine.gates.checks import GateCheck, Rule
from saiten.engine.summary import Result, ScoreSummary
from saiten.stats.gate import judge_gate
from saiten.suite.plan import Gate


def check_minimums(
    gate: Gate, result: Result, due: int, unsure_is_zero: bool
) -> Iterator[GateCheck]:
    """Each minimum, on a result and on each of its gated slices. `due` trials were planned."""
    missing = max(0, due - result.total)
    parts: dict[tuple[str, str] | None, ScoreSummary] = {None: result}
    parts |= {(tag, value): n for tag in gate.by for value, n in result.slices[tag].items()}
    for part, counts in parts.items():
        graded = counts.outcomes.graded + (counts.unsure if unsure_is_zero else 0)
        undecided = counts.total - graded + missing
        rules: dict[Rule, tuple[float | None, float]] = {
            "min_score": (gate.min_score, (counts.score or 0.0) * graded),
            "min_pass_rate": (gate.min_pass_rate, counts.passed),
        }
        for rule, (minimum, total) in rules.items():
            if minimum is None:
                continue
            found = judge_gate(total, graded, undecided, minimum)
            # The trials that were never made may be a slice of their own.
            if part and missing and found == "pass":
                found = "inconclusive"
            yield GateCheck(rule, minimum, result.model, result.grader, part, found)
