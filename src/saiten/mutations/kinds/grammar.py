"""One slip that no native speaker would accept, in a sentence whose meaning stays plain."""

from collections.abc import Iterator
from itertools import pairwise

from saiten.core.faults import GRAMMAR
from saiten.mutations.base import Mutation
from saiten.mutations.conjugation import verb_stems
from saiten.mutations.editing import editable_clause, reword
from saiten.mutations.passages import Passage, cased_like, in_one_sentence
from saiten.mutations.patterns import by_table
from saiten.text.english import EnglishClause, inflect, lemma, tokenize
from saiten.text.english.inflection import possible_tags
from saiten.text.english.tagging import SUBJECT_PRONOUNS
from saiten.text.japanese import morphemes

_DISAGREEING = {"am": "is", "is": "are", "are": "is", "has": "have", "have": "has"}
_DISAGREEING |= {"does": "do", "do": "does"}


def _english(sentence: Passage) -> Iterator[str]:
    if clause := editable_clause(sentence.text):
        for changes in (*_agreement(clause), *_after_auxiliary(clause)):
            yield reword(sentence.text, changes)
    tokens = tokenize(sentence.text)
    for index, (first, second) in enumerate(pairwise(tokens)):
        if first.text == "an" and second.word[0] in "aeio":
            yield reword(sentence.text, {index: "a"})
        elif first.text == "a" and second.tag == "NN" and second.text.islower():
            closes = index + 2 == len(tokens) or tokens[index + 2].tag in (".", "IN", "TO")
            plural = inflect(second.word, "NNS")
            if closes and plural and plural != second.word:
                yield reword(sentence.text, {index + 1: plural})


def _agreement(clause: EnglishClause) -> Iterator[dict[int, str]]:
    subject = [clause.tokens[index] for index in clause.subject]
    # A noun may be a group, which British English lets take either number.
    single = subject[0].word in SUBJECT_PRONOUNS | {"this", "that"} or subject[0].tag == "NNP"
    if len(subject) > 1 or not single or clause.form not in ("VBZ", "VBP"):
        return
    finite = clause.finite
    other = clause.base if clause.form == "VBZ" else inflect(clause.base, "VBZ")
    wrong = _DISAGREEING.get(finite.word, other)
    if wrong and "VBD" not in possible_tags(wrong) | possible_tags(finite.word):
        yield {clause.verbs[0]: wrong}


def _after_auxiliary(clause: EnglishClause) -> Iterator[dict[int, str]]:
    if len(clause.verbs) < 2:
        return
    index = clause.verbs[1]
    verb = clause.tokens[index]
    base, wrong = lemma(verb.word, "VB"), []
    if verb.tag == "VB" and clause.form == "MD":
        wrong = [inflect(base, "VBG"), f"to {base}"]
    elif verb.tag == "VB" and clause.base == "do":
        wrong = [inflect(base, "VBD" if clause.form == "VBD" else "VBZ")]
    elif (clause.base, verb.tag) in (("be", "VBG"), ("have", "VBN")):
        # "He is work" is odd, but "it is work" is English: the base must be nothing but a verb.
        wrong = [base] if possible_tags(base) <= {"VB", "VBP"} else []
    for form in wrong:
        if form and form != verb.word:
            yield {index: cased_like(verb.text, form)}


def _japanese(sentence: Passage) -> Iterator[str]:
    for first, second in pairwise(morphemes(sentence.text)):
        stems = verb_stems(first) if first.pos[0] == "動詞" else None
        if stems and (second.lemma == "ます" or second.text in ("ない", "た", "たい")):
            yield sentence.splice(first.start, first.end, stems[2])
        elif first.pos[0] == "形容詞" and first.text.endswith("い") and second.pos[2] == "一般":
            yield sentence.splice(first.end, first.end, "の")
        elif first.pos[0] in ("名詞", "代名詞") and second.text == "を":
            yield sentence.splice(second.start, second.end, "をが")


MUTATION = Mutation(
    GRAMMAR,
    "fail",
    "with a grammar mistake",
    in_one_sentence({"en": _english, "ja": _japanese, "zh": by_table("slips")}),
)
