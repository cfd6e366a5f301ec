"""The forms of English words, from lemminflect's dictionary. Tags are the Penn Treebank's."""

from functools import lru_cache

from saiten.loading.extras import require

_CLASSES = {"NN": "NOUN", "VB": "VERB", "JJ": "ADJ", "RB": "ADV"}


@lru_cache(maxsize=8192)
def lemmas(word: str) -> frozenset[str]:
    """Every dictionary form that a word may have, in lower case: `saw` gives see and saw."""
    found = _lemmas(word.lower()).values()
    return frozenset(lemma for options in found for lemma in options) or frozenset({word.lower()})


def lemma(word: str, tag: str) -> str:
    """The dictionary form in lower case, or the word itself if it is unknown as a `tag`."""
    return _lemmas(word.lower()).get(_CLASSES.get(tag[:2], ""), (word.lower(),))[0]


def forms(base: str, tag: str) -> tuple[str, ...]:
    """The ways to write a dictionary form as a `tag`. Empty if it is unknown."""
    return _forms(base, _CLASSES[tag[:2]]).get(tag, ()) if tag[:2] in _CLASSES else ()


def inflect(word: str, tag: str) -> str | None:
    """Any form of a word as a `tag`, in lower case: `inflect("went", "VBZ")` is `goes`."""
    return next(iter(forms(lemma(word, tag), tag)), None)


@lru_cache(maxsize=8192)
def possible_tags(word: str) -> frozenset[str]:
    """The tags of nouns, verbs, adjectives and adverbs that the dictionary allows a word."""
    word = word.lower()
    tables = (_forms(base, kind) for kind, bases in _lemmas(word).items() for base in bases)
    return frozenset(tag for table in tables for tag in table if word in table[tag])


@lru_cache(maxsize=8192)
def _lemmas(word: str) -> dict[str, tuple[str, ...]]:
    require("lang", "Reading English")
    from lemminflect import getAllLemmas

    return dict(getAllLemmas(word))


@lru_cache(maxsize=8192)
def _forms(base: str, kind: str) -> dict[str, tuple[str, ...]]:
    require("lang", "Reading English")
    from lemminflect import getAllInflections

    found = dict(getAllInflections(base, upos=kind))
    if "VBD" in found:
        found.setdefault("VBN", found["VBD"])  # The dictionary leaves out a regular participle.
    return found
