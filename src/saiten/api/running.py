"""`run`, `grade` and `runs`."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Literal, Unpack

from saiten.api.blocking import block
from saiten.api.narrowing import finished_run, with_baseline
from saiten.api.options import CheckedOptions, Options
from saiten.api.reporting import check_outputs, write_outputs
from saiten.core import DataError, SetupError
from saiten.engine.estimate import CostEstimate, estimate
from saiten.engine.replay import replay_plan
from saiten.engine.run import Conclude, run_plan
from saiten.engine.summary import StoredRun, Summary
from saiten.store import RunInfo, Store, existing_store, has_runs
from saiten.suite.file import load_suite
from saiten.suite.graders import GraderLike
from saiten.suite.plan import Plan
from saiten.tables.cases import CaseFile, Source, case_file_of

Graders = GraderLike | Iterable[GraderLike]


def run(suite: Source, graders: Graders | None = None, **options: Unpack[Options]) -> Summary:
    """Ask a suite's models and grade their answers; with no model, grade the cases' own answers.

    In place of a suite file, give a case file, dicts or a data frame, with `graders` and `models`.
    """
    checked = CheckedOptions.of(options)
    return execute(prepare("run", suite, graders, checked), checked)


def grade(
    cases: Source | StoredRun, graders: Graders | None = None, **options: Unpack[Options]
) -> Summary:
    """Grade the answers in a file, a list of dicts, a data frame or a stored run.

    A run is its summary, its name or its id. With labels, agreement is reported too.
    """
    checked = CheckedOptions.of(options)
    if isinstance(cases, StoredRun) and not checked.store:
        checked = checked.model_copy(update={"store": cases.store})
    return execute(prepare("grade", cases, graders, checked), checked)


def runs(store: str | Path | None = None) -> list[RunInfo]:
    """The stored runs, newest first."""
    if not has_runs(store):
        return []
    with Store(store) as opened:
        return opened.runs()


def plan_of(source: Source, checked: CheckedOptions) -> Plan:
    """The plan in a suite file, or a bare one around a case file or a list of dicts."""
    if not isinstance(source, str | Path):
        cases = checked.cases(source)
        return Plan("cases", cases, by=cases.by, notes=cases.notes)
    path = Path(source)
    if suite := load_suite(path, checked.columns, checked.header, checked.worksheet):
        return suite
    cases = checked.cases(path)
    return Plan(str(path), cases, by=cases.by, notes=cases.notes, files=(path,))


def prepare(
    kind: Literal["run", "grade"],
    source: Source | StoredRun,
    graders: Graders | None,
    checked: CheckedOptions,
) -> Plan:
    """The plan that `run` or `grade` carries out."""
    if kind == "grade" and (checked.models is not None or checked.params):
        raise SetupError("grade asks no model. Use run, or name a judge.")
    if isinstance(source, StoredRun):
        return _regrading(source.run, source.store, graders, checked)
    if kind == "grade" and isinstance(source, str | Path) and _is_run(source, checked.store):
        return _regrading(str(source), checked.store, graders, checked)
    read = plan_of(source, checked)
    if kind == "grade":
        read = replace(read, kind=kind, models=())
    plan, cases = checked.over(read, graders), read.rows
    assert isinstance(cases, CaseFile)
    reads_no_answer = plan.graders and all(spec.type == "retrieval" for spec in plan.graders)
    if not (plan.models or cases.has_answers or reads_no_answer):
        hint = " Or name a model to answer, with --model." if kind == "run" else ""
        raise DataError(f"{cases.missing('answer')}{hint}")
    if any(each.uses("input") for each in plan.prompts) and "input" not in cases.columns.fields:
        raise cases.missing("input")
    unsent = cases.unsent(lambda column: any(each.names(column) for each in plan.prompts))
    if plan.models and unsent:
        note = f"Not shown to the model: {', '.join(unsent)}. A suite's prompt can add a column."
        return replace(plan, notes=(*plan.notes, note))
    return plan


def _is_run(source: str | Path, store: Path | None) -> bool:
    """A file of that name comes first. What looks like a missing file is reported as one."""
    path = Path(source)
    if path.is_file() or not has_runs(store):
        return False
    return not path.suffix or any(run.name == str(source) for run in runs(store))


def _regrading(
    run: str, store: Path | None, graders: Graders | None, checked: CheckedOptions
) -> Plan:
    if checked.repeats or checked.columns or not checked.header or checked.worksheet:
        raise SetupError("A stored run keeps its cases and repeats. Leave out the flags for those.")
    with existing_store(store) as opened:
        return checked.over(replay_plan(opened, finished_run(opened, run)), graders)


def execute(plan: Plan, checked: CheckedOptions, conclude: Conclude | None = None) -> Summary:
    """Run a plan that already has the options over it, and write its trials if asked to."""
    check_outputs(checked.output, plan.files)
    plan = with_baseline(plan, checked.store)
    with checked.controls() as controls, _hinting(plan):
        summary = block(run_plan(plan, controls, conclude))
    write_outputs(summary, checked.output)
    return summary


def estimate_cost(plan: Plan, checked: CheckedOptions) -> CostEstimate:
    """What running a plan would cost."""
    plan = with_baseline(plan, checked.store)
    with checked.controls(dry_run=True) as controls, _hinting(plan):
        return block(estimate(plan, controls))


@contextmanager
def _hinting(plan: Plan) -> Iterator[None]:
    """A grader that misses a reference cannot know which column might have been meant."""
    try:
        yield
    except DataError as error:
        cases = case_file_of(plan.rows)
        if cases and "reference" in str(error):
            raise DataError(f"{error}{cases.reference_hint(bool(plan.models))}") from None
        raise
