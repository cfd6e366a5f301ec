"""Whom or what each noun phrase names, as far as English pronouns care, and in which role."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from saiten.text.japanese.morphemes import word_class
from saiten.text.japanese.phrases import JapanesePhrase

Role = Literal["subject", "topic", "owner", "other"]

_FIRST = ("私", "わたし", "わたくし", "あたし", "僕", "ぼく", "俺", "おれ", "わし", "我")
_SECOND = ("あなた", "貴方", "貴女", "君", "きみ", "お前", "おまえ", "あんた")
# The English for each personal pronoun, in the singular and the plural.
_PRONOUNS = {
    **dict.fromkeys(_FIRST, ("i", "we")),
    **dict.fromkeys(_SECOND, ("you", "you")),
    **dict.fromkeys(("彼", "かれ"), ("he", "they")),
    **dict.fromkeys(("彼女", "かのじょ"), ("she", "they")),
}
_PLURALS = ("たち", "達", "ら", "等", "方", "がた", "ども", "々")
_QUANTIFIERS = ("自身", "全員", "みんな", "皆", "二人", "２人", "2人")


@dataclass(frozen=True, slots=True)
class Referent:
    """A noun phrase. `pronoun` is the English for a personal pronoun: i, we, you, he, she or they.

    A `topic` is marked by も, って or the like, or by nothing, and is often the subject too.
    """

    phrase: JapanesePhrase
    role: Role
    pronoun: str | None
    owns: str | None
    """The lemma of the word after an owner's の."""

    @property
    def is_name(self) -> bool:
        """Whether it is a person's name."""
        return self.phrase.stem[0].pos[2] == "人名"


def referents(phrases: Sequence[JapanesePhrase]) -> Iterator[Referent]:
    """One for each noun phrase of a sentence."""
    for index, phrase in enumerate(phrases):
        if phrase.stem[-1].pos[0] in ("名詞", "代名詞", "接尾辞"):
            later = phrases[index + 1 :]
            role = _role(phrase.ending, later)
            owns = later[0].stem[0].lemma if later and role == "owner" else None
            yield Referent(phrase, role, _pronoun(phrase), owns)


def _pronoun(phrase: JapanesePhrase) -> str | None:
    word = phrase.stem_text.replace("われわれ", "我々")
    for quantifier in _QUANTIFIERS:
        word = word.removesuffix(quantifier)
    suffix = next((suffix for suffix in _PLURALS if word.endswith(suffix)), "")
    singular, plural = _PRONOUNS.get(word.removesuffix(suffix), (None, None))
    return plural if suffix else singular


def _role(ending: str, later: Sequence[JapanesePhrase]) -> Role:
    feelings = word_class("feelings")
    verb = next((p for p in later if p.is_predicate or p.stem[0].lemma in feelings), None)
    if ending == "が" and verb and verb.stem[0].lemma in feelings and verb.ending != "な":
        return "other"
    if ending in ("は", "が"):
        return "subject"
    mark = ending.removeprefix("だけ").removesuffix("ね").removesuffix("さ")
    if not mark or mark in word_class("topic_marks"):
        return "topic"
    return "owner" if ending == "の" else "other"
