"""Size `large`: the reader reads a source and an answer, and heads find where they part ways."""

from itertools import chain
from typing import Any, NamedTuple

from saiten.core.faults import CONTRADICTION, UNSUPPORTED
from saiten.graders.meaning import evidence
from saiten.graders.meaning.checks import HEADS, Check, Claim
from saiten.graders.meaning.evidence import CONFLICTS, FAULTY, LAYERS, WHERE
from saiten.graders.meaning.source import Source
from saiten.neural.heads import load_heads, soft_maximum
from saiten.neural.reader import Reader, load_reader
from saiten.text.passages import clause_at, quote, size

WINDOW_SIZE = 10_000
"""The most of a source that is read at once: the heads were fitted on nothing longer."""

CLOSE_CALL = 0.05
"""Log-odds of a fault that are nearer than this to the threshold settle nothing."""


class _Reading(NamedTuple):
    against: float
    tokens: Any


async def check(claims: list[Claim], source: Source, question: str) -> list[Check]:
    """Every sentence is read, since a courtesy can hold a promise.

    A long source is read a window at a time, the passages closest to the doubted sentences first,
    until each has found support or nothing is left.
    """
    reader, unread = await load_reader(max(LAYERS)), set(range(len(source.passages)))
    texts, best = [claim.text for claim in claims], list[_Reading]()
    side = await evidence.side_evidence(claims, source, question)
    doubted = texts
    while doubted and (unread or not best):
        window = _window(source, unread, doubted)
        unread -= window
        found = await _read(reader, source.joined(window), question, texts, side)
        best = [min(two, key=lambda r: r.against) for two in zip(found, best or found, strict=True)]
        doubted = [text for text, r in zip(texts, best, strict=True) if r.against > -CLOSE_CALL]
    return [_check(reader, source, *pair) for pair in zip(claims, best, strict=True)]


def _window(source: Source, unread: set[int], claims: list[str]) -> set[int]:
    rankings = ([n for n in source.closest(claim) if n in unread] for claim in claims)
    window, room = set(), WINDOW_SIZE
    for number in dict.fromkeys(chain.from_iterable(zip(*rankings, strict=True))):
        if (room := room - size(source.passages[number])) < 0:
            break
        window.add(number)
    return window


async def _read(
    reader: Reader, source: str, question: str, texts: list[str], side: list[list[float]]
) -> list[_Reading]:
    heads, readings = load_heads(HEADS), []
    states = await reader.read(evidence.branch(reader, source, question, texts))
    for own, more in zip(evidence.by_sentence(reader, texts, states), side, strict=True):
        tokens = heads["token"](own)
        ((against,),) = heads["decision"]([[soft_maximum(tokens[:, FAULTY]), *more]])
        readings.append(_Reading(float(against), tokens))
    return readings


def _check(reader: Reader, source: Source, claim: Claim, reading: _Reading) -> Check:
    against = CLOSE_CALL if claim.new_figure else reading.against
    if against <= -CLOSE_CALL:
        return Check("no_claim" if claim.small_talk >= 0.5 else "supported", quote(claim.written))
    where, spans = reading.tokens[:, WHERE], reader.spans(claim.text)
    (marked,) = (where >= where.max() - abs(where.max()) / 4).nonzero()
    words = quote(claim.written, *(clause_at(claim.text, spans[n][1] - 1) for n in marked[[0, -1]]))
    if against < CLOSE_CALL:
        return Check("unsure", words)
    conflicts = reading.tokens[reading.tokens[:, FAULTY].argmax(), CONFLICTS] > 0
    passage = source.joined(source.closest(claim.text)[:1])
    return Check(CONTRADICTION if conflicts else UNSUPPORTED, words, passage)
