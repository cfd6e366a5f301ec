"""Settles the evidence and its split before anything is graded."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from saiten.core import SetupError
from saiten.engine.audit.design import AuditChoices, AuditDesign, design_audit
from saiten.engine.audit.families import known_good
from saiten.engine.tune.evidence import LabelledAnswer, labelled, mutants
from saiten.engine.tune.heads import question_of
from saiten.engine.tune.rewording import copied
from saiten.engine.tune.session import ORIGINAL, TuningSession, jobs
from saiten.engine.tune.split import Split
from saiten.graders.size import DEFAULT_SIZE, Size

DEFAULT_MUTANTS = 400
_FOCUSED = 0.25
"""The share of the mutants that is kept for the test, until the blind spots are known."""

_OWN_STANDARD = ("criterion", "rubric")
"""A negation does not settle whether an answer is polite, so these get mutants only if asked."""


@dataclass(frozen=True)
class TuningDesign:
    """`phrases` describe the mutations. `size` is the reader's, where a head can be fitted.

    `to_reword` are the references that the judge is first asked to put in other words. `focus` is
    how many spare mutants may join the test.
    """

    split: Split
    seed: int
    phrases: dict[str, str]
    size: Size | None
    to_reword: list[str]
    focus: int


def design_tuning(
    session: TuningSession, choices: AuditChoices, most: int | None, size: Size | None
) -> TuningDesign:
    """Gather the evidence, and refuse any case that the grader could not grade."""
    if session.rewriter and not session.original.prompt:
        raise SetupError("--rewriter rewrites a judge's prompt, and this grader has none.")
    if question_of(session):
        own = session.original.recipe["options"].get("size")
        size = size or own or DEFAULT_SIZE.default_factory()
    elif size:
        raise SetupError("--size chooses the reader under a head, and this grader takes no head.")
    items, disputed = labelled(list(session.plan.rows), session.controls.store)
    if disputed:
        session.notes.append(
            f"Left out, for being labelled both right and wrong: {disputed:,} answers."
        )
    choices = choices.over(session.plan.audit)
    if most is None:
        asked = choices.preset or choices.kinds or session.spec.type not in _OWN_STANDARD
        most = DEFAULT_MUTANTS if asked else 0
    seed, audit = choices.seed or 0, _audit(session, items, choices, most)
    made, focus = mutants(audit.families, items, seed) if audit else [], int(most * _FOCUSED)
    split = Split.of(items + made[: most - focus], seed, made[most - focus :])
    session.check(jobs(ORIGINAL, split.items))
    prompt, to_reword = session.original.prompt, []
    if audit and audit.preset == "translation" and prompt and "references" in prompt.variables:
        to_reword = copied(split.items + split.spare)
    elif audit:
        session.notes.extend(audit.notes)
    phrases = {mutation.kind: mutation.phrase for mutation in (audit.mutations if audit else ())}
    return TuningDesign(split, seed, phrases, size, to_reword, focus)


def _audit(
    session: TuningSession, known: Sequence[LabelledAnswer], choices: AuditChoices, most: int
) -> AuditDesign | None:
    """An audit of the answers that anyone labelled right, or else of references."""
    bare = [replace(row, label=None) for row in session.plan.rows]
    session.plan = replace(session.plan, rows=[*(item.row for item in known), *bare])
    if not (most and any(known_good(session.plan.rows))):
        return None
    return design_audit(session, replace(choices, limit=most, seed=choices.seed or 0))
