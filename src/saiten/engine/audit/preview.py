"""`--dry-run`: an audit's mutants and its calls, with nothing graded."""

from itertools import chain

from saiten.engine.audit.design import AuditDesign
from saiten.engine.audit.summary import Expects
from saiten.engine.estimate import CostEstimate, estimate
from saiten.engine.session import Session
from saiten.engine.summary import JsonModel


class Mutant(JsonModel):
    """An edited answer, and the verdict that it deserves."""

    id: str
    mutation: str
    expects: Expects
    input: str
    original: str
    answer: str


class AuditPreview(CostEstimate):
    """`calls` counts the verdicts asked of all graders, if each of them passes every original."""

    calls: int
    preset: str
    originals: int
    labelled_wrong: int = 0
    kinds: dict[str, int]
    mutants: tuple[Mutant, ...]


async def preview_audit(session: Session, design: AuditDesign) -> AuditPreview:
    """List the mutants, and rehearse grading them all."""
    cost = await estimate(session.plan, session.controls, chain(design.jobs(), design.wrong))
    mutants = tuple(
        Mutant(
            id=family.row.id,
            mutation=mutation.kind,
            expects=mutation.expects,
            input=family.row.case.input,
            original=family.answer.text,
            answer=text,
        )
        for family in design.families
        for mutation, text in family.mutants
    )
    return AuditPreview(
        answers=cost.answers,
        spending=cost.spending,
        notes=(*design.notes, *cost.notes),
        calls=cost.answers * len(session.graders),
        preset=design.preset,
        originals=len(design.families),
        labelled_wrong=len(design.wrong),
        kinds=design.made,
        mutants=mutants,
    )
