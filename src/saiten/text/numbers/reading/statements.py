"""The sentences in which free prose states its answer: they say the question over again.

"How many bars are below 40?" is answered by "There are 3 bars below 40", at the head of a reply,
at its close, or both. What stands between them is evidence, and may hold any number.
"""

from itertools import groupby

from saiten.text.numbers.reading.cues import cue
from saiten.text.numbers.reading.evidence import ParsedReply
from saiten.text.numbers.reading.mentions import NumberMention
from saiten.text.numbers.reading.topics import terms

_ECHO = 0.6
"""The share of the question's words that such a sentence repeats."""


def stated_answer(parsed: ParsedReply, candidates: list[NumberMention]) -> list[NumberMention]:
    """The number on which the opening and the closing statement agree, or that of the only one."""
    sentences = [list(group) for _, group in groupby(candidates, lambda m: m.sentence)]
    if len(sentences) < 2 or not parsed.asked.known:
        return []
    concluding = [s for s in sentences[1:] if cue("thus", "lead").search(s[0].lead[:24])]
    opening = _stated(parsed, sentences[0])
    closing = _stated(parsed, concluding[-1]) if concluding else None
    if opening and closing:
        return [opening] if opening.value == closing.value else []
    if closing:
        later = [m for m in candidates if m.sentence > closing.sentence]
        return [] if any(_rivals(parsed, m, closing) for m in later) else [closing]
    if opening and not concluding:
        rivals = (m for m in candidates if m.sentence > opening.sentence)
        return [] if any(_rivals(parsed, m, opening) for m in rivals) else [opening]
    return []


def _stated(parsed: ParsedReply, sentence: list[NumberMention]) -> NumberMention | None:
    """The one new number of a sentence that repeats the question, before any list of details."""
    if not _echoes(parsed, sentence[0]):
        return None
    asked = parsed.asked
    head = [m for m in sentence if ":" not in parsed.text[sentence[0].start : m.start]]
    plain = [m for m in head if parsed.stances[m] in ("stated", "difference") and not m.bracket]
    amounts = [m for m in plain if m.quantity.is_amount]
    fresh = [m for m in plain if (m.value, "") not in asked.given] or amounts
    whole = len({m.value for m in fresh}) == 1 and "range" not in map(parsed.stances.get, head)
    return fresh[0] if whole else None


def _echoes(parsed: ParsedReply, mention: NumberMention) -> bool:
    wanted = parsed.asked.terms | parsed.asked.nouns
    shared = wanted & terms(f"{mention.lead} {mention.tail}")
    return len(shared) >= max(2, _ECHO * len(wanted))


def _rivals(parsed: ParsedReply, other: NumberMention, answer: NumberMention) -> bool:
    """Whether a later number is a result, or is said of as much of the question as the answer."""
    new = (other.value, "") not in parsed.asked.given
    on_topic = new and parsed.topic(other) >= parsed.topic(answer)
    return other.value != answer.value and (other.computed or on_topic)
