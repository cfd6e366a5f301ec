"""What the reader is shown, and the features that its heads are given. Fitting shares all of it."""

from collections.abc import Sequence
from itertools import accumulate, chain, pairwise
from math import log
from typing import Any

from saiten.graders.meaning.checks import HEADS, Claim
from saiten.graders.meaning.source import Source
from saiten.loading.packaged import packaged
from saiten.neural.entailment import load_entailment
from saiten.neural.reader import Branch, Reader
from saiten.text.figures import Figures
from saiten.text.passages import size

PROMPT = HEADS.with_name("prompt.toml")
LAYERS = (16, 18, 20)
FAULTY, WHERE, CONFLICTS = range(3)
"""The token head's outputs: a fault has been read by now; it is here; it is no mere addition."""

_ONE_SENTENCE_SIZE, _USUAL_SOURCE_FOR_A_SENTENCE, _LONG_SOURCE = 200, 400, 3_000
_SHORT_ANSWER, _LONG_ANSWER = 150, 1_000


def branch(reader: Reader, source: str, question: str, sentences: Sequence[str]) -> Branch:
    """An answer after its source and its question."""
    prompt = packaged(__package__, "data/prompt.toml")
    asked = prompt["question"] + question if question else ""
    prefix = tuple(map(reader.encode, (prompt["preamble"], source, asked + prompt["reply"])))
    return Branch(prefix, tuple(chain.from_iterable(map(reader.encode, sentences))), LAYERS)


def by_sentence(reader: Reader, sentences: Sequence[str], rows: Any) -> list[Any]:
    """An array with a row for each token of a branch, as one for each sentence."""
    edges = accumulate((len(reader.encode(text)) for text in sentences), initial=0)
    return [rows[start:end] for start, end in pairwise(edges)]


async def side_evidence(claims: list[Claim], source: Source, question: str) -> list[list[float]]:
    """For each claim, what is weighed beside the reader's doubt. The last four move the threshold.

    Entailment helps only with what it was trained on: one plain statement and another. A long
    answer has more chances of a false alarm, and a fault shows less against a long source.
    """
    length, answer = size(source.text), sum(size(claim.text) for claim in claims)
    said = log(min(max(answer, _SHORT_ANSWER), _LONG_ANSWER) / _LONG_ANSWER)
    rows: list[list[float]] = []
    for claim in claims:
        plain = length <= _ONE_SENTENCE_SIZE and claim.small_talk < 0.5 and not question
        plain = plain and not any(Figures("").missing(claim.text))
        against = await _against(source.text, claim.text.strip()) if plain else 0.0
        unsaid = log(max(min(length, _LONG_SOURCE) / len(claims) / _USUAL_SOURCE_FOR_A_SENTENCE, 1))
        novelty, cjk = source.novelty(claim.text), size(claim.text) > 2 * len(claim.text)
        rows.append([claim.new_figure, novelty, against, plain, said, unsaid, cjk])
    return rows


async def _against(source: str, claim: str) -> float:
    (relation,) = await (await load_entailment()).relate([(source, claim)])
    follows = min(max(relation.entailment, 1e-4), 1 - 1e-4)
    return log((1 - follows) / follows)
