"""Plants a learner's mistake in a correct sentence, to train and test the grammar probe."""

import random
from collections.abc import Iterator, Sequence

from saiten.text.english import Token, inflect, possible_tags, tokenize
from saiten.text.english.repairs import AUXILIARIES, PREPOSITIONS, Repair, repairs
from saiten.text.english.tagging import BE, DO, HAVE, SUBJECT_PRONOUNS

# Each mistake is named for the repair that undoes it. The weights are relative frequencies.
WEIGHTS = {
    "verb_form": 5,
    "noun_number": 6,
    "preposition": 3,
    "auxiliary": 1.5,
    "word_form": 1.5,
    "sound_alike": 1.5,
    "add_article": 3,
    "add_preposition": 3,
    "add_auxiliary": 1.5,
    "drop_article": 1,
    "drop_preposition": 1.2,
    "drop_auxiliary": 0.7,
    "order": 1,
    "add_word": 1,
}
MASS = {
    "advice", "information", "furniture", "homework", "news", "money", "luggage", "baggage",
    "music", "knowledge",
}  # fmt: skip
WH = {"what", "where", "when", "why", "who", "how"}
# Swapping one of these for the other often leaves a correct sentence.
HARMLESS = [{"that", "which", "who"}, {"some", "any"}, {"something", "anything"}]
Tokens = Sequence[Token]
Insertions = Iterator[tuple[str, bool]]
"""Words to put in, each with whether few sentences allow it."""


def plant(sentence: str, rng: random.Random) -> tuple[str, int, str] | None:
    """The spoilt sentence, the offset of the token to mend, and the kind of repair."""
    tokens = tokenize(sentence)
    options: dict[str, dict[int, list[Repair]]] = {}
    for index in range(len(tokens) - 1):
        if tokens[index].is_word:
            for kind, change in _mistakes(tokens, index):
                options.setdefault(kind, {}).setdefault(index, []).append(change)
    if not options:
        return None
    kind = rng.choices(list(options), [WEIGHTS[kind] for kind in options])[0]
    changes = rng.choice(list(options[kind].values()))
    # What only a few sentences allow would otherwise hardly be seen.
    rare = [
        (k, c) for k, at in options.items() for cs in at.values() for c in cs if c.kind == "rare"
    ]
    kind, change = rng.choice(rare) if rare and rng.random() < 0.35 else (kind, rng.choice(changes))
    spoilt, offset = change.apply(sentence, tokens), tokens[change.first].start
    return (spoilt, min(offset, len(spoilt) - 1), kind) if spoilt != sentence else None


def _mistakes(tokens: Tokens, i: int) -> Iterator[tuple[str, Repair]]:
    token = tokens[i]
    if token.tag.startswith("VB"):
        yield from (("verb_form", r) for r in _wrong_verb_forms(tokens, i))
    if token.tag in ("NN", "NNS") and _number_is_fixed(tokens, i):
        yield from (("noun_number", r) for r in repairs("noun_number", tokens, i))
    if token.word in ("hundred", "thousand", "million"):
        yield "noun_number", Repair("rare", i, i + 1, token.word + "s")
    for change in repairs("preposition", tokens, i):
        if {token.word, change.words} <= {"in", "on", "at"}:
            yield from [("preposition", change)] * 4
        yield "preposition", change
    for change in repairs("auxiliary", tokens, i):
        if (change.words in BE) != (token.word in BE):
            yield "auxiliary", change
    for change in repairs("word_form", tokens, i):
        graded = change.words.endswith(("er", "est")) and token.tag == "JJ"
        if not graded and not any({token.word, change.words} <= group for group in HARMLESS):
            yield "word_form", change
    if token.word in ("much", "many", "an", "these", "those"):
        yield "word_form", Repair("rare", i, i + 1, repairs("word_form", tokens, i)[0].words)
    yield from (("sound_alike", r) for r in repairs("sound_alike", tokens, i))
    yield from _gaps(tokens, i)
    yield from _extras(tokens, i)
    yield from _disorder(tokens, i)


def _wrong_verb_forms(tokens: Tokens, i: int) -> Iterator[Repair]:
    """Any other form, but for a mere change of tense."""
    token = tokens[i]
    governed = any(
        t.tag in ("MD", "TO") or t.word in DO | HAVE | BE for t in tokens[max(i - 3, 0) : i]
    )
    for change in repairs("verb_form", tokens, i):
        new, old = possible_tags(change.words), possible_tags(token.word)
        agreement = ({"VBZ", "VBP"} & new and {"VBZ", "VBP"} & old) or "VBD" in new & old
        finite = {"VBZ", "VBP", "VBD"}
        retensed = new & finite and old & finite and not agreement and not governed
        if not retensed and not (" " in change.words and not governed):
            yield from [change] * (3 if agreement or "VB" in new else 1)


def _number_is_fixed(tokens: Tokens, i: int) -> bool:
    if tokens[i + 1].tag.startswith("NN"):
        return False
    before = [
        t
        for t in tokens[max(i - 4, 0) : i]
        if t.tag not in ("JJ", "JJS", "RB", "NN") or t.word in ("many", "few", "several", "much")
    ]
    opener = before[-1] if before else None
    if tokens[i].tag == "NN":
        return tokens[i].word in MASS or (
            opener is not None
            and opener.word in ("a", "an", "this", "every", "one", "each", "much")
        )
    if opener is None or not (opener.word in ("the", "no", "any") or opener.tag in ("PRP$", "POS")):
        return True
    return (
        len(before) > 2
        and before[-2].word == "of"
        and before[-3].word in ("one", "all", "some", "many")
    )


def _gaps(tokens: Tokens, i: int) -> Iterator[tuple[str, Repair]]:
    token, gone = tokens[i], Repair("", i, i + 1, "")
    if tokens[i + 1].start == token.end and tokens[i + 1].is_word:
        if token.word in DO and i:
            yield "add_auxiliary", Repair("", i, i + 2, "not")
        return
    if token.word in ("a", "an"):
        yield from [("add_article", gone)] * 2
    head = next((t for t in tokens[i + 1 : i + 4] if t.tag.startswith("NN")), None)
    if token.word == "the" and head and head.tag == "NN":
        yield "add_article", gone
    if token.word in PREPOSITIONS and i:
        yield "add_preposition", gone
    if (
        token.word in AUXILIARIES
        and tokens[i + 1].text != "n't"
        and (token.word in BE or token.word in DO)
        and i
    ):
        yield "add_auxiliary", gone
    after_determiner = i and tokens[i - 1].word in ("a", "an", "the", "my", "your", "our", "their")
    lone_noun = token.tag in ("NN", "NNS") and not tokens[i + 1].tag.startswith("NN")
    if lone_noun and (
        after_determiner or (i > 1 and tokens[i - 1].tag == "JJ" and tokens[i - 2].tag == "DT")
    ):
        yield "add_word", gone
    if (
        token.tag.startswith("VB")
        and token.word not in BE | DO | HAVE
        and i
        and tokens[i + 1].is_word
    ):
        yield "add_word", gone
    if token.word in SUBJECT_PRONOUNS and tokens[i + 1].tag in ("VBZ", "VBD", "MD"):
        yield "add_word", gone


def _extras(tokens: Tokens, i: int) -> Iterator[tuple[str, Repair]]:
    if not i or tokens[i - 1].end == tokens[i].start:
        return
    for kind, insertions in (
        ("drop_article", _extra_articles),
        ("drop_preposition", _extra_prepositions),
        ("drop_auxiliary", _extra_auxiliaries),
    ):
        for word, rare in insertions(*tokens[i - 1 : i + 2], i):
            yield kind, Repair("rare" if rare else "", i, i, word)


def _extra_articles(before: Token, token: Token, after: Token, _: int) -> Insertions:
    if before.tag[:2] in ("VB", "IN", "TO"):
        if token.tag in ("NNP", "PRP$") or token.word in ("last", "next", "every", "home"):
            yield "the", False
        predicative = token.tag == "JJ" and not after.tag.startswith(("NN", "JJ"))
        if token.tag == "NNS" or token.word in MASS or predicative:
            yield "an" if token.word[0] in "aeiou" else "a", False
    if token.tag in ("JJR", "RBR") and token.word.endswith("er"):
        yield "more", True


def _extra_prepositions(before: Token, token: Token, _: Token, i: int) -> Insertions:
    acts = before.tag.startswith("VB") and before.word not in BE | DO
    if acts and token.tag in ("DT", "PRP", "PRP$", "NNP"):
        yield from ((w, False) for w in ("to", "to", "to", "with", "about", "at", "for", "in"))
    governs = before.tag in ("MD", "PRP") and before.word not in SUBJECT_PRONOUNS
    if token.tag == "VB" and governs and i > 1:
        yield "to", False
    moves = before.lemma in ("go", "come", "get")
    if moves and token.word in ("home", "there", "abroad", "shopping"):
        yield "to", True
    dated = token.word in ("last", "next", "every", "yesterday", "tomorrow")
    if dated and before.tag[:2] in ("NN", "VB"):
        yield from ((word, False) for word in ("in", "on", "at"))


def _extra_auxiliaries(before: Token, token: Token, after: Token, _: int) -> Insertions:
    finite = token.tag in ("VBP", "VBZ", "VBD") and token.word not in BE | DO
    if finite and before.tag in ("PRP", "NNP"):
        be = {"i": "am", "you": "are", "we": "are", "they": "are"}.get(before.word, "is")
        if token.tag != "VBD":
            yield be, False
        elif inflect(token.word, "VBN") != token.word or after.tag in ("DT", "PRP$"):
            yield "were" if be == "are" else "was", False


def _disorder(tokens: Tokens, i: int) -> Iterator[tuple[str, Repair]]:
    moves = repairs("order", tokens, i)
    if moves and not any(token.tag == "RB" for token in tokens[i : i + 2]):
        yield "order", moves[0]
    # "Tell me where is it", and "Where you are going?"
    for move in moves if i and tokens[i - 1].word in WH else ():
        run = tokens[i : move.last]
        if (
            i > 1
            and (run[-1].tag == "MD" or run[-1].word in BE)
            and move.words.startswith(run[-1].word)
        ):
            yield "order", Repair("rare", move.first, move.last, move.words)
        if i == 1 and len(run) == 2 and run[1].tag in ("PRP", "NNP") and run[0].word not in DO:
            yield "order", move
