"""The main clause of each Japanese sentence: its subject, predicate, tense and polarity."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

from saiten.text.japanese.morphemes import Morpheme, word_class
from saiten.text.japanese.phrases import JapanesePhrase, phrases
from saiten.text.japanese.referents import Referent, referents


@dataclass(frozen=True)
class JapaneseClause:
    """The phrases of one sentence. Those of its subordinate clauses are among its adjuncts."""

    phrases: tuple[JapanesePhrase, ...]

    @property
    def predicate(self) -> JapanesePhrase:
        """The last phrase. In a fragment, it has no tense."""
        return self.phrases[-1]

    @cached_property
    def morphemes(self) -> tuple[Morpheme, ...]:
        """Its words, without punctuation."""
        return tuple(m for phrase in self.phrases for m in phrase.morphemes)

    @cached_property
    def referents(self) -> tuple[Referent, ...]:
        """Its noun phrases."""
        return tuple(referents(self.phrases))

    @cached_property
    def subjects(self) -> tuple[Referent, ...]:
        """The subjects and topics that it states, with the main clause's first.

        In 私は彼が来ると思う and 彼が来ると私は思う alike, that is the one marked by は.
        """
        marked = (who for who in self.referents if who.role in ("subject", "topic"))
        return tuple(sorted(marked, key=lambda who: who.phrase.ending != "は"))

    @cached_property
    def adjuncts(self) -> tuple[JapanesePhrase, ...]:
        """The phrases that are not the predicate, the subject, the object or a pronoun."""
        people = [who.phrase for who in self.referents if who.pronoun]
        optional = (p for p in self.phrases[:-1] if p.ending not in ("は", "が", "を"))
        return tuple(phrase for phrase in optional if phrase not in people)

    @property
    def tense(self) -> Literal["past", "nonpast"] | None:
        """None for a fragment, a request or an order."""
        if self.predicate.is_past:
            return "past"
        finite = self.predicate.form.startswith(("終止形", "連体形", "意志推量形"))
        return "nonpast" if finite and self.predicate.is_predicate else None

    @property
    def aspect(self) -> Literal["event", "continuous", "state"]:
        """Whether the predicate is a plain verb, a verb with ている, or an adjective or a noun."""
        lemmas = [m.lemma for m in self.predicate.morphemes]
        if "てる" in lemmas or "居る" in lemmas[1:]:
            return "continuous"
        return "event" if self.predicate.stem[0].pos[0] == "動詞" or "為る" in lemmas else "state"

    @property
    def negated(self) -> bool:
        """Whether the predicate is negative."""
        return self.predicate.is_negative

    @property
    def mentions_past(self) -> bool:
        """Whether a phrase before the predicate is in the past: 買った本を読む."""
        return any(phrase.is_past for phrase in self.phrases[:-1])

    @property
    def looks_ahead(self) -> bool:
        """Whether a word such as 明日, or a condition such as たら, points to the future."""
        conditional = any("仮定形" in m.pos[5] for m in self.morphemes)
        conditional |= any((m.text, m.pos[1]) == ("と", "接続助詞") for m in self.morphemes)
        return conditional or any(m.lemma in word_class("later") for m in self.morphemes)


@lru_cache(maxsize=256)
def clauses(text: str) -> tuple[JapaneseClause, ...]:
    """One for each sentence of a text."""
    found = phrases(text)
    ends = [i + 1 for i, p in enumerate(found) if p is found[-1] or text[p.end] in "。．！？!?"]
    return tuple(JapaneseClause(found[span]) for span in map(slice, [0, *ends], ends))
