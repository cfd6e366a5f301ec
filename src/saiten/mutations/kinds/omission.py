"""A phrase that says something is dropped, and what is left still reads well."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from random import Random

import regex

from saiten.core import Case
from saiten.mutations.base import Mutation
from saiten.mutations.passages import Passage, cased_like, in_one_sentence
from saiten.mutations.syntax import adjuncts
from saiten.mutations.syntax.english import fit_article, main_clause, noun_phrase, opening
from saiten.mutations.wordlists import word_set
from saiten.text import chinese
from saiten.text.english import Token, tokenize
from saiten.text.english.tagging import BE, DO, HAVE
from saiten.text.japanese import Phrase, phrases
from saiten.text.sentences import split_sentences

_JAPANESE_TIME = regex.compile(
    "(?:昨日|今日|明日|今朝|今夜|今晩|昨夜|昨晩|去年|昨年|[毎先来今][週月年]|毎[日朝晩]|[月火水木金土日]曜日)[には]?"
)
_CHINESE_TIME = regex.compile(
    "[昨今明每][天晚年](?:早上|上午|下午|晚上)?|去年|[上下]个?(?:周|星期|月)(?![一二三四五六日天末])"
)


def _english(sentence: Passage) -> Iterator[str]:
    text, tokens = sentence.text, tokenize(sentence.text)
    if len(tokens) < 4 or sentence.quoted():
        return
    for span in _spare_parts(text, tokens):
        if not _essential(tokens[span.start : span.stop], sentence.case):
            continue
        if span.start == 0:
            yield cased_like(text, text[tokens[span.stop].start :])
        elif span.stop < len(tokens) and tokens[span.stop].is_word:
            following = tokens[span.stop]
            yield (
                fit_article(text[: tokens[span.start].start], following.text)
                + text[following.start :]
            )
        else:
            yield sentence.splice(tokens[span.start - 1].end, tokens[span.stop - 1].end)


def _spare_parts(text: str, tokens: Sequence[Token]) -> Iterator[range]:
    yield from adjuncts.times(text)
    yield from adjuncts.closing_phrase(tokens)
    if clause := adjuncts.closing_clause(text):
        yield clause
    if 2 < (first := opening(tokens)) < len(tokens) - 3 and tokens[first].tag != "CC":
        single = sum(token.word == "," for token in tokens) == 1
        if single and (main_clause(text) or tokens[first].tag in ("VB", "UH")):
            yield range(first)
    yield from _second_halves(text, tokens)
    yield from _modifiers(tokens)


def _second_halves(text: str, tokens: Sequence[Token]) -> Iterator[range]:
    """The end of a sentence from `and`, `but`, `so`, or a relative pronoun."""
    stop = adjuncts.final_mark(tokens)
    for index in range(opening(tokens) + 3, stop - 1):
        word, before, after = tokens[index].word, tokens[index - 1], tokens[index + 1]
        end = index - (before.word == ",")
        if word in ("and", "but") or (word == "so" and end < index):
            pair = (
                before.tag[:2] == after.tag[:2] == "NN" and noun_phrase(tokens, index + 1) == stop
            )
            verb = after.tag in ("VBD", "VB") and not any(t.word == "," for t in tokens[:end])
            spare = pair or verb or adjuncts.is_clause(text, after)
        elif word in ("who", "which", "that") and before.tag in ("NN", "NNS"):
            verbs = sum(t.tag in ("VBZ", "VBD", "VBP", "MD") for t in tokens[index:])
            spare = verbs == 1 and before.lemma not in word_set("bound_words") | word_set(
                "idle_nouns"
            )
        else:
            continue
        paired = {"both", "between", "only", "either"} & {token.word for token in tokens[:index]}
        if spare and not paired and adjuncts.can_end_at(tokens, end):
            yield range(end, stop)


def _modifiers(tokens: Sequence[Token]) -> Iterator[range]:
    for index in range(1, len(tokens) - 1):
        before, token, after = tokens[index - 1 : index + 2]
        if token.word in word_set("qualities") and before.tag in ("DT", "PRP$"):
            light = after.lemma in word_set("idle_nouns") | word_set("bound_words")
            # "Tom is a man" or "what a day" would be left saying nothing.
            bare = any(
                t.word in BE or t.word in ("what", "such")
                for t in tokens[max(index - 3, 0) : index]
            )
            if after.tag in ("NN", "NNS") and not light and not bare:
                yield range(index, index + 1)
        elif token.word in word_set("manners") and before.tag[:2] in ("NN", "PR"):
            if after.tag.startswith("VB") or (
                after.tag == "."
                and adjuncts.can_end_at(tokens, index)
                and not adjuncts.needs_more(tokens, index)
            ):
                yield range(index, index + 1)


def _essential(part: Sequence[Token], case: Case) -> bool:
    """Whether it has a word of substance that no translator of this case left out."""
    idle = word_set("idle_nouns") | word_set("fillers") | BE | HAVE | DO
    content = {
        token.lemma
        for token in part
        if token.tag[:2] in ("NN", "VB", "JJ", "CD") or token.word in word_set("manners")
    }
    if len(part) == 2 and part[0].word in ("every", "this"):
        idle -= {"day", "morning"}
    kept = [{token.lemma for token in tokenize(reference)} for reference in case.references]
    return any(all(word in words for words in kept) for word in content - idle)


def _japanese(sentence: Passage) -> Iterator[str]:
    found = phrases(sentence.text)
    if len(found) < 3 or sentence.quoted():
        return
    for index, (phrase, following) in enumerate(pairwise(found)):
        free = index == 0 or found[index - 1].ending in ("は", "が", "を")
        if free and _spare_phrase(phrase, following):
            yield sentence.splice(phrase.start, following.start)


def _spare_phrase(phrase: Phrase, following: Phrase) -> bool:
    head, next_head = phrase.stem[-1], following.morphemes[0]
    if _JAPANESE_TIME.fullmatch(phrase.text):
        return next_head.pos[2] != "副詞可能" and following.ending not in ("だ", "です")
    if head.pos[0] == "形容詞" and not phrase.ending and head.pos[1] == "一般":
        concrete = next_head.pos[2] == "一般" and len(next_head.text) > 1
        return head.pos[5].startswith("連体形") and concrete and not following.is_predicate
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
    if len(sentences) < 2 or answer.quoted() or answer.is_data:
        return None
    last = sentences[-1].text
    substantial = len(last.split()) >= 4 if answer.family == "en" else len(last) >= 8
    return text[: sentences[-2].end] if substantial else None


MUTATION = Mutation("omission", "fail", "with a phrase missing", _omit)
