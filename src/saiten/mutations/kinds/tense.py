"""The past for the present or future, or the other way round, where the source shows which."""

from collections.abc import Iterator

from saiten.core.faults import TENSE
from saiten.mutations.base import Mutation
from saiten.mutations.conjugation import conjugated
from saiten.mutations.editing import conjugate, editable_clause, reword
from saiten.mutations.passages import Passage, in_one_sentence
from saiten.mutations.sources import is_past
from saiten.text.english import EnglishClause, inflect, lemma
from saiten.text.english.words import word_class
from saiten.text.japanese import clauses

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
    clause = editable_clause(sentence.text)
    if clause is None or clause.tense in ("perfect", "open") or not clause.rest:
        return
    if "!" in sentence.text or (sentence.is_question and not clause.inverted):
        return
    past = clause.tense == "past"
    if is_past(sentence.case, default=past) != past or (clause.base == "have" and clause.verbs[1:]):
        return
    main = lemma(clause.verb.word, "VB") if clause.base == "do" else clause.base
    if main not in word_class("timeless"):
        for changes in _to_future(clause) if past else _to_past(clause):
            yield reword(sentence.text, changes)


def _to_future(clause: EnglishClause) -> Iterator[dict[int, str]]:
    """Not to the present, which often renders た well: 疲れた is "I am tired"."""
    at = clause.verbs[0]
    if clause.rest[0].word in ("going", "about", "supposed", "born"):
        return
    will = {at: "won't", at + 1: ""} if clause.negated else {at: "will"}
    if clause.base == "do" and clause.has_auxiliary:
        yield will
    elif clause.inverted:
        last = clause.subject.stop - 1
        if len(clause.subject) == 1:
            yield will | {last: f"{clause.tokens[last].text} be"}
    elif at == clause.subject.stop:
        yield will | {at: f"{will[at]} {clause.base}"}
    elif not clause.negated:
        adverb = clause.subject.stop
        yield {adverb: f"will {clause.tokens[adverb].text}", at: clause.base}


def _to_past(clause: EnglishClause) -> Iterator[dict[int, str]]:
    at, finite = clause.verbs[0], clause.finite
    if clause.form == "MD":
        subject = clause.tokens[clause.subject.start].word
        verb = len(clause.tokens) - len(clause.rest)
        if finite.word != "will" or clause.inverted or clause.rest[0].tag != "VB":
            return
        if clause.rest[0].word == "be":
            if not clause.negated and subject in ("i", "he", "she", "it", "we", "you", "they"):
                yield {at: conjugate("be", "VBD", subject) or "", verb: ""}
        elif clause.negated:
            yield {at: "didn't", at + 1: ""}
        elif (new := inflect(clause.rest[0].word, "VBD")) not in (None, clause.rest[0].word):
            yield {at: "", verb: str(new)}
    elif clause.rest[0].word not in ("sorry", "afraid", "wondering", "hoping", "thinking"):
        new = conjugate(clause.base, "VBD", "you" if finite.word == "are" else "he")
        if new and new != clause.base and finite.text.lower() != "ai":
            yield {at: new}


def _japanese(sentence: Passage) -> Iterator[str]:
    for clause in clauses(sentence.text)[-1:]:
        past = clause.tense == "past"
        words = clause.predicate.morphemes
        heads = [m.lemma for m in words if m.pos[0] in ("動詞", "形容詞") or m.lemma == "たい"]
        timeless = bool(heads) and heads[-1] in _TIMELESS
        new = conjugated(sentence.text, flip_tense=True)
        if new and not timeless and is_past(sentence.case, default=past) == past:
            yield new


MUTATION = Mutation(
    TENSE, "fail", "in the wrong tense", in_one_sentence({"en": _english, "ja": _japanese})
)
