"""Puts a run's summary through its gate."""

from collections.abc import Mapping

from saiten.engine.gates.checks import GateCheck
from saiten.engine.gates.minimums import check_minimums
from saiten.engine.summary import Result, Summary
from saiten.stats.gate import worst_gate
from saiten.store import Store
from saiten.suite.plan import Plan


def gated(plan: Plan, summary: Summary, store: Store, due: Mapping[str, int]) -> Summary:
    """The summary with what the plan's gate found. Each model was `due` so many of a grader."""
    if not (gate := plan.gate):
        return summary
    checks = [
        check
        for result in summary.results
        if gate.covers(result.model, result.grader)
        for check in check_minimums(gate, result, due[result.grader], plan.unsure_scores_zero)
    ]
    notes: list[str] = []
    if gate.baseline:
        from saiten.engine.gates.baseline import check_baseline

        found, notes = check_baseline(gate, store, store.run(gate.baseline), summary)
        checks += found
    changed = {
        "results": tuple(_with_gate(result, checks) for result in summary.results),
        "min_score": gate.min_score,
        "checks": tuple(checks),
        "gate": worst_gate(check.result for check in checks),
        "notes": (*summary.notes, *notes),
    }
    return summary.model_copy(update=changed)


def _with_gate(result: Result, checks: list[GateCheck]) -> Result:
    own = [c.result for c in checks if (c.model, c.grader) == (result.model, result.grader)]
    return result.model_copy(update={"gate": worst_gate(own)}) if own else result
