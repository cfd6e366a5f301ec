"""The parts that an English sentence is complete without, as ranges of its tokens."""

from collections.abc import Iterator, Sequence

import regex

from saiten.loading.packaged import packaged
from saiten.text.english.inflection import possible_tags
from saiten.text.english.parser import Parse
from saiten.text.english.phrases import noun_phrase
from saiten.text.english.tokens import Token
from saiten.text.english.valency import can_end_at, is_complement, needs_modifier
from saiten.text.english.words import word_class


def adjuncts(parsed: Parse) -> Iterator[range]:
    """Every adjunct of one sentence that is safe to take out. They may overlap."""
    tokens, body = parsed.tokens, parsed.body
    yield from times(parsed)
    if 2 < body.start < len(tokens) - 3 and parsed.text.count(",") == 1:
        clausal = any(c.start == body.start or c.role == "adverbial" for c in parsed.clauses)
        if clausal and tokens[body.start].word not in ("then", "and", "but", "so", "or"):
            yield range(body.start)
    yield from (range(i, i + 1) for i in range(1, body.stop - 1) if _is_modifier(tokens, i))
    if (main := parsed.main) and main.subject and tokens[main.subject.start].word == "the":
        noun = main.subject_head  # "The door *of the office*", "the man *you saw*".
        light = tokens[noun].lemma in word_class("bound_words") or needs_modifier(tokens, noun)
        if main.subject.stop > noun + 2 and tokens[noun + 1].tag != "CC" and not light:
            yield range(noun + 1, main.subject.stop)
    for index in range(body.start + 2, body.stop):
        phrase = _is_phrase(tokens, index, body.stop) and can_end_at(parsed, index)
        if phrase or starts_optional_clause(parsed, index):
            yield range(_with_comma(tokens, index), body.stop)


def attribution(parsed: Parse) -> range:
    """Who says or thinks all the rest: "Tom says that". "I think" and "they say" only hedge."""
    if [clause.role for clause in parsed.clauses[:2]] != ["main", "complement"]:
        return range(0)
    main, report = parsed.clauses[:2]
    who, words = parsed.tokens[0].word, [token.word for token in parsed.tokens]
    hedges = who in ("you", "they", "we", "people") or (who == "i" and main.tense != "past")
    reports = main.verb.lemma in word_class("reporting") and (who == "i" or not main.negated)
    between = words[main.verbs[-1] + 1 : report.subject.start]
    states = report.subject and set(between) <= {"that", "me", "us"} and not {",", "?"} & set(words)
    ambiguous = words[report.subject.start] == "that"
    return range(report.subject.start if reports and states and not (hedges or ambiguous) else 0)


def times(parsed: Parse) -> Iterator[range]:
    """Phrases such as `last night` that say when, and that nothing else depends on."""
    tokens, main = parsed.tokens, parsed.main
    pattern = packaged(__package__, "data/word_classes.toml")["time_phrase"]
    for found in regex.finditer(pattern, parsed.text, period=word_class("periods")):
        inside = [i for i, t in enumerate(tokens) if found.start() <= t.start < found.end()]
        start, stop = inside[0], inside[-1] + 1
        closes = stop >= parsed.body.stop or tokens[stop].word in word_class("after_time")
        if start > 1 and closes and can_end_at(parsed, start):
            yield range(start, stop)
        elif start == 0 and main and main.subject and _with_comma(tokens, main.start) == stop:
            yield range(main.start)


def starts_optional_clause(parsed: Parse, index: int) -> bool:
    """Whether an adverbial, coordinate or relative clause runs from `index` to the end."""
    tokens = parsed.tokens
    clause = next((clause for clause in parsed.clauses if clause.start == index), None)
    if clause is None or not all(token.is_word for token in tokens[index : clause.verbs[0]]):
        return False
    if clause.role == "relative":
        optional = tokens[index - 1].tag in ("NN", "NNS") and not needs_modifier(tokens, index - 1)
        reported = tokens[index].word == "that" and clause.subject  # "He said at home that it was".
        last = clause is parsed.clauses[-1]
        return optional and last and not reported and can_end_at(parsed, index)
    compares = tokens[index].word in ("as", "than") and clause.subject.start == index + 1
    adverbial = clause.role == "adverbial" and bool(clause.subject) and not compares
    joined = clause.role in ("main", "coordinate") and tokens[index].word in ("and", "but", "so")
    last = all(token.word not in (",", ";", '"') for token in tokens[index : parsed.body.stop])
    return (adverbial or joined) and last and can_end_at(parsed, _with_comma(tokens, index), True)


def _is_phrase(tokens: Sequence[Token], index: int, stop: int) -> bool:
    """Whether a phrase that no earlier word calls for runs from `index` to `stop`."""
    before, word, rest = tokens[index - 1], tokens[index].word, tokens[index + 1 : stop]
    if not rest:
        return word in word_class("manners") and not is_complement(tokens, index)
    earlier = {token.word for token in tokens[:index]}
    if word == "and" and earlier.isdisjoint({",", "both", "between"}):
        nouns = before.tag.startswith("NN") and noun_phrase(tokens, index + 1) == stop
        return nouns or rest[0].tag in ("VB", "VBD", "VBZ")
    if word == "to" and "VB" in possible_tags(rest[0].word) and "it" not in earlier:
        verbal = rest[0].tag == "VB" or any(t.tag in ("DT", "PRP$", "PRP") for t in rest[1:2])
        free = word_class("take_infinitives").isdisjoint(token.lemma for token in tokens[:index])
        noun = before.tag[:2] == "NN" and before.lemma not in word_class("bound_words")
        invites = tokens[index - 2].word == "too" or before.word in word_class("before_purpose")
        if invites or (verbal and free and noun):
            return True
    compound = word in ("because", "instead") and rest[0].word == "of"
    gerund = word in ("before", "after", "without", "by", "for") and rest[0].tag == "VBG"
    nominal = all(t.tag[:2] not in ("VB", "MD", ",") and t.tag[0] != "W" for t in rest)
    closes = gerund or word == "than" or (nominal and rest[-1].tag[:2] in ("NN", "PR", "CD"))
    opens = compound or word in word_class("prepositions")
    return opens and closes and not is_complement(tokens, index)


def _is_modifier(tokens: Sequence[Token], index: int) -> bool:
    before, token, after = tokens[index - 1 : index + 2]
    if token.word in word_class("manners") - {"alone", "together"}:
        return before.tag[:2] in ("NN", "PR", "MD") and after.tag.startswith("VB")
    if after.tag not in ("NN", "NNS") or needs_modifier(tokens, index + 1):
        return False
    if token.word in word_class("qualities"):
        return before.tag in ("DT", "PRP$", "POS", "IN", "CD") or before.tag.startswith("VB")
    weak = token.word in word_class("weak_qualities") or token.word.endswith("th")
    earlier = {t.lemma for t in tokens[max(index - 3, 0) : index]}
    idiom = earlier & {"be", "have", "make", "take", "in", "at"}
    return token.tag == "JJ" and before.tag in ("DT", "PRP$", "POS") and not (weak or idiom)


def _with_comma(tokens: Sequence[Token], start: int) -> int:
    return start - (tokens[start - 1].word == ",")
