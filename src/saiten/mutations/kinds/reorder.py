"""A phrase or clause moved to another place where it means the same."""

from collections.abc import Iterator
from itertools import pairwise

import regex

from saiten.mutations.base import Mutation
from saiten.mutations.editing import decapitalise, editable_clause
from saiten.mutations.passages import Passage, cased_like, in_one_sentence
from saiten.text.english import parse, tokenize
from saiten.text.english.adjuncts import starts_optional_clause, times
from saiten.text.english.tagging import BE, DO, HAVE
from saiten.text.japanese import JapanesePhrase, phrases
from saiten.text.japanese.referents import referents

_MOVABLE = ("if", "when", "because", "although", "after", "before", "unless")
_POINTERS = frozenset(
    {"he", "she", "it", "they", "him", "her", "his", "them", "their", "its", "there", "one"}
)
_CHINESE_WHEN = "[昨今明][天晚年](?:早上|上午|下午|晚上)?|去年|现在|每天(?!早|晚|上|下)"
_CHINESE_WHO = "[我你他她]们?+|汤姆"


def _english(sentence: Passage) -> Iterator[str]:
    text, tokens = sentence.text, tokenize(sentence.text)
    if sentence.quoted() or len(tokens) < 3 or tokens[-1].word != ".":
        return
    if polite := regex.fullmatch(r"Please ([^,]+)\.", text):
        yield f"{cased_like(text, polite[1])}, please."
    elif polite := regex.fullmatch(r"([^,]+), please\.", text):
        if tokens[0].tag == "VB":
            yield f"Please {decapitalise(polite[1])}."
    elif text.count(",") == 1 and tokens[0].word in _MOVABLE:
        yield from _to_the_end(text)
    elif "," not in text and editable_clause(text):
        yield from _to_the_front(text)


def _to_the_end(text: str) -> Iterator[str]:
    parsed = parse(text)
    main = parsed.tokens[parsed.body.start : -1]
    first, _, second = text[:-1].partition(", ")
    # "When Tom came, he sat" must not become "He sat when Tom came", nor "not A because B" arise.
    refers = not _POINTERS.isdisjoint(token.word for token in main)
    scoped = any(token.word in ("not", "then", "never", "and") for token in main)
    whole = editable_clause(text) or (main and main[0].tag in ("VB", "UH"))
    if whole and not refers and not scoped and _has_one_verb(second):
        yield f"{cased_like(text, second)} {decapitalise(first)}."


def _to_the_front(text: str) -> Iterator[str]:
    parsed = parse(text)
    tokens = parsed.tokens
    starts = (clause.start for clause in parsed.clauses if clause.role == "adverbial")
    closing = (range(i, len(tokens) - 1) for i in starts if starts_optional_clause(parsed, i))
    for span in (*times(parsed), *closing):
        if span.start == 0 or span.stop != len(tokens) - 1:
            continue
        main, moved = text[: tokens[span.start - 1].end], text[tokens[span.start].start : -1]
        words = {token.word for token in tokens[: span.start]}
        scoped = "not" in words and moved.startswith(("because", "every", "unt", "till"))
        refers = not _POINTERS.isdisjoint(token.word for token in tokens[span.start :])
        known = tokens[span.start].tag != "IN" or tokens[span.start].word in (*_MOVABLE, "in", "on")
        if (
            known
            and not scoped
            and not refers
            and not words & {"only", "thing", "later", "earlier"}
            and _has_one_verb(main)
        ):
            yield f"{cased_like(text, moved)}, {decapitalise(main)}."


def _has_one_verb(text: str) -> bool:
    """With two, a moved phrase could belong to the other: "he said he would come tomorrow"."""
    parsed = parse(text)
    full = [t for t in parsed.tokens if t.tag.startswith("VB") and t.word not in BE | DO | HAVE]
    return len(full) <= 1 and len(parsed.clauses) <= 1


def _japanese(sentence: Passage) -> Iterator[str]:
    found = phrases(sentence.text)
    if sentence.quoted() or sum(phrase.is_predicate for phrase in found) != 1:
        return
    for index, (first, second) in enumerate(pairwise(found[:-1])):
        free = index == 0 or found[index - 1].ending in ("は", "が")
        if free and first.end == second.start and _commute(first, second):
            yield sentence.splice(first.start, second.end, second.text + first.text)


def _commute(first: JapanesePhrase, second: JapanesePhrase) -> bool:
    if first.is_predicate or second.is_predicate:
        return False
    if first.ending in ("に", "で") and second.ending == "を":
        return second.stem[0].pos[2] == "一般" and len(second.text) > 2
    person = any(who.pronoun or who.is_name for who in referents([first]))
    when = regex.fullmatch("昨日|今日|明日|今朝|昨夜|去年|[毎先来][週月年]|毎[日朝晩]", second.text)
    return bool(when and person and first.ending == "は")


def _chinese(sentence: Passage) -> Iterator[str]:
    for first, second in ((_CHINESE_WHO, _CHINESE_WHEN), (_CHINESE_WHEN, _CHINESE_WHO)):
        found = regex.match(
            f"({first})((?>{second}))(?![的\\d一二三四五六七八九十两])", sentence.plain
        )
        if found and found.end() in sentence.edges():
            middle, end = found.span(2)
            yield sentence.splice(0, end, sentence.text[middle:end] + sentence.text[:middle])


MUTATION = Mutation(
    "reorder",
    "pass",
    "with their phrases in another order",
    in_one_sentence({"en": _english, "ja": _japanese, "zh": _chinese}),
)
