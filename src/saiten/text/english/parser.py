"""A shallow parser: it finds each finite verb, then its subject, then the clause's role."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from saiten.text.english.clauses import EnglishClause, Role, is_auxiliary
from saiten.text.english.inflection import lemma, possible_tags
from saiten.text.english.phrases import NOMINATIVES, subject_after, subject_before
from saiten.text.english.tagging import BE, DO, HAVE, SUBJECT_PRONOUNS
from saiten.text.english.tokens import Token, tokenize
from saiten.text.english.words import word_class

Tokens = tuple[Token, ...]

_NOMINAL = ("NN", "NNS", "NNP", "NNPS", "PRP", "EX")
_BREAKS = (",", ";", ":", '"')
_RELATIVES = ("who", "which", "that", "whom", "whose", "where")


@dataclass(frozen=True)
class Parse:
    """A text with its tokens and, in order, its finite clauses. An order has none of its own."""

    text: str
    tokens: Tokens
    clauses: tuple[EnglishClause, ...]

    @property
    def main(self) -> EnglishClause | None:
        """The first main clause."""
        return next((clause for clause in self.clauses if clause.role == "main"), None)

    @cached_property
    def body(self) -> range:
        """The tokens between an introduction with its comma, and a tag, `please` or final mark."""
        words = [token.word for token in self.tokens]
        if not words:
            return range(0)
        introduced = self.tokens[0].tag in ("IN", "TO", "RB", "UH") and words[0] != "that"
        introduced |= words[0] in word_class("openers")
        introduced |= any(c.role == "adverbial" and c.start == 0 for c in self.clauses)
        start = words.index(",") + 1 if introduced and "," in words else 0
        stop = len(words) - (self.tokens[-1].tag == ".")
        if words[stop - 2 : stop] == [",", "please"]:
            return range(start, stop - 2)
        return range(start, next((c.start - 1 for c in self.clauses if c.role == "tag"), stop))


@lru_cache(maxsize=256)
def parse(text: str) -> Parse:
    """Parse one or more sentences. It works by rules over tags: expect some errors."""
    tokens = tokenize(text)
    ends = [i + 1 for i, token in enumerate(tokens) if token.tag == "." or i + 1 == len(tokens)]
    sentences = map(range, [0, *ends], ends)
    return Parse(text, tokens, tuple(c for span in sentences for c in _sentence(tokens, span)))


def _sentence(tokens: Tokens, span: range) -> Iterator[EnglishClause]:
    found: list[EnglishClause] = []
    start = earlier = span.start  # Where the words before this clause begin, and before the last.
    for index in span:
        if tokens[index].word in _BREAKS:
            start = max(start, index + 1)
        elif index >= start and _is_finite(tokens, index):
            clause = _clause(tokens, start, index, mark=tokens[span[-1]].word)
            if found and _ends_subject(found, clause):
                inner = found[-1] = replace(found[-1], role="relative")
                clause = _with_long_subject(clause, inner, earlier, span.start)
            found.append(clause)
            start, earlier = max(clause.verbs[-1] + 1, clause.subject.stop), start
    yield from _with_one_main(found)


def _is_finite(tokens: Tokens, index: int) -> bool:
    token = tokens[index]
    before = next((t for t in reversed(tokens[max(index - 3, 0) : index]) if t.tag != "RB"), None)
    if before is not None and before.tag == "TO":
        return False
    if token.tag not in ("VB", "VBN") or before is None or token.word in BE:
        return token.tag in ("MD", "VBD", "VBZ", "VBP")
    # After another verb, it may be an infinitive or a participle: "I saw the cat jump".
    if any(t.tag[:2] in ("VB", "MD") for t in tokens[max(index - 8, 0) : index]):
        return token.tag == "VB" and before.tag in ("NNS", "NNPS")
    if token.tag == "VB":
        return before.tag in _NOMINAL
    return before.word in ("this", "that") and "VBD" in possible_tags(token.word)


def _clause(tokens: Tokens, start: int, finite: int, mark: str) -> EnglishClause:
    """The clause of a finite verb. It may take the words from `start` on; `mark` ends them."""
    opens, asks = start == 0 or not tokens[start - 1].is_word, mark == "?"
    if opens and (subject := _inverted_subject(tokens, start, finite, asks)):
        conditional = not asks and tokens[finite].word in ("had", "were", "should")
        role: Role = "adverbial" if conditional else "main"
        return EnglishClause(tokens, role, start, subject, _verbs(tokens, finite, subject.stop))
    subject = subject_before(tokens, start, finite)
    role, first = _role(tokens, start, subject.start)
    if role == "complement" and mark in ("?", "!") and opens and first == start:
        role = "main"  # "Which bus goes there?", "How tall he is!"
    return EnglishClause(tokens, role, first, subject, _verbs(tokens, finite, finite + 1))


def _inverted_subject(tokens: Tokens, start: int, finite: int, asks: bool) -> range | None:
    fronted = [token for token in tokens[start:finite] if token.tag != "CC"]
    negated = any(token.word == "not" for token in tokens[finite + 1 : finite + 2])
    subject = subject_after(tokens, finite + 1 + negated)
    if not subject or not is_auxiliary(tokens[finite]):
        return None
    pronoun = tokens[subject.start].word in SUBJECT_PRONOUNS
    if not fronted:
        return subject if asks or pronoun else None
    questions = any(token.tag.startswith("W") for token in fronted[:2])
    has_subject = any(token.word in SUBJECT_PRONOUNS for token in fronted)
    # In "Who broke it?" and "Who has the key?", what follows the verb is its object.
    has_subject |= fronted[0].word == "who" and tokens[finite].word not in BE and not pronoun
    has_subject |= fronted[0].word == "when" and len(fronted) > 1
    return subject if questions and (asks or pronoun) and not has_subject else None


def _verbs(tokens: Tokens, finite: int, start: int) -> tuple[int, ...]:
    """The finite verb, and the verbs from `start` on that it governs."""
    verbs = [finite]
    for index in range(start, len(tokens)):
        last, token = tokens[verbs[-1]], tokens[index]
        if token.tag == "RB":
            continue
        if last.tag == "MD" or (last.word in DO and len(verbs) == 1):
            governed = "VB" in possible_tags(token.word)
        elif last.word in BE:
            governed = token.tag in ("VBN", "VBG")
        else:
            governed = last.word in HAVE and token.tag in ("VBN", "VBD")
        if not governed:
            break
        verbs.append(index)
    return tuple(verbs)


def _role(tokens: Tokens, start: int, subject: int) -> tuple[Role, int]:
    """A clause's role and first token, by the words between `start` and its subject."""
    before = tokens[start:subject]
    for first in range(max(subject - 3, start), subject):
        if "-".join(token.word for token in tokens[first:subject]) in word_class("subordinators"):
            verbs = {lemma(token.word, "VB") for token in tokens[max(first - 4, 0) : first]}
            indirect = tokens[first].word in ("if", "when") and verbs & word_class("take_questions")
            return "complement" if indirect else "adverbial", first
    if before and (before[-1].tag == "CC" or before[-1].word == "so"):
        return "coordinate", subject - 1
    for first in reversed(range(max(subject - 3, start), subject)):
        conjunction = tokens[first].word in ("that", "whether") and first + 1 == subject
        if conjunction or tokens[first].tag.startswith("W"):
            if [token.word for token in tokens[max(first - 2, 0) : first]] == ["no", "matter"]:
                return "adverbial", first - 2
            # After a name or a pronoun, `that` reports: "I told Tom that she left".
            nouns = ("NN", "NNS", "CD", ",") if conjunction else (*_NOMINAL, "CD", ",")
            follows_noun = first > 0 and tokens[first - 1].tag in nouns
            relative = follows_noun and tokens[first].word in _RELATIVES
            return "relative" if relative else "complement", first
    if (
        before
        and before[-1].tag in ("NN", "NNS")
        and before[-1].word not in word_class("time_nouns")
    ):
        follows_verb = start > 0 and tokens[start - 1].is_word
        definite = before[0].word == "the" or before[0].tag == "PRP$"
        if tokens[subject].tag == "PRP" and (follows_verb or definite):
            return "relative", subject  # "The book I bought".
    in_an_order = before and (before[0].tag == "VB" or before[0].word == "please")
    reported = start > 0 and not before and tokens[start - 1].lemma in word_class("before_clauses")
    return "complement" if in_an_order or reported else "main", subject


def _ends_subject(found: list[EnglishClause], clause: EnglishClause) -> bool:
    """Whether the last clause found stands inside the subject of the next, `clause`."""
    tokens, last = clause.tokens, found[-1]
    if clause.inverted or not (clause.role == "main" or clause.start == clause.verbs[0]):
        return False
    adjacent = all(token.word not in _BREAKS for token in tokens[last.start : clause.verbs[0]])
    if not clause.subject:
        return last.role == "relative" or (adjacent and last.role == "complement")
    # In "the boy who broke the vase is", the vase is no subject.
    waiting = adjacent and all(other.role == "relative" for other in found)
    return waiting and tokens[clause.subject.start].word not in NOMINATIVES


def _with_long_subject(
    clause: EnglishClause, inner: EnglishClause, start: int, opening: int
) -> EnglishClause:
    """`clause`, whose subject holds `inner`. The words before `inner` begin at `start`."""
    tokens, end = clause.tokens, inner.start
    if end > opening and tokens[end - 1].word == ",":
        start, end = opening, end - 1
    antecedent = subject_before(tokens, start, end)
    subject = range(antecedent.start if antecedent else inner.start, clause.verbs[0])
    role, first = _role(tokens, start, subject.start)
    return replace(clause, role=role, start=first, subject=subject)


def _with_one_main(clauses: list[EnglishClause]) -> Iterator[EnglishClause]:
    """The first clause that nothing subordinates is the main one."""
    has_main = False
    for clause in clauses:
        role, tokens = clause.role, clause.tokens
        if role in ("main", "coordinate") and not has_main:
            role, has_main = "main", True
        elif role == "main" and clause.inverted and len(tokens) - clause.subject.start == 2:
            role = "tag"
        elif role == "main":
            role = "complement" if tokens[clause.start - 1].is_word else "coordinate"
        yield replace(clause, role=role)
