"""Tuning for a grader on the reader: a head fitted to people's labels."""

from contextlib import suppress
from typing import Any

from saiten.engine.tune.comparison import Outcomes
from saiten.engine.tune.evidence import LabelledAnswer
from saiten.engine.tune.session import TuningSession
from saiten.engine.tune.split import count_groups, fewest_of_a_label
from saiten.graders.size import Size
from saiten.graders.tuned.file import HeadWeights
from saiten.graders.tuned.grader import Unjudged
from saiten.graders.tuned.head import QUESTIONS, features, packed, reader_name, reader_of
from saiten.neural.spans import TooLong
from saiten.text.reasoning import gradable

MIN_LABELS = 5
"""Of each label, in the part that is learnt from."""

MAX_LABELS = 1_500
STATES_FOLDER = "states"


def question_of(session: TuningSession) -> str | None:
    """What a head would be asked, or None for a grader that takes no head."""
    inner = session.original.inner
    if isinstance(inner, Unjudged):
        return inner.options.question
    return None if session.original.prompt else QUESTIONS.get(session.spec.type)


async def fit_head(
    session: TuningSession, question: str, size: Size, own: Outcomes
) -> tuple[HeadWeights, Outcomes] | None:
    """A head, and its cross-validated outcomes. It learns from no mutant: edits are too telling."""
    usable = [i for i in own if not i.edit and own[i] != "error" and not gradable(i.answer).blank]
    if len(usable) > MAX_LABELS:
        session.notes.append(
            f"The head learnt from {MAX_LABELS:,} of the labels, which is its limit."
        )
        kept = set(sorted(usable, key=lambda item: item.key)[:MAX_LABELS])
        usable = [item for item in usable if item in kept]
    rows = await _read(session, question, size, usable) if _enough(usable) else {}
    if not _enough(items := list(rows)):
        session.notes.append(
            f"No head was fitted. It needs {MIN_LABELS} answers labelled right and {MIN_LABELS} "
            "labelled wrong, in several groups, besides those set aside."
        )
        return None
    from saiten.neural.probe import fit_probe

    seen = sorted({own[item] for item in items})
    verdicts: list[Any] = seen if len(seen) > 1 else []
    side = [[own[item] == verdict for verdict in verdicts] for item in items]
    labels, groups = [item.right for item in items], [item.row.cluster for item in items]
    head, odds = fit_probe(list(rows.values()), side, labels, groups)
    weights, width = head.weights[:, 0], len(head.weights) - len(verdicts)
    stored = HeadWeights(
        question=question,
        size=size,
        reader=reader_name(size),
        bias=float(head.bias[0]),
        verdicts={v: round(float(w), 4) for v, w in zip(verdicts, weights[width:], strict=True)},
        weights=packed(weights[:width]),
    )
    return stored, {i: "pass" if x >= 0 else "fail" for i, x in zip(items, odds, strict=True)}


def _enough(items: list[LabelledAnswer]) -> bool:
    return fewest_of_a_label(items) >= MIN_LABELS and count_groups(items) > 2


async def _read(
    session: TuningSession, question: str, size: str, items: list[LabelledAnswer]
) -> dict[LabelledAnswer, Any]:
    reader = await reader_of(size)
    from saiten.neural.training import StateCache

    cache, rows = StateCache(reader, session.store.folder / STATES_FOLDER), {}
    for done, item in enumerate(items, 1):
        with suppress(TooLong):
            answer = gradable(item.answer)
            rows[item] = await features(question, size, item.row.case, answer, cache.read)
        if session.controls.progress:
            session.controls.progress(done, len(items))
    return rows
