"""The parts of an English sentence that it can do without, or that can stand elsewhere."""

from collections.abc import Iterator, Sequence

import regex

from saiten.mutations.syntax.english import main_clause, noun_phrase, opening
from saiten.mutations.wordlists import word_set
from saiten.text.english import Token, lemma, tokenize
from saiten.text.english.inflection import possible_tags
from saiten.text.english.tagging import BE, SUBJECT_PRONOUNS

_PERIOD = (
    "morning|afternoon|evening|night|day|week|weekend|month|year|summer|winter|spring|fall|autumn"
    "|(?:mon|tues|wednes|thurs|fri|satur|sun)day"
)
_COUNT = r"(?:a few|an?|two|three|four|five|six|seven|eight|nine|ten|several|many|\d+)"
_TIME = regex.compile(
    rf"(?i)\b(?:the day (?:before yesterday|after tomorrow)|today|tonight|someday|right now"
    rf"|(?:once|twice|{_COUNT} times) a (?:{_PERIOD})"
    rf"|(?:early )?(?:yesterday|tomorrow)(?: (?:{_PERIOD}))?"
    rf"|(?:early |late )?(?:last|next|this|every|that|all) (?:{_PERIOD})"
    rf"|{_COUNT} (?:{_PERIOD}|hour|minute)s? ago"
    r"|(?:in|on) (?:\d{4}|\w+(?<=[nsri]|ur)days?|the (?:morning|afternoon|evening)))(?![\w'’-])"
)
_JOINER = regex.compile(
    r"(?:as (?:soon|long) as|even (?:if|though|when)|(?:every|by the|the next) time|the moment"
    r"|so that|in case|no matter \w+|because|when|while|if|after|before|since|until|till"
    r"|although|though|unless|whenever)\b"
)


def final_mark(tokens: Sequence[Token]) -> int:
    """Where the sentence proper ends: at its closing mark, or at `, please` or `, isn't it`."""
    stop = len(tokens) - (tokens[-1].tag == ".")
    tagged = tokens[-1].word == "?" and tokens[stop - 1].word in SUBJECT_PRONOUNS
    for index in range(max(stop - 4, 1), stop - 1):
        tail = (tagged and index < stop - 2) or tokens[index + 1].word == "please"
        if tokens[index].word == "," and tail:
            return index
    return stop


def times(sentence: str) -> Iterator[range]:
    """Phrases such as `last night` that say when, and that nothing else depends on."""
    tokens = tokenize(sentence)
    for found in _TIME.finditer(sentence):
        inside = [i for i, t in enumerate(tokens) if found.start() <= t.start < found.end()]
        start, stop = inside[0], inside[-1] + 1
        closes = stop == final_mark(tokens) or tokens[stop].word in word_set("after_time")
        if start > 2 and closes and can_end_at(tokens, start):
            yield range(start, stop)
        elif start == 0 and stop + 3 < len(tokens):
            stop += tokens[stop].word == ","
            if tokens[stop].tag in ("PRP", "NNP", "PRP$") and is_clause(sentence, tokens[stop]):
                yield range(stop)


def closing_clause(sentence: str) -> range | None:
    """A last clause that starts with `because`, `when`, `if` or the like."""
    tokens = tokenize(sentence)
    stop = final_mark(tokens)
    for start in range(opening(tokens) + 2, stop - 2):
        joiner = _JOINER.match(sentence, tokens[start].start)
        if joiner is None:
            continue
        first = start + len(joiner[0].split())
        if first >= stop or not is_clause(sentence, tokens[first]):
            continue
        asks = joiner[0] in ("if", "when") and any(
            lemma(token.word, "VB") in word_set("take_questions")
            for token in tokens[max(start - 4, 0) : start]
        )
        end = start - (tokens[start - 1].word == ",")
        plain = all(token.word not in (",", ";", '"') for token in tokens[start:stop])
        spare = plain and not asks and can_end_at(tokens, end, whole=True)
        return range(end, stop) if spare else None
    return None


def is_clause(sentence: str, first: Token) -> bool:
    """Whether a subject and its verb begin at a token."""
    return main_clause(sentence[first.start :].rstrip("?")) is not None


def closing_phrase(tokens: Sequence[Token]) -> Iterator[range]:
    """A preposition and what it governs, up to the end, where no word before calls for them."""
    stop = final_mark(tokens)
    for start in range(3, stop - 1):
        word, first = tokens[start].word, start + 1
        if word in ("because", "instead") and tokens[first].word == "of":
            first += 1
        elif [token.word for token in tokens[start : start + 3]] == ["as", "well", "as"]:
            first += 2
        elif word not in word_set("prepositions"):
            continue
        if first == stop:
            continue
        gerund = word in ("before", "after", "without", "by", "for") and tokens[first].tag == "VBG"
        whole = gerund or word == "than" or _runs_to(tokens, first - 1, stop)
        if whole and can_end_at(tokens, start) and not _called_for(tokens, start):
            yield range(start, stop)


def can_end_at(tokens: Sequence[Token], end: int, whole: bool = False) -> bool:
    """Whether the words before index `end` could close a sentence.

    `whole` says that a clause is known to end there, so that any verb may be its last word.
    """
    last = tokens[end - 1]
    verbs = [i for i in range(end) if tokens[i].tag.startswith("VB") or tokens[i].tag == "MD"]
    if verbs and whole and tokens[end].word == ",":
        return True
    if not verbs or last.word in word_set("never_last") or _unfinished(tokens, verbs[-1], end):
        return False
    if last.word in word_set("enders"):
        return True
    # The tagger takes the verbs of "to drop" and "that calls" for nouns.
    mistagged = last.tag in ("NN", "NNS") and tokens[end - 2].word in ("to", "that", "who")
    if last.tag.startswith("VB") or (mistagged and possible_tags(last.word) & {"VB", "VBZ"}):
        return (whole and last.word not in BE) or _needs_no_object(tokens, end - 1)
    return last.tag[:2] in ("NN", "JJ", "RB", "CD") or last.tag in ("PRP", "RP")


def needs_more(tokens: Sequence[Token], end: int) -> bool:
    """Whether the last verb before `end` calls for the word there, as `put` does for `on`."""
    return _last_verb(tokens, end) in word_set("need_more") or _governed(tokens, end)


def _needs_no_object(tokens: Sequence[Token], at: int) -> bool:
    base = lemma(tokens[at].word, "VB")
    if tokens[at].tag == "VBN" and any(t.word in BE for t in tokens[max(at - 3, 0) : at]):
        return base in word_set("whole_passives")
    # "What did you do" and "work to do" have their object already.
    fronted = tokens[0].word == "what" and base in ("do", "say", "buy", "see")
    after_noun = at > 2 and tokens[at - 1].word == "to" and tokens[at - 2].tag in ("NN", "NNS")
    had = fronted or (after_noun and base in ("do", "finish", "say"))
    return had or base in word_set("stand_alone") | word_set("destinations")


def _unfinished(tokens: Sequence[Token], verb: int, end: int) -> bool:
    """Whether a subject, or the first half of a comparison, still waits for the rest."""
    after = tokens[verb + 1 : end]
    if any(t.word in SUBJECT_PRONOUNS - {"you", "it"} or t.tag.startswith("W") for t in after):
        return True
    openers = word_set("subordinators") | {"that", "as", "both", "between"}
    if any(t.word in openers for t in after[:-1]):
        return True
    asks = tokens[-1].word == "?" and tokens[verb].word in BE | {"do", "does", "did"}
    first = not any(t.tag.startswith("VB") or t.tag == "MD" for t in tokens[:verb])
    if asks and first and tokens[verb + 1].word != "there":
        return noun_phrase(tokens, verb + 1 + (tokens[verb + 1].word == "not")) >= end
    return tokens[verb].word in BE and all(token.tag == "RB" for token in after)


def _runs_to(tokens: Sequence[Token], start: int, stop: int) -> bool:
    """Whether nothing but prepositions and their noun phrases stands in a range."""
    while start < stop and (tokens[start].tag in ("IN", "TO") or tokens[start].word == "and"):
        first = start + 1
        while first < stop and tokens[first].word in word_set("hedges"):
            first += 1
        start = noun_phrase(tokens, first)
        if start == first:
            # Nouns that the tagger takes for adjectives: "the public", "in French".
            last = tokens[stop - 1]
            nominal = first + 1 == stop if last.text.istitle() else first + 2 == stop
            return nominal and last.tag == "JJ" and tokens[first].word in ("the", last.word)
        while start < stop and tokens[start].word in word_set("trailers"):
            start += 1
    return start == stop


def _called_for(tokens: Sequence[Token], start: int) -> bool:
    last, word = tokens[start - 1], tokens[start].word
    if word == "than":
        return any(token.word in ("rather", "other", "no", "nothing") for token in tokens[:start])
    if word in ("after", "before", "during", "because", "as") or _says_how_long(tokens[start:]):
        return last.lemma in ("look", "name", "go", "run", "day", "hour", "minute", "week", "year")
    if last.tag == "RP" or last.word in word_set("bound_adverbs"):
        return word not in ("without", "until", "at", "in", "by") or needs_more(tokens, start)
    if word == "of":
        bound = last.lemma in word_set("bound_words") or _governed(tokens, start)
        return bound or last.tag not in ("NN", "NNS")
    if needs_more(tokens, start) or f"{last.lemma}-{word}" in word_set("governs"):
        return True
    if word == "to" and "VB" in possible_tags(tokens[start + 1].word):
        return True
    if word == "to" and last.word in ("go", "come"):
        return tokens[start - 2].word != "to" and tokens[start - 2].tag != "MD"
    if word in ("to", "into", "about", "until"):
        ranged = any(token.word == "from" for token in tokens[:start])
        return ranged or last.tag[:2] not in ("NN", "PR") or last.lemma in word_set("bound_words")
    if last.tag.startswith("VB"):
        moves = last.lemma in ("go", "come", "look", "get", "run")
        return moves and word not in ("at", "by", "with")
    return last.tag.startswith("JJ") and word not in ("in", "on")


def _says_how_long(phrase: Sequence[Token]) -> bool:
    units = ("minute", "hour", "day", "week", "month", "year")
    return phrase[0].word == "for" and any(token.lemma in units for token in phrase[:6])


def _last_verb(tokens: Sequence[Token], end: int) -> str:
    verbs = [token.word for token in tokens[:end] if token.tag.startswith("VB")]
    return lemma(verbs[-1], "VB") if verbs else ""


def _governed(tokens: Sequence[Token], end: int) -> bool:
    return f"{_last_verb(tokens, end)}-{tokens[end].word}" in word_set("governs")
