"""Puts each question in prose and in a declared shape, and counts right, missed and misread."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from saiten.benchmarks.extraction.cases import generate
from saiten.benchmarks.extraction.readers import SHAPE, Pattern, Reader, Shape
from saiten.benchmarks.task import Choices, Prepared
from saiten.core import DataError, SetupError, Trial
from saiten.engine.run import check_tags
from saiten.engine.session import Controls, Job, Session
from saiten.engine.summary import Result, Summary
from saiten.engine.tally import Tally
from saiten.graders.base import Setting
from saiten.stats.gate import worst_gate
from saiten.suite.graders import GraderSpec
from saiten.suite.plan import Plan
from saiten.suite.prompt import Prompt
from saiten.tables.cases import CaseFile
from saiten.text.wording import Wording

DEFAULT_CASES = 120
MAX_CASES = 100_000

_TEMPLATE = "{% if context %}{{ context }}\n\n{% endif %}{{ input }}"
_PROSE = ("regex", "number")


class Extracted(Result):
    """`misread` took a wrong number in silence; `missed` took none, which a caller can see."""

    right: int
    missed: int
    misread: int


class Extraction(Summary):
    """One result for each model and way of reading."""

    results: tuple[Extracted, ...]


def prepare(choices: Choices) -> Prepared:
    """The rows of a case file, or generated ones."""
    setting = Setting(lang=choices.lang)
    readers = (Pattern(None, setting), Reader(None, setting), Shape(None, setting))
    graders = tuple(GraderSpec(reader.kind, ready=reader) for reader in readers)
    plan = Plan("extraction", (), graders, prompt=Prompt(_TEMPLATE), kind="bench")
    plan = replace(plan, unsure_scores_zero=True, files=choices.data)
    if len(choices.data) > 1:
        raise SetupError("The task extraction takes one --data file.")
    if choices.data:
        return Prepared(replace(plan, rows=CaseFile(choices.data[0], choices.columns)))
    count = choices.limit or DEFAULT_CASES
    if count > MAX_CASES:
        raise SetupError(f"The task extraction generates at most {MAX_CASES:,} cases.")
    return Prepared(replace(plan, rows=tuple(generate(count, choices.seed or 0)), by=("language",)))


def jobs(plan: Plan) -> Iterator[Job]:
    """One prose reply for the regex and the reader, and from a model a second in the shape."""
    shaped = Prompt(_TEMPLATE, schema=SHAPE)
    for row in plan.rows:
        if not plan.models and row.answer is None:
            raise DataError(f"{row.place}: no answer to replay. Add one, or name a --model.")
        yield Job(row, graders=_PROSE)
        if plan.models:
            yield Job(row, graders=("shape",), prompt=shaped)


async def run(plan: Plan, controls: Controls) -> Extraction:
    """With no model, the rows' own answers are read, and no shape can be asked for."""
    if not plan.models:
        plan = replace(plan, graders=plan.graders[: len(_PROSE)])
    session = Session(plan, controls)
    models: list[str | None] = [model.name for model in session.models] or [None]
    seats = [(model, grader) for model in models for grader in session.graders]
    tallies = {seat: Tally(plan.by, plan.repeats, unsure_scores_zero=True) for seat in seats}
    misread: Counter[tuple[str | None, str]] = Counter()
    count = session.check(jobs(plan))
    check_tags(plan)

    def on_trial(trial: Trial, position: int) -> None:
        tallies[trial.model, trial.grader].add(trial, position)
        # A refusal, or a reply outside the shape, fails with no number taken.
        wrong = trial.verdict.outcome == "fail" and trial.verdict.value is not None
        misread[trial.model, trial.grader] += wrong

    async with session.open():
        await session.grade(jobs(plan), count, on_trial)
        planned = count * plan.repeats // (2 if plan.models else 1)
        results = []
        for (model, grader), tally in tallies.items():
            gate = tally.scores.gate(plan.gate.min_score, planned) if plan.gate else None
            signature = session.signatures[grader]
            result = tally.result(model=model, grader=grader, signature=signature, gate=gate)
            results.append(_with_misreads(result, misread[model, grader]))
        common = session.common()
        common["notes"] = (*_notes(plan, results), *common["notes"])
        summary = Extraction(
            **common,
            results=tuple(results),
            min_score=plan.gate.min_score if plan.gate else None,
            gate=worst_gate(r.gate for r in results if r.gate) if plan.gate else None,
        )
        session.recorder.finish(summary.to_dict(), summary.complete)
    return summary


def _with_misreads(result: Result, misread: int) -> Extracted:
    missed = result.unsure + result.failed - misread
    return Extracted(**dict(result), right=result.passed, missed=missed, misread=misread)


def _notes(plan: Plan, results: list[Extracted]) -> Iterator[str]:
    say = Wording("saiten.benchmarks", "extraction", plan.lang)
    for result in results:
        name = " ".join(filter(None, (result.model, result.grader)))
        yield say("line", name=name, **result.model_dump(include={"right", "missed", "misread"}))
    if not plan.models and not plan.files:
        yield say("generated")
