"""Noun phrases, and which of them is the subject of a verb."""

from collections.abc import Sequence

from saiten.text.english.tagging import BE, SUBJECT_PRONOUNS
from saiten.text.english.tokens import Token
from saiten.text.english.words import word_class

NOMINATIVES = SUBJECT_PRONOUNS - {"you", "it"}
"""The pronouns that can be nothing but a subject."""

_DEMONSTRATIVES = ("this", "that", "these", "those")


def noun_phrase(tokens: Sequence[Token], start: int) -> int:
    """Where the simple noun phrase at `start` ends, or `start` if there is none."""
    if start < len(tokens) and tokens[start].tag in ("PRP", "EX"):
        return start + 1
    end = start
    for index in range(start, len(tokens)):
        before, token = tokens[index - 1], tokens[index]
        if index > start and token.tag == "NNP" and before.word in word_class("time_nouns"):
            break  # "Last night Tom called."
        if token.tag.startswith("NN") or token.tag == "CD":
            end = index + 1
        elif token.tag == "POS" or (token.word == "-" and token.start == before.end):
            continue
        elif end == index > start or not _premodifies(tokens, index, start):
            break
    return end


def subject_before(tokens: Sequence[Token], start: int, end: int) -> range:
    """The subject, with all that modifies it, among the words from `start` up to a verb at `end`.

    It starts at the last noun phrase that is not attached to an earlier word, and may be empty.
    """
    while end > start and tokens[end - 1].tag == "RB":
        end -= 1
    first, index = end, start
    while index < end:
        token, stop = tokens[index], noun_phrase(tokens[:end], index)
        conjoined = first < index and tokens[index - 1].word == "and"
        after_noun = index > start and tokens[index - 1].tag.startswith("NN")
        if stop > index:
            first = first if conjoined or _is_attached(tokens, index, start) else index
        elif token.word in _DEMONSTRATIVES and index + 1 == end and not after_noun:
            first = first if _is_attached(tokens, index, start) else index
        elif token.tag == "VBG" and index == start:
            first = index
        elif _is_connective(token) and not (token.word == "and" and _opens_clause(tokens, first)):
            first = end
        index = max(stop, index + 1)
    return range(first, end)


def subject_after(tokens: Sequence[Token], start: int) -> range:
    """The subject that follows its auxiliary, as in a question. It may be empty."""
    end = noun_phrase(tokens, start)
    if end == start:
        return range(start, start + (start < len(tokens) and tokens[start].word in _DEMONSTRATIVES))
    if end > start + 1 and (tokens[start].tag, tokens[start + 1].tag) == ("NNP", "NN"):
        return range(start, start + 1)  # The tagger takes the verb of "Does Tom work?" for a noun.
    if end < len(tokens) and tokens[end].word in ("of", "and"):
        further = noun_phrase(tokens, end + 1)
        end = further if further > end + 1 else end
    return range(start, end)


def _premodifies(tokens: Sequence[Token], index: int, start: int) -> bool:
    token = tokens[index]
    if token.word == "that":
        return index == start and any(t.tag in ("NN", "JJ") for t in tokens[index + 1 : index + 2])
    if token.tag in ("DT", "PRP$", "PDT"):
        return index == start or tokens[index - 1].word == "all"
    if index == start and token.word in word_class("before_clauses"):
        return False  # "I am sure Tom is."
    after_article = index > start and tokens[index - 1].tag in ("DT", "PRP$")
    participle = after_article and token.tag in ("VBN", "VBG") and token.word not in BE
    return token.tag[:2] == "JJ" or participle or (index > start and token.word in ("very", "most"))


def _is_attached(tokens: Sequence[Token], index: int, start: int) -> bool:
    """Whether the noun phrase at `index` is the object of a preposition or a participle."""
    before, token = tokens[index - 1], tokens[index]
    if token.tag == "PRP" and token.word not in SUBJECT_PRONOUNS:
        return True
    if index == start or token.word in NOMINATIVES or _is_connective(before):
        return False
    return before.tag in ("IN", "TO", "VBG", "VBN")


def _is_connective(token: Token) -> bool:
    listed = token.word in word_class("subordinators") or token.word in ("that", "so", "whether")
    return listed or token.tag == "CC" or token.tag.startswith("W")


def _opens_clause(tokens: Sequence[Token], index: int) -> bool:
    """Whether a clause may start at `index`, so that "A and B" there is one subject."""
    before = tokens[index - 1]
    return not (index and before.is_word) or before.lemma in word_class("before_clauses")
