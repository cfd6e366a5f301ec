"""Rewrites that are a table of `[pattern, replacement]` in `data/`."""

from collections.abc import Iterator
from functools import cache

import regex

from saiten.mutations.passages import Passage, Rewrite, cased_like
from saiten.mutations.wordlists import wordlist


def by_table(name: str) -> Rewrite:
    """Replace one match of `data/<name>.toml`: whole words only, and none in a quotation."""

    def rewrite(sentence: Passage) -> Iterator[str]:
        plain = sentence.plain
        if sentence.family == "en" and plain[1:2].islower() and not _opens_a_name(plain):
            plain = plain[0].lower()[0] + plain[1:]
        for pattern, new in _table(name, sentence.family):
            for found in pattern.finditer(plain):
                start, end = found.span()
                if {start, end} <= sentence.edges() and start not in sentence.quoted():
                    written = sentence.spell(found.expand(new))
                    yield sentence.splice(
                        start, end, written if start else cased_like(sentence.text, written)
                    )

    return rewrite


def _opens_a_name(text: str) -> bool:
    return bool(regex.match(r"\S+ (?!I\b)\p{Lu}", text))


@cache
def _table(name: str, family: str) -> list[tuple[regex.Pattern[str], str]]:
    fence = r"(?<![\w-])(?:{})(?![\w-])" if family == "en" else "{}"
    return [(regex.compile(fence.format(old)), new) for old, new in wordlist(name)[family]]
