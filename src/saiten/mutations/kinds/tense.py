"""The past for the present or future, or the other way round, where the source shows which."""

from collections.abc import Iterator

from saiten.mutations.base import Mutation
from saiten.mutations.passages import Passage, in_one_sentence
from saiten.mutations.sources import is_past
from saiten.mutations.syntax.english import Clause, conjugate, main_clause
from saiten.mutations.syntax.japanese import predicate
from saiten.mutations.wordlists import word_set
from saiten.text.english import inflect

# Their た is as good as a present: 分かりました, 疲れた.
_TIMELESS = (
    "分かる",
    "思う",
    "困る",
    "疲れる",
    "助かる",
    "出来る",
    "成る",
    "良い",
    "空く",
    "渇く",
    "忘れる",
)


def _english(sentence: Passage) -> Iterator[str]:
    clause = main_clause(sentence.text)
    if clause is None or clause.has_tag_question or not clause.rest or "!" in clause.text:
        return
    past = clause.tag == "VBD"
    if is_past(sentence.case, default=past) != past:
        return
    if clause.base == "have" and clause.has_auxiliary:
        return
    main = clause.rest[0].lemma if clause.base == "do" and clause.has_auxiliary else clause.base
    if main not in word_set("timeless"):
        yield from _to_future(clause) if past else _to_past(clause)


def _to_future(clause: Clause) -> Iterator[str]:
    """Not to the present, which often renders た well: 疲れた is "I am tired"."""
    at = clause.at
    if clause.rest[0].word in ("going", "about", "supposed", "born"):
        return
    will = {at: "won't", at + 1: ""} if clause.negator else {at: "will"}
    if clause.base == "do" and clause.has_auxiliary:
        yield clause.reword(will)
    elif clause.inverted:
        last = clause.subject.stop - 1
        if len(clause.subject) == 1:
            yield clause.reword(will | {last: f"{clause.tokens[last].text} be"})
    elif at == clause.subject.stop:
        yield clause.reword(will | {at: f"{will[at]} {clause.base}"})
    elif not clause.negator:
        adverb = clause.subject.stop
        yield clause.reword({adverb: f"will {clause.tokens[adverb].text}", at: clause.base})


def _to_past(clause: Clause) -> Iterator[str]:
    at, finite = clause.at, clause.finite
    if clause.tag == "MD":
        subject = clause.tokens[clause.subject.start].word
        verb = len(clause.tokens) - len(clause.rest)
        if finite.word != "will" or clause.inverted or clause.rest[0].tag != "VB":
            return
        if clause.rest[0].word == "be":
            if not clause.negator and subject in ("i", "he", "she", "it", "we", "you", "they"):
                yield clause.reword({at: conjugate("be", "VBD", subject) or "", verb: ""})
        elif clause.negator:
            yield clause.reword({at: "didn't", at + 1: ""})
        elif (new := inflect(clause.rest[0].word, "VBD")) not in (None, clause.rest[0].word):
            yield clause.reword({at: "", verb: str(new)})
    elif clause.rest[0].word not in ("sorry", "afraid", "wondering", "hoping", "thinking"):
        new = conjugate(clause.base, "VBD", "you" if finite.word == "are" else "he")
        if new and new != clause.base and finite.text.lower() != "ai":
            yield clause.reword({at: new})


def _japanese(sentence: Passage) -> Iterator[str]:
    found = predicate(sentence.text)
    if found is None or found.head.lemma in _TIMELESS or sentence.is_question:
        return
    new = found.form(found.negative, not found.past)
    explains = sentence.text[found.end :].startswith(("ん", "の")) and new.endswith(("だ", "す"))
    if is_past(sentence.case, default=found.past) == found.past and not explains:
        yield sentence.splice(found.start, found.end, new)


MUTATION = Mutation(
    "tense", "fail", "in the wrong tense", in_one_sentence({"en": _english, "ja": _japanese})
)
