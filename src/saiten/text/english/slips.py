"""Patterns of the mistakes that learners make most. They point at a place; they prove nothing."""

from collections.abc import Iterator, Sequence

import regex

from saiten.text.english.clauses import Clause, clauses
from saiten.text.english.inflection import inflect, possible_tags
from saiten.text.english.tagging import BE, DO, HAVE, SUBJECT_PRONOUNS
from saiten.text.english.tokens import Token
from saiten.text.english.words import takes_an

Tokens = Sequence[Token]
Slip = tuple[int, str]

_PLURAL = {"many", "several", "these", "those", "few", "both"}
_SINGULAR = {"a", "an", "this", "every", "each", "another", "much"}
_UNCOUNTED = {"homework", "information", "advice", "furniture", "luggage", "baggage", "money"}
_ASKING = {"know", "tell", "ask", "wonder", "remember", "understand", "idea", "sure", "show"}
_TAKE_TO = {"want", "need", "decide", "hope", "plan", "promise", "like", "whether", "able"}
_TAKE_ING = {"enjoy", "finish", "mind", "avoid", "practice", "quit"}
_TRANSITIVE = {"discuss", "visit", "enter", "marry", "reach", "attend", "tell", "approach", "join"}
_INTRANSITIVE = {"arrive", "listen", "wait", "apologize", "graduate", "complain", "reply", "go"}
_NEVER_PASSIVE = {"happened", "occurred", "died", "arrived", "disappeared", "belonged", "became"}
_EITHER = {"lot", "police", "someone", "somebody"}  # "Someone help me" is an order.
_NOW = {"today", "tonight", "tomorrow", "yesterday"}
_DAY = regex.compile(r"(?:\w*day|weekend)s?")
_PERIOD = regex.compile(
    r"january|february|march|april|june|july|august|\w+(?:em|o)ber|spring|summer|autumn|winter"
    r"|(?:19|20)\d\d|morning|afternoon|evening"
)


def slips(tokens: Tokens) -> set[Slip]:
    """(index, kind of repair) for each pattern that the tokens match. They must end in a mark."""
    found = clauses(tokens)
    patterns = (_nouns, _articles, _complements, _times, _indirect_questions)
    return {
        *(slip for clause in found for slip in _agreement(tokens, clause)),
        *(slip for clause in found for slip in _after_auxiliary(tokens, clause)),
        *(
            slip
            for i in range(len(tokens) - 1)
            for pattern in patterns
            for slip in pattern(tokens, i)
        ),
        *_because(tokens, found),
        *(() if any(clause.main for clause in found) else _no_finite_verb(tokens)),
    }


def _agreement(tokens: Tokens, clause: Clause) -> Iterator[Slip]:
    verb, at = tokens[clause.finite], clause.subject
    if at is not None and tokens[at].tag == "EX" and verb.word in BE:
        at = _head(tokens, max(at, clause.finite) + 1)
    if at is None or any(token.word in ("and", "or", "nor", "if", "wish") for token in tokens):
        return
    if tokens[0].tag == "VBG" or any(
        t.word in ("of", "many") for t in tokens[max(at - 1, 0) : clause.finite]
    ):
        return
    subject = tokens[at if tokens[at].tag == "PRP" else _head(tokens, at) or at]
    singular = subject.word in ("he", "she", "it") or subject.tag in ("NN", "NNP")
    plural = subject.word in ("you", "we", "they") or subject.tag == "NNS"
    base = verb.tag in ("VBP", "VB") and "VBD" not in possible_tags(verb.word)
    if singular and (base or verb.word == "were") and subject.word not in _EITHER:
        yield clause.finite, "verb_form"
    if (plural and verb.word in ("was", "am")) or (
        verb.tag == "VBZ" and (plural or subject.word == "i")
    ):
        yield clause.finite, "verb_form"


def _after_auxiliary(tokens: Tokens, clause: Clause) -> Iterator[Slip]:
    auxiliary, at = tokens[clause.finite], max(clause.finite, clause.subject or 0) + 1
    while at < len(tokens) - 1 and tokens[at].tag == "RB":
        at += 1
    token, tags = tokens[at], possible_tags(tokens[at].word)
    supports = auxiliary.word in DO and at > clause.finite + 1
    if auxiliary.tag == "MD" or supports:
        if token.word == "to" and auxiliary.word != "ought":
            yield at, "drop_preposition"
        elif "VB" not in tags and token.word != "be" and tags & {"VBZ", "VBD", "VBG"}:
            yield at, "verb_form"
    elif auxiliary.word in BE and token.word in _NEVER_PASSIVE:
        yield clause.finite, "drop_auxiliary"
    elif auxiliary.word in BE | HAVE:
        asked = auxiliary.word in HAVE and (clause.subject or 0) > clause.finite and "VB" in tags
        verbal = asked or token.tag[:2] == "VB" or {tag[:2] for tag in tags} == {"VB"}
        finite = verbal and not tags & {"VBN", "VBG", "JJ"} and token.tag != "VBN"
        likes = token.word == "like" and tokens[clause.subject or 0].word in ("i", "you", "we")
        if likes or (finite and token.word != "got"):
            yield at, "verb_form"
            if auxiliary.word in BE:
                yield from ((clause.finite, "auxiliary"), (clause.finite, "drop_auxiliary"))


def _no_finite_verb(tokens: Tokens) -> Iterator[Slip]:
    """As in "She cooking", "I begun" and "The dog bark", whose verb is taken for a noun."""
    opener = tokens[0].tag
    if opener[:2] not in ("NN", "PR", "DT", "JJ", "RB", "IN"):
        return
    for index in range(1, len(tokens)):
        before = next((t for t in reversed(tokens[:index]) if t.tag != "RB"), tokens[0])
        if tokens[index].tag in ("VBG", "VBN") and before.tag in ("NN", "NNS", "NNP", "PRP"):
            yield from ((index, "verb_form"), (index, "add_auxiliary"))
            return
        nouns = before.tag in ("NN", "NNP") and tokens[index].tag in ("NN", "IN")
        if nouns and "VB" in possible_tags(tokens[index].word):
            yield index, "verb_form"


def _head(tokens: Tokens, start: int) -> int | None:
    """The last noun of the noun phrase that begins at `start`."""
    at = start
    while tokens[at].tag in ("DT", "PRP$", "CD", "JJ", "JJS", "RBS") and at < len(tokens) - 1:
        at += 1
    while tokens[at].tag[:2] == "NN" == tokens[at + 1].tag[:2] and tokens[at + 1].word not in _NOW:
        at += 1
    return at if tokens[at].tag[:2] == "NN" and tokens[at].word not in _NOW else None


def _nouns(tokens: Tokens, i: int) -> Iterator[Slip]:
    token, after = tokens[i], tokens[i + 1]
    if token.word[:-1] in _UNCOUNTED and token.word.endswith("s"):
        yield i, "noun_number"
    if token.tag == "CD" and after.word in ("hundreds", "thousands", "millions"):
        yield i + 1, "noun_number"
    partitive = token.word == "one" and after.word == "of"
    head = _head(tokens, i + 1 + partitive)
    if head is None or any(t.tag == "CD" or t.word in _PLURAL for t in tokens[i + 1 : head]):
        return
    counted = token.tag == "CD" and token.word not in ("one", "1") and after.tag != "DT"
    noun = tokens[head]
    countable = noun.tag == "NN" and inflect(noun.word, "NNS") not in (None, noun.word)
    if countable and (partitive or counted or token.word in _PLURAL):
        yield from ((head, "noun_number"), (i, "word_form"))
    elif noun.tag == "NNS" and token.word in _SINGULAR:
        yield from ((head, "noun_number"), (i, "word_form"), (i, "drop_article"))


def _articles(tokens: Tokens, i: int) -> Iterator[Slip]:
    token, after = tokens[i], tokens[i + 1]
    if token.word in ("a", "an") and after.text.islower():
        if (token.word == "an") != takes_an(after.word):
            yield i, "word_form"
    elif token.word == "more" and after.tag in ("JJR", "RBR"):
        yield i, "drop_article"
    elif token.word in BE and after.tag == "JJS" and _head(tokens, i + 1):
        yield i + 1, "add_article"


def _complements(tokens: Tokens, i: int) -> Iterator[Slip]:
    token, after = tokens[i], tokens[i + 1]
    tags = possible_tags(after.word)
    bare = "VB" in tags and (after.tag in ("VB", "VBP") or "NN" not in tags) and "JJ" not in tags
    verb = token.lemma if token.tag.startswith("VB") else token.word
    wanting = verb in ("want", "need") and after.word in ("live", "open", "close", "clean")
    lone_object = (
        verb in _INTRANSITIVE and after.tag in ("DT", "PRP$", "PRP") and token.tag[0] == "V"
    )
    if (bare and verb in _TAKE_TO) or wanting or lone_object:
        yield i + 1, "add_preposition"
    elif bare and (
        (token.tag == "IN" and token.word != "than")
        or verb in _TAKE_ING
        or tokens[i - 1].word == "forward"
    ):
        yield i + 1, "verb_form"
    elif (
        token.tag.startswith("VB") and verb in _TRANSITIVE and after.word in ("to", "about", "with")
    ):
        yield i + 1, "drop_preposition"
    elif token.word == "to" and after.word in ("home", "there", "here", "abroad", "shopping"):
        if tokens[i - 1].lemma in ("go", "come", "get", "return", "back", "arrive", "walk"):
            yield i, "drop_preposition"
    elif token.word == "better" and after.word == "to" and tokens[i - 1].word == "had":
        yield i + 1, "drop_preposition"
    elif token.tag.startswith("VB") and verb in _TAKE_ING and after.word == "to":
        yield i + 1, "verb_form"


def _times(tokens: Tokens, i: int) -> Iterator[Slip]:
    word, head = tokens[i].word, _head(tokens, i + 1)
    if word not in ("in", "on", "at", "since") or tokens[i + 1].word in _NOW:
        return
    noun = tokens[i + 1 if head is None else head]
    between = {token.word for token in tokens[i + 1 : head]}
    span = any(
        t.tag == "CD" or t.word in ("a", "few", "those", "these", "old")
        for t in tokens[i + 1 : head]
    )
    if word == "since":
        wrong = span and noun.tag == "NNS" and tokens[(head or i) + 1].word != "ago"
    elif _DAY.fullmatch(noun.word):
        wrong = not span and (word == "in" or (word == "at" and "weekend" not in noun.word))
        wrong = wrong and not between & {"the", "my", "his", "her", "their", "our", "your"}
    else:
        plain = between <= {"the"} and tokens[(head or i + 1) + 1].tag not in ("CD", "IN")
        wrong = word != "in" and plain and bool(_PERIOD.fullmatch(noun.word))
    if wrong:
        yield i, "preposition"


def _indirect_questions(tokens: Tokens, i: int) -> Iterator[Slip]:
    """As in "Tell me where is it", which keeps the order of a direct question."""
    if tokens[i].tag not in ("WRB", "WP") or not any(
        token.lemma in _ASKING for token in tokens[max(i - 2, 0) : i]
    ):
        return
    for at in range(i + 1, min(i + 4, len(tokens) - 1)):
        verb, after = tokens[at], tokens[at + 1]
        if verb.word in SUBJECT_PRONOUNS or verb.tag in ("DT", "PRP$", "NNP", "TO"):
            return
        if verb.tag == "MD" or verb.word in BE | DO:
            if after.word in SUBJECT_PRONOUNS or after.tag in ("NNP", "DT", "PRP$"):
                yield at, "drop_auxiliary" if verb.word in DO else "order"
            return


def _because(tokens: Tokens, found: Sequence[Clause]) -> Iterator[Slip]:
    for i, token in enumerate(tokens):
        if token.word == "because":
            end = next(at for at in range(i, len(tokens)) if not tokens[at].is_word)
            clause = any(i < other.finite < end for other in found)
            if clause == (tokens[i + 1].word == "of"):
                yield i + 1, "drop_preposition" if clause else "add_preposition"
