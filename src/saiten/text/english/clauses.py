"""An English clause: its subject, verbs, tense and polarity."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from saiten.text.english.inflection import inflect, lemma, possible_tags
from saiten.text.english.phrases import noun_phrase
from saiten.text.english.tagging import BE, DO, HAVE
from saiten.text.english.tokens import Token
from saiten.text.english.words import word_class

Role = Literal["main", "coordinate", "adverbial", "relative", "complement", "tag"]
Tense = Literal["past", "present", "future", "perfect", "open"]


@dataclass(frozen=True, slots=True)
class EnglishClause:
    """A finite verb and what goes with it, as indices into `tokens`.

    `start` is its conjunction or relative pronoun, or else its first word. `verbs` are the finite
    verb and those that it governs: "has been sold". `subject` is empty where it is left out.
    """

    tokens: tuple[Token, ...]
    role: Role
    start: int
    subject: range
    verbs: tuple[int, ...]

    @property
    def finite(self) -> Token:
        """The verb that carries the tense."""
        return self.tokens[self.verbs[0]]

    @property
    def verb(self) -> Token:
        """The last of its verbs, which carries the meaning."""
        return self.tokens[self.verbs[-1]]

    @property
    def subject_head(self) -> int:
        """The index of the subject's noun or pronoun. There must be a subject."""
        end = noun_phrase(self.tokens[: self.subject.stop], self.subject.start)
        return max(end - 1, self.subject.start)

    @property
    def inverted(self) -> bool:
        """Whether the finite verb comes before the subject, as in a question."""
        return self.verbs[0] < self.subject.start

    @property
    def form(self) -> str:
        """The finite verb's tag: `MD`, `VBD`, `VBZ` or `VBP`."""
        return {"VB": "VBP", "VBN": "VBD"}.get(self.finite.tag, self.finite.tag)

    @property
    def base(self) -> str:
        """The finite verb's dictionary form."""
        return lemma(self.finite.word, "VB")

    @property
    def negated(self) -> bool:
        """Whether the token after the finite verb is a `not` or `n't` that negates it."""
        following = self.tokens[self.verbs[0] + 1 : self.verbs[0] + 2]
        return is_auxiliary(self.finite) and any(token.word == "not" for token in following)

    @property
    def has_auxiliary(self) -> bool:
        """Whether `not` can follow the finite verb, without the help of `do`."""
        supported = self.inverted or self.negated or len(self.verbs) > 1
        return supported or self.form == "MD" or self.base == "be"

    @property
    def rest(self) -> tuple[Token, ...]:
        """What follows the subject, the finite verb and any adverbs, to the end of the text."""
        index = max(self.verbs[0] + 1, self.subject.stop)
        while index < len(self.tokens) and self.tokens[index].tag == "RB":
            index += 1
        return self.tokens[index:]

    @property
    def tense(self) -> Tense:
        """`open` where the form does not settle it: "I put", would, should."""
        finite, before = self.finite, self.tokens[self.verbs[0] - 1]
        words = [token.word for token in self.tokens[self.verbs[0] : self.verbs[-1] + 3]]
        if finite.word in ("will", "shall"):
            return "future"
        if self.form == "MD":
            perfect = len(self.verbs) > 2 and self.tokens[self.verbs[1]].word == "have"
            return "present" if finite.word == "can" and not perfect else "open"
        if finite.word in ("have", "has") and len(self.verbs) > 1:
            return "perfect"
        is_or_has = finite.text == "'s" and self.verb.tag == "VBN"
        # "He put" is past, since its present would be "he puts".
        takes_s = self.form == "VBD" and before.word not in ("i", "we", "you", "they")
        same_in_past = finite.word == self.base == inflect(self.base, "VBD") and not takes_s
        if is_or_has or same_in_past or words[:2] == ["had", "better"]:
            return "open"
        if self.form == "VBD":
            return "past"
        intends = words[-3:-1] == ["going", "to"] and "VB" in possible_tags(words[-1])
        return "future" if intends else "present"


def is_auxiliary(token: Token) -> bool:
    """Whether a word is a modal, or a form of be, have or do."""
    return token.tag == "MD" or token.word in BE | HAVE | DO


def negatives(tokens: Sequence[Token]) -> list[int]:
    """Where the words that negate stand, leaving out idioms (`not only`) and a tag question."""
    words = [token.word for token in tokens] + ["", ""]
    return [
        index
        for index, word in enumerate(words)
        if word in word_class("negatives")
        and words[index + 1] not in ("only", "matter", ",")
        and words[index - 1] != "or"
        and (word, words[index + 1]) != ("nothing", "but")
        and (words[index - 2], word, words[index + 1]) != ("why", "not", "we")
        and not (word == "nor" and "neither" in words)
        and not (words[index + 2] == "?" and words[index - 2] == ",")
    ]
