"""Whether the words so far are complete, or call for what follows them."""

from collections.abc import Sequence

from saiten.text.english.inflection import lemma, possible_tags
from saiten.text.english.parser import Parse
from saiten.text.english.tagging import BE
from saiten.text.english.tokens import Token
from saiten.text.english.words import word_class


def can_end_at(parsed: Parse, end: int, before_clause: bool = False) -> bool:
    """Whether the words before index `end` could close a sentence.

    `before_clause` says that a new clause starts there, so that any verb may be the last word.
    """
    tokens, last = parsed.tokens, parsed.tokens[end - 1]
    verbs = [i for i in range(end) if tokens[i].tag[:2] in ("VB", "MD")]
    if verbs and before_clause and tokens[end].word == ",":
        return True
    if not verbs or last.word in word_class("never_last") or _unfinished(parsed, verbs[-1], end):
        return False
    if last.word in word_class("enders"):
        return True
    # The tagger takes the verbs of "to drop" and "that calls" for nouns.
    mistagged = last.tag in ("NN", "NNS") and tokens[end - 2].word in ("to", "that", "who")
    if last.tag.startswith("VB") or (mistagged and possible_tags(last.word) & {"VB", "VBZ"}):
        return (before_clause and last.word not in BE) or _is_intransitive(tokens, end - 1)
    return last.tag[:2] in ("NN", "JJ", "RB", "CD") or last.tag in ("PRP", "RP")


def is_complement(tokens: Sequence[Token], start: int) -> bool:
    """Whether an earlier word calls for the phrase at `start`, as `put` does for "on it"."""
    last, word = tokens[start - 1], tokens[start].word
    verbs = [lemma(t.word, "VB") for t in tokens[:start] if t.tag.startswith("VB")][-1:]
    governed = any(f"{head}-{word}" in word_class("governs") for head in (*verbs, last.lemma))
    required = governed or not word_class("need_more").isdisjoint(verbs)
    if word in word_class("manners"):
        return required
    if word == "than":
        return any(token.word in ("rather", "other", "no", "nothing") for token in tokens[:start])
    timed = any(token.lemma in word_class("durations") for token in tokens[start : start + 6])
    if word in ("after", "before", "during", "because", "as") or (word == "for" and timed):
        return last.lemma in ("look", "name", "go", "run") or last.lemma in word_class("durations")
    if last.tag == "RP" or last.word in word_class("bound_adverbs"):
        return required or word not in ("without", "until", "at", "in", "by")
    bound = last.lemma in word_class("bound_words")
    if word == "of":
        return bound or governed or last.tag not in ("NN", "NNS")
    if required or (word == "to" and "VB" in possible_tags(tokens[start + 1].word)):
        return True
    if word == "to" and last.word in ("go", "come"):
        return tokens[start - 2].tag not in ("TO", "MD")
    if word in ("to", "into", "about", "until"):
        ranged = any(token.word == "from" for token in tokens[:start])
        return ranged or bound or last.tag[:2] not in ("NN", "PR")
    if last.tag.startswith("VB"):
        moves = last.lemma in ("go", "come", "look", "get", "run")
        return moves and word not in ("at", "by", "with")
    return last.tag.startswith("JJ") and word not in ("in", "on")


def needs_modifier(tokens: Sequence[Token], noun: int) -> bool:
    """Whether what describes a noun is the point: "what a fine day", "she has a soft voice"."""
    earlier = {token.lemma for token in tokens[max(noun - 4, 0) : noun]}
    base, light = tokens[noun].lemma, word_class("idle_nouns") | word_class("vague_nouns")
    if base in light or earlier & {"what", "such", "last", "first", "only", "same", "sort", "kind"}:
        return True
    if earlier & {"be", "become"}:
        return base in word_class("general_nouns")
    sized = tokens[noun - 1].word in ("big", "large", "small", "huge", "wide", "strange")
    return "have" in earlier and (sized or base in word_class("body"))


def _is_intransitive(tokens: Sequence[Token], index: int) -> bool:
    base = lemma(tokens[index].word, "VB")
    if tokens[index].tag == "VBN" and any(t.word in BE for t in tokens[max(index - 3, 0) : index]):
        return base in word_class("whole_passives")
    # "What did you do" and "work to do" have their object already.
    after_noun = tokens[index - 1].word == "to" and tokens[index - 2].tag.startswith("NN")
    has_object = (tokens[0].word == "what" or after_noun) and base in word_class("object_first")
    return has_object or base in word_class("intransitives") | word_class("destinations")


def _unfinished(parsed: Parse, verb: int, end: int) -> bool:
    """Whether a clause still lacks its verb or complement, or a correlative its second half."""
    after = parsed.tokens[verb + 1 : end]
    for clause in parsed.clauses:
        if clause.start < end <= max(clause.verbs[-1], clause.subject.stop):
            return not (end == clause.subject.stop and after[-2:] and after[0].word == "there")
    opens = word_class("subordinators") | {"that", "whether", "both", "between"}
    if any(t.tag[0] == "W" for t in after) or any(t.word in opens for t in after[:-1]):
        return True
    return parsed.tokens[verb].word in BE and all(token.tag == "RB" for token in after)
