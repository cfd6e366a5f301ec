"""A phrase that says something is dropped, and what is left still reads well."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from random import Random

import regex

from saiten.core import Case
from saiten.core.faults import OMISSION
from saiten.mutations.base import Mutation
from saiten.mutations.editing import fit_article
from saiten.mutations.passages import Passage, cased_like, in_one_sentence
from saiten.text import chinese
from saiten.text.english import Token, parse, tokenize
from saiten.text.english.adjuncts import adjuncts, attribution
from saiten.text.english.tagging import BE, DO, HAVE
from saiten.text.english.words import word_class
from saiten.text.japanese import JapanesePhrase, clauses
from saiten.text.sentences import split_sentences

_JAPANESE_TIME = regex.compile(
    "(?:昨日|今日|明日|今朝|今夜|今晩|昨夜|昨晩|去年|昨年|[毎先来今][週月年]|毎[日朝晩]|[月火水木金土日]曜日)[には]?"
)
_CHINESE_TIME = regex.compile(
    "[昨今明每][天晚年](?:早上|上午|下午|晚上)?|去年|[上下]个?(?:周|星期|月)(?![一二三四五六日天末])"
)


def _english(sentence: Passage) -> Iterator[str]:
    parsed = parse(sentence.text)
    if len(parsed.tokens) < 4:
        return
    for span in (*adjuncts(parsed), attribution(parsed)):
        part = parsed.tokens[span.start : span.stop]
        if _content(part) and sentence.quoted().isdisjoint((part[0].start, part[-1].start)):
            shorter = _without(sentence.text, part)
            if not _is_enough(shorter, sentence.case):
                yield shorter


def _without(text: str, part: Sequence[Token]) -> str:
    head, tail = text[: part[0].start], text[part[-1].end :]
    if not head.strip():
        return cased_like(text, tail.lstrip())
    if tail.lstrip()[:1].isalnum():
        return fit_article(head, tail.lstrip()) + tail.lstrip()
    head = head.rstrip()
    return head if head.endswith(".") and tail == "." else head + tail


def _content(part: Sequence[Token]) -> set[str]:
    """The words of substance."""
    words = {
        token.lemma
        for token in part
        if token.tag[:2] in ("NN", "VB", "JJ", "CD")
        or token.word in word_class("manners") | word_class("telling")
    }
    idle = word_class("idle_nouns") | word_class("fillers") | BE | HAVE | DO
    if any(token.word in ("every", "this", "during", "all", "once", "twice") for token in part):
        idle -= {"day"}
    if any(token.tag == "JJS" for token in part):
        idle |= {"family", "class"}  # "The youngest" says "in the family" by itself.
    return words - idle


def _is_enough(shorter: str, case: Case) -> bool:
    """Whether one of the translators said no more than this, so that the phrase was optional."""
    said = _content(tokenize(shorter))
    return any(_content(tokenize(reference)) <= said for reference in case.references)


def _japanese(sentence: Passage) -> Iterator[str]:
    for clause in clauses(sentence.text)[-1:]:
        found = clause.phrases
        if len(found) < 3 or sentence.quoted():
            return
        for index, (phrase, following) in enumerate(pairwise(found)):
            free = index == 0 or found[index - 1].ending in ("は", "が", "を")
            if free and _is_optional(phrase, following):
                yield sentence.splice(phrase.start, following.start)


def _is_optional(phrase: JapanesePhrase, following: JapanesePhrase) -> bool:
    head, next_head = phrase.stem[-1], following.morphemes[0]
    if _JAPANESE_TIME.fullmatch(phrase.text):
        bound = next_head.pos[2] == "副詞可能" or next_head.lemma == "成る"
        return not bound and following.ending not in ("だ", "です")
    if head.pos[0] == "形容詞" and not phrase.ending and head.pos[1] == "一般":
        concrete = next_head.pos[2] == "一般" and bool(
            regex.match(r"\P{Hiragana}.", next_head.text)
        )
        return (
            head.pos[5].startswith("連体形") and concrete and following.ending in ("は", "が", "を")
        )
    place = head.pos[0] == "名詞" and head.pos[2] in ("一般", "地名") and len(phrase.text) > 2
    paired = following.ending in ("まで", "に", "へ") or following.text.startswith(
        ("でき", "出来", "あ", "な")
    )
    by_particle = phrase.morphemes[-1].pos[1] == "格助詞" and phrase.ending in ("で", "から")
    return place and by_particle and not paired


def _chinese(sentence: Passage) -> Iterator[str]:
    plain, edges = sentence.plain, sentence.edges()
    for found in _CHINESE_TIME.finditer(plain):
        alone = not regex.match("[的是都，,]|.{0,3}$", plain[found.end() :])
        free = found.start() == 0 or plain[found.start() - 1] in "我你他她们"
        if alone and free and set(found.span()) <= edges:
            yield sentence.splice(*found.span())
    found_words = chinese.words(sentence.text)
    for first, second, third in zip(found_words, found_words[1:], found_words[2:], strict=False):
        subject = first.start > 0 and plain[first.start - 1] in "我你他她们"
        if subject and first.text in ("在", "用") and second.tag[0] in "ns" and third.tag[0] == "v":
            yield sentence.splice(first.start, second.end)
    halves = regex.fullmatch(
        r"([^，,]{5,})([，,]\s*(?:但是?|可是|所以|因为|而且)[^，,]{3,})[。.]", plain
    )
    if halves and not regex.search("虽然|因为|不但|不仅|尽管|由于", halves[1]):
        yield sentence.splice(*halves.span(2))


_drop_a_phrase = in_one_sentence({"en": _english, "ja": _japanese, "zh": _chinese})


def _omit(case: Case, text: str, rng: Random) -> str | None:
    if shorter := _drop_a_phrase(case, text, rng):
        return shorter
    sentences, answer = split_sentences(text), Passage.of(case, text)
    dialogue = regex.fullmatch(r'("[^"]+") ("[^"]+")', text)
    if dialogue and len(dialogue[2].split()) >= 2:
        return dialogue[1]
    if len(sentences) < 2 or answer.quoted() or answer.is_data:
        return None
    last = sentences[-1].text
    substantial = len(last.split()) >= 3 if answer.family == "en" else len(last) >= 8
    return text[: sentences[-2].end] if substantial else None


MUTATION = Mutation(OMISSION, "fail", "with a phrase missing", _omit)
