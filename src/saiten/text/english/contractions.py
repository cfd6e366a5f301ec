"""Writing contractions out, and making them, without changing the meaning."""

from itertools import pairwise

from saiten.text.english.parser import parse
from saiten.text.english.tagging import DO, SUBJECT_PRONOUNS
from saiten.text.english.tokens import Token, tokenize

_NEGATABLE = DO | {"is", "are", "was", "were", "could", "would", "should", "must"}
_IRREGULAR = {"can": "an't", "will": "on't"}
_CLITICS = {"am": "'m", "are": "'re", "is": "'s", "will": "'ll", "would": "'d"}


def expand(text: str) -> str:
    """`I'm` as `I am`, `won't` as `will not`. A question's `Don't you` stays as it is."""
    tokens = tokenize(text)
    inverted = {clause.verbs[0] for clause in parse(text).clauses if clause.inverted}
    pieces, done = [], 0
    for index, (host, clitic) in enumerate(pairwise(tokens)):
        if host.end != clitic.start or not (host.is_word and clitic.is_word) or clitic.tag == "POS":
            continue
        if clitic.text.lower() == clitic.word or host.text.lower() == "ai" or host.start < done:
            continue
        if clitic.word == "not" and index in inverted:
            continue
        first = host.text[0] + host.word[1:] if clitic.word == "not" else host.text
        pieces += [text[done : host.start], first, "" if first.lower() == "can" else " "]
        pieces.append(clitic.word)
        done = clitic.end
    return "".join([*pieces, text[done:]])


def contract(text: str) -> str:
    """`I am late` as `I'm late`, `do not` as `don't`, wherever that is safe."""
    tokens = tokenize(text)
    pieces, done = [], 0
    for index, (first, second) in enumerate(pairwise(tokens)):
        spelt_out = first.text.lower() == first.word and second.text.lower() == second.word
        if first.start >= done and spelt_out and (short := _contracted(tokens, index)):
            pieces += [text[done : first.start], short]
            done = second.end
    return "".join([*pieces, text[done:]])


def _contracted(tokens: tuple[Token, ...], index: int) -> str | None:
    first, second, *rest = tokens[index : index + 4]
    if second.word == "not":
        perfect = first.word in ("have", "has", "had") and any(t.tag == "VBN" for t in rest)
        if rest and rest[0].word == "only":
            return None
        if first.word in _IRREGULAR:
            return first.text[0] + _IRREGULAR[first.word]
        return first.text + "n't" if perfect or first.word in _NEGATABLE else None
    # A verb that ends its clause is stressed ("Yes, I am"); in "one of you is", you is no subject.
    governed = index > 0 and tokens[index - 1].word in ("of", "and", "or", "with", "for", "to")
    if first.word not in SUBJECT_PRONOUNS or governed or not rest or not rest[0].is_word:
        return None
    if rest[0].word == "not" and second.word != "am":
        return None  # The verb takes the `not` instead.
    if second.word == "have" and rest[0].tag == "VBN":
        return first.text + "'ve"
    return first.text + _CLITICS[second.word] if second.word in _CLITICS else None
