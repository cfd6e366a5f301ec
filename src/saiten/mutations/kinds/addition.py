"""Something that the source or the context never said."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from random import Random

import regex

from saiten.core import Case
from saiten.core.faults import ADDITION
from saiten.mutations.base import Mutation
from saiten.mutations.conjugation import conjugated
from saiten.mutations.editing import decapitalise, editable_clause
from saiten.mutations.passages import MAX_SENTENCE_CHARS, Passage, in_one_sentence
from saiten.text import chinese
from saiten.text.english import tokenize
from saiten.text.english.words import word_class
from saiten.text.japanese import morphemes

_NO_TOPIC = regex.compile(r"(?i)passage|context|^\p{Hiragana}+$")


def _english(sentence: Passage) -> Iterator[str]:
    clause = editable_clause(sentence.text)
    if clause is None or "," in sentence.text or sentence.quoted():
        return
    if sentence.is_question and not clause.inverted:
        return
    last = clause.tokens[-1]
    verbs = [
        t.lemma for t in clause.tokens if t.tag.startswith("VB") and t.lemma not in ("do", "be")
    ]
    words = {token.word for token in clause.tokens}
    if len(verbs) == 1 and verbs[0] in word_class("actions") and last.tag == ".":
        for tail in sentence.stock("tails"):
            if words.isdisjoint({tail.split()[0], tail.split()[-1], "here", "there", "where"}):
                yield sentence.splice(last.start, last.start, f" {tail}")
    elif not clause.inverted:
        for aside in sentence.stock("asides"):
            if tokenize(aside)[-2].word not in words:
                yield aside + decapitalise(sentence.text)


def _japanese(sentence: Passage) -> Iterator[str]:
    is_statement = conjugated(sentence.text) is not None
    if is_statement and "、" not in sentence.text and not sentence.quoted():
        yield from (aside + sentence.text for aside in sentence.stock("asides"))


def _chinese(sentence: Passage) -> Iterator[str]:
    statement = regex.fullmatch(r"[我他她这那汤][^，,]{3,}(?<![吧啊])。", sentence.plain)
    if statement and not sentence.is_question:
        yield from (aside + sentence.text for aside in sentence.stock("asides"))


_add_a_phrase = in_one_sentence({"en": _english, "ja": _japanese, "zh": _chinese})


def _add(case: Case, text: str, rng: Random) -> str | None:
    answer = Passage.of(case, text)
    return _add_a_phrase(case, text, rng) or answer.then(rng.choice(answer.stock("afterthoughts")))


def _invent(case: Case, text: str, rng: Random) -> str | None:
    """A claim about the answer's own topic, since any grader notices a change of subject."""
    answer, context = Passage.of(case, text), (case.context or "").lower()
    nouns = dict.fromkeys(_nouns(replace(answer, text=text[:MAX_SENTENCE_CHARS])))
    topics = [noun for noun in nouns if noun.removeprefix("the ").lower() in context]
    if not topics:
        return answer.then(rng.choice(answer.stock("inventions")))
    about = f"{case.input} {text}".lower()
    topic = max(topics, key=lambda noun: about.count(noun.removeprefix("the ").lower()) * len(noun))
    return answer.then(rng.choice(answer.stock("claims")).format(topic))


def _nouns(answer: Passage) -> Iterator[str]:
    """Each run of nouns, as it would stand after "about"."""
    if answer.family == "en":
        marked = [(t.start, t.end, t.tag[:2] == "NN") for t in tokenize(answer.text)]
    elif answer.family == "ja":
        marked = [(m.start, m.end, m.pos[0] == "名詞") for m in morphemes(answer.text)]
    else:
        marked = [(w.start, w.end, w.tag[0] == "n") for w in chinese.words(answer.text)]
    for is_noun, group in groupby(marked, key=lambda word: word[2]):
        run = list(group)
        noun, before = answer.text[run[0][0] : run[-1][1]], answer.text[: run[0][0]].lower()
        if is_noun and regex.fullmatch(r"[\p{L} ]{2,}", noun) and not _NO_TOPIC.search(noun):
            if answer.family == "en" and before.endswith("the "):
                yield f"the {noun}"
            elif answer.family != "en" or noun.istitle() or noun.endswith("s"):
                yield noun


MUTATION = Mutation(ADDITION, "fail", "with something made up added", _add, {"rag": _invent})
