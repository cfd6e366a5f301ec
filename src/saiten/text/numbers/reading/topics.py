"""What a clause is about: its content words, and qualifiers such as yesterday or the low."""

import re

import regex

from saiten.text.numbers.reading.cues import cue, shown

_STOP = (
    "a an the of in on at to for from by with and or but so is are was were be been it its this "
    "that there here has have had do does did will would can could how many much what which who "
    "when about around approximately roughly i you he she they we my your his her their our me "
    "tell please s as while whereas only just exactly now today currently right then if per"
)
_STOP_WORDS = frozenset(_STOP.split())
_WORD = regex.compile(r"[a-z]+|\p{Katakana}[\p{Katakana}ー]+|\p{Han}+")
_YEAR = re.compile(r"(?i:\b(?:in|as of) )((?:19|20)\d\d)\b|((?:19|20)\d\d) ?年")
_NEXT_WORDS = re.compile(r"(?:\*\*)?(?: [a-z]{2,}){1,2}")
_PLURAL = re.compile(r".+[^su]s|people|children|men|women|sheep|fish|teeth")
_NOT_NOUNS = re.compile(
    r"plus|minus|times|ones|equals|makes|gives|means|remains|leaves|seems|sounds|works|yields"
    r"|comes|goes|whereas|perhaps|always"
)


def facets(text: str) -> frozenset[str]:
    """The qualifiers in a clause, each as `group:name`."""
    text = cue("clause", "standard").sub(" ", text)
    years = (f"dated:{english or kanji}" for english, kanji in _YEAR.findall(text))
    return frozenset([*shown("facet", text), *years])


def groups(found: frozenset[str]) -> set[str]:
    """The groups that facets belong to: `day` for `day:today`."""
    return {facet.partition(":")[0] for facet in found}


def terms(text: str) -> frozenset[str]:
    """Content words, with no dictionary: English stems, katakana words, and pairs of kanji."""
    found: set[str] = set()
    for word in _WORD.findall(cue("clause", "function_words").sub(" ", text.lower())):
        if word.isascii():
            found.update([stem(word)] if word not in _STOP_WORDS else [])
        elif "ァ" <= word[0] <= "ヿ" or len(word) == 1:
            found.add(word)
        else:
            found.update(word[at : at + 2] for at in range(len(word) - 1))
    return frozenset(found)


def stem(word: str) -> str:
    """Enough of a lower-case English word to match its other forms."""
    return re.sub(r"(?<=[a-z]{3})(?:ies|y|es|s|e|ed|ing|en)\Z", "", word)


def noun_after(text: str, position: int) -> str:
    """The stem of the plural noun that a number counts, as in "5 red apples"; else nothing."""
    found = _NEXT_WORDS.match(text, position)
    for word in found[0].strip("* ").split() if found else ():
        if word in _STOP_WORDS or _NOT_NOUNS.fullmatch(word):
            break
        if _PLURAL.fullmatch(word):
            return stem(word)
    return ""
