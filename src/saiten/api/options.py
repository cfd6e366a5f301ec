"""The keyword arguments that the functions share, which are the commands' flags too."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, TypedDict

from pydantic import AfterValidator, BeforeValidator, Field

from saiten.api.frames import records_of
from saiten.api.narrowing import selected
from saiten.core import SetupError, parse_lang
from saiten.engine.sampling import Sample
from saiten.engine.session import Controls
from saiten.engine.summary import StoredRun
from saiten.loading.validation import Strict, validate
from saiten.report.progress import progress_bar
from saiten.store import RECENT
from saiten.suite.file import MAX_REPEATS
from saiten.suite.graders import GraderLike, grader_specs
from saiten.suite.models import ModelLike, model_choices
from saiten.suite.plan import Gate, Plan
from saiten.tables.cases import CaseFile, Source
from saiten.tables.cells import text_of
from saiten.tables.columns import Overrides

MAX_CONCURRENCY = 1000


class Options(TypedDict, total=False):
    """Each goes over what a suite says. None means that it was not given."""

    models: ModelLike | Iterable[ModelLike] | None
    params: Mapping[str, Any] | None
    judge: ModelLike | Iterable[ModelLike] | None
    judge_params: Mapping[str, Any] | None
    columns: Overrides | None
    header: bool
    worksheet: str | None
    repeats: int | None
    limit: int | None
    seed: int | None
    lang: str | None
    by: str | Iterable[str] | None
    name: str | None
    where: Mapping[str, Any] | None
    only_failed: str | StoredRun | None
    min_score: float | None
    baseline: str | StoredRun | None
    gate: Mapping[str, Any] | None
    concurrency: int | None
    timeout: float | None
    fresh: bool
    max_cost: float | None
    cluster: str | None
    store: str | Path | None
    output: str | Path | Iterable[str | Path] | None
    progress: bool


def _several(value: Any) -> Any:
    return [value] if isinstance(value, str | PathLike) else value


def _values(given: Any) -> list[str]:
    """As a tag holds them, whatever type they had in the file."""
    return [*map(text_of, given if isinstance(given, list | tuple | set) else [given])]


def _run_id(run: Any) -> Any:
    return run.run if isinstance(run, StoredRun) else run


_Run = Annotated[Annotated[str, Field(min_length=1)] | None, BeforeValidator(_run_id)]


def _run_name(name: str) -> str:
    name = name.strip()
    if not (name and name.isprintable()):
        raise ValueError("a run's name is one line of text")
    if name in RECENT or re.fullmatch(r"\d{8}-\d{6}-\w{6}", name):
        raise ValueError(f"'{name}' already stands for a run, so choose another name")
    return name


class CheckedOptions(Strict):
    """`Options`, with their limits enforced."""

    models: Any = None
    params: dict[str, Any] = Field(default_factory=dict)
    judge: Any = None
    judge_params: dict[str, Any] = Field(default_factory=dict)
    columns: dict[str, str | list[str]] = Field(default_factory=dict)
    header: bool = True
    worksheet: str | None = None
    repeats: int | None = Field(None, ge=1, le=MAX_REPEATS)
    limit: int | None = Field(None, ge=1, le=10**12)
    seed: int | None = None
    lang: str | None = None
    by: Annotated[tuple[str, ...], BeforeValidator(_several)] = ()
    name: Annotated[str, AfterValidator(_run_name)] | None = None
    where: dict[str, Annotated[list[str], BeforeValidator(_values)]] = Field(default_factory=dict)
    only_failed: _Run = None
    min_score: float | None = Field(None, ge=0, le=1)
    baseline: _Run = None
    gate: Gate | None = None
    concurrency: int | None = Field(None, ge=1, le=MAX_CONCURRENCY)
    timeout: float | None = Field(None, gt=0)
    fresh: bool = False
    max_cost: float | None = Field(None, gt=0)
    cluster: str | None = None
    store: Path | None = None
    output: Annotated[tuple[Path, ...], BeforeValidator(_several)] = ()
    progress: bool = True

    @classmethod
    def of(cls, options: Options) -> "CheckedOptions":
        """Check what a caller passed."""
        return validate(cls, {k: v for k, v in options.items() if v is not None}, "Options")

    def cases(self, source: Source) -> CaseFile:
        """A case file, a list of dicts or a data frame, read as these options say."""
        return CaseFile(
            records_of(source), self.columns, header=self.header, worksheet=self.worksheet
        )

    def over(self, plan: Plan, graders: GraderLike | Iterable[GraderLike] | None = None) -> Plan:
        """The plan, with these options and graders in place of its own."""
        models = plan.models if self.models is None else model_choices(self.models)
        judges = plan.judges if self.judge is None else model_choices(self.judge)
        if self.params and not models:
            raise SetupError("--param sets nothing, since no model is asked. Try --judge-param.")
        if self.judge_params and not judges:
            raise SetupError("--judge-param sets nothing, since there is no --judge.")
        if any(judge.templates for judge in judges):
            raise SetupError("A judge takes no 'prompt' or 'system': its grader writes those.")
        plan = selected(plan, self.where, self.only_failed, self.store)
        gate = self._gate(plan.gate)
        return replace(
            plan,
            rows=Sample(plan.rows, self.limit, self.seed) if self.limit else plan.rows,
            graders=plan.graders if graders is None else grader_specs(graders),
            models=tuple(model.with_params(self.params) for model in models),
            judges=tuple(judge.with_params(self.judge_params) for judge in judges),
            repeats=self.repeats or plan.repeats,
            lang=parse_lang(self.lang) if self.lang else plan.lang,
            gate=gate,
            by=tuple(dict.fromkeys([*(self.by or plan.by), *(gate.by if gate else ())])),
            files=(*plan.files, *(file for model in models for file in model.files)),
            name=self.name,
        )

    def _gate(self, own: Gate | None) -> Gate | None:
        rules = {"min_score": self.min_score, "baseline": self.baseline}
        given = self.gate.model_dump(exclude_unset=True) if self.gate else {}
        given |= {rule: value for rule, value in rules.items() if value is not None}
        gate = Gate(**{**dict(own or {}), **given}) if own or given else None
        if gate and not gate.has_rule:
            raise SetupError("The gate has no rule. Give it min_score, min_pass_rate or baseline.")
        return gate

    @contextmanager
    def controls(self, dry_run: bool = False) -> Iterator[Controls]:
        """The controls, with a progress bar that lasts as long as the block."""
        with progress_bar(self.progress) as bar:
            yield Controls(
                store=self.store,
                concurrency=self.concurrency,
                timeout=self.timeout,
                fresh=self.fresh,
                max_cost=self.max_cost,
                cluster=self.cluster,
                dry_run=dry_run,
                progress=bar,
            )
