"""Puts each question in prose and in a declared shape, and counts right, missed and misread."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from saiten.core import DataError, SetupError
from saiten.engine.summary import Result, Summary
from saiten.graders.base import Setting
from saiten.suite.graders import GraderSpec
from saiten.suite.plan import Plan, Round
from saiten.suite.prompt import Prompt
from saiten.tables.cases import CaseFile
from saiten.tasks.extraction.cases import generate
from saiten.tasks.extraction.readers import SHAPE, NumberReader, PatternReader, ShapeReader
from saiten.tasks.task import Prepared, TaskChoices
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


def prepare(choices: TaskChoices) -> Prepared:
    """The rows of a case file, or generated ones. The regex and the reader share a prose reply."""
    setting = Setting(lang=choices.lang)
    readers = (
        PatternReader(None, setting),
        NumberReader(None, setting),
        ShapeReader(None, setting),
    )
    graders = tuple(GraderSpec(reader.kind, ready=reader) for reader in readers)
    rounds = (Round(_PROSE), Round(("shape",), Prompt(_TEMPLATE, schema=SHAPE)))
    plan = Plan("extraction", (), graders, prompt=Prompt(_TEMPLATE), rounds=rounds, kind="bench")
    plan = replace(plan, unsure_scores_zero=True, files=choices.data)
    if len(choices.data) > 1:
        raise SetupError("The task extraction takes one --data file.")
    if choices.data:
        return Prepared(replace(plan, rows=CaseFile(choices.data[0], choices.columns)))
    count = choices.limit or DEFAULT_CASES
    if count > MAX_CASES:
        raise SetupError(f"The task extraction generates at most {MAX_CASES:,} cases.")
    return Prepared(replace(plan, rows=tuple(generate(count, choices.seed or 0)), by=("language",)))


def replay(plan: Plan) -> Plan:
    """With no model, the rows' own answers are read, and no shape can be asked for."""
    for row in plan.rows:
        if row.answer is None:
            raise DataError(f"{row.place}: no answer to replay. Add one, or name a --model.")
    return replace(plan, graders=plan.graders[: len(_PROSE)], rounds=plan.rounds[:1])


def conclude(plan: Plan, summary: Summary) -> Extraction:
    """The summary with each result's right, missed and misread."""
    # A refusal, or a reply outside the shape, fails with no number taken.
    misread = Counter(
        (trial.model, trial.grader)
        for trial in summary.trials()
        if trial.verdict.outcome == "fail" and trial.verdict.value is not None
    )
    results = [_with_misreads(each, misread[each.model, each.grader]) for each in summary.results]
    notes = (*_notes(plan, results), *summary.notes)
    return Extraction.model_validate(dict(summary) | {"results": results, "notes": notes})


def _with_misreads(result: Result, misread: int) -> Extracted:
    missed = result.unsure + result.failed - misread
    return Extracted(**dict(result), right=result.passed, missed=missed, misread=misread)


def _notes(plan: Plan, results: list[Extracted]) -> Iterator[str]:
    say = Wording("saiten.tasks", "extraction", plan.lang)
    for result in results:
        name = " ".join(filter(None, (result.model, result.grader)))
        yield say("line", name=name, **result.model_dump(include={"right", "missed", "misread"}))
    if not plan.models and not plan.files:
        yield say("generated")
