"""The rule `baseline`: no clear drop from an earlier run, case by case."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from saiten.engine.compare.cases import Cases, Key, Pair, pair_cases, read_sides
from saiten.engine.gates.checks import GateCheck
from saiten.engine.summary import Summary
from saiten.stats.gate import GateResult, clear_drops
from saiten.store import RunInfo, Store
from saiten.suite.plan import Gate
from saiten.suite.prompt import tag_of

_SAME = 1e-9

Paired = Mapping[Key, Sequence[Pair]]
_Part = tuple[str | None, str | None, tuple[str, str] | None]
"""A model, a grader (or None for all together), and a slice (or None for all cases)."""


class _Change(NamedTuple):
    """One case, now less before: in `score` where both have one, and in `floor` with none as 0."""

    group: str
    slices: list[tuple[str, str]]
    score: float | None
    floor: float
    broke: bool

    @classmethod
    def of(cls, pair: Pair, by: Sequence[str]) -> "_Change":
        a, b = pair
        before, after = a.score, b.score
        score = None if before is None or after is None else after - before
        slices = [(tag, (tag_of(b.case, tag) or "").strip()) for tag in by]
        return cls(a.group, slices, score, b.floor - a.floor, bool(before) and after is None)


def check_baseline(
    gate: Gate, store: Store, baseline: RunInfo, summary: Summary
) -> tuple[list[GateCheck], list[str]]:
    """The checks of a run whose trials are in the store, and notes on what they leave out.

    A model is set by the baseline's of the same name, or by its only one.
    """
    zero = bool(baseline.recipe.get("unsure_scores_zero"))
    before, now = (
        read_sides(store.trials(run, labelled=False), zero) for run in (baseline.id, summary.run)
    )
    earlier = Summary.model_validate(baseline.summary)
    named = "id" in earlier.columns and "id" in summary.columns
    signatures = {result.grader: result.signature for result in earlier.results}
    models = list(dict.fromkeys(result.model for result in earlier.results))
    paired: dict[Key, list[Pair]] = {}
    notes: list[str] = []
    for result in summary.results:
        model, grader = key = result.model, result.grader
        if gate.covers(model, grader):
            theirs = before.get((models[0] if len(models) == 1 else model, grader), {})
            paired[key] = pair_cases(theirs, now.get(key, {}), named)
            notes += _left_out(grader, theirs, now.get(key, {}), len(paired[key]))
            if signatures.get(grader, result.signature) != result.signature:
                notes.append(
                    f"'{grader}' is not as in the baseline, which may account for a change."
                )
    checks = judge_pairs(paired, gate.by, baseline.id, summary.complete)
    return checks, list(dict.fromkeys(notes))


def judge_pairs(
    paired: Paired, by: Sequence[str], run: str, complete: bool = True
) -> list[GateCheck]:
    """A check of each result and each slice, and of each model's graders together.

    The tests over all cases share 2.5% of false alarms, and those of slices another 2.5%. So with
    no true change at most 5% of runs fail, and adding a slice hides no drop in the whole.
    """
    wholes: dict[_Part, list[_Change]] = defaultdict(list)
    slices: dict[_Part, list[_Change]] = defaultdict(list)
    several = len({grader for _, grader in paired}) > 1
    for (model, grader), pairs in paired.items():
        changes = [_Change.of(pair, by) for pair in pairs]
        for name in (grader, None) if several else (grader,):
            wholes[model, name, None] += changes
            for change in changes:
                for sliced in change.slices:
                    slices[model, name, sliced].append(change)
    # A grader that is new has nothing to fall from. A model with no pair at all is in doubt.
    wholes = {part: found for part, found in wholes.items() if found or not (several and part[1])}
    return [*_checks(wholes, run, complete), *_checks(slices, run, complete)]


def _checks(parts: Mapping[_Part, list[_Change]], run: str, complete: bool) -> Iterator[GateCheck]:
    # `score` misses cases that became errors, and `floor` is masked by errors that went away.
    tests = {}
    for part, changes in parts.items():
        tests[part, "score"] = _by_group((each.group, each.score) for each in changes)
        tests[part, "floor"] = _by_group((each.group, each.floor) for each in changes)
    fallen = {part for part, _ in clear_drops(tests)}
    for part, changes in parts.items():
        _, _, sliced = part
        # A slice that the baseline could not grade must not hold up the change that mends it.
        compared = sliced or any(each.score is not None for each in changes)
        result: GateResult = "pass" if compared and complete else "inconclusive"
        yield GateCheck(
            "baseline",
            run,
            *part,
            result="fail" if part in fallen else result,
            worse=sum(each.floor < -_SAME for each in changes),
            better=sum(each.floor > _SAME for each in changes),
            broke=sum(each.broke for each in changes),
        )


def _by_group(changes: Iterable[tuple[str, float | None]]) -> dict[str, float]:
    totals: dict[str, float] = defaultdict(float)
    for group, change in changes:
        if change:
            totals[group] += change
    return totals


def _left_out(grader: str, before: Cases, now: Cases, paired: int) -> Iterator[str]:
    for place, cases in (("Not in", now), ("Only in", before)):
        if alone := len(cases) - paired:
            yield f"{place} the baseline, so not compared: {alone:,} cases of '{grader}'."
