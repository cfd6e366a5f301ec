"""`tune`."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, Unpack

from pydantic import Field

from saiten.api.auditing import Kinds, choices_of
from saiten.api.blocking import block
from saiten.api.options import CheckedOptions, Options
from saiten.api.reporting import TUNING_REPORTS, write_outputs
from saiten.api.running import Graders, plan_of
from saiten.core import SetupError
from saiten.engine.session import Controls
from saiten.engine.tune.design import TuningDesign, design_tuning
from saiten.engine.tune.export import SUFFIXES, check_writable
from saiten.engine.tune.preview import TuningPreview, preview_tuning
from saiten.engine.tune.run import run_tuning
from saiten.engine.tune.session import TuningSession
from saiten.engine.tune.summary import TuneSummary
from saiten.graders.size import Size
from saiten.loading.validation import Strict, validate
from saiten.suite.models import ModelLike, model_choices
from saiten.tables.cases import Source
from saiten.tables.writing import check_target

_UNUSED = ("models", "params", "repeats", "by", "only_failed", "min_score", "baseline", "cluster")


class _Own(Strict):
    """The options of `tune` alone."""

    mutants: int | None = Field(None, ge=0, le=100_000)
    preset: str | None = None
    size: Size | None = None
    kinds: Any = None
    rewriter: Any = None


def tune(
    cases: Source,
    grader: Graders | None = None,
    *,
    mutants: int | None = None,
    preset: str | None = None,
    kinds: Kinds | None = None,
    rewriter: ModelLike | None = None,
    size: str | None = None,
    **options: Unpack[Options],
) -> TuneSummary:
    """Look for a change that makes a grader better, and test it on answers set aside.

    An `output` that ends in .yaml gets the tuned grader, if the change is `adopted`. `mutants` is
    the most to make, `rewriter` may rewrite a judge's prompt, and `size` is a head's reader.
    """
    checked = CheckedOptions.of(options)
    own = {"mutants": mutants, "preset": preset, "kinds": kinds, "rewriter": rewriter, "size": size}
    files = [path for path in checked.output if path.suffix.lower() in SUFFIXES]
    with checked.controls() as controls:
        session, design = _prepare(cases, grader, checked, controls, own)
        summary = block(run_tuning(session, design, files))
    write_outputs(summary, [path for path in checked.output if path not in files])
    return summary


def preview(
    cases: Source, grader: Graders | None, checked: CheckedOptions, own: Mapping[str, Any]
) -> TuningPreview:
    """The evidence and the calls of a tuning. `own` holds the arguments of `tune` alone."""
    with checked.controls(dry_run=True) as controls:
        return block(preview_tuning(*_prepare(cases, grader, checked, controls, own)))


def _prepare(
    cases: Source,
    grader: Graders | None,
    checked: CheckedOptions,
    controls: Controls,
    given: Mapping[str, Any],
) -> tuple[TuningSession, TuningDesign]:
    own = validate(_Own, given, "Options")
    if unused := [name for name in (*_UNUSED, "gate") if getattr(checked, name)]:
        raise SetupError(f"tune takes no '{unused[0]}'.")
    plan = checked.over(replace(plan_of(cases, checked), gate=None), grader)
    if len(plan.graders) != 1:
        raise SetupError(f"Name one grader to tune with -g, not {len(plan.graders)}.")
    (spec,) = plan.graders
    # A tuned file may take the place of an earlier one, but not of a grader that a person wrote.
    inputs = [*plan.files, *([Path(spec.place)] if spec.place and not spec.change else [])]
    for path in checked.output:
        check_target(path, (*SUFFIXES, *TUNING_REPORTS), inputs)
        if path.suffix.lower() in SUFFIXES:
            check_writable(spec)
    notes = ["Tuning starts afresh, from the grader without its earlier tuning."] * bool(
        spec.change
    )
    plan = replace(
        plan,
        graders=(spec.untuned(),),
        models=(),
        repeats=1,
        kind="tune",
        notes=(*plan.notes, *notes),
    )
    rewriter = model_choices([own.rewriter])[0] if own.rewriter else None
    session = TuningSession(plan, controls, rewriter)
    choices = choices_of(checked, own.preset, own.kinds, None)
    return session, design_tuning(session, choices, own.mutants, own.size)
