"""A text as sentences and clauses, each knowing which thing it is about."""

from collections.abc import Iterator
from dataclasses import dataclass

import regex

from saiten.core import Lang
from saiten.graders.meaning.subjects import Opening, Subjects
from saiten.graders.meaning.terms import negated, terms
from saiten.text.normalise import narrow
from saiten.text.numbers import Quantity, find_numbers
from saiten.text.sentences import Sentence, language_of, split_sentences

MAX_SENTENCE_WEIGHT = 400
"""Longer sentences are cut, so that a claim and its evidence fit in the model together."""

_MARKUP = regex.compile(r"(?:[-*•・#>]+\s+|[•・]|\d{1,2}[.)、](?!\d)\s*)*")
_CLAUSE_END = regex.compile(
    r"(?:[，、；;|\t]|(?<!\d),|,(?! ?\d{3}(?!\d)))\s*(?:(?:and|but|plus) )?"
    r"| (?:and|but|plus|as well as) "
    r"|以及|並且|并且|而且|還有|还有"
    r"|(?<=[\p{L}\d] ?)(?<![緩缓溫温飽饱柔總总普涉參参給给合\p{Hiragana}])[和及與与並并]"
    r"(?= ?[\p{L}\d])(?![平非時时\p{Hiragana}])"
)
_ENDS_A_LIST = regex.compile(r"[，；;|\t]|but|, and")
# A Japanese comma also follows a topic, a condition or a connective, which says nothing alone.
_LEADS_ON = regex.compile(
    r"(?:[はばにとらをが]|ため|ことで|場合|一方|また|まず|より|しかし|ただし|なお"
    r"|[そこ]の(?:結果|後|時期?|際|頃)|加えて|続いて|通常|現在|当時|実際|従来|近年|(?:に|と)(?:よって|して))$"
)
# After a figure, a noun or それ, 以下 means "or less".
_ANNOUNCES = regex.compile(
    r"次の(?:よう|通り|とおり|手順|点|ポイント)|(?<![^\p{Hiragana}\p{P}\s]|[れ\p{Pe}])以下[にの]"
)
_FIELD = regex.compile(r"[\p{L} *]{1,20}[:：]\s*[^\s*]")
_INTRODUCTION = regex.compile(r"是一[款台臺支部]")
_PRONOUN = regex.compile(
    r"(?:it|its|this)\b|它|其|[這这該该此][款台支部個个]?|この|本製品", regex.IGNORECASE
)
_EVERYTHING = regex.compile(
    r"\b(?:all|both|every|each)\b|所有|全部|全館|全店|[兩两][款者台]|すべて|全商品|どちらも|両方",
    regex.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Clause:
    """Words quoted from a text. `terms` leaves out its figures and its subject.

    `subject` is the thing last named. It is `firm` where the clause's own sentence names it,
    refers back to it, or is an item in its list.
    """

    text: str
    terms: frozenset[str]
    figures: tuple[Quantity, ...]
    negated: bool
    subject: str | None
    firm: bool

    def is_about_other_than(self, other: "Clause") -> bool:
        """Whether the two are surely about different things."""
        return self.firm and other.firm and self.subject != other.subject


@dataclass(frozen=True, slots=True)
class Statement:
    """A sentence or a list item. `names_subject` is false where it leans on an earlier one."""

    text: str
    clauses: tuple[Clause, ...]
    names_subject: bool
    is_item: bool
    is_heading: bool
    weight: int


def find_subjects(text: str) -> Subjects:
    """The things that a source describes."""
    openings, line_is_specified = [], False
    for sentence, breaks in reversed(list(_sentences(text))):
        measured = [figure for figure in find_numbers(sentence.text) if is_measurement(figure)]
        prices = [f for f in measured if f.unit and f.unit.dimension.startswith("money")]
        # Between two prices in one sentence, the next product begins.
        for price in reversed(prices[:-1]):
            if cut := _CLAUSE_END.search(sentence.text, price.end):
                openings.append(Opening(sentence.text[cut.end() :], False, True))
        specified = bool(prices or len(measured) > 1 or _INTRODUCTION.search(sentence.text))
        line_is_specified = line_is_specified or specified
        openings.append(
            Opening(sentence.text, bool(breaks), line_is_specified if breaks else specified)
        )
        line_is_specified = line_is_specified and not breaks
    return Subjects(reversed(openings))


def is_measurement(figure: Quantity) -> bool:
    """Whether it is a price, a size or the like, rather than a count or a date."""
    return figure.role == "amount" and figure.unit is not None and figure.unit.dimension != "count"


def read_statements(text: str, subjects: Subjects) -> list[Statement]:
    """Every sentence that holds a word."""
    statements: list[Statement] = []
    subject: str | None = None
    in_list = False
    for sentence, breaks in _sentences(text):
        markup = _MARKUP.match(sentence.text)
        body = sentence.text[markup.end() if markup else 0 :]
        is_item = (body != sentence.text and sentence.text[0] != "#") or bool(_FIELD.match(body))
        in_list = is_item if breaks else in_list
        refers_back = in_list or bool(_PRONOUN.match(body))
        after_heading = bool(statements) and statements[-1].is_heading
        if (breaks > 1 and not (refers_back or after_heading)) or _EVERYTHING.search(body):
            subject = None
        clauses: list[Clause] = []
        named = False
        for piece in _clauses(body):
            if mentioned := subjects.named_in(piece):
                # "A and B cost…" is about both, and so about neither alone.
                listed = named and not clauses[-1].figures and subject not in mentioned
                subject = mentioned[0] if len(mentioned) == 1 and not listed else None
                named = True
            firm = subject is not None and (named or refers_back)
            clauses.append(_clause(piece, subject, firm, language_of(body)))
        if clauses:
            heading = sentence.text[0] == "#" or _introduces(body, in_list)
            statements.append(
                Statement(body, tuple(clauses), named, in_list, heading, weight(body))
            )
    return statements


def weight(text: str) -> int:
    """About twice the number of tokens that the entailment model makes of a text, or more."""
    return sum(1 if char.isalpha() and char.isascii() else 2 for char in text if char != " ")


def _introduces(sentence: str, in_list: bool) -> bool:
    is_bold = sentence.startswith("**") and sentence.endswith("**")
    ends_open = narrow(sentence).rstrip("* ").endswith(":")
    return ends_open or (is_bold and not in_list) or bool(_ANNOUNCES.search(sentence))


def _sentences(text: str) -> Iterator[tuple[Sentence, int]]:
    """Sentences, each with the number of line breaks before it."""
    end = 0
    for sentence in split_sentences(text):
        breaks = text.count("\n", end, sentence.start) if end else 2
        end = sentence.end
        for piece in _pieces(sentence):
            yield piece, breaks
            breaks = 0


def _pieces(sentence: Sentence) -> Iterator[Sentence]:
    text, start = sentence.text, 0
    while start < len(text):
        end = start + MAX_SENTENCE_WEIGHT
        while weight(text[start:end]) > MAX_SENTENCE_WEIGHT:
            end -= 20
        if end < len(text):
            middle = (start + end) // 2
            cuts = [text.rfind(mark, middle, end) for mark in ("，", "、", ", ", "; ")]
            end = (max(cuts) if max(cuts) > 0 else text.rfind(" ", middle, end)) + 1 or end
        if piece := text[start:end].strip():
            yield Sentence(piece, sentence.start + start, sentence.start + end)
        start = end


def _clauses(sentence: str) -> list[str]:
    pieces, start = [], 0
    for cut in _CLAUSE_END.finditer(sentence):
        # In "no charger, case and strap", the denial reaches to the end of the list.
        piece = sentence[start : cut.start()]
        if (not negated(piece) or _ENDS_A_LIST.search(cut[0])) and not _LEADS_ON.search(piece):
            pieces.append(piece)
            start = cut.end()
    stripped = (piece.strip(" \t。．.!！") for piece in (*pieces, sentence[start:]))
    return [piece for piece in stripped if any(char.isalnum() for char in piece)]


def _clause(text: str, subject: str | None, firm: bool, lang: Lang) -> Clause:
    figures = tuple(q for q in find_numbers(text, lang) if not _is_label(q, text, subject))
    rest = text
    for figure in reversed(figures):
        rest = f"{rest[: figure.start]} {rest[figure.end :]}"
    return Clause(text, terms(rest) - terms(subject or ""), figures, negated(text), subject, firm)


def _is_label(figure: Quantity, text: str, subject: str | None) -> bool:
    """Whether a number is part of a code or a name (1080p, Trailhead 40), and measures nothing."""
    if figure.role in ("name", "article"):
        return True
    following = text[figure.end : figure.end + 1]
    glued = following.isascii() and following.isalpha()
    return figure.unit is None and (glued or figure.text in (subject or "").split())
