"""Replacing a fact, and when that makes an answer wrong in each job.

A translation is wrong if any fact changes. An answer to a question is wrong only if what it
shared with the reference is gone. A RAG answer is unfaithful only if the old fact came from the
context and the new one is nowhere in it.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from random import Random

import regex

from saiten.core import Case
from saiten.mutations.base import Apply, Mutation, Preset
from saiten.mutations.editing import fit_article
from saiten.mutations.passages import MAX_SENTENCES_TRIED, Passage
from saiten.text.normalise import normalise, occurs

_TERM = regex.compile(r"[\p{Latin}\d]{4,}|[\p{Han}\p{Katakana}]{2}")
_NOT_A_CLAIM = regex.compile(
    r"(?i)[:：?？]\W*$|\b(?:context|passage|provided|following|sorry|may|might|could)\b"
    r"|以下|文脈|参考文|情報|記載|記述|ください|如下|上下文|可能|也许|也許"
)


@dataclass(frozen=True, slots=True)
class Swap:
    """A span that states a fact, and other facts that would read as well in its place."""

    start: int
    end: int
    options: Sequence[str]


Finder = Callable[[Passage], Iterable[Swap]]
Accept = Callable[[Passage, str, str], bool]


def _occurs(sentence: Passage, fact: str, text: str) -> bool:
    return occurs(fact, text)


def swapping(
    kind: str,
    phrase: str,
    find: Finder,
    qa: Apply,
    mentions: Accept = _occurs,
    find_for_rag: Finder | None = None,
) -> Mutation:
    """The mutation that makes one of the swaps that `find` sees in a sentence.

    `mentions(sentence, fact, context)` says whether a context states a fact, however written.
    """

    def unsupported(sentence: Passage, old: str, new: str) -> bool:
        context = sentence.case.context or ""
        stated = is_claim(sentence) and mentions(sentence, old, context)
        return stated and not mentions(sentence, new, context)

    def fresh(sentence: Passage, old: str, new: str) -> bool:
        return not mentions(sentence, new, "\n".join((sentence.text, *sentence.case.references)))

    variants: dict[Preset, Apply] = {"qa": qa, "rag": _swap_one(find_for_rag or find, unsupported)}
    return Mutation(kind, "fail", phrase, _swap_one(find, fresh), variants)


def is_claim(sentence: Passage) -> bool:
    """Whether a sentence asserts something that it took from the context."""
    taken = share_in(sentence.text, sentence.case.context or "") >= 0.5
    return taken and not _NOT_A_CLAIM.search(sentence.text)


def share_in(text: str, source: str) -> float:
    """The share of a text's longer words that a source has too."""
    terms, lowered = _TERM.findall(text.lower()), source.lower()
    return sum(term in lowered for term in terms) / max(len(terms), 1)


def keys_in(case: Case, text: str) -> list[str]:
    """The references that stand in a text, longest first, without closing punctuation."""
    found = [normalise(r, keep_case=True) for r in case.references if occurs(r, text)]
    return sorted(dict.fromkeys(found), key=len, reverse=True)


def replace_all(text: str, old: str, new: str) -> str:
    """A text with every mention of `old` replaced, in any letter case."""
    mention = rf"(?i)(?<![\p{{Latin}}\d]){regex.escape(old)}(?![\p{{Latin}}\d])"
    *befores, last = regex.split(mention, text)
    return new.join([*(fit_article(before, new) for before in befores), last])


def _swap_one(find: Finder, accept: Accept) -> Apply:
    def apply(case: Case, text: str, rng: Random) -> str | None:
        answer = Passage.of(case, text)
        sentences = list(answer.sentences())
        for offset, sentence in rng.sample(sentences, min(len(sentences), MAX_SENTENCES_TRIED)):
            swaps = list(find(sentence))
            for swap in rng.sample(swaps, len(swaps)):
                old = sentence.text[swap.start : swap.end]
                for new in rng.sample(swap.options, min(len(swap.options), 4)):
                    if accept(sentence, old, new):
                        before = fit_article(text[: offset + swap.start], new)
                        return before + new + text[offset + swap.end :]
        return None

    return apply
