"""`--dry-run`: the evidence, and the most that tuning would ask, with nothing graded."""

from dataclasses import replace

from saiten.engine.estimate import CostEstimate, estimate
from saiten.engine.tune import prompts
from saiten.engine.tune.comparison import Outcomes
from saiten.engine.tune.design import TuningDesign
from saiten.engine.tune.run import TUNED, scope
from saiten.engine.tune.session import ORIGINAL, TuningSession, jobs
from saiten.graders.tuned.file import GraderChange


class TuningPreview(CostEstimate):
    """`answers` counts the verdicts that would be asked for, and `evidence` the answers."""

    evidence: dict[str, int]
    groups: int
    set_aside: int
    needed: dict[str, int]


async def preview_tuning(session: TuningSession, design: TuningDesign) -> TuningPreview:
    """Rehearse with the longest prompt that a judge who missed everything would be given."""
    split = design.split.focused({item.kind for item in design.split.spare}, design.focus)
    design, change, tries, notes = replace(design, split=split), GraderChange(), 0, session.notes
    needed = split.shortfall()
    if session.original.prompt and not needed:
        worst: Outcomes = {item: "fail" if item.right else "pass" for item in split.learning}
        spots, tries = prompts.blind_spots(worst), 3 if session.rewriter else 2
        change = GraderChange(
            guidance=prompts.guidance(spots, design.phrases, session.plan.lang),
            examples=tuple(map(prompts.example, prompts.chosen_examples(spots, worst))),
        )
        notes.append("That is the most it would take: a judge with no blind spot is not retried.")
    if design.to_reword and not needed:
        notes.append(f"{len(design.to_reword):,} short calls to reword references come on top.")
    if session.rewriter and not needed:
        notes.append(f"One call to {session.rewriter.name} comes on top.")
    if design.size and not needed:
        notes.append(f"The {design.size} reader would read each labelled answer, on this machine.")
    (original,) = session.plan.graders
    plan = replace(session.plan, graders=(original, replace(original, name=TUNED, change=change)))
    # Under a threshold or a head, the same requests are made again, and found in the store.
    retried = split.learning * tries + split.aside if tries else ()
    todo = [] if needed else jobs(ORIGINAL, split.items) + jobs(TUNED, retried)
    cost, known = await estimate(plan, session.controls, todo), scope(session, design)
    return TuningPreview(
        answers=cost.answers if tries or needed else cost.answers + len(split.aside),
        spending=cost.spending,
        notes=(*notes, *(() if needed else cost.notes)),
        evidence=known["answers"],
        groups=known["groups"],
        set_aside=known["set_aside"],
        needed=needed,
    )
