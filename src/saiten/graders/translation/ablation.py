"""Takes a phrase out of one text, to see whether the two texts then come closer.

If the source without 休暇中に is nearer to the answer than the whole source is, the answer has
probably left that out. The same test on the answer finds what it has added.
"""

from dataclasses import dataclass

from saiten.graders.translation.evidence import TranslationEvidence
from saiten.neural.embedding import Embedder

_TRIED = 6
_MISSING = 0.1
_UNBACKED = 0.65
_LEADING = ("DT", "IN", "TO", "CC", "PRP$", "POS")


@dataclass(frozen=True)
class Ablation:
    """Phrases of the source, or tokens of the answer, from `first` to `last` inclusive.

    `gain` is how much more alike the texts are without them. `shortfall` adds up how far their
    words are from being rendered.
    """

    first: int
    last: int
    gain: float
    shortfall: float = 0

    @property
    def weight(self) -> float:
        """Both signs that the run is missing, in one figure."""
        return self.shortfall + 2 * self.gain


async def ablate(
    evidence: TranslationEvidence, embedder: Embedder
) -> tuple[list[Ablation], Ablation | None]:
    """The runs of the source that the answer most likely lacks, and the run that it may add."""
    source, answer = evidence.source, evidence.answer
    runs, extra = _uncovered(evidence), _unbacked(evidence)
    texts = [source.text, answer.plain]
    for first, last in runs:
        rest = source.text[source.phrases[last][1] :].lstrip("、，, ")
        texts.append(source.text[: source.phrases[first][0]] + rest)
    if extra:
        before = answer.plain[: answer.tokens[extra[0]].start].rstrip()
        texts.append((before + answer.plain[answer.tokens[extra[1]].end :]).lstrip(", "))
    original, given, *cut = (e.whole for e in await embedder.embed((text, ()) for text in texts))
    alike = float((original * given).sum())
    missing = [
        Ablation(*run, float((vector * given).sum()) - alike, shortfall)
        for (run, shortfall), vector in zip(runs.items(), cut, strict=False)
    ]
    return missing, extra and Ablation(*extra, float((cut[-1] * original).sum()) - alike)


def _uncovered(evidence: TranslationEvidence) -> dict[tuple[int, int], float]:
    source = evidence.source
    by_phrase: dict[int, list[float]] = {}
    for word, shortfall in zip(source.words, evidence.shortfall, strict=True):
        by_phrase.setdefault(word.phrase, []).append(shortfall - _MISSING)
    scores = [max(by_phrase.get(index, [0])) for index in range(len(source.phrases))]
    worth = {
        (first, last): round(sum(scores[first : last + 1]), 3)
        for first, last in source.runs()
        if last - first + 1 < len(scores)
        and not by_phrase.keys().isdisjoint(range(first, last + 1))
    }
    return {run: worth[run] for run in sorted(worth, key=lambda run: -worth[run])[:_TRIED]}


def _unbacked(evidence: TranslationEvidence) -> tuple[int, int] | None:
    """The least backed word, with the unbacked words around it and the small ones that lead in."""
    answer, backing = evidence.answer, evidence.new_words
    if not backing:
        return None
    tokens = answer.tokens

    def belongs(index: int) -> bool:
        return backing.get(index, 1) < _UNBACKED or tokens[index].tag in _LEADING

    first = last = min(backing, key=backing.__getitem__)
    ahead = last + 1
    while belongs(ahead) and ahead + 1 < len(tokens):
        last, ahead = ahead if ahead in backing else last, ahead + 1
    modifies = last + 1 in answer.content and tokens[last + 1].tag.startswith("NN")
    while first and belongs(first - 1) and (first - 1 in backing or not modifies):
        first -= 1
    return first, last
