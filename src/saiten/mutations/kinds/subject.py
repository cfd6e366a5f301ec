"""Another person as the subject, where the source says who it is."""

from collections.abc import Iterator
from itertools import pairwise

import regex

from saiten.mutations.base import Mutation
from saiten.mutations.passages import Passage, in_one_sentence
from saiten.mutations.sources import (
    CHINESE_PRONOUNS,
    describes_subject,
    names_someone,
    states_subject,
)
from saiten.mutations.syntax.adjuncts import final_mark
from saiten.mutations.syntax.english import Clause, conjugate, decapitalise, main_clause
from saiten.mutations.wordlists import word_set
from saiten.text import chinese
from saiten.text.english import lemma, tokenize
from saiten.text.english.tagging import BE, DO, HAVE
from saiten.text.japanese import person, phrases, stated_subject
from saiten.text.sentences import has_cjk

# Object, possessive and reflexive.
_FORMS = {
    "i": ("me", "my", "myself"),
    "we": ("us", "our", "ourselves"),
    "you": ("you", "your", "yourself"),
    "he": ("him", "his", "himself"),
    "she": ("her", "her", "herself"),
    "they": ("them", "their", "themselves"),
}
# "You" and "they" can mean anyone, "we" included, so those never stand in for each other.
_OTHERS = {
    "i": ("he", "she", "they", "we"),
    "we": ("he", "she", "i"),
    "you": ("he", "she", "i"),
    "he": ("they", "i", "we", "you"),
    "she": ("they", "i", "we", "you"),
    "they": ("he", "she", "i"),
    "name": ("i", "we", "they", "you"),
    "names": ("i", "we"),
}
_JAPANESE = {"i": "私", "we": "私たち", "you": "あなた", "he": "彼", "she": "彼女", "they": "彼ら"}
_CHINESE = {"i": "我", "we": "我们", "you": "你", "he": "他", "she": "她", "they": "他们"}
_CLITICS = {"am": "'m", "are": "'re", "is": "'s", "have": "'ve"}
_TAGGED = regex.compile(r", \S+ \w+\?$")
_NUMBER_BOUND = regex.compile(r"(?i)\b(?:each other|one another|both|all|together|let['’]s)\b")


def _english(sentence: Passage) -> Iterator[str]:
    tokens = tokenize(sentence.text)
    starts = [0] + [
        token.start
        for before, token in pairwise(tokens)
        if token.word in _FORMS.keys() - {"you"} or before.lemma in word_set("before_clauses")
    ]
    for start in starts:
        clause = main_clause(sentence.text[start:].rstrip("?") if start else sentence.text)
        if start and _TAGGED.search(sentence.text):
            return
        if clause is None or (old := _who(sentence, clause)) is None:
            continue
        earlier = [token.word for token in tokens if token.start < start]
        if earlier[-1:] in (["and"], ["or"]) or old in earlier:
            return
        for version in _replacements(clause, old, earlier):
            opening = decapitalise(version) if start else version
            yield sentence.splice(start, start + len(clause.text), opening)
        return


def _replacements(clause: Clause, old: str, earlier: list[str]) -> Iterator[str]:
    proper = clause.tokens[: final_mark(clause.tokens)]
    others = [t.word for i, t in enumerate(proper) if i not in clause.subject] + earlier
    for new in _OTHERS[old]:
        mentioned = {new, *_FORMS[new]} | ({"i", "me", "we", "us"} if new in ("i", "we") else set())
        regrouped = (new in ("we", "they")) != (old in ("we", "they", "names"))
        # Japanese may call the listener by name, so "you" is kept for where nothing else fits.
        if (old, new) == ("name", "you") and (
            clause.inverted or {"i", "me", "my", "us"}.isdisjoint(others)
        ):
            continue
        if mentioned.intersection(others) or (regrouped and _counts_heads(clause)):
            continue
        changes, tag = _agree(clause, new), _retag(clause, new)
        if changes is not None and tag is not None:
            changes |= tag | dict.fromkeys(clause.subject, "")
            changes[clause.subject.start] = "I" if new == "i" else new
            yield clause.reword(changes | _follow(clause, old, new, old in others))


def _who(sentence: Passage, clause: Clause) -> str | None:
    """The subject's pronoun, or `name` or `names`; None unless the source states it."""
    subject = [clause.tokens[index] for index in clause.subject]
    if subject[0].word in _FORMS:
        return subject[0].word if states_subject(sentence.case, subject[0].word) else None
    tags = [token.tag for token in subject]
    if tags in (["NNP"], ["NNP", "NNP"], ["NNP", "CC", "NNP"]) and names_someone(sentence.case):
        return "names" if "CC" in tags else "name"
    human = subject[-1].lemma in word_set("people") and {"IN", "CC"}.isdisjoint(tags)
    if human and describes_subject(sentence.case):
        return "names" if tags[-1] == "NNS" else "name"
    return None


def _counts_heads(clause: Clause) -> bool:
    """Whether a complement ("a doctor", "both") shows how many people the subject is."""
    linking = {"be", "become"} & {t.lemma for t in clause.tokens if t.tag.startswith("VB")}
    rest = [t for t in clause.rest if t.lemma not in ("be", "become", "to", "going", "want", "use")]
    noun = any(t.tag in ("DT", "PRP$", "NNS", "NNP") or t.word == "such" for t in rest[:1])
    return bool(linking and noun) or bool(_NUMBER_BOUND.search(clause.text))


def _agree(clause: Clause, pronoun: str) -> dict[int, str] | None:
    """The verb's change for a new subject; None where a second verb would be left behind."""
    finite, tokens = clause.finite, clause.tokens
    for index in range(clause.at + 1, final_mark(tokens)):
        following = next((t for t in tokens[index + 1 :] if t.tag != "RB"), tokens[-1])
        verbal = following.tag in ("VBZ", "VBP", "VB") or (
            following.tag == "NNS" and clause.tag == "VBZ"
        )
        present = verbal and clause.tag in ("VBZ", "VBP")
        if tokens[index].word in ("and", "but", "or", ",") and (present or following.word in BE):
            return None
    if clause.tag == "MD" or (clause.tag == "VBD" and clause.base != "be"):
        return {}
    verb = conjugate(clause.base, clause.tag, pronoun)
    if verb is None or (verb == "am" and clause.negator and clause.inverted):
        return None
    if verb == "am" and clause.negator:
        return {clause.at: verb, clause.at + 1: "not"}
    if finite.text[0] in "'’" and not clause.inverted and finite.word in BE | HAVE | DO:
        verb = _CLITICS.get(verb, verb).replace("'", finite.text[0])
    return {clause.at: verb}


def _retag(clause: Clause, pronoun: str) -> dict[int, str] | None:
    """The change to a closing "isn't he?"; None where there is one that cannot be mended."""
    if not clause.has_tag_question:
        return {}
    tokens, last = clause.tokens, len(clause.tokens) - 2
    at = last - 1 - (tokens[last - 1].word == "not")
    if at < 1 or tokens[at - 1].word != "," or tokens[last].word not in _FORMS or pronoun == "i":
        return None
    if tokens[at].tag == "MD":
        return {last: pronoun}
    verb = conjugate(lemma(tokens[at].word, "VB"), tokens[at].tag, pronoun)
    return {at: verb, last: pronoun} if verb else None


def _follow(clause: Clause, old: str, new: str, repeated: bool) -> dict[int, str]:
    """Reflexives and possessives that point back at the subject."""
    owners = {"name": ("he", "she"), "names": ("they",)}.get(old, (old,))
    changes = {}
    for index, token in enumerate(clause.tokens):
        if index < max(clause.at, clause.subject.stop) or repeated:
            continue
        if any(
            token.word.replace("yourselves", "yourself") == _FORMS[owner][2] for owner in owners
        ):
            changes[index] = _FORMS[new][2]
        elif token.tag == "PRP$" and any(token.word == _FORMS[owner][1] for owner in owners):
            changes[index] = _FORMS[new][1]
    return changes


def _japanese(sentence: Passage) -> Iterator[str]:
    who = stated_subject(sentence.text)
    if who is None or who.pronoun is None or not _in_source(sentence, who.pronoun):
        return
    if who.phrase.ending == "が" and regex.search("好き|嫌い|欲し|必要|羨|怖|心配", sentence.text):
        return  # There が marks the object.
    present = {other.pronoun for other in map(person, phrases(sentence.text)) if other}
    for new in _OTHERS[who.pronoun]:
        if new not in present and not regex.search("[二２2]人|互い|全員|みんな|皆", sentence.text):
            yield sentence.splice(who.phrase.start, who.phrase.stem[-1].end, _JAPANESE[new])


def _chinese(sentence: Passage) -> Iterator[str]:
    first, *rest = chinese.words(sentence.text)
    old = CHINESE_PRONOUNS.get(first.text)
    if old is None or not rest or rest[0].tag[0] in "nu" or not _in_source(sentence, old):
        return
    for new in _OTHERS[old]:
        if _CHINESE[new][0] not in sentence.plain[first.end :] and not regex.search(
            "都|一个人|是[一个]", sentence.plain
        ):
            yield sentence.splice(first.start, first.end, sentence.spell(_CHINESE[new]))


def _in_source(sentence: Passage, pronoun: str) -> bool:
    source = sentence.case.input
    if source.strip() and not has_cjk(source):
        return any(token.word == pronoun for token in tokenize(source))
    return states_subject(sentence.case, pronoun)


MUTATION = Mutation(
    "subject",
    "fail",
    "with the wrong subject",
    in_one_sentence({"en": _english, "ja": _japanese, "zh": _chinese}),
)
