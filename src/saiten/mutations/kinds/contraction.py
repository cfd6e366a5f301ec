"""Contractions written out, or made: I'm and I am, ている and てる."""

from collections.abc import Iterator

import regex

from saiten.mutations.base import Mutation
from saiten.mutations.passages import Passage, in_one_sentence
from saiten.mutations.patterns import by_table
from saiten.text.english import tokenize
from saiten.text.english.contractions import contract, expand


def _english(sentence: Passage) -> Iterator[str]:
    tokens = tokenize(sentence.text)
    # A capital in mid-sentence marks a title: It Can't Happen Here.
    titled = regex.search(
        r"\w,? (?!I\b)\p{Lu}\w*(?:['’]\w+| (?:Is|Are|Not|Will)\b) \p{Lu}", sentence.text
    )
    if sentence.quoted() or titled:
        return
    # After a noun, 's may be a possessive; before a participle, it may be "is" or "has".
    doubtful = any(
        token.text[1:] == "s"
        and token.text[0] in "'’"
        and token.tag != "POS"
        and (before.tag.startswith("NN") or after.tag in ("VBN", "VBD"))
        for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False)
    )
    if not doubtful:
        yield expand(sentence.text)
    yield contract(sentence.text)


MUTATION = Mutation(
    "contraction",
    "pass",
    "with a contraction made or written out",
    in_one_sentence({"en": _english, "ja": by_table("contractions")}),
)
