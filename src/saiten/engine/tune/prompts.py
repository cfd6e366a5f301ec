"""Tuning for a judge: guidance for its blind spots, examples from its misses, and a rewrite."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from saiten.core import CallError, Lang, Message, Model, Request
from saiten.core.serial import digest
from saiten.engine.excerpts import brief
from saiten.engine.tune.comparison import Outcomes, missed
from saiten.engine.tune.evidence import LabelledAnswer
from saiten.engine.tune.session import Verdicts
from saiten.graders.judging import closed_object
from saiten.graders.judging.fence import fence
from saiten.graders.judging.judge import as_text, context_of
from saiten.graders.judging.replies import InvalidReply, read_reply
from saiten.graders.tuned.file import FewShotExample
from saiten.graders.tuned.prompt import keeps_placeholders, worked
from saiten.loading.packaged import packaged
from saiten.stats.intervals import wilson
from saiten.text.wording import Wording

_MIN_MISS_RATE = 0.15
_MAX_SPOTS = 8
_MISSES_SHOWN = 4
_CONTRASTS_SHOWN = 2
_MISSES_FOR_REWRITER = 16
_MAX_EXAMPLE_CHARACTERS = 2_000
_REWRITE = closed_object({"instructions": {"type": "string"}})

Spots = Mapping[str, Sequence[LabelledAnswer]]


class NoRewrite(Exception):
    """The rewriter gave nothing usable."""


def blind_spots(outcomes: Outcomes) -> Spots:
    """The misses of each kind that is often missed, by its lowest plausible miss rate."""
    kinds: dict[str, list[LabelledAnswer]] = defaultdict(list)
    for item in outcomes:
        kinds[item.kind].append(item)
    misses = {kind: [i for i in items if missed(i, outcomes[i])] for kind, items in kinds.items()}
    rates = {kind: len(misses[kind]) / len(items) for kind, items in kinds.items()}
    often = [kind for kind in kinds if rates[kind] >= _MIN_MISS_RATE]
    often.sort(key=lambda kind: -wilson(rates[kind], len(kinds[kind]))[0])
    return {kind: misses[kind] for kind in often[:_MAX_SPOTS]}


def guidance(spots: Spots, phrases: Mapping[str, str], lang: Lang) -> tuple[str, ...]:
    """A sentence for each blind spot. A user's own mutation is described by its phrase."""
    say = Wording("saiten.graders", "tuned", lang)
    written = packaged("saiten.graders", "wording/tuned.toml")

    def sentence(kind: str, item: LabelledAnswer) -> str:
        if kind not in phrases:
            return say(kind)
        own = "own_pass" if item.right else "own_fail"
        return say(f"kind_{kind}" if f"kind_{kind}" in written else own, phrase=phrases[kind])

    return tuple(sentence(kind, misses[0]) for kind, misses in spots.items())


def chosen_examples(spots: Spots, outcomes: Outcomes) -> list[LabelledAnswer]:
    """Misses from each blind spot in turn, in a mixed order.

    Examples that all had one verdict would teach that verdict, so some with the other are added.
    """
    chosen = _varied(spots, _MISSES_SHOWN)
    if len(labels := {item.right for item in chosen}) == 1:
        # An answer that copies its reference shows nothing.
        others = [item for item in outcomes if item.right not in labels]
        others = [item for item in others if item.answer.text not in item.row.case.references]
        chosen += _varied({"": others}, _CONTRASTS_SHOWN)
    return sorted(chosen, key=lambda item: digest(item.key))


def _varied(spots: Spots, most: int) -> list[LabelledAnswer]:
    """Short answers to different cases, from each kind in turn."""
    chosen: dict[str, LabelledAnswer] = {}
    queues = [iter(filter(_is_short, items)) for items in spots.values()]
    for queue in queues * most:
        item = next((item for item in queue if item.row.cluster not in chosen), None)
        if item and len(chosen) < most:
            chosen[item.row.cluster] = item
    return list(chosen.values())


def _is_short(item: LabelledAnswer) -> bool:
    texts = dict(example(item)).values()
    return sum(len(text or "") for text in texts) <= _MAX_EXAMPLE_CHARACTERS


def example(item: LabelledAnswer) -> FewShotExample:
    """An item as a tuned file holds it."""
    case, answer = item.row.case, item.answer
    reference = next(iter(case.references), "")
    mended = item.edit.original if item.edit and not item.right else ""
    return FewShotExample(
        input=case.transcript,
        context=context_of(case, answer) or "",
        reference=reference,
        answer=as_text(answer),
        rival=answer.rival,
        verdict="pass" if item.right else "fail",
        mended="" if mended in (reference, answer.rival) else mended,
    )


def rewrite_request(source: str, spots: Spots, verdicts: Verdicts, lang: Lang) -> Request:
    """Shows the instructions, and misses with the judge's own reasons."""
    shown = [
        f"{worked(example(item), lang)}\n{fence('judge-said', brief(verdicts[item].explanation))}"
        for item in _varied(spots, _MISSES_FOR_REWRITER)
    ]
    task = packaged("saiten.engine", "wording/tuning.toml")["rewrite"]
    material = "\n\n".join([fence("instructions", source), *shown])
    return Request((Message("system", task), Message("user", material)), schema=_REWRITE)


async def rewritten(model: Model, request: Request, source: str) -> str:
    """New instructions around the same placeholders, or `NoRewrite`."""
    try:
        reply = await model.complete(request)
        if reply.stop != "done":
            raise NoRewrite("its reply was cut off or refused")
        text: str = read_reply(reply.text, _REWRITE, ())["instructions"].strip()
    except (CallError, InvalidReply) as problem:
        raise NoRewrite(str(problem).rstrip(".")) from None
    if not text or not keeps_placeholders(source, text):
        raise NoRewrite("it changed the prompt's placeholders" if text else "it is empty")
    return text
