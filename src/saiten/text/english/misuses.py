"""Finds the constructions of `misuses.toml`, which need no model to confirm them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from saiten.loading.packaged import packaged
from saiten.text.english.inflection import inflect
from saiten.text.english.tokens import Token

# Words after which a pattern would be reading another clause, or another sense.
_WITHIN_A_CLAUSE = (
    r"(?: (?!(?:and|or|but|so|that|if|when|since|until|till|before|after|than|as|from|of|about"
    r"|not|never|no)/)[\w'-]+/(?!VB|MD|W)\S+){0,8}?"
)
_SIGNS = {"^": "^", "$": r" [.!]/\S+$", "[": "(?P<faulty>", "]": ")"}
_SIGNS |= {"*": _WITHIN_A_CLAUSE, "**": r"(?: [\w'-]+/\S+){1,12}"}


@dataclass(frozen=True, slots=True)
class Misuse:
    """`tokens[first:last]` break the rule numbered `rule`. `right`, if known, replaces them."""

    rule: int
    first: int
    last: int
    right: str | None


def misuses(tokens: Sequence[Token]) -> Iterator[Misuse]:
    """The first breach of each rule."""
    line = "".join(f" {''.join(token.word.split())}/{token.tag}" for token in tokens)
    for number, (pattern, right) in enumerate(_rules()):
        if found := pattern.search(line):
            first, last = (line.count(" ", 0, edge) for edge in found.span("faulty"))
            yield Misuse(number, first, last, _mended(right, tokens[first:last]))


def _mended(right: str | None, faulty: Sequence[Token]) -> str | None:
    def word(part: str) -> str | None:
        if part.isdigit():
            token = faulty[int(part) - 1]
            return "I" if token.word == "i" else token.word
        return inflect(faulty[-1].word, part) if part.isupper() else part

    words = [word(part) for part in (right or "").split()]
    return None if right is None or None in words else " ".join(filter(None, words))


@cache
def _rules() -> list[tuple[re.Pattern[str], str | None]]:
    return [
        (re.compile("".join(map(_compiled, pattern.split()))), right[0] if right else None)
        for pattern, *right in packaged(__package__, "misuses.toml")["misuses"]
    ]


def _compiled(part: str) -> str:
    if part in _SIGNS:
        return _SIGNS[part]
    if part.endswith("?") and part != r"\?":
        return f"(?:{_compiled(part[:-1])})?"
    if part.startswith("!"):
        return f"(?!{_compiled(part[1:])})"
    if part.startswith("/"):
        return rf" \S+/(?:{part[1:]})(?!\S)"
    lists = packaged(__package__, "misuses.toml")["lists"]
    return rf" (?:{lists[part[1:]] if part.startswith('@') else part})/\S+"
