"""The text that claims are checked against, and the passages of it that bear on them."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import pairwise
from math import log

import regex

from saiten.text.figures import Figures
from saiten.text.normalise import fold
from saiten.text.outlines import as_outline
from saiten.text.passages import cut

MAX_SOURCE_CHARACTERS = 100_000
MAX_ANSWER_CHARACTERS = 10_000
PASSAGE_SIZE = 450
_TERM = regex.compile(r"(?<![\p{Latin}\d])[\p{Latin}\d]{1,6}|[\p{Han}\p{Katakana}]{2}")
_HUMP = regex.compile(r"(?<=\p{Ll}{3})(?=\p{Lu})")  # Keys of JSON run words together.
_STEM = regex.compile(r"(?<![\p{Latin}\d])[\p{Latin}\d]{1,5}|[^\W\p{Latin}\d]")


class Source:
    """A context, or an answer that another is compared with."""

    def __init__(self, text: str) -> None:
        self.text = as_outline(text)
        self.figures = Figures(self.text)
        self.passages = cut(self.text, PASSAGE_SIZE, fill=False)
        self._pairs = set(_pairs(self.text))
        self._holders: dict[str, list[int]] = defaultdict(list)
        for number, passage in enumerate(self.passages):
            for term in _terms(passage):
                self._holders[term].append(number)

    def lacks_figure(self, claim: str, question: str) -> bool:
        """Whether a claim has a figure or a time that comes from neither this nor the question."""
        # A lead-in's figure is about the answer: "In 50 words:".
        missing = set() if claim.endswith((":", "：")) else set(self.figures.missing(claim))
        return bool(missing) and not missing.isdisjoint(Figures(question).missing(claim))

    def novelty(self, claim: str) -> float:
        """The share of a claim's pairs of words, or of CJK characters, that are not here."""
        pairs = _pairs(claim)
        return sum(pair not in self._pairs for pair in pairs) / max(len(pairs), 1)

    def closest(self, claim: str) -> list[int]:
        """Every passage's number, first those that share the rarest words with a claim."""
        scores: Counter[int] = Counter()
        for holders in (self._holders[term] for term in _terms(claim) if term in self._holders):
            scores.update(dict.fromkeys(holders, log(1 + len(self.passages) / len(holders))))
        return sorted(range(len(self.passages)), key=lambda number: -scores[number])

    def joined(self, numbers: Iterable[int]) -> str:
        """Some passages, in the source's order."""
        return "".join(self.passages[number] for number in sorted(numbers)).strip()


def _terms(text: str) -> list[str]:
    return sorted(set(_TERM.findall(fold(_HUMP.sub(" ", text)), overlapped=True)))


def _pairs(text: str) -> list[tuple[str, str]]:
    return list(pairwise(_STEM.findall(fold(text))))
