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


def forms(base: str, tag: str) -> dict[str, tuple[str, ...]]:
    """The spellings by tag of a dictionary form, in the class of `tag`. Empty if it is unknown."""
    if tag[:2] not in _CLASSES:
        return {}
    return dict(_forms(base.lower(), _CLASSES[tag[:2]]))


def inflect(word: str, tag: str) -> str | None:
    """Any form of a word as a `tag`, in lower case: `inflect("went", "VBZ")` is `goes`."""
    return next(iter(forms(lemma(word, tag), tag).get(tag, ())), None)


def possible_tags(word: str) -> frozenset[str]:
    """The tags of nouns, verbs, adjectives and adverbs that the dictionary allows a word."""
    word = word.lower()
    return frozenset(
        tag
        for kind, bases in _lemmas(word).items()
        for base in bases
        for tag, spellings in _forms(base, kind).items()
        if word in spellings
    )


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
