"""Parts of speech: TextBlob's commonest tag for each word, corrected by its neighbours."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from saiten.loading.extras import require
from saiten.text.english.inflection import possible_tags
from saiten.text.english.words import frequency, word_class

BE = frozenset({"be", "am", "is", "are", "was", "were", "been", "being"})
HAVE = frozenset({"have", "has", "had", "having"})
DO = frozenset({"do", "does", "did"})
SUBJECT_PRONOUNS = frozenset({"i", "you", "he", "she", "it", "we", "they"})

_ARTICLES = frozenset({"a", "an", "the", "every", "no"})
_ALSO_NAMES = frozenset({"tom", "john", "bob", "mike", "french", "china", "april"})
_CAUSING = frozenset({"make", "makes", "made", "let", "lets", "help", "helped", "saw", "heard"})
_FIXED = {"i": "PRP", "please": "UH", "am": "VBP", "cannot": "MD", "not": "RB"}


def tag_words(words: Sequence[str], texts: Sequence[str]) -> list[tuple[str, str]]:
    """(word, tag) for each token. `'s` and `'d` come back as the words that they stand for."""
    opens = [index == 0 or words[index - 1] in '.!?"' for index in range(len(words))]
    shouted = "".join(texts).isupper()
    tags = [_commonest(*token, shouted) for token in zip(words, texts, opens, strict=True)]
    words = list(words)
    for index, word in enumerate(words):
        if word in ("'s", "'d"):
            words[index], tags[index] = _clitic(words, tags, index)
        elif word == "her":
            tags[index] = "PRP$" if _owns(words, tags, index) else "PRP"
        elif _is_participle(words, tags, index):
            tags[index] = "VBN"
        elif not tags[index].startswith("NNP") and (allowed := possible_tags(word)):
            wanted = _expected(words, tags, index)
            if tags[index] not in wanted:
                tags[index] = next((tag for tag in wanted if tag in allowed), tags[index])
    if not any(tag[:2] in ("VB", "MD") for tag in tags):  # "My father works at a bank."
        for index, word in enumerate(words[1:-2], 1):
            if tags[index - 1 : index + 1] == ["NN", "NNS"] and "VBZ" in possible_tags(word):
                tags[index] = "VBZ"
                break
    return list(zip(words, tags, strict=True))


def is_name(word: str) -> bool:
    """Whether a lower-case word is known only as one that takes a capital: boston, monday."""
    lexicon = _parser().lexicon
    if word in _ALSO_NAMES or lexicon.get(word) == "NNP":
        return len(word) > 2
    unlisted = word not in lexicon and word not in _FIXED and not possible_tags(word)
    return unlisted and frequency(word) > 2.8 and lexicon.get(word.capitalize()) in ("NNP", "JJ")


@cache
def _parser() -> Any:
    require("lang", "Reading English")
    from textblob.en import lexicon, parser

    len(lexicon)  # It loads on first use, which must not happen in two threads at once.
    return parser


def _commonest(word: str, text: str, opens: bool, shouted: bool) -> str:
    if word in _FIXED:
        return _FIXED[word]
    if not any(char.isalnum() for char in word):
        return "." if word in ".!?" else "," if word == "," else "SYM"
    parser = _parser()
    known = parser.lexicon.get(word)
    if text[0].isupper() and not shouted:
        name = parser.lexicon.get(word.capitalize(), "NNP").startswith("NNP")
        if name and not (opens and known and (possible_tags(word) or known[:2] != "NN")):
            return "NNP"
    return str(known or parser.find_tags([word])[0][1]).partition("|")[0]


def _owns(words: list[str], tags: list[str], index: int) -> bool:
    """Whether a `her` is the possessive."""
    if index + 1 == len(words):
        return False
    if tags[index + 1][:2] in ("NN", "JJ", "CD"):
        return True
    caused = index > 0 and words[index - 1] in _CAUSING
    could_be_noun = bool(possible_tags(words[index + 1]) & {"NN", "NNS"})
    return tags[index + 1].startswith("VB") and could_be_noun and not caused


def _is_participle(words: list[str], tags: list[str], index: int) -> bool:
    """Whether a past form modifies a noun whose own verb comes later: "the man hit by it is"."""
    if not index or tags[index - 1] not in ("NN", "NNS") or tags[index] not in ("VBD", "VBN"):
        return False
    later = range(index + 1, min(index + 30, len(words)))
    stops = SUBJECT_PRONOUNS | BE | HAVE | {"that", "and", "but", "who", "which", "when", ",", "."}
    stop = next((words[i] for i in later if words[i] in stops), "")
    return stop in ("is", "are", "was", "were", "has") and tags[index + 1] in ("IN", "TO")


def _clitic(words: list[str], tags: list[str], index: int) -> tuple[str, str]:
    ahead = range(index + 1, min(index + 4, len(words)))
    after = next((i for i in ahead if tags[i] not in ("RB", "PRP")), None)
    word, tag = ("", "") if after is None else (words[after], tags[after])
    allowed = possible_tags(word)
    if words[index] == "'d":
        perfect = word == "better" or ("VBN" in allowed and "VB" not in allowed)
        return ("had", "VBD") if perfect else ("would", "MD")
    before = words[index - 1] if index else ""
    if before == "let":
        return "us", "PRP"
    takes_object = after is not None and tags[after + 1 : after + 2] in (["DT"], ["PRP$"], ["PRP"])
    if word in ("been", "got", "had", "gone") or (tag in ("VBN", "VBD") and takes_object):
        return "has", "VBZ"
    verbal = tag in ("DT", "IN", "PRP$", "TO") or word == "going" or "not" in words[index:][:2]
    return ("is", "VBZ") if before in word_class("take_is") or verbal else ("'s", "POS")


def _expected(words: list[str], tags: list[str], index: int) -> tuple[str, ...]:
    """The tags that the words before call for, best first; empty where they leave it open."""
    tag = tags[index]
    if tag[:2] not in ("NN", "VB", "JJ") and words[index] != "like":
        return ()
    before = [i for i in range(index - 1, max(index - 5, -1), -1) if tags[i] != "RB"]
    if not before or tags[before[0]] == "." or words[before[0]] == "please":
        if words[index] in ("do", "have"):
            asks = words[-1] == "?" or not SUBJECT_PRONOUNS.isdisjoint(words[index + 1 : index + 3])
            return ("VBP",) if asks else ("VB",)
        objects = tags[index + 1 : index + 2] in (["DT"], ["PRP$"], ["PRP"], ["RP"])
        return ("VB",) if objects and tag in ("NN", "VBP", "JJ") else ()
    at = before[0]
    if words[at] in _ARTICLES or tags[at] in ("PRP$", "POS"):
        return ("NN", "NNS", "JJ", "VBN", "VBG") if tag.startswith("VB") else ()
    if words[at] in ("this", "that") and index + 1 < len(words) and words[index + 1] in BE:
        return ("NN",) if words[index] not in BE | HAVE | DO else ()
    if tags[at] == "PRP" and len(before) > 1 and words[before[1]] in _CAUSING:
        return ("VB",) if tag in ("VBP", "VB") else ()
    inverted = words[at] in SUBJECT_PRONOUNS and len(before) > 1
    if inverted and (tags[before[1]] == "MD" or words[before[1]] in BE | HAVE | DO):
        at = before[1]
    if words[at] in DO and (inverted or words[index - 1] == "not"):
        return ("VB",)
    return _after(words[at], tags[at], tag)


def _after(word: str, word_tag: str, tag: str) -> tuple[str, ...]:
    if word_tag == "MD" or (word in DO and tag != "NN") or (word == "us" and tag == "VBP"):
        return ("VB",)
    if word == "to":
        return ("VB",) if tag.startswith("VB") else ()
    if word in BE | HAVE or (word in word_class("linking") and tag == "VBD"):
        return ("VBN",) if tag in ("VBD", "VB", "VBP") else ()
    if word in ("i", "we", "they") or (word == "you" and tag in ("VB", "VBN", "IN", "NN")):
        return ("VBP", "VBD")
    if word in ("he", "she") or (word == "it" and tag in ("NNS", "VBN")):
        return ("VBZ", "VBD")
    if word_tag[:2] in ("NN", "WP", "EX") and tag == "VBN":
        return ("VBD",)
    person = word_tag == "NNP" or word in word_class("people")
    return {"NNS": ("VBZ",), "VB": ("VBD",)}.get(tag, ()) if person else ()
