"""Puts a translation's reference in other words, so that its mutants are not near copies of it.

Beside the very sentence that they were made from, right mutants differ in nothing that matters and
wrong ones in one word. Tuned on those, a judge learns to fail every difference, and with it a
learner's own wording. The original settles what is right, so another reference changes no label.
"""

import asyncio
from collections.abc import Iterable, Mapping
from dataclasses import replace

from saiten.core import CallError, Message, Model, Request
from saiten.engine.tune.evidence import LabelledAnswer
from saiten.engine.tune.split import Split
from saiten.graders.judging import closed_object
from saiten.graders.judging.fence import fence
from saiten.graders.judging.replies import InvalidReply, read_reply
from saiten.loading.packaged import packaged
from saiten.text.normalise import normalise

_REPLY = closed_object({"reworded": {"type": "string"}})


def copied(items: Iterable[LabelledAnswer]) -> list[str]:
    """The references that are shown beside mutants of themselves."""
    return list(dict.fromkeys(filter(None, map(_own_reference, items))))


def rewording_request(reference: str) -> Request:
    """Asks for the same sentence in other words."""
    task = packaged("saiten.engine", "wording/tuning.toml")["reword"]
    messages = (Message("system", task), Message("user", fence("text", reference)))
    return Request(messages, schema=_REPLY)


async def rewordings(model: Model, references: list[str], at_once: int) -> dict[str, str]:
    """Other words for each reference that the model gave any for."""
    found: dict[str, str] = {}
    waiting = iter(references)

    async def work() -> None:
        for reference in waiting:
            text = await _ask(model, reference)
            # A rewording that is much shorter or longer has probably changed the meaning.
            if 0.6 <= len(text) / len(reference) <= 1.7 and normalise(text) != normalise(reference):
                found[reference] = text

    for error in await asyncio.gather(*(work() for _ in range(at_once)), return_exceptions=True):
        if error:
            raise error
    return found


def with_rewordings(split: Split, found: Mapping[str, str]) -> Split:
    """The same answers, labels and parts, beside the new references."""
    parts = (split.learning, split.aside, split.spare)
    wrong = {normalise(item.answer.text) for part in parts for item in part if not item.right}

    def changed(item: LabelledAnswer) -> LabelledAnswer:
        text = found.get(_own_reference(item))
        if not text or normalise(text) in wrong:
            return item
        return replace(item, row=replace(item.row, case=replace(item.row.case, references=(text,))))

    return Split(*(tuple(map(changed, part)) for part in parts))


def _own_reference(item: LabelledAnswer) -> str:
    original = item.edit.original if item.edit else ""
    return original if original in item.row.case.references else ""


async def _ask(model: Model, reference: str) -> str:
    try:
        reply = await model.complete(rewording_request(reference))
        return str(read_reply(reply.text, _REPLY, (reference,))["reworded"]).strip()
    except (CallError, InvalidReply):
        return ""
