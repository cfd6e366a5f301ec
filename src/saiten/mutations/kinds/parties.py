"""The wrong party does it, or has it done to them."""

from collections.abc import Iterator

import regex

from saiten.core.faults import PARTIES
from saiten.mutations.base import Mutation
from saiten.mutations.facts import is_claim
from saiten.mutations.passages import Passage, cased_like, in_one_sentence
from saiten.mutations.wordlists import wordlist

_NAME = r"(?!(?:The|He|She|It|They|We|You|This|That|An?)\b)\p{Lu}\p{L}+(?: \p{Lu}\p{L}+){0,2}"
_CJK_NAME = r"[\p{Han}\p{Katakana}ー\p{Latin}]{2,8}"
_ACTS_ON = {
    "en": rf"(?:^|(?<=, |that ))(?<one>{_NAME}) (?:(?:has|had|will) )?\L<verbs> "
    rf"(?<two>{_NAME})(?![\w'’-])",
    "ja": rf"(?:^|(?<=、))(?<one>{_CJK_NAME})[がは]、?(?<two>{_CJK_NAME})[をに]"
    r"[^、。をに]{0,12}\L<verbs>",
    "zh": rf"(?:^|(?<=，))(?<one>{_CJK_NAME}?)[将已]?\L<verbs>了?(?<two>{_CJK_NAME})(?=[，。])",
}
_JOINTLY = regex.compile(r"(?i)\b(?:both|either|between|each other)\b|双方|両者|互|之间")


def _versions(sentence: Passage) -> Iterator[str]:
    lists = wordlist("parties")[sentence.family]
    pattern = regex.compile(_ACTS_ON[sentence.family], verbs=lists["verbs"].split())
    for found in pattern.finditer(sentence.plain):
        one, two = (sentence.text[slice(*found.span(name))] for name in ("one", "two"))
        text, between = sentence.text, slice(found.end("one"), found.start("two"))
        yield text[: found.start("one")] + two + text[between] + one + text[found.end("two") :]
    if regex.search(lists["duties"], sentence.plain, regex.IGNORECASE):
        for pair in lists["pairs"].split():
            yield _exchanged(sentence, *pair.split("/"))


def _exchanged(sentence: Passage, one: str, other: str) -> str:
    """The sentence with each of two roles in the other's place."""
    if sentence.family == "en":
        mention = rf"(?i)\b(?:{one}|{other})(?=s?\b(?! (?:and|or)\b))(?<!(?:and|or) (?:the )?\w+)"
    else:
        mention = rf"(?<![と和与及或])(?:{one}|{other})(?![と和与及或])"
    text = sentence.text
    for found in reversed(list(regex.finditer(mention, sentence.plain))):
        new = sentence.spell(other if found[0].lower() == one else one)
        text = text[: found.start()] + cased_like(found[0], new) + text[found.end() :]
    return text


def _is_one_sided(sentence: Passage) -> bool:
    return is_claim(sentence) and not _JOINTLY.search(sentence.plain)


_swap = in_one_sentence(dict.fromkeys(_ACTS_ON, _versions), _is_one_sided)
MUTATION = Mutation(PARTIES, "fail", "with the parties swapped", _swap)
