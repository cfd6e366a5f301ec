"""Editing an English sentence so that it stays whole."""

import regex

from saiten.text.english import EnglishClause, inflect, parse, tokenize
from saiten.text.english.words import takes_an, word_class

_LAST_ARTICLE = regex.compile(r"(?r)(?<![\w'’])([Aa])n? \Z")


def editable_clause(sentence: str) -> EnglishClause | None:
    """The main clause, if it has a subject and nothing but an introduction stands before it."""
    parsed = parse(sentence)
    main = parsed.main
    if main is None or not main.subject or main.start != parsed.body.start:
        return None
    if parsed.tokens[main.start].tag.startswith("W") and not main.inverted:
        return None
    if main.has_auxiliary or parsed.tokens[main.subject.start].tag == "PRP":
        return main
    # A noun or a participle may be taken for the verb: "fish like carp", "the men involved, who".
    before, after = parsed.tokens[main.subject[-1]].tag, [t.word for t in main.rest[:1]]
    disagrees = main.form == "VBP" and before in ("NN", "IN")
    participle = before in ("NN", "NNS") and after in ([","], ["by"]) and len(parsed.clauses) > 1
    left_over = any(c.role == "complement" and c.start == c.verbs[0] for c in parsed.clauses)
    return None if disagrees or participle or left_over else main


def reword(text: str, changes: dict[int, str]) -> str:
    """Replace tokens by index. A contraction is parted from a word that replaces half of it."""
    tokens, pieces, done = tokenize(text), [], 0
    for index in sorted(changes):
        token, new = tokens[index], changes[index]
        gap = text[done : token.start]
        attached = index > 0 and tokens[index - 1].end == token.start and tokens[index - 1].is_word
        if not new:
            gap = gap.rstrip(" ")
        elif attached and not regex.match(r"n?['’]", new):
            gap += " "
        pieces += [gap, new]
        done = token.end
    edited = "".join([*pieces, text[done:]]).lstrip(" ")
    capital = text.lstrip('"“')[:1].isupper()
    return regex.sub(r"\w", lambda c: c[0].upper(), edited, count=1) if capital else edited


def conjugate(base: str, tag: str, pronoun: str) -> str | None:
    """A verb in the past (`VBD`) or else the present, agreeing with a subject pronoun."""
    third = pronoun in ("he", "she", "it")
    if base == "be" and tag == "VBD":
        return "was" if third or pronoun == "i" else "were"
    if base == "be":
        return "is" if third else "am" if pronoun == "i" else "are"
    return inflect(base, "VBD") if tag == "VBD" else inflect(base, "VBZ") if third else base


def decapitalise(text: str) -> str:
    """A sentence as it would stand after a comma."""
    first = tokenize(text)[0]
    is_name = first.tag.startswith("NNP") or first.word in word_class("capitalised")
    keep = is_name or first.word == "i" or first.text[1:] != first.text[1:].lower()
    return text if keep else text[:1].lower() + text[1:]


def fit_article(before: str, word: str) -> str:
    """Text that may end in `a` or `an`, made to suit the word that will follow."""
    article = "n " if takes_an(word) else " "
    return before[:-4] + _LAST_ARTICLE.sub(lambda found: found[1] + article, before[-4:])
