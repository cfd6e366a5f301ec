"""Searches on the learning part, and then tests one change on the part set aside."""

from collections import Counter
from collections.abc import Sequence
from contextlib import AsyncExitStack
from dataclasses import replace
from difflib import unified_diff
from pathlib import Path
from typing import Any

from saiten.core.serial import digest
from saiten.engine.boundary import asks_judge
from saiten.engine.spending import OverBudget
from saiten.engine.tune.comparison import BeforeAfter
from saiten.engine.tune.design import TuningDesign
from saiten.engine.tune.export import write_tuned
from saiten.engine.tune.prompts import blind_spots
from saiten.engine.tune.rewording import rewordings, with_rewordings
from saiten.engine.tune.search import Search, best, compare, outcomes_of
from saiten.engine.tune.session import ORIGINAL, TuningSession, Verdicts
from saiten.engine.tune.split import count_groups
from saiten.engine.tune.summary import Reason, TuneSummary
from saiten.graders.tuned.file import GraderChange, Tuning, TuningEvidence
from saiten.graders.tuned.prompt import changed_prompt
from saiten.suite.models import DEFAULT_CONCURRENCY

TUNED = "tuned"


class _Broken(Exception):
    """Most of the grader's verdicts are errors, and this is the first."""


async def run_tuning(
    session: TuningSession, design: TuningDesign, files: Sequence[Path]
) -> TuneSummary:
    """Tune, and write `files` only if the change is adopted."""
    async with session.open(), AsyncExitStack() as stack:
        if session.rewriter:
            session.rewriter.begin(session.recorder)
            stack.push_async_callback(session.rewriter.aclose)
        try:
            found = await _tune(session, design)
        except OverBudget:
            session.stop()
            found = {"reason": "stopped"}
        except _Broken as broken:
            found = {"reason": "errors", "first_error": str(broken)}
        if found.get("adopted"):
            for path in files:
                write_tuned(path, session.spec, session.original, found["tuning"])
            found["files"] = tuple(map(str, files))
        elif kept := [str(path) for path in files if path.exists()]:
            session.notes.append(
                f"{', '.join(kept)} is from an earlier run, and was left as it is."
            )
        summary = TuneSummary(**session.common(), **(scope(session, design) | found))
        session.recorder.finish(summary.to_dict(), summary.complete)
    return summary


def scope(session: TuningSession, design: TuningDesign) -> dict[str, Any]:
    """The fields of a summary that describe its evidence."""
    split = design.split
    return {
        "grader": session.spec.name or session.spec.type,
        "answers": dict(Counter(item.source for item in split.items).most_common()),
        "groups": count_groups(split.items),
        "set_aside": len(split.aside),
        "decided_by": "labels" if split.labels_decide else "all",
    }


async def _tune(session: TuningSession, design: TuningDesign) -> dict[str, Any]:
    if needed := design.split.shortfall():
        return {"reason": "too-little", "needed": needed}
    design = await _reworded(session, design)
    learning = _working(await session.verdicts(ORIGINAL, design.split.learning))
    candidates = [each async for each in Search(session, design, learning).candidates()]
    chosen, tried = best(candidates), [each.attempt() for each in candidates]

    split = design.split.focused(blind_spots(outcomes_of(learning)), design.focus if chosen else 0)
    if added := len(split.aside) - len(design.split.aside):
        session.notes.append(
            f"The test has {added:,} more mutants of the kinds that were missed in learning, so "
            "its rates are higher than an audit's."
        )
    design = replace(design, split=split)
    before = outcomes_of(_working(await session.verdicts(ORIGINAL, split.aside)))
    if chosen is None:
        accuracy = compare(session, design, before, before).accuracy(before)
        return {"reason": "nothing", "tried": tried, "before": accuracy}
    grader = await session.enlist(TUNED, chosen.change)
    after = outcomes_of(_working(await session.verdicts(TUNED, split.aside)))
    test, known = compare(session, design, before, after), scope(session, design)
    evidence = TuningEvidence(
        cases=Path(session.plan.title).name,
        answers=known["answers"],
        set_aside=known["set_aside"],
        seed=design.seed,
        judges=tuple(judge.name for judge in session.judges) if asks_judge(grader) else (),
        recipe=digest(grader.recipe),
        before=test.accuracy(before),
        after=test.accuracy(after),
    )
    more = None if test.worse else test.more_groups(known["groups"])
    return known | {
        "adopted": test.adopted,
        "reason": _reason(test),
        "tried": tried,
        "means": chosen.change.means,
        "diff": _diff(session, chosen.change),
        "before": evidence.before,
        "after": evidence.after,
        "gain": test.gain,
        "changes": test.changes,
        "worse": test.worse,
        "needed": {"groups": more} if more else {},
        "tuning": Tuning(**dict(chosen.change), evidence=evidence),
    }


async def _reworded(session: TuningSession, design: TuningDesign) -> TuningDesign:
    if not design.to_reword:
        return design
    at_once = session.controls.concurrency or DEFAULT_CONCURRENCY
    found = await rewordings(session.judges[0], design.to_reword, at_once)
    session.notes.append(
        f"The judge put {len(found):,} of {len(design.to_reword):,} references in other words, "
        "so that their mutants are not near copies of what it is shown."
    )
    return replace(design, split=with_rewordings(design.split, found))


def _working(verdicts: Verdicts) -> Verdicts:
    errors = [verdict.explanation for verdict in verdicts.values() if verdict.outcome == "error"]
    if 2 * len(errors) > len(verdicts):
        raise _Broken(errors[0])
    return verdicts


def _reason(test: BeforeAfter) -> Reason:
    return "better" if test.adopted else "worse" if test.worse else "unclear"


def _diff(session: TuningSession, change: GraderChange) -> str:
    """The judge's system prompt, the threshold and the head, before and after."""
    old, new = [], []
    if prompt := session.original.prompt:
        old += prompt.system.source.rstrip().splitlines()
        new += changed_prompt(prompt, change, session.plan.lang).system.source.splitlines()
    if change.threshold:
        own = session.original.recipe.get("options", {}).get("threshold")
        old += [] if own is None else [f"threshold: {own}"]
        new.append(f"threshold: {change.threshold}")
    if head := change.head:
        new += [f"head: {head.question}", f"reader: {head.reader}"]
    return "\n".join(list(unified_diff(old, new, lineterm="", n=len(old)))[3:])
