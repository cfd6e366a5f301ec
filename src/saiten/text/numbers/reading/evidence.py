"""Heuristics that choose among a reply's candidate numbers. Each gives its pick, or abstains."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from saiten.text.final_answer import MarkedAnswer
from saiten.text.numbers.reading.cues import cue
from saiten.text.numbers.reading.markers import conclusions
from saiten.text.numbers.reading.mentions import NumberMention
from saiten.text.numbers.reading.question import ExpectedAnswer, label_of
from saiten.text.numbers.reading.stances import Stance
from saiten.text.numbers.reading.topics import facets, groups, terms

_PRESENT = frozenset({"day:today", "year:this"})
_BARE = re.compile(r"\W*(?:(?:it|that|there)(?:'s| is| are| was) )?(?:about |約|约)?", re.I)
_STOPS = re.compile(r"(?: [a-z]+|です|[\u4e00-\u9fff]{1,3})?(?:[.。!:]|\Z)")


@dataclass(frozen=True)
class ParsedReply:
    """A prepared reply, its marked answers, its question, and the stance of every number in it."""

    text: str
    marks: tuple[MarkedAnswer, ...]
    asked: ExpectedAnswer
    stances: dict[NumberMention, Stance]

    def label(self, mention: NumberMention) -> str:
        """The unit or noun that a mention counts."""
        return label_of(self.text, mention.quantity)

    def is_labelled_as_asked(self, mention: NumberMention) -> bool:
        """Whether it has the very unit or noun that the question names."""
        asked, label = self.asked, self.label(mention)
        if asked.unit and label == asked.unit.name:
            return True
        return label in asked.nouns or mention.after.lstrip().startswith(tuple(asked.nouns))

    def topic(self, mention: NumberMention) -> frozenset[str]:
        """The question's words that are said of a number."""
        # A sum stands between a result and the words that say what it is.
        words = f"{mention.lead} {mention.tail}" if mention.computed else mention.clause
        return terms(words) & self.asked.terms

    def is_elsewhere(self, mention: NumberMention) -> bool:
        """Whether it is said of another day, or the other extreme, than the one asked about."""
        asked, own = self.asked, facets(mention.clause)
        wanted = groups(asked.facets) - groups(asked.facets & own)
        taken: frozenset[str] = frozenset()
        if "day:today" in asked.facets:  # Then last year's is not it, and nor is the usual one.
            wanted |= {"year"} if "day:today" in own else {"year", "norm"}
            taken = _PRESENT
        return bool(wanted & groups(own - asked.background - taken))


def heuristic_picks(
    parsed: ParsedReply, candidates: list[NumberMention]
) -> Iterator[list[NumberMention]]:
    """Every heuristic's pick. They are independent, so that a disagreement shows."""
    for heuristic in (
        _counted,
        _new,
        _bold,
        _leading,
        _unqualified,
        _on_topic,
        _concluded,
        _unused,
    ):
        if picked := heuristic(parsed, candidates):
            yield picked


def _counted(parsed: ParsedReply, candidates: list[NumberMention]) -> list[NumberMention]:
    """Those that count the thing asked for, or do not say what they count."""
    asked = parsed.asked
    if any(map(parsed.is_labelled_as_asked, candidates)):
        return [m for m in candidates if parsed.is_labelled_as_asked(m) or not parsed.label(m)]
    measured = asked.dimensions and "count" not in asked.dimensions
    if measured and any(mention.quantity.unit for mention in candidates):
        return [m for m in candidates if m.quantity.unit or not parsed.label(m)]
    return []


def _new(parsed: ParsedReply, candidates: list[NumberMention]) -> list[NumberMention]:
    """Those that do not merely repeat the question."""
    if len({mention.bracket for mention in candidates}) > 3:
        return candidates  # In a tally, a count equals one of the question's numbers by chance.
    computed = any(mention.computed for mention in candidates)
    return [
        mention
        for mention in candidates
        if (mention.value, parsed.label(mention)) not in parsed.asked.given
        or mention.bold
        or mention.computed
        or (mention is candidates[-1] and not computed and conclusions(mention))
    ]


def _bold(_: ParsedReply, candidates: list[NumberMention]) -> list[NumberMention]:
    return [mention for mention in candidates if mention.bold]


def _leading(parsed: ParsedReply, candidates: list[NumberMention]) -> list[NumberMention]:
    """A first sentence that is nothing but a number, unless a list or a sum starts from it."""
    first, second = (_BARE.fullmatch(m.lead) and _STOPS.match(m.tail) for m in candidates[:2])
    label = parsed.label(candidates[0])
    premise = label and any(parsed.label(m) == label and conclusions(m) for m in candidates[1:])
    return candidates[:1] if first and not (second or premise or candidates[0].sentence) else []


def _unqualified(parsed: ParsedReply, candidates: list[NumberMention]) -> list[NumberMention]:
    """Those with the question's qualifiers and no other: 18 in "18, with a low of 12"."""
    asked = parsed.asked
    if not asked.known or any(mention.computed for mention in candidates):
        return []
    own = {mention: facets(mention.clause) for mention in candidates}
    specific = asked.facets - _PRESENT
    named = [mention for mention in candidates if specific <= own[mention]]
    plain = [mention for mention in named if own[mention] <= asked.facets | _PRESENT]
    return plain or (named if specific else [])


def _on_topic(parsed: ParsedReply, candidates: list[NumberMention]) -> list[NumberMention]:
    """The one said of the question's subject, where each other is said of something else."""
    asked = parsed.asked
    topics = {mention: parsed.topic(mention) for mention in candidates}
    best = max(topics.values(), key=len)
    picked = [mention for mention in candidates if topics[mention] == best]
    others = [mention for mention in candidates if topics[mention] != best]
    apart = all(
        topics[other] < best
        and terms(other.clause) - asked.terms - asked.nouns
        and cue("clause", "subject").search(other.clause)
        for other in others
    )
    # Working that starts from the question's subject need not end with it.
    worked = bool(others) and others[-1].start > picked[-1].start and conclusions(others[-1])
    return picked if others and apart and not worked else []


def _concluded(parsed: ParsedReply, candidates: list[NumberMention]) -> list[NumberMention]:
    """The last total or conclusion, with any earlier figure that has as good a claim."""
    asked = parsed.asked
    unasked = {"rest"} if asked.known and not asked.remainder else set()
    kinds = {mention: conclusions(mention) - unasked for mention in candidates}
    concluded = [mention for mention in candidates if kinds[mention]]
    if not concluded:
        return []
    # "So she has 72 - 54 = 18 left of the 72" concludes with its result.
    results = [m for m in concluded if m.computed and m.sentence == concluded[-1].sentence]
    fresh = _new(parsed, candidates)
    last = results[-1] if results and concluded[-1] not in fresh else concluded[-1]
    same = [mention for mention in candidates if mention.value == last.value]
    others = [mention for mention in fresh if mention.value != last.value]
    if later := [mention.value for mention in others if mention.start > last.start]:
        return same if len(later) > 1 and sum(later) == last.value else []
    rivals = _rivals(parsed, last, others, kinds)
    if sum(mention.value for mention in rivals) == last.value:
        rivals = []
    topic = frozenset().union(*map(parsed.topic, same))
    nearer = [m for m in others if parsed.topic(m) > topic and (m.value, "") not in asked.given]
    return [*same, *rivals, *nearer]


def _rivals(
    parsed: ParsedReply,
    last: NumberMention,
    earlier: list[NumberMention],
    kinds: dict[NumberMention, frozenset[str]],
) -> list[NumberMention]:
    """The earlier figures that a conclusion does not supersede."""
    if "pick" in kinds[last]:
        return [mention for mention in earlier if parsed.stances[mention] not in ("range", "bound")]
    if "thus" in kinds[last]:
        # With nothing to work out, "so" draws a consequence from the answer.
        solving = parsed.asked.given if parsed.asked.known else len(parsed.stances) > 2
        left = parsed.asked.remainder and "rest" in kinds[last]
        if not solving and not left and "operand" not in parsed.stances.values():
            return earlier
        if cue("thus", "lead").search(last.before) or last.computed:
            return []
        return [m for m in earlier if m.sentence == last.sentence and "thus" in kinds[m]]
    if kinds[last] == {"result"}:
        return [mention for mention in earlier if kinds[mention] or parsed.topic(mention)]
    return [mention for mention in earlier if kinds[mention] & kinds[last] - {"result"}]


def _unused(parsed: ParsedReply, candidates: list[NumberMention]) -> list[NumberMention]:
    """Those that no later sum takes up, as it does an intermediate result."""
    if not any("result" in conclusions(mention) for mention in candidates):
        return []
    used = {m.value: m.start for m, stance in parsed.stances.items() if stance == "operand"}
    return [mention for mention in candidates if used.get(mention.value, -1) < mention.start]
