"""`audit`."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from saiten.api.blocking import block
from saiten.api.options import CheckedOptions, Options
from saiten.api.reporting import check_outputs, write_outputs
from saiten.api.running import Graders, plan_of
from saiten.core import SetupError
from saiten.engine.audit.design import AuditChoices, AuditDesign, design_audit
from saiten.engine.audit.export import write_mutants
from saiten.engine.audit.preview import AuditPreview, preview_audit
from saiten.engine.audit.run import run_audit
from saiten.engine.audit.summary import AuditSummary
from saiten.engine.run import check_tags
from saiten.engine.session import Controls, Session
from saiten.mutations import Mutation
from saiten.tables.cases import Source
from saiten.tables.writing import check_target

Kinds = str | Mutation | Iterable[str | Mutation]


def audit(
    cases: Source,
    graders: Graders | None = None,
    *,
    preset: str | None = None,
    kinds: Kinds | None = None,
    max_miss: float | None = None,
    export: str | Path | None = None,
    **options: Unpack[Options],
) -> AuditSummary:
    """Find what each grader misses, by grading known-good answers and seeded mutants of them.

    `cases` is a case file, a suite or a list of dicts. `kinds` narrows the `preset` or adds one's
    own mutations. `max_miss` sets the summary's `gate`. `export` writes the mutants to a file.
    """
    checked = CheckedOptions.of(options)
    choices = choices_of(checked, preset, kinds, max_miss)
    with checked.controls() as controls:
        session, design = _prepare(cases, graders, checked, controls, choices, export)
        summary = block(run_audit(session, design))
    write_outputs(summary, checked.output)
    return summary


def preview(
    cases: Source,
    graders: Graders | None,
    checked: CheckedOptions,
    choices: AuditChoices,
    export: Path | None,
) -> AuditPreview:
    """The mutants and the calls of an audit. With no trials to write, `output` gets the mutants."""
    with checked.controls(dry_run=True) as controls:
        session, design = _prepare(cases, graders, checked, controls, choices, export)
        for path in checked.output:
            write_mutants(path, design)
        return block(preview_audit(session, design))


def choices_of(
    checked: CheckedOptions, preset: str | None, kinds: Kinds | None, max_miss: float | None
) -> AuditChoices:
    """An audit's own options, checked. A string of `kinds` may list several, with commas."""
    if checked.models is not None or checked.params:
        raise SetupError("An audit asks no model for answers. To name a judge, use judge.")
    if checked.only_failed:
        raise SetupError("An audit starts from good answers, so it takes no only_failed.")
    if checked.min_score is not None or checked.baseline or checked.gate:
        raise SetupError("An audit has no score. Its gate is max_miss.")
    if max_miss is not None and not 0 <= max_miss <= 1:
        raise SetupError(f"--max-miss is a share from 0 to 1, such as 0.1, not {max_miss:g}.")
    named: list[str | Mutation] = []
    for kind in [kinds] if isinstance(kinds, str | Mutation) or callable(kinds) else kinds or ():
        named += kind.replace("、", ",").split(",") if isinstance(kind, str) else [kind]
    named = [kind for kind in named if not isinstance(kind, str) or kind.strip()]
    if kinds is not None and not named:
        raise SetupError("--kinds names no mutation. Leave it out for the whole preset.")
    return AuditChoices(preset, named, checked.seed, checked.limit, max_miss)


def _prepare(
    cases: Source,
    graders: Graders | None,
    checked: CheckedOptions,
    controls: Controls,
    choices: AuditChoices,
    export: str | Path | None,
) -> tuple[Session, AuditDesign]:
    # The limit counts known-good answers, so the design applies it, not the plan.
    read = replace(plan_of(cases, checked), kind="audit", gate=None)
    plan = replace(checked.model_copy(update={"limit": None}).over(read, graders), models=())
    check_outputs(checked.output, plan.files)
    if export:
        check_target(Path(export), inputs=plan.files)
        if Path(export).resolve() in map(Path.resolve, checked.output):
            raise SetupError("-o and --export name the same file. Give each its own.")
    session = Session(plan, controls)
    check_tags(plan)
    design = design_audit(session, choices)
    if export:
        write_mutants(Path(export), design)
    return session, design
