"""Parts of an English sentence that can be dropped, though not moved."""

from collections.abc import Iterator, Sequence

import regex

from saiten.mutations.syntax.adjuncts import can_end_at, final_mark, is_clause, needs_more
from saiten.mutations.syntax.english import main_clause, noun_phrase, opening
from saiten.mutations.wordlists import word_set
from saiten.text.english import Token, lemma, tokenize
from saiten.text.english.inflection import possible_tags

_REPORT = regex.compile(
    r"(?:(?:(?!It|You|They|We|Who|What|Nobody)\p{Lu}\p{Ll}+|(?:My|The) \w+) "
    r"(?:says|said|thinks|thought|knew|knows|admitted|believes|claims|swore|realized|hopes"
    r"|told (?:me|us|\p{Lu}\w+))"
    r"|I (?:thought|didn['’]t know|never knew|dreamed|heard|doubt|forgot|can['’]t believe"
    r"|(?:just )?found out))(?: that)? "
    r"|(?:It seems|(?:He|She|They|Everybody|Everyone|(?:My|The) \w+) \w+(?:s|ed)) that "
)
_RELATIVES = ("who", "which", "where", "that", "i", "you", "he", "she", "we", "they")
_FINITE = ("VBZ", "VBD", "VBP", "MD")


def introductions(sentence: str) -> Iterator[range]:
    """What comes before the main point: `When it rains,` or `Tom says that`."""
    tokens = tokenize(sentence)
    first = opening(tokens)
    if 2 < first < len(tokens) - 3 and sentence.count(",") == 1:
        subordinate = tokens[0].word in word_set("subordinators") | {"as", "even"}
        whole = subordinate or main_clause(sentence)
        if whole and tokens[first].word not in ("then", "and", "but", "so", "or"):
            yield range(first)
    if (report := _REPORT.match(sentence)) and "," not in sentence:
        first = sum(token.start < report.end() for token in tokens)
        if first < len(tokens) - 3 and is_clause(sentence, tokens[first]):
            yield range(first)


def second_halves(sentence: str) -> Iterator[range]:
    """The end of a sentence, from `and`, `but` or `so`, or from the start of a relative clause."""
    tokens = tokenize(sentence)
    stop = final_mark(tokens)
    for index in range(opening(tokens) + 3, stop - 1):
        end = index - (tokens[index - 1].word == ",")
        paired = {"both", "between", "only", "either"} & {token.word for token in tokens[:index]}
        result = (tokens[index - 2].word, tokens[index].word) == ("so", "that")
        spare = result or _coordinated(sentence, tokens, index) or _relative(tokens, index)
        if spare and not paired and can_end_at(tokens, end, whole=tokens[index].tag == "CC"):
            yield range(end, stop)


def purposes(sentence: str) -> Iterator[range]:
    """A closing infinitive: `more time to finish`, `too hot for me to drink`."""
    tokens = tokenize(sentence)
    stop = final_mark(tokens)
    for index in range(3, stop - 1):
        if "," in sentence or not _is_infinitive(tokens[index:stop]):
            continue
        marked = (tokens[index - 2].word, tokens[index - 1].word) == ("in", "order")
        end = index - 2 if marked or tokens[index - 2].word == "for" else index
        if (marked or _allows_purpose(tokens, end)) and can_end_at(tokens, end, whole=marked):
            yield range(end, stop)


def modifiers(sentence: str) -> Iterator[range]:
    """An adjective, an adverb of manner, or the phrase that narrows the subject."""
    tokens = tokenize(sentence)
    for index in range(1, len(tokens) - 1):
        if _describes(tokens, index) or _says_how(tokens, index):
            yield range(index, index + 1)
    clause = main_clause(sentence)
    if clause and tokens[clause.subject.start].word == "the":
        end = noun_phrase(tokens, clause.subject.start)
        if end < clause.subject.stop and tokens[end].tag == "IN" and not _is_light(tokens[end - 1]):
            yield range(end, clause.subject.stop)


def subject_clauses(sentence: str) -> Iterator[range]:
    """What picks out the subject in "the man sitting over there is" or "the book I bought was"."""
    tokens = tokenize(sentence)
    start = noun_phrase(tokens, 0)
    verbs = [i for i, token in enumerate(tokens) if token.tag in _FINITE]
    if tokens[0].word != "the" or not 1 < start < len(tokens) - 3 or "," in sentence:
        return
    noun, first = tokens[start - 1 : start + 1]
    inner = 1 if first.word in _RELATIVES else 0 if first.tag == "VBG" else None
    if inner is None or len(verbs) != inner + 1 or _is_light(noun):
        return
    if tokens[verbs[-1]].word in ("is", "are", "was", "were") and verbs[-1] > start + 1:
        yield range(start, verbs[-1])


def partners(sentence: str) -> Iterator[range]:
    """The second of two named subjects, where the verb suits one as well as two."""
    clause = main_clause(sentence)
    if clause is None or [clause.tokens[i].tag for i in clause.subject] != ["NNP", "CC", "NNP"]:
        return
    mutual = regex.search(
        r"\b(?:each|both|together|same|the[iym]r?|married|met|up|not)\b|n['’]t", sentence
    )
    if not mutual and clause.tag in ("VBD", "MD") and clause.base != "be":
        yield clause.subject[1:]


def _is_infinitive(phrase: Sequence[Token]) -> bool:
    to, verb, *rest = phrase
    has_object = any(token.tag in ("DT", "PRP$", "PRP") for token in rest[:1])
    transitive = has_object and "VB" in possible_tags(verb.word)
    return to.word == "to" and (
        verb.tag == "VB" or transitive or verb.word in word_set("stand_alone")
    )


def _allows_purpose(tokens: Sequence[Token], end: int) -> bool:
    last = tokens[end - 1]
    verbs = [lemma(token.word, "VB") for token in tokens[:end] if token.tag.startswith("VB")]
    if not verbs or any(token.word == "it" for token in tokens[:end]):
        return False
    if last.word in ("out", "there", "here", "back", "home", "hard", "early", "abroad"):
        return verbs[-1] in ("go", "come", "work", "study", "run", "leave", "get")
    if last.tag in ("JJ", "VBN") or last.word == "enough":
        degree = "too" in (tokens[end - 2].word, tokens[end - 3].word) or last.word == "enough"
        return degree or last.word in word_set("feelings")
    free = verbs[-1] not in word_set("take_infinitives") | word_set("need_more")
    return free and last.tag.startswith("NN") and not _is_light(last)


def _coordinated(sentence: str, tokens: Sequence[Token], index: int) -> bool:
    before, token, after = tokens[index - 1 : index + 2]
    if token.word not in ("and", "but", "so"):
        return False
    if after.word == "please":
        return True
    if is_clause(sentence, after):
        return token.word != "so" or after.tag in ("PRP", "NNP", "PRP$", "DT")
    if token.word == "so" or any(t.word == "," for t in tokens[: index - 1]):
        return False
    stop = final_mark(tokens)
    nouns = before.tag[:2] == "NN" and noun_phrase(tokens, index + 1) == stop
    nouns |= before.tag == after.tag == "JJ" and index + 2 == stop and tokens[index - 2].tag != "IN"
    return nouns or after.tag in ("VBD", "VB", "VBZ")


def _relative(tokens: Sequence[Token], index: int) -> bool:
    noun, first = tokens[index - 1 : index + 1]
    if first.word not in _RELATIVES or noun.tag not in ("NN", "NNS") or _is_light(noun):
        return False
    earlier = {token.lemma for token in tokens[1:index]}
    # In "I think the steps he took were right", the noun is a subject that still needs its verb.
    reports = earlier & word_set("before_clauses") - {"time", "out", "much", "so"}
    defined = earlier & {"last", "first", "only", "same", "sort", "kind"}
    bare = noun.lemma in word_set("anybodies") and tokens[max(index - 3, 0)].lemma == "be"
    verbs = sum(token.tag in _FINITE for token in tokens[index:])
    return verbs == 1 and not (reports or defined or bare)


def _describes(tokens: Sequence[Token], index: int) -> bool:
    before, token, after = tokens[index - 1 : index + 2]
    earlier = {t.lemma for t in tokens[max(index - 3, 0) : index]}
    if after.tag not in ("NN", "NNS") or _says_nothing(earlier, after.lemma):
        return False
    if "have" in earlier and token.word in ("big", "large", "small", "huge", "wide", "strange"):
        return False  # These often carry the whole point: "has a large following".
    if token.word in word_set("qualities"):
        return before.tag in ("DT", "PRP$", "POS", "IN", "CD") or before.tag.startswith("VB")
    weak = token.word in word_set("weak_qualities") or token.word.endswith("th")
    idiom = earlier & {"be", "have", "make", "take", "in", "at"}
    return token.tag == "JJ" and before.tag in ("DT", "PRP$", "POS") and not (weak or idiom)


def _says_nothing(earlier: set[str], noun: str) -> bool:
    """Without its adjective: "what a day", "Tom is a man", "she has a voice"."""
    if noun in word_set("idle_nouns") | word_set("vague_nouns") or earlier & {"what", "such"}:
        return True
    if earlier & {"be", "become"}:
        return noun in word_set("anybodies")
    return "have" in earlier and noun in word_set("body")


def _says_how(tokens: Sequence[Token], index: int) -> bool:
    before, token, after = tokens[index - 1 : index + 2]
    if token.word not in word_set("manners"):
        return False
    if after.tag.startswith("VB"):
        return before.tag[:2] in ("NN", "PR", "MD") and token.word not in ("alone", "together")
    closes = index + 1 == final_mark(tokens)
    return closes and can_end_at(tokens, index) and not needs_more(tokens, index)


def _is_light(noun: Token) -> bool:
    return any(
        noun.lemma in word_set(name) for name in ("idle_nouns", "vague_nouns", "bound_words")
    )
