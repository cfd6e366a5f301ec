"""Something that the source or the context never said."""

from collections.abc import Iterator
from random import Random

import regex

from saiten.core import Case
from saiten.mutations.base import Mutation
from saiten.mutations.passages import Passage, in_one_sentence
from saiten.mutations.syntax.english import decapitalise, main_clause
from saiten.mutations.syntax.japanese import predicate
from saiten.mutations.wordlists import word_set
from saiten.text.english import tokenize

_CLOSED = regex.compile(r"[.!?。！？][\"”」』)]*\s*$")


def _english(sentence: Passage) -> Iterator[str]:
    clause = main_clause(sentence.text)
    if clause is None or clause.has_tag_question or "," in sentence.text or sentence.quoted():
        return
    last = clause.tokens[-1]
    verbs = [
        t.lemma for t in clause.tokens if t.tag.startswith("VB") and t.lemma not in ("do", "be")
    ]
    words = {token.word for token in clause.tokens}
    if len(verbs) == 1 and verbs[0] in word_set("actions") and last.tag == ".":
        for tail in sentence.stock("tails"):
            if words.isdisjoint({tail.split()[0], tail.split()[-1], "here", "there", "where"}):
                yield sentence.splice(last.start, last.start, f" {tail}")
    elif not clause.inverted:
        for aside in sentence.stock("asides"):
            if tokenize(aside)[-2].word not in words:
                yield aside + decapitalise(sentence.text)


def _japanese(sentence: Passage) -> Iterator[str]:
    if predicate(sentence.text) and "、" not in sentence.text and not sentence.quoted():
        yield from (aside + sentence.text for aside in sentence.stock("asides"))


def _chinese(sentence: Passage) -> Iterator[str]:
    statement = regex.fullmatch(r"[我他她这那汤][^，,]{3,}(?<![吧啊])。", sentence.plain)
    if statement and not sentence.is_question:
        yield from (aside + sentence.text for aside in sentence.stock("asides"))


_add_a_phrase = in_one_sentence({"en": _english, "ja": _japanese, "zh": _chinese})


def _append(name: str, case: Case, text: str, rng: Random) -> str | None:
    answer = Passage.of(case, text)
    if answer.is_data:
        return None
    stop = "" if _CLOSED.search(text[-20:]) else "." if answer.family == "en" else "。"
    return answer.join(text.rstrip() + stop, rng.choice(answer.stock(name)))


def _add(case: Case, text: str, rng: Random) -> str | None:
    return _add_a_phrase(case, text, rng) or _append("afterthoughts", case, text, rng)


def _invent(case: Case, text: str, rng: Random) -> str | None:
    return _append("inventions", case, text, rng)


MUTATION = Mutation("addition", "fail", "with something made up added", _add, {"rag": _invent})
