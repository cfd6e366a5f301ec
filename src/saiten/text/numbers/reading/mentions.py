"""The numbers of a reply, each with the words around it."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise

from saiten.text.normalise import narrow
from saiten.text.numbers.quantity import Quantity
from saiten.text.numbers.reading.cues import cue
from saiten.text.sentences import split_sentences

_REACH = 160
"""How far from a number its cues are looked for, which keeps the time linear."""

_LIST_LABEL = re.compile(
    r"^[ \t>#*]{0,12}\(?(\d{1,2}|[一二三四五六])(?:[.)](?:\*\*)? |[.)、](?=[^ -~]))(?= {0,3}\S)",
    re.MULTILINE,
)
_BOLD = re.compile(
    r"\*\*[^*\n]{1,200}\*\*|__[^_\n]{1,200}__|<(b|strong)>[^<]{1,200}</\1>"
    r"|\\(?:text|math)bf\{[^{}]{1,80}\}"
)
_BRACKETED = re.compile(r"(?<!\\)\([^()\n]{0,200}\)")
_TIMES = re.compile(r"(?<=[\w)%] )\*(?= )|(?<=[\w)%])\*(?=[\d($.])")
_MARKUP = re.compile(r"\*+|__|`|\\?\$|\\[()\[\],;!]|\\left|\\right|</?[a-z]{1,9}>")


@dataclass(frozen=True, eq=False)
class NumberMention:
    """A number in its place. Markup is left out of the text around it.

    `before` and `after` reach to the next amount or the edge of the sentence. `lead` and `tail`
    reach to the edge of the sentence. `clause` speaks of this number alone, with § in its place.
    Numbers in one pair of round brackets share a `bracket`.
    """

    quantity: Quantity
    sentence: int
    before: str
    after: str
    lead: str
    tail: str
    clause: str
    bold: bool
    bracket: int | None

    @property
    def start(self) -> int:
        """Its offset in the reply."""
        return self.quantity.start

    @property
    def value(self) -> Fraction:
        """Its value as written."""
        return self.quantity.value

    @property
    def computed(self) -> bool:
        """Whether it directly follows an equals sign."""
        return self.before.rstrip().endswith(("=", "≈", "\\approx"))


def prepare(reply: str) -> str:
    """The reply in narrow characters, with what is mere layout blanked. Offsets do not move."""
    text = _TIMES.sub("×", narrow(reply).replace("’", "'"))
    # "47. That is all." starts like a list item, so it takes a first and a second to make a list.
    labels = list(_LIST_LABEL.finditer(text))
    first = next((label.start() for label in labels[:-1] if label[1] in ("1", "一")), len(text))
    text = text[:first] + _LIST_LABEL.sub(_blank, text[first:])
    return cue("clause", "furniture").sub(_blank, text)


def find_mentions(text: str, numbers: list[Quantity]) -> list[NumberMention]:
    """The `numbers` of a prepared reply, in their places."""
    quantities = _with_range_units(text, numbers)
    amounts = [quantity for quantity in quantities if quantity.is_amount]
    sentences = split_sentences(text)
    bold, brackets = _edges(_BOLD, text), _edges(_BRACKETED, text)
    mentions = []
    for quantity in quantities:
        index = max(0, bisect_right(sentences, quantity.start, key=lambda s: s.start) - 1)
        first = max(sentences[index].start, quantity.start - _REACH)
        last = min(sentences[index].end, quantity.end + _REACH)
        # A date or a name belongs to the words around an amount.
        peers = amounts if quantity.is_amount else quantities
        at = bisect_left(peers, quantity.start, key=lambda peer: peer.start)
        left = max(first, peers[at - 1].end) if at else first
        right = min(last, peers[at + 1].start) if at + 1 < len(peers) else last
        before, after = _plain(text[left : quantity.start]), _plain(text[quantity.end : right])
        passed = bisect_right(brackets, quantity.numeral[0])
        mention = NumberMention(
            quantity,
            index,
            before,
            after,
            lead=_plain(text[first : quantity.start]),
            tail=_plain(text[quantity.end : last]),
            clause=_clause(before, after, opens=left == first, closes=right == last),
            bold=bisect_right(bold, quantity.numeral[0]) % 2 == 1,
            bracket=passed if passed % 2 else None,
        )
        mentions.append(mention)
    return mentions


def restates(one: Quantity, other: Quantity) -> bool:
    """Whether two quantities are one figure, perhaps rounded in another unit: 18°C and 64°F."""
    if one.same_as(other):
        return True
    converted = one.value_in(other.unit)
    if other.unit is None or converted is None or converted == one.value:
        return False
    slack = 1 if other.unit.dimension.startswith("degree/") else abs(other.value) / 50
    return abs(converted - other.value) <= slack


def _clause(before: str, after: str, opens: bool, closes: bool) -> str:
    end = cue("clause", "end")
    opening = before if opens else end.split(before, maxsplit=1)[-1]
    closing, *beyond = end.split(after, maxsplit=1)
    # Japanese and Chinese qualify a number before it, so shared words go to the next one.
    shared = not closes and not beyond and not closing.isascii()
    return f"{opening} § {'' if shared else closing}"


def _with_range_units(text: str, quantities: list[Quantity]) -> list[Quantity]:
    """In "2 to 3 days", the 2 is days too."""
    shared = list(quantities)
    for at, (low, high) in enumerate(pairwise(quantities)):
        if low.unit is None and cue("between", "range").fullmatch(text, low.end, high.start):
            shared[at] = replace(low, unit=high.unit)
    return shared


def _blank(found: re.Match[str]) -> str:
    # Emphasis marks stay, or their partners would pair up wrongly.
    return re.sub(r"[^*]", " ", found[0])


def _edges(pattern: re.Pattern[str], text: str) -> list[int]:
    """Starts and ends in turn: an offset is inside a match where an odd number come before it."""
    return [edge for found in pattern.finditer(text) for edge in found.span()]


def _plain(text: str) -> str:
    return re.sub(" +", " ", _MARKUP.sub("", text))
