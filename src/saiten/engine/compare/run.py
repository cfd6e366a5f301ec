"""Compares stored runs."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean
from typing import Any

from saiten.core import OUTCOMES, SetupError
from saiten.engine.compare.sides import Cases, Key, Tries, pair_cases, pair_sides, read_sides
from saiten.engine.compare.summary import Change, Comparison, Comparisons, Shift, Side
from saiten.stats.paired import PairedDifference
from saiten.store import RunInfo, Store

_SAME = 1e-9

_Scored = tuple[Tries, Tries, float, float]


def compare_runs(
    store: Store,
    runs: tuple[RunInfo, RunInfo],
    models: Sequence[str] = (),
    graders: Sequence[str] = (),
    by: Sequence[str] = (),
) -> Comparisons:
    """Pair two runs by case. Given one run twice, set its later models or graders by its first."""
    first, second = runs
    if (first.kind == "audit") != (second.kind == "audit"):
        raise SetupError("An audit can be compared only with another audit.")
    ours = _read(store, first, by)
    theirs = ours if first.id == second.id else _read(store, second, by)
    comparisons = []
    for a, b in pair_sides(ours, theirs, models, graders, one_run=ours is theirs):
        pairs = list(pair_cases(ours[a], theirs[b]))
        if not pairs:
            raise SetupError(f"The runs {first.id} and {second.id} have no case in common.")
        scored = [
            (x, y, x.score, y.score)
            for x, y in pairs
            if x.score is not None and y.score is not None
        ]
        unmatched = len(ours[a]) + len(theirs[b]) - 2 * len(pairs)
        recipes = first.recipe["graders"][a[1]], second.recipe["graders"][b[1]]
        comparisons.append(
            Comparison(
                **dict(_shift(scored)),
                first=_side(first, a, ours[a]),
                second=_side(second, b, theirs[b]),
                undecided=len(pairs) - len(scored),
                unmatched=unmatched,
                changed=_changes(scored),
                slices={tag: _slices(scored, place) for place, tag in enumerate(by)},
                warnings=tuple(_warnings(runs, recipes, pairs, len(scored), unmatched)),
            )
        )
    return Comparisons(comparisons=tuple(comparisons))


def _read(store: Store, run: RunInfo, by: Sequence[str]) -> dict[Key, Cases]:
    sides = read_sides(store.trials(run.id), by, bool(run.recipe.get("unsure_scores_zero")))
    if not sides:
        raise SetupError(f"The run {run.id} stopped before it graded anything.")
    for place, tag in enumerate(by):
        if all(tries.tags[place] is None for cases in sides.values() for tries in cases.values()):
            raise SetupError(f"--by: the cases of run {run.id} have no tag '{tag}'.")
    return sides


def _side(run: RunInfo, key: Key, cases: Cases) -> Side:
    seen = Counter(outcome for tries in cases.values() for outcome in tries.outcomes)
    outcomes = {outcome: seen[outcome] for outcome in OUTCOMES}
    return Side(run=run.id, model=key[0], grader=key[1], outcomes=outcomes)


def _shift(scored: Sequence[_Scored]) -> Shift:
    paired = PairedDifference()
    for tries, _, before, after in scored:
        paired.add(tries.group, after - before)
    found = paired.result()
    return Shift(
        paired=len(scored),
        first_score=fmean(before for _, _, before, _ in scored) if scored else None,
        second_score=fmean(after for *_, after in scored) if scored else None,
        difference=found.value if found else None,
        interval=found.interval if found else None,
        p_value=found.p_value if found else None,
        significant=bool(found and found.significant),
        better=sum(after - before > _SAME for _, _, before, after in scored),
        worse=sum(before - after > _SAME for _, _, before, after in scored),
    )


def _changes(scored: Sequence[_Scored]) -> tuple[Change, ...]:
    changes = [
        Change(id=a.id, input=a.input, first=before, second=after, answers=(a.answer, b.answer))
        for a, b, before, after in scored
        if abs(after - before) > _SAME
    ]
    return tuple(sorted(changes, key=lambda change: change.second - change.first))


def _slices(scored: Sequence[_Scored], place: int) -> dict[str, Shift]:
    parts: dict[str, list[_Scored]] = defaultdict(list)
    for pair in scored:
        parts[(pair[0].tags[place] or "").strip()].append(pair)
    return {value: _shift(parts[value]) for value in sorted(parts)}


def _warnings(
    runs: tuple[RunInfo, RunInfo],
    recipes: tuple[Mapping[str, Any], Mapping[str, Any]],
    pairs: Sequence[tuple[Tries, Tries]],
    scored: int,
    unmatched: int,
) -> Iterator[str]:
    if differing := list(_differing(*recipes)):
        yield (
            f"The graders' signatures differ (in {', '.join(differing[:5])}), so a change may come "
            "from the grading and not from the answers."
        )
    if scored < len(pairs):
        yield (
            f"{len(pairs) - scored:,} of {len(pairs):,} cases are left out, being unsure or an "
            "error on some side. They could change the result."
        )
    if unmatched:
        yield f"Cases left out, since their question is on one side only: {unmatched:,}."
    if edited := sum(a.references != b.references for a, b in pairs):
        yield f"The two sides have different references in {edited:,} of {len(pairs):,} cases."
    for unfinished in dict.fromkeys(run.id for run in runs if not run.finished):
        yield f"The run {unfinished} is unfinished."


def _differing(first: Mapping[str, Any], second: Mapping[str, Any]) -> Iterator[str]:
    """Where two recipes differ, as paths such as `options.tolerance`."""
    if first.get("type") != second.get("type"):
        yield "type"
        return
    for key in {**first, **second}:
        a, b = first.get(key), second.get(key)
        if isinstance(a, Mapping) and isinstance(b, Mapping):
            yield from (f"{key}.{name}" for name in {**a, **b} if a.get(name) != b.get(name))
        elif a != b:
            yield key
