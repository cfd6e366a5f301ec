"""`overlap`: how many of its words an answer shares with a reference."""

from collections import Counter
from typing import Literal

import regex
from pydantic import Field

from saiten.core import Answer, Case, Verdict
from saiten.graders.base import BaseGrader
from saiten.loading.validation import Strict
from saiten.text.normalise import normalise
from saiten.text.wording import Wording

_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ー]"
_LETTERS = rf"[[\p{{L}}\p{{M}}\p{{N}}]--{_UNSPACED}]++"
_TOKENS = {
    # A word keeps what changes its meaning: -5, .5, 3.5, 5%, C++, can't.
    "word": regex.compile(
        rf"(?V1){_UNSPACED}|(?:(?<![a-z0-9])[-.](?=\d))?{_LETTERS}"
        rf"(?:(?:'|(?<=\d)[.,/](?=\d)){_LETTERS})*(?:\+\+|[#%])?|\p{{S}}"
    ),
    "character": regex.compile(r"[^\s\p{P}]|[-.](?=\d)|[#%]"),
}


class OverlapOptions(Strict):
    threshold: float = Field(0.5, gt=0, le=1)
    """The score at which an answer passes."""

    unit: Literal["word", "character"] = "word"
    """What is counted. In text without spaces, each character is a word."""


class Overlap(BaseGrader[OverlapOptions]):
    """Scores the F1 of shared words against the closest reference. It is blind to order."""

    kind = "overlap"
    Options = OverlapOptions
    main_option = "threshold"
    needs_reference = True

    async def mark(self, case: Case, answer: Answer) -> Verdict:
        """Take the best reference."""
        given = self._count(answer.text)
        score, closest = max((_f1(given, self._count(text)), text) for text in case.references)
        say = Wording("saiten.graders", "plain", self.setting.lang)
        message = say("overlap", score=f"{score:.2f}", expected=closest)
        return Verdict.scored(score, self.options.threshold, value=score, explanation=message)

    def _count(self, text: str) -> Counter[str]:
        folded = normalise(text)
        # A text of mere punctuation is one token, so that it can still equal its reference.
        return Counter(_TOKENS[self.options.unit].findall(folded) or folded.split())


def _f1(given: Counter[str], wanted: Counter[str]) -> float:
    shared = (given & wanted).total()
    return 2 * shared / (given.total() + wanted.total()) if shared else 0.0
