"""Another person as the subject, where the source says who it is."""

from collections.abc import Iterator

import regex

from saiten.mutations.base import Mutation
from saiten.mutations.passages import Passage, in_one_sentence
from saiten.mutations.sources import CHINESE_PRONOUNS, states_subject
from saiten.mutations.syntax.english import Clause, conjugate, main_clause
from saiten.mutations.wordlists import word_set
from saiten.text import chinese
from saiten.text.english import tokenize
from saiten.text.english.tagging import BE, DO, HAVE
from saiten.text.japanese import person, phrases, stated_subject
from saiten.text.sentences import has_cjk, language_of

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
    "name": ("i", "we"),
}
_JAPANESE = {"i": "私", "we": "私たち", "you": "あなた", "he": "彼", "she": "彼女", "they": "彼ら"}
_CHINESE = {"i": "我", "we": "我们", "you": "你", "he": "他", "she": "她", "they": "他们"}
_CLITICS = {"am": "'m", "are": "'re", "is": "'s", "have": "'ve"}
_NUMBER_BOUND = regex.compile(r"(?i)\b(?:each other|one another|both|all|together|let['’]s)\b")


def _english(sentence: Passage) -> Iterator[str]:
    clause = main_clause(sentence.text)
    if clause is None or clause.has_tag_question or (old := _who(sentence, clause)) is None:
        return
    others = [t.word for i, t in enumerate(clause.tokens) if i not in clause.subject]
    for new in _OTHERS[old]:
        mentioned = {new, *_FORMS[new]} | ({"i", "me", "we", "us"} if new in ("i", "we") else set())
        regrouped = (new in ("we", "they")) != (old in ("we", "they"))
        if mentioned.intersection(others) or (regrouped and _counts_heads(clause)):
            continue
        if (changes := _agree(clause, new)) is not None:
            changes |= dict.fromkeys(clause.subject, "")
            changes[clause.subject.start] = "I" if new == "i" else new
            yield clause.reword(changes | _follow(clause, old, new, old in others))


def _who(sentence: Passage, clause: Clause) -> str | None:
    """The subject's pronoun, or `name` for one person named in the source; else None."""
    subject = [clause.tokens[index] for index in clause.subject]
    if subject[0].word in _FORMS:
        return subject[0].word if states_subject(sentence.case, subject[0].word) else None
    source = sentence.case.input
    named = len(subject) == 1 and subject[0].tag == "NNP"
    kin = len(subject) == 2 and subject[1].word in word_set("people")
    if not (named or kin) or not has_cjk(source):
        return None
    if language_of(source) != "ja":
        first = chinese.words(source)[0]
        return "name" if named and first.tag.startswith("nr") else None
    who = stated_subject(source)
    if who is None or who.pronoun or who.person != 3:
        return None
    stem = who.phrase.stem
    relative = regex.search(
        "[父母兄弟姉妹娘妻夫]|息子|少[年女]|[男女]の子|先生|医者", who.phrase.text
    )
    return "name" if (named and stem[0].pos[2] == "人名") or (kin and relative) else None


def _counts_heads(clause: Clause) -> bool:
    """Whether a complement ("a doctor", "both") shows how many people the subject is."""
    linking = {"be", "become"} & {t.lemma for t in clause.tokens if t.tag.startswith("VB")}
    rest = [t for t in clause.rest if t.word not in BE and t.lemma != "become"][:3]
    noun = any(t.tag in ("DT", "PRP$", "NNS", "NNP", "NN") for t in rest[:2])
    return bool(linking and noun) or bool(_NUMBER_BOUND.search(clause.text))


def _agree(clause: Clause, pronoun: str) -> dict[int, str] | None:
    """The verb's change for a new subject; None where a second verb would be left behind."""
    finite, tokens = clause.finite, clause.tokens
    for index in range(clause.at + 1, len(tokens) - 1):
        following = next(
            t for t in [*tokens[index + 1 :], tokens[-1]] if t.tag != "RB" or t is tokens[-1]
        )
        present = following.tag in ("VBZ", "VBP", "VB", "NNS") and clause.tag in ("VBZ", "VBP")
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


def _follow(clause: Clause, old: str, new: str, repeated: bool) -> dict[int, str]:
    """Reflexives and possessives that point back at the subject."""
    owners = ("he", "she") if old == "name" else (old,)
    changes = {}
    for index, token in enumerate(clause.tokens):
        if index < max(clause.at, clause.subject.stop) or repeated:
            continue
        if any(token.word == _FORMS[owner][2] for owner in owners):
            changes[index] = _FORMS[new][2]
        elif token.tag == "PRP$" and any(token.word == _FORMS[owner][1] for owner in owners):
            changes[index] = _FORMS[new][1]
    return changes


def _japanese(sentence: Passage) -> Iterator[str]:
    who = stated_subject(sentence.text)
    if who is None or who.pronoun is None or not _in_source(sentence, who.pronoun):
        return
    present = {other.pronoun for other in map(person, phrases(sentence.text)) if other}
    for new in _OTHERS[who.pronoun]:
        if new not in present and not regex.search(
            "[二２2]人|お互い|全員|みんな|皆", sentence.text
        ):
            yield sentence.splice(who.phrase.start, who.phrase.stem[-1].end, _JAPANESE[new])


def _chinese(sentence: Passage) -> Iterator[str]:
    first, *rest = chinese.words(sentence.text)
    old = CHINESE_PRONOUNS.get(first.text)
    if old is None or not rest or rest[0].tag[0] in "nu" or not _in_source(sentence, old):
        return
    for new in _OTHERS[old]:
        if _CHINESE[new][0] not in sentence.plain[first.end :] and "都" not in sentence.plain:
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
