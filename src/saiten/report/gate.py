"""What a run's gate found, in words."""

from saiten.engine.gates.checks import GateCheck
from saiten.engine.summary import Summary

_MOST = 4
_VERBS = {"pass": "passed", "fail": "failed", "inconclusive": "inconclusive"}


def gate_conclusion(summary: Summary) -> str:
    """The gate's result, and the checks that decided it."""
    deciding = [check for check in summary.checks if check.result == summary.gate]
    if summary.gate == "pass":
        last = {check.rule: check for check in deciding if not check.slice}
        reasons = [_passed(check, summary) for check in last.values()]
    else:
        reasons = [*map(_not_passed, deciding[:_MOST])]
        reasons += [f"and {len(deciding) - _MOST:,} more"] * (len(deciding) > _MOST)
    line = f"Gate {_VERBS[deciding[0].result]}: {'; '.join(reasons)}."
    if fallen := [c for c in deciding if c.rule == "baseline" and c.result == "fail"]:
        return f"{line} For the cases: saiten compare {fallen[0].limit} {summary.run}"
    return line


def _passed(check: GateCheck, summary: Summary) -> str:
    sliced = ", overall or in any slice" if any(each.slice for each in summary.checks) else ""
    if check.rule == "baseline":
        wholes = [c for c in summary.checks if c.rule == "baseline" and c.grader and not c.slice]
        return f"no clear drop from run {check.limit}{sliced} ({_changes(wholes)})"
    sliced = sliced.replace("or in any", "and in each")
    return f"at least {_limit(check)}{sliced}, even with every unsure and error scored 0"


def _not_passed(check: GateCheck) -> str:
    name = " · ".join(filter(None, [check.model, check.grader])) or "the run"
    if check.slice:
        name += f" at {check.slice[0]}={check.slice[1]}"
    if check.rule == "baseline" and check.result == "fail":
        return f"{name} is clearly worse than the baseline ({_changes([check])})"
    if check.rule == "baseline":
        return f"{name} stopped early, or shares no graded case with run {check.limit}"
    if check.result == "fail":
        return f"{name} is under {_limit(check)}, even with every unsure and error scored 1"
    return f"whether {name} reaches {_limit(check)} rests on answers with no score"


def _limit(check: GateCheck) -> str:
    return f"{'a pass rate of ' if check.rule == 'min_pass_rate' else ''}{check.limit:g}"


def _changes(checks: list[GateCheck]) -> str:
    worse, better, broke = (
        sum(getattr(check, count) for check in checks) for count in ("worse", "better", "broke")
    )
    return f"{worse:,} worse{f', of which {broke:,} broke' if broke else ''}, {better:,} better"
