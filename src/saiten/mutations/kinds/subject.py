"""Another person as the subject, where the source says who it is."""

from collections.abc import Iterator

import regex

from saiten.core.faults import SUBJECT
from saiten.mutations.base import Mutation
from saiten.mutations.editing import conjugate, reword
from saiten.mutations.passages import Passage, in_one_sentence
from saiten.mutations.sources import (
    CHINESE_PRONOUNS,
    describes_subject,
    names_someone,
    states_subject,
)
from saiten.text import chinese
from saiten.text.english import EnglishClause, Parse, parse, tokenize
from saiten.text.english.pronouns import PRONOUNS, same_case, subject_form
from saiten.text.english.tagging import BE, DO, HAVE
from saiten.text.english.words import word_class
from saiten.text.japanese import clauses
from saiten.text.japanese.morphemes import has_words
from saiten.text.sentences import has_cjk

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
_NUMBER_BOUND = regex.compile(r"(?i)\b(?:each other|one another|both|all|together|let['’]s)\b")


def _english(sentence: Passage) -> Iterator[str]:
    parsed = parse(sentence.text)
    for clause in sorted(parsed.clauses, key=lambda clause: clause.role != "main"):
        old = _who(sentence, clause) if clause.subject and clause.role != "tag" else None
        if old is None:
            continue
        earlier = [token.word for token in parsed.tokens[: clause.subject.start]]
        if earlier[-1:] not in (["and"], ["or"]) and (clause.role == "main" or old not in earlier):
            yield from _replacements(parsed, clause, old)
        return


def _replacements(parsed: Parse, clause: EnglishClause, old: str) -> Iterator[str]:
    others = [
        t.word for i, t in enumerate(parsed.tokens[: parsed.body.stop]) if i not in clause.subject
    ]
    number_shows = _has_noun_complement(clause) or _NUMBER_BOUND.search(parsed.text)
    for new in _OTHERS[old]:
        mentioned = {new, *PRONOUNS[new][1:]} | (
            {"i", "me", "we", "us"} if new in ("i", "we") else set()
        )
        regrouped = (new in ("we", "they")) != (old in ("we", "they", "names"))
        # Japanese may call the listener by name, so "you" is kept for where nothing else fits.
        if (old, new) == ("name", "you") and (
            clause.inverted or {"i", "me", "my", "us"}.isdisjoint(others)
        ):
            continue
        if mentioned.intersection(others) or (regrouped and number_shows):
            continue
        changes, tag = _agree(parsed, clause, new), _retag(parsed, clause, new)
        if changes is not None and tag is not None:
            changes |= tag | dict.fromkeys(clause.subject, "")
            changes[clause.subject.start] = PRONOUNS[new][0]
            yield reword(parsed.text, changes | _follow(clause, old, new, old in others))


def _who(sentence: Passage, clause: EnglishClause) -> str | None:
    """The subject's pronoun, or `name` or `names`; None unless the source states it."""
    subject = [clause.tokens[index] for index in clause.subject]
    if (word := subject[0].word) in _OTHERS and subject[0].tag == "PRP":
        return word if len(subject) == 1 and states_subject(sentence.case, word) else None
    before = clause.tokens[clause.subject.start - 1]
    leads = clause.subject.start == 0 or clause.inverted or not before.is_word
    if not leads and before.lemma not in word_class("before_clauses"):
        return None  # In "there are two men trapped inside", the parser sees a second clause.
    tags = [token.tag for token in subject]
    if tags in (["NNP"], ["NNP", "NNP"], ["NNP", "CC", "NNP"]) and names_someone(sentence.case):
        return "names" if "CC" in tags else "name"
    human = subject[-1].lemma in word_class("people") and clause.subject_head == clause.subject[-1]
    if human and describes_subject(sentence.case):
        return "names" if tags[-1] == "NNS" or clause.form == "VBP" else "name"
    return None


def _has_noun_complement(clause: EnglishClause) -> bool:
    """Whether a complement ("a doctor") shows how many people the subject is."""
    linking = {"be", "become"} & {t.lemma for t in clause.tokens if t.tag.startswith("VB")}
    rest = [t for t in clause.rest if t.lemma not in ("be", "become", "to", "going", "want", "use")]
    noun = any(t.tag in ("DT", "PRP$", "NNS", "NNP") or t.word == "such" for t in rest[:1])
    return bool(linking and noun)


def _agree(parsed: Parse, clause: EnglishClause, pronoun: str) -> dict[int, str] | None:
    """The verb's change for a new subject; None where a second verb would be left behind."""
    finite, tokens = clause.finite, clause.tokens
    for index in range(clause.verbs[0] + 1, parsed.body.stop):
        following = next((t for t in tokens[index + 1 :] if t.tag != "RB"), tokens[-1])
        verbal = following.tag in ("VBZ", "VBP", "VB") or (
            following.tag == "NNS" and clause.form == "VBZ"
        )
        present = verbal and clause.form in ("VBZ", "VBP")
        if tokens[index].word in ("and", "but", "or", ",") and (present or following.word in BE):
            return None
    if clause.form == "MD" or (clause.form == "VBD" and clause.base != "be"):
        return {}
    verb = conjugate(clause.base, clause.form, pronoun)
    if verb is None or (verb == "am" and clause.negated and clause.inverted):
        return None
    if verb == "am" and clause.negated:
        return {clause.verbs[0]: verb, clause.verbs[0] + 1: "not"}
    if finite.text[0] in "'’" and not clause.inverted and finite.word in BE | HAVE | DO:
        verb = _CLITICS.get(verb, verb).replace("'", finite.text[0])
    return {clause.verbs[0]: verb}


def _retag(parsed: Parse, clause: EnglishClause, pronoun: str) -> dict[int, str] | None:
    """The change to a closing "isn't he?"; None where there is one that cannot be mended."""
    tag = parsed.clauses[-1]
    if tag.role != "tag":
        statement_asks = clause.role == "main" and not clause.inverted and "?" in parsed.text
        return None if statement_asks else {}
    if clause.role != "main" or pronoun == "i":
        return None
    changes = _agree(parsed, tag, pronoun)
    return None if changes is None else changes | {tag.subject.start: pronoun}


def _follow(clause: EnglishClause, old: str, new: str, repeated: bool) -> dict[int, str]:
    """Reflexives and possessives that point back at the subject."""
    owners = {"name": ("he", "she"), "names": ("they",)}.get(old, (old,))
    changes = {}
    for index, token in enumerate(clause.tokens):
        if index < max(clause.verbs[0], clause.subject.stop) or repeated:
            continue
        if subject_form(token) in owners and (
            token.tag == "PRP$" or token.word.endswith(("self", "selves"))
        ):
            changes[index] = same_case(token, new)
    return changes


def _japanese(sentence: Passage) -> Iterator[str]:
    for clause in clauses(sentence.text)[:1]:
        marked = (who for who in clause.subjects if who.phrase.ending in ("は", "が", "も", "って"))
        who = next((who for who in marked if who.pronoun), None)
        if who is None or who.pronoun is None or not _in_source(sentence, who.pronoun):
            return
        joined = any(
            o.phrase.ending == "と" and o.phrase.end == who.phrase.start for o in clause.referents
        )
        if joined or has_words("[二２2]人|お?互い|全員|みんな|皆", sentence.text):
            return
        present = {other.pronoun for other in clause.referents}
        for new in _OTHERS[who.pronoun]:
            if new not in present:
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
    SUBJECT,
    "fail",
    "with the wrong subject",
    in_one_sentence({"en": _english, "ja": _japanese, "zh": _chinese}),
)
