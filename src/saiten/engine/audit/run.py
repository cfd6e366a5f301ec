"""Carries out an audit on the path that grades everything else."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from saiten.core import Grader, Trial
from saiten.engine.audit.contrasts import ContrastTally
from saiten.engine.audit.design import AuditDesign
from saiten.engine.audit.families import LABELLED_WRONG, ORIGINAL
from saiten.engine.audit.misses import GraderTally
from saiten.engine.audit.summary import AuditSummary
from saiten.engine.session import Job, Session
from saiten.loading.provenance import provenance
from saiten.mutations import MUTATIONS
from saiten.stats.gate import worst_gate


async def run_audit(session: Session, design: AuditDesign) -> AuditSummary:
    """Grade the originals and the answers labelled wrong, then the mutants of what was passed."""
    audit, choices = _Audit(session), design.choices
    async with session.open(mutations=_rules_of(design)):
        unedited = [*(family.original_job() for family in design.families), *design.wrong]
        await audit.grade(unedited, len(unedited))
        passed = [(f, audit.passed_by[f.row.id]) for f in design.families]
        for name, tally in audit.tallies.items():
            tally.skipped = sum(len(f.mutants) for f, names in passed if name not in names)
        mutants = (job for f, names in passed if names for job in f.mutant_jobs(names))
        await audit.grade(mutants, sum(len(f.mutants) for f, names in passed if names))

        # What was left ungraded at --max-cost could turn a gate either way.
        limit = choices.max_miss if session.complete else None
        graders = tuple(tally.result(design.mutations, limit) for tally in audit.tallies.values())
        common = session.common()
        common["notes"] = (*design.notes, *common["notes"])
        summary = AuditSummary(
            **common,
            graders=graders,
            contrasts=audit.contrasts.result(design.mutations),
            preset=design.preset,
            seed=choices.seed or 0,
            repeats=session.plan.repeats,
            originals=len(design.families),
            labelled_wrong=len(design.wrong),
            mutants=design.made,
            max_miss=choices.max_miss,
            gate=None
            if choices.max_miss is None
            else worst_gate(g.gate for g in graders if g.gate),
        )
        session.recorder.finish(summary.to_dict(), summary.complete)
    return summary


class _Audit:
    """Holds each answer's trials until the last has come, since they are counted together."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.tallies = {
            name: GraderTally(name, signature, _setting(name, session.graders), session.plan.by)
            for name, signature in session.signatures.items()
        }
        self.contrasts = ContrastTally(list(self.tallies))
        self.passed_by: dict[str, list[str]] = defaultdict(list)

    async def grade(self, jobs: Iterable[Job], count: int) -> None:
        waiting: dict[int, list[Trial]] = defaultdict(list)

        def on_trial(trial: Trial, position: int) -> None:
            waiting[position].append(trial)
            unedited = trial.edit and trial.edit.kind in (ORIGINAL, LABELLED_WRONG)
            graders = self.tallies if unedited else self.passed_by[trial.row.id]
            if len(waiting[position]) == len(graders) * self._session.plan.repeats:
                self._count(waiting.pop(position))

        await self._session.grade(jobs, count, on_trial)
        for unfinished in waiting.values():
            self._count(unfinished)

    def _count(self, trials: Sequence[Trial]) -> None:
        row, edit = trials[0].row, trials[0].edit
        assert edit
        rates = {}
        for name, tally in self.tallies.items():
            if tries := sorted((t for t in trials if t.grader == name), key=lambda t: t.repeat):
                rates[name] = tally.add(edit, tries)
                if edit.kind == ORIGINAL and 2 * sum(t.verdict.passed for t in tries) >= len(tries):
                    self.passed_by[row.id].append(name)
        self.contrasts.add(edit, row.cluster, rates)


def _rules_of(design: AuditDesign) -> dict[str, Any]:
    """The word lists and dictionaries that the built-in mutations draw on."""
    targets = (MUTATIONS.builtin.get(mutation.kind, "") for mutation in design.mutations)
    return provenance("saiten.mutations.mutants", *(each.partition(":")[0] for each in targets))


def _setting(name: str, graders: Mapping[str, Grader]) -> str:
    """What the names `overlap` and `overlap-2` do not say: the options in which they differ."""
    recipe = graders[name].recipe
    if not name.startswith(str(recipe.get("type"))):
        return ""
    alike = [g.recipe for g in graders.values() if g.recipe.get("type") == recipe.get("type")]
    return ", ".join(
        f"{key}={str(value)[:40]}"
        for key, value in recipe.get("options", {}).items()
        if any(other.get("options", {}).get(key) != value for other in alike)
    )
