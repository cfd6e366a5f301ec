"""The parts of an English sentence that it can do without, or that can stand elsewhere."""

from collections.abc import Iterator, Sequence

import regex

from saiten.mutations.syntax.english import main_clause, noun_phrase, opening
from saiten.mutations.wordlists import word_set
from saiten.text.english import Token, lemma, tokenize
from saiten.text.english.tagging import BE, SUBJECT_PRONOUNS

_PERIOD = (
    "morning|afternoon|evening|night|day|week|weekend|month|year|summer|winter|spring|fall|autumn"
    "|(?:mon|tues|wednes|thurs|fri|satur|sun)day"
)
_COUNT = r"(?:a few|an?|two|three|four|five|six|seven|eight|nine|ten|several|many|\d+)"
_TIME = regex.compile(
    rf"(?i)\b(?:(?:yesterday|tomorrow)(?: (?:{_PERIOD}))?|today|tonight"
    rf"|(?:last|next|this|every) (?:{_PERIOD})|{_COUNT} (?:{_PERIOD}|hour|minute)s? ago"
    r"|(?:in|on) (?:\d{4}|\w+(?<=[nsri]|ur)days?|the (?:morning|afternoon|evening)))(?![\w'’-])"
)


def final_mark(tokens: Sequence[Token]) -> int:
    """The index of the closing punctuation, or the length where there is none."""
    return len(tokens) - (tokens[-1].tag == ".")


def times(sentence: str) -> Iterator[range]:
    """Phrases such as `last night` that say when, and that nothing else depends on."""
    tokens = tokenize(sentence)
    for found in _TIME.finditer(sentence):
        inside = [i for i, t in enumerate(tokens) if found.start() <= t.start < found.end()]
        start, stop = inside[0], inside[-1] + 1
        closes = stop == final_mark(tokens) or tokens[stop].word in word_set("after_time")
        if start > 2 and closes and can_end_at(tokens, start):
            yield range(start, stop)


def closing_clause(sentence: str) -> range | None:
    """A last clause that starts with `because`, `when`, `if` or the like."""
    tokens = tokenize(sentence)
    stop = final_mark(tokens)
    for start in range(max(opening(tokens), 0) + 2, stop - 2):
        word = tokens[start].word
        three = " ".join(token.word for token in tokens[start : start + 3])
        width = 3 if three in ("as soon as", "as long as") else 1
        if width == 1 and word not in word_set("subordinators"):
            continue
        asks = word in ("if", "when") and any(
            lemma(token.word, "VB") in word_set("take_questions") for token in tokens[:start]
        )
        whole = start + width < stop and is_clause(sentence, tokens[start + width])
        end = start - (tokens[start - 1].word == ",")
        plain = all(token.word not in (",", ";", '"') for token in tokens[start:stop])
        if whole and plain and not asks and can_end_at(tokens, end):
            return range(end, stop)
        return None
    return None


def is_clause(sentence: str, first: Token) -> bool:
    """Whether a subject and its verb begin at a token."""
    return main_clause(sentence[first.start :].rstrip("?")) is not None


def closing_phrase(tokens: Sequence[Token]) -> Iterator[range]:
    """A preposition and its noun phrase that run to the end, and that no word before calls for."""
    stop = final_mark(tokens)
    for start in range(3, stop - 1):
        if tokens[start].word not in word_set("prepositions") or not _runs_to(tokens, start, stop):
            continue
        head = tokens[noun_phrase(tokens, start + 1) - 1]
        if head.tag == "PRP" or head.lemma in word_set("idle_nouns"):
            continue
        if can_end_at(tokens, start) and not _called_for(tokens, start):
            yield range(start, stop)


def can_end_at(tokens: Sequence[Token], end: int) -> bool:
    """Whether the words before index `end` could close a sentence."""
    last = tokens[end - 1]
    verbs = [i for i in range(end) if tokens[i].tag.startswith("VB") or tokens[i].tag == "MD"]
    if not verbs or last.word in word_set("never_last") or _unfinished(tokens, verbs[-1], end):
        return False
    if last.tag.startswith("VB"):
        passive = last.tag == "VBN" and any(t.word in BE for t in tokens[max(end - 4, 0) : end - 1])
        base = lemma(last.word, "VB")
        return base in word_set("stand_alone") or (passive and base not in word_set("need_more"))
    return last.tag[:2] in ("NN", "JJ", "RB", "CD") or last.tag in ("PRP", "RP")


def needs_more(tokens: Sequence[Token], end: int) -> bool:
    """Whether the last verb before `end` is one like `put`, which an object does not complete."""
    verbs = [lemma(token.word, "VB") for token in tokens[:end] if token.tag.startswith("VB")]
    return not verbs or verbs[-1] in word_set("need_more")


def _unfinished(tokens: Sequence[Token], verb: int, end: int) -> bool:
    """Whether a subject, or the first half of a comparison, still waits for the rest."""
    after = tokens[verb + 1 : end]
    if any(t.word in SUBJECT_PRONOUNS - {"you", "it"} or t.tag.startswith("W") for t in after):
        return True
    if any(
        t.word in word_set("subordinators") | {"that", "as", "both", "between"} for t in after[:-1]
    ):
        return True
    asks = tokens[-1].word == "?" and tokens[verb].word in BE | {"do", "does", "did"}
    if asks and verb < 4 and tokens[verb + 1].word != "there":
        return noun_phrase(tokens, verb + 1 + (tokens[verb + 1].word == "not")) >= end
    return tokens[verb].word in BE and all(token.tag == "RB" for token in after)


def _runs_to(tokens: Sequence[Token], start: int, stop: int) -> bool:
    while start < stop and (tokens[start].tag in ("IN", "TO") or tokens[start].word == "and"):
        end = noun_phrase(tokens, start + 1)
        if end == start + 1:
            return False
        start = end
    return start == stop


def _called_for(tokens: Sequence[Token], start: int) -> bool:
    last, word = tokens[start - 1], tokens[start].word
    if (word != "of" and needs_more(tokens, start)) or last.lemma in word_set("bound_words"):
        return True
    if any(token.word == "from" for token in tokens[:start]) and word in ("to", "until"):
        return True
    if word in ("of", "to", "into", "about"):
        return last.tag not in ("NN", "NNS") or tokens[start + 1].tag.startswith("VB")
    return last.tag.startswith("JJ") and word not in ("in", "after", "during", "because", "on")
