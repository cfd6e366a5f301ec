"""The small changes that mend the mistakes which learners make."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from saiten.text.english.inflection import forms, inflect, lemmas, possible_tags
from saiten.text.english.tagging import BE, DO, HAVE
from saiten.text.english.tokens import Token
from saiten.text.english.words import confusables, frequency

ARTICLES = ("a", "an", "the")
PREPOSITIONS = ("to", "of", "in", "on", "at", "for", "with", "from", "by", "about")
AUXILIARIES = ("is", "are", "am", "was", "were", "be", "do", "does", "did", "have", "has")

_ALSO_REPLACED = {"until": "by", "by": "until", "since": "for from", "for": "since during"}
_ALSO_REPLACED |= {"from": "since than", "than": "from to as", "as": "than", "into": "in to"}
_ALSO_REPLACED |= {"during": "while for", "while": "during"}
_SETS = """
    a/an much/many this/these that/those few/little fewer/less good/well other/another/others
    i/me/my me/mine my/mine he/him/his she/her her/hers we/us/our our/ours they/them/their
    you/your your/yours it/its who/which/whose that/what/which almost/most very/much too/either
    something/anything some/any how/what so/such say/tell said/told every/all no/not
"""
_WORD_SETS = [group.split("/") for group in _SETS.split()]

Tokens = Sequence[Token]


@dataclass(frozen=True, slots=True)
class Repair:
    """Puts `words` in the place of `tokens[first:last]`, which is empty for an insertion."""

    kind: str
    first: int
    last: int
    words: str

    def apply(self, text: str, tokens: Tokens) -> str:
        """The whole text, changed."""
        start = tokens[self.first].start
        end = tokens[self.last - 1].end if self.last > self.first else start
        before, words, after = text[:start], self.words, text[end:]
        if self.last == self.first:
            before, words = (before, words + " ") if after[0].isalnum() else (before + " ", words)
        elif before[-1:].isalnum() and words:
            before += " "  # It replaces the second half of a contraction.
        elif not words:
            before, after = (before.rstrip(), after) if before.strip() else (before, after.lstrip())
        rest = words + after
        if tokens[self.first].text[0].isupper() and not any(c.isalnum() for c in before):
            if self.last == self.first:
                rest = words + _uncapitalised(tokens[self.first]) + text[tokens[self.first].end :]
            rest = rest[:1].upper() + rest[1:]
        return before + rest


def repairs(kind: str, tokens: Tokens, index: int) -> list[Repair]:
    """The changes of one kind at a token. An insertion goes before it."""
    token = tokens[index]
    if kind in _INSERTED:
        inside_word = index > 0 and tokens[index - 1].end == token.start and token.is_word
        words = () if inside_word else _INSERTED[kind]
        return [Repair(kind, index, index, word) for word in words]
    if not token.is_word:
        return []
    if kind in _DROPPED:
        return [Repair(kind, index, index + 1, "")] if token.word in _DROPPED[kind] else []
    if kind == "order":
        return list(_reorderings(tokens, index))
    if kind == "verb_form" and token.word == "to":
        gerund = inflect(tokens[index + 1].word, "VBG")
        return [Repair(kind, index, index + 2, gerund)] if gerund else []
    options = dict.fromkeys(_REPLACED[kind](tokens, index))
    # "Isn't" has no counterpart with "am", "be" or "been".
    clipped = index + 1 < len(tokens) and tokens[index + 1].text.lower() == "n't"
    return [
        Repair(kind, index, index + 1, "I" if word == "i" else word)
        for word in options
        if word != token.word and not (clipped and frequency(word + "n't") < 4)
    ]


def _uncapitalised(token: Token) -> str:
    return token.text if token.word == "i" or token.tag.startswith("NNP") else token.text.lower()


def _reorderings(tokens: Tokens, index: int) -> Iterable[Repair]:
    """The token moved past the next few, or one of those moved before it."""
    for last in range(index + 2, min(index + 5, len(tokens)) + 1):
        run = tokens[index:last]
        glued = last < len(tokens) and tokens[last].is_word and tokens[last].start == run[-1].end
        if glued or not all(token.is_word and token.text.lower() == token.word for token in run):
            return
        words = [_uncapitalised(token) for token in run]
        for moved in dict.fromkeys([(*words[1:], words[0]), (words[-1], *words[:-1])]):
            yield Repair("order", index, last, " ".join(moved))


def _verb_forms(tokens: Tokens, index: int) -> Iterable[str]:
    word = tokens[index].word
    for base in sorted(lemmas(word)):
        table = forms(base, "VB")
        if any(word in spellings for spellings in table.values()):
            for tag, spellings in table.items():
                yield from spellings if base == "be" else spellings[:1]
                if tag == "VB" and word.endswith("ing"):
                    yield f"to {spellings[0]}"


def _noun_forms(tokens: Tokens, index: int) -> Iterable[str]:
    word = tokens[index].word
    for base in sorted(lemmas(word)):
        table = forms(base, "NN")
        if any(word in spellings for spellings in table.values()):
            yield from (spellings[0] for spellings in table.values())
    if word[:-1] in ("hundred", "thousand", "million"):
        yield word[:-1]


def _prepositions(tokens: Tokens, index: int) -> Iterable[str]:
    word = tokens[index].word
    yield from PREPOSITIONS if word in PREPOSITIONS else ()
    yield from _ALSO_REPLACED.get(word, "").split()


def _auxiliaries(tokens: Tokens, index: int) -> Iterable[str]:
    word = tokens[index].word
    past = ("was", "were", "did", "had")
    if word in past:
        return past
    present = word in BE | DO | HAVE and not word.endswith(("be", "en", "ing"))
    return ("is", "are", "am", "do", "does", "have", "has") if present else ()


def _word_forms(tokens: Tokens, index: int) -> Iterable[str]:
    word = tokens[index].word
    yield from (other for group in _WORD_SETS if word in group for other in group)
    for base in sorted(lemmas(word)):
        yield from (spellings[0] for spellings in forms(base, "JJ").values())
    if not possible_tags(word) & {"JJ", "RB"} or len(word) < 3:
        return
    derived = [word + "ly", word[:-1] + "ily", word[:-1] + "y" if word.endswith("le") else ""]
    if word.endswith("ly"):
        derived += [word[:-2], word[:-3] + "y", word[:-1] + "e"]
    yield from (other for other in derived if other and possible_tags(other) & {"JJ", "RB"})


_INSERTED = {
    "add_article": ARTICLES,
    "add_preposition": PREPOSITIONS,
    "add_auxiliary": AUXILIARIES,
}
_DROPPED = {
    "drop_article": (*ARTICLES, "more", "most"),
    "drop_preposition": PREPOSITIONS,
    "drop_auxiliary": AUXILIARIES,
}
_REPLACED: dict[str, Callable[[Tokens, int], Iterable[str]]] = {
    "verb_form": _verb_forms,
    "noun_number": _noun_forms,
    "preposition": _prepositions,
    "auxiliary": _auxiliaries,
    "word_form": _word_forms,
    "sound_alike": lambda tokens, index: confusables(tokens[index].word),
}
KINDS = (*_REPLACED, *_INSERTED, *_DROPPED, "order")
