"""Runs a plan from its first row to its summary."""

from collections.abc import Callable, Iterable

from saiten.core import SetupError, Trial, did_you_mean
from saiten.engine.gates.judging import gated
from saiten.engine.recall import relabelled
from saiten.engine.session import Controls, Session, jobs_of
from saiten.engine.summary import Summary
from saiten.engine.tally import Tally
from saiten.suite.plan import Plan
from saiten.suite.prompt import tag_of

Conclude = Callable[[Plan, Summary], Summary]


async def run_plan(plan: Plan, controls: Controls, conclude: Conclude | None = None) -> Summary:
    """Check every row, then answer, grade and store them all.

    `conclude` may add to the summary before it is stored, and can read its trials.
    """
    session = Session(plan, controls)
    models: list[str | None] = [model.name for model in session.models] or [None]
    tallies = {
        (model, grader): Tally(plan.by, plan.repeats, plan.unsure_scores_zero)
        for model in models
        for grader in session.graders
    }
    if plan.gate:
        _check_named("The gate", "model", plan.gate.models, filter(None, models))
        named = plan.gate.graders
        # In a run of a subset, the cases that name a gated grader may all have been left out.
        if not (hasattr(plan.rows, "source") and any(name in session.graders for name in named)):
            _check_named("The gate", "grader", named, session.graders)
    count = session.check(jobs_of(plan))
    check_tags(plan)

    def on_trial(trial: Trial, position: int) -> None:
        tallies[trial.model, trial.grader].add(trial, position)

    async with session.open():
        await session.grade(jobs_of(plan), count, on_trial)
        results = tuple(
            tally.result(model=model, grader=grader, signature=session.signatures[grader])
            for (model, grader), tally in tallies.items()
        )
        summary = Summary(**session.common(), results=results)
        summary = gated(plan, summary, session.store, session.due)
        if conclude:
            summary = conclude(plan, summary)
        session.recorder.finish(summary.to_dict(), summary.complete)
        return relabelled(session.store, summary)


def check_tags(plan: Plan) -> None:
    """Refuse a slice by a tag that the rows do not have."""
    if plan.by and (first := next(iter(plan.rows), None)):
        absent = [tag for tag in plan.by if tag_of(first.case, tag) is None]
        gated_by = [tag for tag in absent if plan.gate and tag in plan.gate.by]
        _check_named("The gate", "tag", gated_by, first.case.tags)
        _check_named("--by", "tag", absent, first.case.tags)


def _check_named(who: str, noun: str, named: Iterable[str], known: Iterable[str]) -> None:
    names = list(known)
    for name in named:
        if name not in names:
            raise SetupError(
                f"{who} names the unknown {noun} '{name}'. {did_you_mean(name, names)}"
            )
