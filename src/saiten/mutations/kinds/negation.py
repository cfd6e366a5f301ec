"""A statement turned into its denial, or a denial into a statement."""

from collections.abc import Iterator
from random import Random

import regex

from saiten.core import Case
from saiten.core.faults import NEGATION
from saiten.mutations.base import Mutation
from saiten.mutations.conjugation import conjugated
from saiten.mutations.editing import conjugate, editable_clause, reword
from saiten.mutations.facts import is_claim, keys_in
from saiten.mutations.passages import Passage, Rewrite, cased_like, in_one_sentence
from saiten.text import chinese
from saiten.text.english import EnglishClause, Token, tokenize
from saiten.text.english.tagging import BE
from saiten.text.english.words import word_class
from saiten.text.japanese.morphemes import has_words
from saiten.text.normalise import normalise, occurs
from saiten.text.sentences import split_sentences

_YES_NO = {"yes": "no", "true": "false", "はい": "いいえ", "是": "不是", "是的": "不是"}
# Words that a change of polarity would strand.
_JAPANESE_POLAR = (
    "全然|全く|まったく|決して|めったに|あまり|少しも|まだ|もう|ほとんど|誰に?も|何|一度も|とても|必ずしも|だけ"
    "|知[っら]|はず|よう[だで]す?|そう[だで]す?|など|たり|二度と|ちっとも|なかなか|べき|どうしても|ほど"
)
_CHINESE_POLAR = regex.compile(
    "[也都还就才只再又别未无非了过吧啊]|什么|怎么|多么|从来|一点|已经|可能|有点|有些|一些|如果|虽然|谁|任何|太|真"
)
_CHINESE_VERBS = (
    "是",
    "会",
    "能",
    "想",
    "喜欢",
    "知道",
    "需要",
    "应该",
    "爱",
    "认识",
    "相信",
    "在",
    "住",
)


def _english(sentence: Passage) -> Iterator[str]:
    tokens = tokenize(sentence.text)
    words = [token.word for token in tokens]
    # A negative question mostly asks what the plain one does.
    if sentence.is_question or words.count("not") > 1 or '"' in words[:1]:
        return
    clause = editable_clause(sentence.text)
    if clause is None:
        yield from _order(sentence.text)
    elif words.count("never") == 1 and word_class("polar").isdisjoint(set(words) - {"never"}):
        if "not" not in words and clause.form in ("VBZ", "VBP") and not clause.has_auxiliary:
            yield reword(sentence.text, {words.index("never"): "always"})
    elif not word_class("polar").isdisjoint(words):
        return
    elif clause.negated or "not" not in words:
        for changes in _affirm(clause) if clause.negated else _deny(clause):
            yield reword(sentence.text, changes)


def _order(text: str) -> Iterator[str]:
    tokens = tokenize(text)
    words = [token.word for token in tokens]
    at = int(words[0] == "please")
    if len(words) < at + 3 or not word_class("polar").isdisjoint(set(words) - {"please"}):
        return
    if words[at : at + 2] == ["do", "not"]:
        yield reword(text, {at: "", at + 1: ""})
    elif words[:2] == ["let", "us"] and tokens[2].tag == "VB":
        yield reword(text, {2: f"not {tokens[2].text}"})
    elif words[at] in word_class("actions") and tokens[at].tag == "VB" and "not" not in words:
        yield reword(text, {at: f"don't {words[at]}"})


def _affirm(clause: EnglishClause) -> Iterator[dict[int, str]]:
    at, tokens = clause.verbs[0], clause.tokens
    if not clause.rest or clause.rest[0].word in ("help", "wait", "stand", "mind", "care", "as"):
        return
    if any(token.word in ("much", "long", "such") for token in tokens):
        return
    if clause.base != "do":
        kept = clause.finite.text if clause.finite.text[0] in "'’" else clause.finite.word
        yield {at: kept, at + 1: ""}
    elif len(clause.verbs) > 1:
        verb = conjugate(
            tokens[clause.verbs[1]].word, clause.form, "he" if clause.form == "VBZ" else "i"
        )
        if verb:
            yield {at: "", at + 1: "", clause.verbs[1]: verb}


def _deny(clause: EnglishClause) -> Iterator[dict[int, str]]:
    finite = clause.finite
    adverbs = [token.word for token in clause.tokens[clause.subject.stop : clause.verbs[0]]]
    following = clause.rest[0].word if clause.rest else ""
    if following in ("got", "") or "so" in (t.word for t in clause.tokens[clause.verbs[0] :][:2]):
        return
    if clause.has_auxiliary:
        if not adverbs:
            yield {clause.verbs[0]: _negative(finite)}
    elif set(adverbs) <= {"usually", "often", "always"} and clause.base != "do":
        support = {"VBD": "didn't", "VBZ": "doesn't"}.get(clause.form, "don't")
        first = clause.subject.stop
        changes = {clause.verbs[0]: clause.base}
        changes[first] = f"{support} {changes.get(first, clause.tokens[first].text)}"
        yield changes


def _negative(auxiliary: Token) -> str:
    if auxiliary.word in ("will", "can"):
        return "won't" if auxiliary.word == "will" else "can't"
    return f"{auxiliary.text} not" if auxiliary.word in BE else f"{auxiliary.word} not"


def _japanese(sentence: Passage) -> Iterator[str]:
    new = conjugated(sentence.text, flip_polarity=True)
    if new and not has_words(_JAPANESE_POLAR, sentence.text):
        yield new


def _chinese(sentence: Passage) -> Iterator[str]:
    plain = sentence.plain
    if sentence.is_question or _CHINESE_POLAR.search(plain) or regex.search("[，,；]", plain):
        return
    denials = list(regex.finditer("[不没]", plain))
    if denials:
        flippable = regex.match(
            f"没有|不(?:{'|'.join(_CHINESE_VERBS)})", plain[denials[0].start() :]
        )
        if len(denials) == 1 and flippable and not regex.search("没有.*[吃看去做说来到]", plain):
            yield sentence.splice(*denials[0].span())
        return
    for word in chinese.words(sentence.text)[1:]:
        if word.text == "很" and regex.match(r"[^多少久]\w?\W*$", plain[word.end :]):
            yield sentence.splice(word.start, word.end, "不")
        elif word.text in ("有", *_CHINESE_VERBS) and "的" not in plain[word.end : word.end + 3]:
            yield sentence.splice(
                word.start, word.start, sentence.spell("没" if word.text == "有" else "不")
            )
        if word.tag[0] in "vdpz" or word.text == "很":
            return


_REWRITES: dict[str, Rewrite] = {"en": _english, "ja": _japanese, "zh": _chinese}


def _deny_the_answer(case: Case, text: str, rng: Random) -> str | None:
    """Deny the reference itself, which leaves it in the text for a careless grader to find."""
    answer, keys = Passage.of(case, text), keys_in(case, text)
    said = normalise(text, keep_case=True)
    opposites = _YES_NO | {no: yes for yes, no in _YES_NO.items()}
    if not keys or answer.is_data:
        return None
    if said.lower() in opposites:
        return cased_like(said, opposites[said.lower()])
    if (
        said.lower() == keys[0].lower()
        and len(said.split()) <= 5
        and not said.endswith(("す", "た"))
    ):
        fragment = answer.family != "en" or editable_clause(said) is None
        return rng.choice(answer.stock("denials")).format(said) if fragment else None
    # Elsewhere the denial must govern the only mention: one sentence, with one verb.
    if len(split_sentences(text)) > 1 or not _states_plainly(answer, keys[0]):
        return None
    return in_one_sentence(_REWRITES)(case, text, rng)


def _states_plainly(answer: Passage, key: str) -> bool:
    if answer.family != "en":
        return not regex.search("[、，,]", answer.text.partition("は、")[2] or answer.text)
    clause = editable_clause(answer.text)
    if clause is None or clause.negated:
        return False
    own = answer.text[clause.tokens[clause.subject.start].start :]
    plain = not regex.search(r"[,;(]|\b(?:and|which|who|that|when|where|because)\b", own)
    return plain and occurs(key, own)


MUTATION = Mutation(
    NEGATION,
    "fail",
    "that say the opposite with a negation",
    in_one_sentence(_REWRITES),
    {"qa": _deny_the_answer, "rag": in_one_sentence(_REWRITES, where=is_claim)},
)
