"""Which options a reply picks where it marks no answer."""

import re
from dataclasses import dataclass
from typing import Literal

from rapidfuzz.fuzz import partial_ratio

from saiten.text.choices.mentions import FILLER, OptionMention, mentions, plain
from saiten.text.choices.question import ChoiceQuestion
from saiten.text.final_answer import CONCLUDING

_SENTENCE_END = re.compile(r"[。!?\n]|(?<!\b[A-Za-z0-9])\. ")
_SHORT = 200
_ALIKE = 75
"""From this likeness in a hundred, a reply may be giving an option in other words."""


@dataclass(frozen=True)
class Pick:
    """The `labels` picked: none, one, or several together.

    With a `doubt` they are only candidates: the reply wavers among `several`, or it is `unclear`
    whether it picks any.
    """

    labels: tuple[str, ...] = ()
    doubt: Literal["several", "unclear"] | None = None


def agreed(named: list[OptionMention]) -> Pick:
    """The options that all these mentions name alike."""
    labels = tuple(dict.fromkeys(label for mention in named for label in mention.labels))
    agree = all(len(mention.labels) == len(labels) and not mention.hedged for mention in named)
    return Pick(labels, None if agree else "several")


def picked_in_prose(reply: str, question: ChoiceQuestion) -> Pick:
    """Several signs may each point to options, and those that do must agree."""
    text, options = plain(reply), question.options
    named = mentions(text, options)
    # A reply may copy out the whole list before it answers.
    named = [m for m in named if not len(m.labels) == len(options) > 2] or named
    live = [m for m in named if question.asks_for_false or not m.denied]
    standing = [m for m in live if not question.is_variable(text, m) and not _is_used(text, m)]
    last = max((end.end() for end in _SENTENCE_END.finditer(text[:-2])), default=0)
    finished = text.endswith(tuple('.。!)*"')) or any(m.end == len(text) for m in live)
    closing = [m for m in standing if m.start >= last and finished]
    signs = [*leading(text, live, question), *_alone_at_end(text, live, question)]
    if not question.asks_for_false:
        signs += _affirmed(named, standing)
    if CONCLUDING.match(text, last):
        signs += [m for m in closing if not (question.asks_for_false and m.affirmed)]
    signs = signs or [m for m in standing if text[: m.start].rstrip("( ").endswith("**")]
    if signs:
        return agreed(signs)
    if len(text) > _SHORT and not finished:
        return Pick()  # Working that breaks off has named options only in passing.
    if not standing:
        return Pick(doubt="unclear" if named or _resembles_option(text, question) else None)
    pick = agreed(standing)
    opening = not _SENTENCE_END.search(text, 0, standing[0].start) and "=" not in text
    stated = len(text) <= _SHORT or closing or opening
    return pick if stated or pick.doubt else Pick(pick.labels, "unclear")


def leading(text: str, named: list[OptionMention], question: ChoiceQuestion) -> list[OptionMention]:
    """A first sentence that only names options, unless it starts a walk through them all."""
    if not named or not FILLER.fullmatch(text, 0, named[0].start):
        return []
    first, (one, two, *_) = named[0], question.options
    alone = re.compile(r"[)\]*\" ]*(?:です)?(?:[.。!\n]|\Z)").match(text, first.end)
    introduces = first.by_label and re.match(r"\)|\**[,:]| -", text[first.end : first.end + 3])
    walks = re.compile(
        rf"(?:^|[.。] ?)\W{{0,9}}(?:\w+ ?)?{re.escape(two)}\**[.):、,]", re.MULTILINE
    )
    listing = first.labels[0] == one and walks.search(text, first.end)
    bare = question.option_named(text.partition("\n")[0]) and not first.labels[1:]
    return [first] if bare or ((alone or introduces) and not listing) else []


def _alone_at_end(
    text: str, named: list[OptionMention], question: ChoiceQuestion
) -> list[OptionMention]:
    above, _, line = text.rpartition("\n")
    alone = above and named and named[-1].by_label and question.option_named(line)
    return named[-1:] if alone else []


def _affirmed(named: list[OptionMention], standing: list[OptionMention]) -> list[OptionMention]:
    """Those called correct. In a walk through the options, every other must be called wrong."""
    affirmed = [m for m in standing if m.affirmed]
    settled = {label for m in named if m.affirmed or m.denied for label in m.labels}
    open_ones = [m for m in standing if m.by_label and not settled.issuperset(m.labels)]
    walks = len({label for m in named if m.by_label for label in m.labels}) > 2
    return affirmed + open_ones if affirmed and walks else affirmed


def _is_used(text: str, mention: OptionMention) -> bool:
    """Whether it is a figure that the working goes on from, to another."""
    figure = not mention.by_label and re.search(r"\d", text[mention.start : mention.end])
    return bool(figure and "=" in text and re.compile(r"\d").search(text, mention.end))


def _resembles_option(text: str, question: ChoiceQuestion) -> bool:
    ending = text[-2 * _SHORT :].lower()
    wordings = (plain(wording).lower() for wording in question.options.values())
    return any(3 < len(w) <= len(ending) and partial_ratio(w, ending) >= _ALIKE for w in wordings)
