"""A word replaced by its opposite."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from random import Random

import regex

from saiten.core import Case
from saiten.core.faults import ANTONYM
from saiten.mutations.facts import Swap, keys_in, replace_all, swapping
from saiten.mutations.passages import Passage, cased_like
from saiten.mutations.wordlists import wordlist
from saiten.text import chinese
from saiten.text.english import Token, inflect, tokenize
from saiten.text.english.inflection import possible_tags
from saiten.text.japanese import morphemes
from saiten.text.normalise import occurs

_CLASSES = {"JJ": "adjectives", "RB": "adverbs", "VB": "verbs", "NN": "nouns"}
_DETERMINERS = ("a", "an", "the", "my", "your", "his", "her")
_PARTICLES = ("up", "off", "out", "down", "over", "into", "on", "away", "back", "for")


@cache
def _opposites(family: str, kind: str) -> dict[str, str]:
    table = {}
    for pair in wordlist("antonyms")[family][kind].split():
        first, way, second = regex.split("([/>])", pair)
        table[first] = second
        if way == "/":
            table[second] = first
    return table


def _english(sentence: Passage) -> Iterator[Swap]:
    phrases = regex.finditer(wordlist("antonyms")["en"]["fixed"], sentence.text)
    fixed = {i for found in phrases for i in range(*found.span())} | sentence.quoted()
    tokens = tokenize(sentence.text)
    for index, token in enumerate(tokens):
        if token.word == "whether" or (token.word == "if" and index):
            return  # "Whether it is true" asks the same as "whether it is false".
        before = tokens[index - 1].word if index else ""
        following = tokens[index + 1].word if index + 1 < len(tokens) else ""
        joined = "-" in sentence.text[max(token.start - 1, 0) : token.end + 1]
        titled = token.text[0].isupper() and index > 0
        if token.start in fixed or joined or titled:
            continue
        if new := _opposite(before, token, following):
            yield Swap(token.start, token.end, [cased_like(token.text, new)])


def _opposite(before: str, token: Token, following: str) -> str | None:
    kind = _CLASSES.get(token.tag[:2])
    if token.word in ("north", "south", "east", "west"):
        return _opposites("en", "nouns")[token.word]
    if kind in ("verbs", "nouns"):
        base = _opposites("en", kind).get(token.lemma)
        if base is None or (kind == "verbs" and following in _PARTICLES):
            return None
        return base if token.tag in ("VB", "VBP", "NN") else inflect(base, token.tag)
    # "A cold" and "the dark" are nouns.
    modifies = following == "one" or possible_tags(following) & {"NN", "NNS", "JJ"}
    # After "to" it may be a verb: "to clean".
    if (
        kind is None
        or before == "to"
        or (token.tag == "JJ" and before in _DETERMINERS and not modifies)
    ):
        return None
    return _opposites("en", kind).get(token.word)


def _japanese(sentence: Passage) -> Iterator[Swap]:
    found = morphemes(sentence.text)
    for index, word in enumerate(found):
        neighbours = [*found[max(index - 1, 0) : index], *found[index + 1 : index + 2]]
        compound = any(m.pos[0] in ("名詞", "接頭辞", "接尾辞") for m in neighbours)
        stem = regex.sub(r"(?:い|く|かっ|けれ)$", "", word.text)
        if word.pos[0] == "形容詞" and (new := _opposites("ja", "adjectives").get(stem + "い")):
            # 良い in "-てもよい" or "-たほうがよい" is an ending, not a judgement.
            if not regex.search(
                "(?<!と)[てで]も?$|方が$|ほうが$|ば$|たら$", sentence.text[: word.start]
            ):
                yield Swap(word.start, word.start + len(stem), [new[:-1]])
        elif sentence.text.startswith(("なだけ", "なように"), word.end):
            continue
        elif (new := _opposites("ja", "words").get(word.text)) and (
            not compound or new[-1] == "な"
        ):
            yield Swap(word.start, word.end, [new])


def _chinese(sentence: Passage) -> Iterator[Swap]:
    found = chinese.words(sentence.text)
    for before, word in pairwise([found[-1], *found]):
        bound = before.text.endswith("不") or sentence.plain.startswith("地", word.end)
        if (new := _opposites("zh", "words").get(word.text)) and not bound:
            yield Swap(word.start, word.end, [sentence.spell(new)])
    for degree in regex.finditer(
        r"(?<=很|太|非常|真|更)\w(?=[了的。，！？,.!?]|$)", sentence.plain
    ):
        if new := _opposites("zh", "adjectives").get(degree[0]):
            yield Swap(*degree.span(), [sentence.spell(new)])


def _swaps(sentence: Passage) -> Iterator[Swap]:
    return {"en": _english, "ja": _japanese, "zh": _chinese}[sentence.family](sentence)


def _copied_swaps(sentence: Passage) -> Iterator[Swap]:
    """Common words are in any long context, so the word must stand there beside the same word."""
    text, context = sentence.text, sentence.case.context or ""
    for swap in _swaps(sentence):
        before = regex.search(r"(?r)(?:\p{Latin}+ |\w\w)?$", text[: swap.start])
        after = regex.match(r"(?: \p{Latin}+|\w{3})?", text[swap.end :])
        old = text[swap.start : swap.end]
        pairs = {(before[0] if before else "") + old, old + (after[0] if after else "")} - {old}
        if any(occurs(pair, context) for pair in pairs):
            yield swap


def _change_the_answer(case: Case, text: str, rng: Random) -> str | None:
    """Turn round a short reference, such as "increases" or "the north"."""
    for key in keys_in(case, text)[:1]:
        passage = Passage(key, Passage.of(case, text).lang, case)
        if len(key.split()) > 3 or key[1:] != key[1:].lower():
            return None
        for swap in _swaps(passage):
            old, new = key[swap.start : swap.end], swap.options[0]
            mutant = replace_all(text, old, new)
            asked = occurs(old, case.input) and not occurs(new, case.input)
            if not asked and not occurs(new, text) and not keys_in(case, mutant):
                return mutant
    return None


MUTATION = swapping(
    ANTONYM,
    "with a word turned into its opposite",
    _swaps,
    _change_the_answer,
    find_for_rag=_copied_swaps,
)
