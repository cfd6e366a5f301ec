"""Settles an audit before anything is graded: its preset, its mutations and all its answers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from saiten.core import Case, DataError, Row, SetupError
from saiten.engine.audit.families import (
    LABELLED_WRONG,
    ORIGINAL,
    Family,
    known_good,
    labelled_wrong,
)
from saiten.engine.sampling import Sample
from saiten.engine.session import Job, Session
from saiten.mutations import Mutation, preset_for, select
from saiten.suite.plan import AuditSettings


@dataclass(frozen=True)
class AuditChoices:
    """What the user asked of an audit. `limit` caps the good answers, and the wrong ones."""

    preset: str | None = None
    kinds: Sequence[str | Mutation] = ()
    seed: int | None = None
    limit: int | None = None
    max_miss: float | None = None

    def over(self, suite: AuditSettings | None) -> "AuditChoices":
        """These choices, with a suite's own in place of those that were not made."""
        if suite is None:
            return self
        return replace(
            self,
            preset=self.preset or suite.preset,
            kinds=self.kinds or suite.kinds,
            max_miss=suite.max_miss if self.max_miss is None else self.max_miss,
        )


@dataclass(frozen=True)
class AuditDesign:
    """`mutations` are the kinds to report, and `made` counts the mutants of every kind tried.

    `wrong` grades the answers labelled wrong, which belong to no family.
    """

    choices: AuditChoices
    preset: str
    mutations: tuple[Mutation, ...]
    made: dict[str, int]
    families: tuple[Family, ...]
    notes: tuple[str, ...]
    wrong: tuple[Job, ...] = ()

    def jobs(self) -> Iterator[Job]:
        """Each original, followed by its mutants."""
        for family in self.families:
            yield family.original_job()
            yield from family.mutant_jobs()


def design_audit(session: Session, choices: AuditChoices) -> AuditDesign:
    """Make every mutant, and refuse any case that a grader could not grade."""
    plan = session.plan
    choices = choices.over(plan.audit)
    good = known_good(plan.rows)
    rows = list(Sample(good, choices.limit, choices.seed) if choices.limit else good)
    if not rows:
        raise DataError(
            f"{plan.title}: no known-good answer to start from. Label some answers true, or give "
            "references (--column reference=HEADER names their column)."
        )
    types = [str(grader.recipe.get("type")) for grader in session.graders.values()]
    preset = choices.preset or preset_for(types, map(_with_context, rows), choices.kinds)
    paired = "pairwise" in types
    # Neither of two right answers is better, so a pairwise grader owes them no verdict.
    mutations = [m for m in select(preset, choices.kinds) if m.expects == "fail" or not paired]
    if taken := [m.kind for m in mutations if m.kind in (ORIGINAL, LABELLED_WRONG)]:
        raise SetupError(f"A mutation cannot be named '{taken[0]}'. Rename it.")
    families = tuple(Family.of(row, mutations, choices.seed or 0, paired) for row in rows)
    session.check(family.original_job() for family in families)
    made = Counter(mutation.kind for family in families for mutation, _ in family.mutants)
    wrong, refusals = _wrong_jobs(session, choices, paired)
    notes = list(_notes(families, paired))
    if refusals:
        notes.append(f"Answers labelled wrong that were left out: {len(refusals):,}. {refusals[0]}")
    if preset == "qa" and not choices.preset and any(_with_context(row).context for row in rows):
        notes.append("No answer was given a claim that its context lacks. --preset rag tries that.")
    return AuditDesign(
        choices=choices,
        preset=preset.strip().casefold(),
        mutations=tuple(m for m in mutations if made[m.kind] or choices.kinds),
        made={mutation.kind: made[mutation.kind] for mutation in mutations},
        families=families,
        notes=tuple(notes),
        wrong=tuple(wrong),
    )


def _with_context(row: Row) -> Case:
    retrieved = row.answer.context if row.answer else None
    return replace(row.case, context=retrieved) if retrieved else row.case


def _wrong_jobs(
    session: Session, choices: AuditChoices, paired: bool
) -> tuple[list[Job], list[str]]:
    """The answers labelled wrong, and the reason for each that a grader cannot take."""
    by_id = {job.row.id: job for job in labelled_wrong(session.plan.rows, paired)}
    rows = [job.row for job in by_id.values()]
    jobs, refusals = [], []
    for row in Sample(rows, choices.limit, choices.seed) if choices.limit else rows:
        try:
            session.check([by_id[row.id]])
        except DataError as error:
            refusals.append(str(error))
        else:
            jobs.append(by_id[row.id])
    return jobs, refusals


def _notes(families: Sequence[Family], paired: bool) -> Iterator[str]:
    if paired:
        yield (
            "For 'pairwise', each wrong answer is set against its original, and a miss is "
            "preferring the wrong one. Each original is set against an empty answer."
        )
    elif seen := sum(family.answer.text in family.row.case.references for family in families):
        yield (
            f"{seen:,} of the {len(families):,} good answers are their case's only reference, "
            "which flatters any grader that compares text. Add a second reference, or label "
            "other answers true."
        )
