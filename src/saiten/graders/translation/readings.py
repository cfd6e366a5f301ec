"""Rewrites a reference to make the answer's choices wherever the source leaves the choice open.

A reference has to pick a subject, and a number for each noun. Entailment would hold those picks
against an answer that made others.
"""

from collections.abc import Iterator
from itertools import pairwise

from saiten.graders.translation.source import Source
from saiten.graders.translation.writing import Writing
from saiten.text.english import inflect, possible_tags
from saiten.text.english.pronouns import referent, same_case

_BE = {"i": ("am", "was"), "he": ("is", "was"), "she": ("is", "was"), "it": ("is", "was")}
_SUGGESTIONS = {("shall", "we"): "shall", ("why", "do", "not", "we"): "why don't"}
_AGES = ("older", "elder", "big", "younger", "little")
_COUNTING = frozenset({"many", "several", "few", "both", "all", "every", "each", "of", "another"})


def align(reference: Writing, answer: Writing, source: Source) -> Writing:
    """The reference, with the answer's unstated people and its nouns' numbers."""
    if source.people is None:
        return reference
    changes = dict(_numbers(reference, answer, source))
    changes.update(_suggestion(reference, answer))
    changes.update(_siblings(reference, answer))
    stated = {mention.pronoun for mention in source.people}
    theirs, ours = _people(reference), _people(answer)
    free = [who for who in theirs if who not in stated and who not in ours]
    chosen = [who for who in ours if who not in stated and who not in theirs]
    for old, new in zip(free, chosen, strict=False):
        if not _refers_back(reference, old):
            changes.update(_replace(reference, old, new))
    return reference.corrected(changes) if changes else reference


def _suggestion(reference: Writing, answer: Writing) -> Iterator[tuple[int, str]]:
    """ましょう may be a `Let's`, or a question that means the same."""
    if reference.words[:2] == ("let", "us"):
        for opener, words in _SUGGESTIONS.items():
            if answer.words[: len(opener)] == opener:
                yield from ((0, words), (1, "we"), (len(reference.tokens) - 1, "?"))


def _siblings(reference: Writing, answer: Writing) -> Iterator[tuple[int, str]]:
    """Japanese has to say whether a brother or a sister is the elder. English need not."""
    if not _ages(answer):
        for index in _ages(reference):
            yield index, ""
            if reference.tokens[index - 1].word == "an":
                yield index - 1, "a"


def _ages(writing: Writing) -> list[int]:
    return [
        index
        for index, (token, noun) in enumerate(pairwise(writing.tokens))
        if token.word in _AGES and noun.lemma in ("brother", "sister")
    ]


def _people(writing: Writing) -> list[str]:
    found = (referent(token) for token in writing.tokens)
    return list(dict.fromkeys(who for who in found if who and who != "it"))


def _refers_back(writing: Writing, who: str) -> bool:
    """Whether the pronoun takes up a subject that was named: "Tom lost his key"."""
    first = next(i for i, token in enumerate(writing.tokens) if referent(token) == who)
    subjects = (writing.tokens[c.subject] for c in writing.clauses if c.subject is not None)
    earlier = [token for token in subjects if token.start < writing.tokens[first].start]
    named = ("NNS", "NNPS") if who == "they" else ("NNP", "NN") if who in ("he", "she") else ()
    return any(token.tag in named for token in earlier)


def _replace(writing: Writing, old: str, new: str) -> Iterator[tuple[int, str]]:
    subjects = {clause.subject for clause in writing.clauses}
    for index, token in enumerate(writing.tokens):
        if referent(token) == old and token.text != "'s":
            yield index, same_case(token, new, index in subjects or token.word == "i")
            if token.word == old:
                yield from _agreeing(writing, index, new)


def _agreeing(writing: Writing, subject: int, who: str) -> Iterator[tuple[int, str]]:
    """The change that makes a verb agree with its new subject, if it needs one."""
    for at in (clause.finite for clause in writing.clauses if clause.subject == subject):
        verb, right = writing.tokens[at], None
        if verb.lemma == "be":
            right = _BE.get(who, ("are", "were"))[verb.tag == "VBD"]
        elif verb.tag in ("VBP", "VBZ") and "VBD" not in possible_tags(verb.word):
            right = inflect(verb.word, "VBZ" if who in ("he", "she", "it") else "VBP")
        if right and right != verb.word:
            yield at, right
            if writing.tokens[at + 1].text == "n't":
                yield at + 1, "not"


def _numbers(reference: Writing, answer: Writing, source: Source) -> Iterator[tuple[int, str]]:
    if any(word.plural for word in source.words):
        return
    nouns = {answer.tokens[index].lemma: index for index in _uncounted_nouns(answer)}
    for index in _uncounted_nouns(reference):
        token = reference.tokens[index]
        if token.lemma not in nouns or token.word in answer.words:
            continue
        other = answer.tokens[nouns[token.lemma]]
        yield index, other.word
        yield from _agreeing(reference, index, "they" if other.tag == "NNS" else "it")
        at = _determiner(reference, index)
        if reference.tokens[at].word in ("a", "an", "this", "that", "these", "those"):
            yield at, "the"


def _uncounted_nouns(writing: Writing) -> Iterator[int]:
    for index, token in enumerate(writing.tokens):
        if token.tag in ("NN", "NNS") and writing.tokens[index + 1].word not in ("of", "or"):
            at = _determiner(writing, index)
            before = writing.tokens[max(at - 1, 0) : index]
            if not any(t.tag == "CD" or t.word in _COUNTING for t in before):
                yield index


def _determiner(writing: Writing, noun: int) -> int:
    """The index of the token before a noun and its modifiers."""
    at = noun - 1
    while at > 0 and writing.tokens[at].tag in ("JJ", "NN"):
        at -= 1
    return max(at, 0)
