"""Compares stored runs."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from statistics import fmean
from typing import Any

from saiten.core import Counts, SetupError
from saiten.engine.compare.cases import Cases, Key, Pair, Try, pair_cases, read_sides
from saiten.engine.compare.sides import pair_sides
from saiten.engine.compare.summary import (
    ChangedCase,
    ComparedSide,
    Comparison,
    Comparisons,
    ScoreShift,
)
from saiten.stats.paired import Difference, PairedDifference
from saiten.store import RunInfo, Store
from saiten.suite.prompt import tag_of

_SAME = 1e-9


def compare_runs(
    store: Store,
    runs: tuple[RunInfo, RunInfo],
    models: Sequence[str] = (),
    graders: Sequence[str] = (),
    by: Sequence[str] = (),
) -> Comparisons:
    """Pair two runs by case. Given one run twice, set its later models or graders by its first."""
    first, second = runs
    if "tune" in (first.kind, second.kind):
        raise SetupError(
            "A tuning cannot be compared. Grade with the tuned file, and compare that."
        )
    if (first.kind == "audit") != (second.kind == "audit"):
        raise SetupError("An audit can be compared only with another audit.")
    ours = _read(store, first, by)
    theirs = ours if first.id == second.id else _read(store, second, by)
    return Comparisons(
        comparisons=tuple(
            _compare(runs, (a, b), (ours[a], theirs[b]), by)
            for a, b in pair_sides(ours, theirs, models, graders, one_run=ours is theirs)
        )
    )


def _read(store: Store, run: RunInfo, by: Sequence[str]) -> dict[Key, Cases]:
    sides = read_sides(store.trials(run.id), bool(run.recipe.get("unsure_scores_zero")))
    if not sides:
        raise SetupError(f"The run {run.id} stopped before it graded anything.")
    for tag in by:
        if all(tag_of(t.case, tag) is None for cases in sides.values() for t in cases.values()):
            raise SetupError(f"--by: the cases of run {run.id} have no tag '{tag}'.")
    return sides


def _compare(
    runs: tuple[RunInfo, RunInfo],
    keys: tuple[Key, Key],
    sides: tuple[Cases, Cases],
    by: Sequence[str],
) -> Comparison:
    named = all("id" in (run.summary or {}).get("columns", ()) for run in runs)
    pairs = pair_cases(*sides, named or runs[0].id == runs[1].id)
    if not pairs:
        raise SetupError(f"The runs {runs[0].id} and {runs[1].id} have no case in common.")
    unmatched = sum(map(len, sides)) - 2 * len(pairs)
    recipes = (run.recipe["graders"][key[1]] for run, key in zip(runs, keys, strict=True))
    differing = list(_differing(*recipes))
    warnings = []
    labelled = _against_labels(pairs) if differing or keys[0][1] != keys[1][1] else []
    if labelled and len(labelled) < len(pairs):
        warnings.append(f"Cases left out, having no label: {len(pairs) - len(labelled):,}.")
    if differing and not labelled:
        warnings.append(
            f"The graders' signatures differ (in {', '.join(differing[:5])}), so a change may come "
            "from the grading and not from the answers."
        )
    pairs = labelled or pairs
    shift = _shift(pairs)
    changes = sorted(_changes(pairs, bool(labelled)), key=lambda change: change.difference)
    first, second = map(_side, runs, keys, sides)
    return Comparison(
        **dict(shift),
        first=first,
        second=second,
        measure="agreement" if labelled else "score",
        undecided=len(pairs) - shift.paired,
        unmatched=unmatched,
        changed=tuple(change for change in changes if change.second is not None),
        broken=tuple(change for change in changes if change.second is None),
        slices={tag: _slices(pairs, tag) for tag in by},
        warnings=(*warnings, *_warnings(runs, pairs, shift.paired, unmatched)),
    )


def _against_labels(pairs: Sequence[Pair]) -> list[Pair]:
    """Of two graders of the same answers, the better is not the one that passes more."""
    if any(a.answers != b.answers for a, b in pairs):
        return []
    judged = ((a.against_labels(), b.against_labels()) for a, b in pairs)
    return [(a, b) for a, b in judged if a.tries and b.tries]


def _side(run: RunInfo, key: Key, cases: Cases) -> ComparedSide:
    outcomes = Counts.of(each.outcome for tries in cases.values() for each in tries.tries)
    return ComparedSide(run=run.id, model=key[0], grader=key[1], outcomes=outcomes)


def _shift(pairs: Sequence[Pair]) -> ScoreShift:
    scores = [(a.group, a.score, b.score) for a, b in pairs]
    scored = [(group, x, y) for group, x, y in scores if x is not None and y is not None]
    found = _difference(scored)
    floors = _difference((a.group, a.floor, b.floor) for a, b in pairs)
    return ScoreShift(
        paired=len(scored),
        first_score=fmean(before for _, before, _ in scored) if scored else None,
        second_score=fmean(after for *_, after in scored) if scored else None,
        difference=found.value if found else None,
        interval=found.interval if found else None,
        p_value=found.p_value if found else None,
        significant=bool(found and found.significant),
        better=sum(after - before > _SAME for _, before, after in scored),
        worse=sum(before - after > _SAME for _, before, after in scored),
        broke=sum(bool(before) and after is None for _, before, after in scores),
        mended=sum(before is None and bool(after) for _, before, after in scores),
        # One test misses new errors, and the other is masked by errors that went away.
        clearly_worse=any(test and test.significant and test.value < 0 for test in (found, floors)),
    )


def _difference(scores: Iterable[tuple[str, float, float]]) -> Difference | None:
    paired = PairedDifference()
    for group, before, after in scores:
        paired.add(group, after - before)
    return paired.result()


def _changes(pairs: Sequence[Pair], labelled: bool) -> Iterator[ChangedCase]:
    for a, b in pairs:
        before, after = a.score, b.score
        if before is None or abs((after or 0.0) - before) <= _SAME:
            continue
        fell = (after or 0.0) < before
        x, y = _extreme(a.tries, best=fell), _extreme(b.tries, best=not fell)
        yield ChangedCase(
            id=a.id,
            input=a.case.input,
            first=before,
            second=after,
            answers=(x.answer, y.answer),
            outcomes=(x.outcome, y.outcome),
            reasons=(x.reason, y.reason),
            references=b.case.references,
            tags=dict(a.case.tags),
            label=y.label if labelled else None,
        )


def _extreme(tries: Sequence[Try], best: bool) -> Try:
    scored = [each for each in tries if each.score is not None] or tries
    return (max if best else min)(scored, key=lambda each: each.score or 0.0)


def _slices(pairs: Sequence[Pair], tag: str) -> dict[str, ScoreShift]:
    parts: dict[str, list[Pair]] = defaultdict(list)
    for pair in pairs:
        parts[(tag_of(pair[0].case, tag) or "").strip()].append(pair)
    return {value: _shift(parts[value]) for value in sorted(parts)}


def _warnings(
    runs: tuple[RunInfo, RunInfo], pairs: Sequence[Pair], scored: int, unmatched: int
) -> Iterator[str]:
    if scored < len(pairs):
        yield (
            f"{len(pairs) - scored:,} of {len(pairs):,} cases are left out, being unsure or an "
            "error on some side. They could change the result."
        )
    if unmatched:
        yield f"Cases left out, since their question is on one side only: {unmatched:,}."
    if edited := sum(a.case.references != b.case.references for a, b in pairs):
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
