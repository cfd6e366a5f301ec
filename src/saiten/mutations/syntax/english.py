"""The main clause of an English sentence. Anything unusual is left unread."""

from collections.abc import Sequence
from dataclasses import dataclass

import regex

from saiten.mutations.wordlists import word_set
from saiten.text.english import Token, inflect, lemma, tokenize
from saiten.text.english.inflection import possible_tags
from saiten.text.english.tagging import BE, DO, HAVE, SUBJECT_PRONOUNS
from saiten.text.english.words import takes_an

_FINITE = ("VBZ", "VBD", "VBP")
_AUXILIARIES = (BE | HAVE | DO) - {"be", "been", "being", "having"}
_LAST_ARTICLE = regex.compile(r"(?r)(?<![\w'’])([Aa])n? \Z")


@dataclass(frozen=True, slots=True)
class Clause:
    """Indices into `tokens`: the subject's range, and `at`, the verb that carries the tense."""

    text: str
    tokens: tuple[Token, ...]
    subject: range
    at: int

    @property
    def finite(self) -> Token:
        """The verb that carries the tense."""
        return self.tokens[self.at]

    @property
    def inverted(self) -> bool:
        """Whether that verb comes before the subject, as in a question."""
        return self.at < self.subject.start

    @property
    def tag(self) -> str:
        """`MD`, `VBD`, `VBZ` or `VBP`, whatever the tagger took the verb for."""
        if self.finite.tag in ("MD", *_FINITE):
            return self.finite.tag
        order = _FINITE if self.finite.tag != "VB" else ("VBP", "VBD")
        return next((tag for tag in order if tag in possible_tags(self.finite.word)), "VBP")

    @property
    def base(self) -> str:
        """The dictionary form of that verb."""
        return lemma(self.finite.word, "VB")

    @property
    def negator(self) -> Token | None:
        """The `not` or `n't` that goes with that verb."""
        after = self.tokens[self.at + 1 : self.at + 2]
        auxiliary = self.finite.tag == "MD" or self.finite.word in _AUXILIARIES
        return after[0] if auxiliary and after and after[0].word == "not" else None

    @property
    def rest(self) -> tuple[Token, ...]:
        """What follows the subject, the verb and any adverbs."""
        index = max(self.at + 1, self.subject.stop)
        while index < len(self.tokens) and self.tokens[index].tag == "RB":
            index += 1
        return self.tokens[index:]

    @property
    def has_auxiliary(self) -> bool:
        """Whether `not` can follow the verb directly."""
        if self.inverted or self.negator or self.tag == "MD" or self.finite.word in BE:
            return True
        perfect = self.rest and self.rest[0].tag in ("VBN", "VBD")
        return self.finite.word in HAVE and bool(perfect)

    @property
    def has_tag_question(self) -> bool:
        """Whether it is a statement that ends as a question."""
        return not self.inverted and any(token.word == "?" for token in self.tokens)

    def reword(self, changes: dict[int, str]) -> str:
        """The sentence with the tokens at some indices replaced, or removed by empty text."""
        return reword(self.text, self.tokens, changes)


def main_clause(sentence: str) -> Clause | None:
    """The subject and verb of a statement or question; None for orders and fragments."""
    tokens = tokenize(sentence)
    if not tokens or any(token.word == '"' for token in tokens[:1]):
        return None
    start = opening(tokens)
    return _question(sentence, tokens, start) or _statement(sentence, tokens, start)


def opening(tokens: Sequence[Token]) -> int:
    """How many tokens an introductory phrase and its comma take."""
    first = tokens[0]
    introduces = first.tag in ("IN", "TO", "RB", "UH") or first.word in word_set("openers")
    introduces |= " ".join(token.word for token in tokens[:2]) in ("the moment", "no matter")
    commas = [index for index, token in enumerate(tokens) if token.word == ","]
    return commas[0] + 1 if introduces and commas and first.word != "that" else 0


def noun_phrase(tokens: Sequence[Token], start: int) -> int:
    """Where the simple noun phrase at `start` ends, or `start` if there is none."""
    if start < len(tokens) and tokens[start].tag == "PRP":
        return start + 1
    end = start
    for index in range(start, len(tokens)):
        token = tokens[index]
        if index > start and tokens[index - 1].word in word_set("people") and _acts(token):
            break
        if token.tag.startswith("NN") or token.tag == "CD":
            end = index + 1
        elif token.tag in ("POS",) or (token.word == "-" and token.start == tokens[index - 1].end):
            continue
        elif end == index > start or not _modifies(tokens, index, start):
            break
    return end


def reword(text: str, tokens: Sequence[Token], changes: dict[int, str]) -> str:
    """Replace tokens by index. A contraction is parted from a word that replaces half of it."""
    pieces, done = [], 0
    for index in sorted(changes):
        token, new = tokens[index], changes[index]
        gap = text[done : token.start]
        attached = index > 0 and tokens[index - 1].end == token.start and tokens[index - 1].is_word
        if not new:
            gap = gap.rstrip(" ")
        elif attached and not regex.match(r"n?['’]", new):
            gap += " "
        pieces += [gap, new]
        done = token.end
    edited = "".join([*pieces, text[done:]]).lstrip(" ")
    return edited[:1].upper() + edited[1:] if text[:1].isupper() else edited


def conjugate(base: str, tag: str, pronoun: str) -> str | None:
    """A verb in the past (`VBD`) or else the present, agreeing with a subject pronoun."""
    third = pronoun in ("he", "she", "it")
    if base == "be" and tag == "VBD":
        return "was" if third or pronoun == "i" else "were"
    if base == "be":
        return "is" if third else "am" if pronoun == "i" else "are"
    return inflect(base, "VBD") if tag == "VBD" else inflect(base, "VBZ") if third else base


def decapitalise(text: str) -> str:
    """A sentence as it would stand after a comma."""
    first = tokenize(text)[0]
    keep = (
        first.word == "i" or first.tag.startswith("NNP") or first.text[1:] != first.text[1:].lower()
    )
    return text if keep or first.word in word_set("capitalised") else text[:1].lower() + text[1:]


def fit_article(before: str, word: str) -> str:
    """Text that may end in `a` or `an`, made to suit the word that will follow."""
    article = "n " if takes_an(word) else " "
    return before[:-4] + _LAST_ARTICLE.sub(lambda found: found[1] + article, before[-4:])


def _acts(token: Token) -> bool:
    """The tagger takes the `works` of "my father works" for a noun."""
    return token.tag == "NNS" and "VBZ" in possible_tags(token.word)


def _modifies(tokens: Sequence[Token], index: int, start: int) -> bool:
    token = tokens[index]
    if token.tag in ("DT", "PRP$", "PDT") or token.word == "that":
        return index == start or tokens[index - 1].word == "all"
    after_article = index > start and tokens[index - 1].tag in ("DT", "PRP$")
    participle = after_article and token.tag in ("VBN", "VBG") and token.word not in BE
    return token.tag[:2] == "JJ" or participle or (index > start and token.word in ("very", "most"))


def _subject_end(tokens: Sequence[Token], start: int) -> int:
    if start + 1 >= len(tokens):
        return start
    word = tokens[start].word
    if word in SUBJECT_PRONOUNS or word == "there":
        return start + 1
    end = noun_phrase(tokens, start) if tokens[start].tag != "PRP" else start
    if end == start:
        return start + (word in ("this", "that", "these", "those"))
    if end < len(tokens) and tokens[end].word in ("of", "and", "in"):
        further = noun_phrase(tokens, end + 1)
        return further if further > end + 1 else end
    return end


def _statement(sentence: str, tokens: tuple[Token, ...], start: int) -> Clause | None:
    end = at = _subject_end(tokens, start)
    while at < len(tokens) and tokens[at].tag == "RB" and tokens[at].word != "not":
        at += 1
    if end == start or at == len(tokens):
        return None
    verb = tokens[at]
    if verb.tag == "MD" or verb.word in _AUXILIARIES:
        return Clause(sentence, tokens, range(start, end), at)
    verbal = verb.tag.startswith("VB") or _acts(verb)
    if not verbal or possible_tags(verb.word).isdisjoint(_FINITE):
        return None
    if tokens[start].word not in SUBJECT_PRONOUNS and not _surely_verb(tokens, end, at):
        return None
    return Clause(sentence, tokens, range(start, end), at)


def _surely_verb(tokens: tuple[Token, ...], end: int, at: int) -> bool:
    """After a noun, rule out a participle ("the man killed in it was") and a second noun."""
    if tokens[at].tag in ("VB", "VBP") and tokens[end - 1].tag != "NNS":
        return False
    later = any(token.tag == "MD" or token.word in _AUXILIARIES for token in tokens[at + 1 :])
    following = tokens[at + 1 : at + 2]
    if following and (following[0].word in ("by", "of") or following[0].word in _AUXILIARIES):
        return False
    return not later or tokens[end - 1].tag == "NNP" or following[0].tag in ("DT", "PRP", "PRP$")


def _question(sentence: str, tokens: tuple[Token, ...], start: int) -> Clause | None:
    if tokens[-1].word != "?" or start >= len(tokens):
        return None
    reach = 5 if tokens[start].tag.startswith("W") else 1
    for at in range(start, min(start + reach, len(tokens) - 2)):
        if tokens[at].tag == "MD" or tokens[at].word in _AUXILIARIES:
            subject = _inverted_subject(tokens, at + 1 + (tokens[at + 1].word == "not"))
            doer = at > start and tokens[start].word == "who" and tokens[at].word not in BE
            return Clause(sentence, tokens, subject, at) if subject and not doer else None
    return None


def _inverted_subject(tokens: Sequence[Token], start: int) -> range:
    subject = range(start, _subject_end(tokens, start))
    if len(subject) > 1 and tokens[start].tag == "NNP":
        # No verb parts it from what follows: "Is Tom in trouble?"
        after = tokens[start + 1]
        return subject[:1] if after.tag in ("IN", "NN") and after.word != "of" else subject
    return subject
