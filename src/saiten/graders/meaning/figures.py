"""Checks figures by their value, which an entailment model does poorly."""

from collections.abc import Sequence

from saiten.graders.meaning.statements import Clause
from saiten.graders.meaning.terms import vocabulary
from saiten.text.normalise import places
from saiten.text.numbers import Quantity

_SMALL_COUNT = 10


def is_exact(figure: Quantity, clause: Clause) -> bool:
    """Whether a source must state it. "Two people" may be counted, and "about 90" rounded."""
    if figure.role in ("vague", "ordinal"):
        return False
    counted = figure.unit is None or figure.unit.dimension == "count"
    if figure.role == "amount" and counted and figure.value <= _SMALL_COUNT:
        return False
    hedges = vocabulary("hedges")
    before, after = clause.text[: figure.start].rstrip(), clause.text[figure.end :].lstrip()
    hedged_before = any(word.end() == len(before) for word in hedges.finditer(before))
    return not hedged_before and not (not after.isascii() and hedges.match(after))


def holders(figure: Quantity, clause: Clause, source: Sequence[Clause]) -> list[Clause]:
    """The clauses of a source that state the same figure, unless surely of another thing."""
    return [
        other
        for other in source
        if any(figure.same_as(stated) for stated in other.figures)
        and not other.is_about_other_than(clause)
    ]


def rival(figure: Quantity, clause: Clause, source: Sequence[Clause]) -> Clause | None:
    """The clause that gives another value for what the figure measures, if there is one.

    Where the source has the figure too, a rival must be a closer match than the figure's own
    place: that is how a price that belongs to the other product is caught.
    """

    def closeness(other: Clause) -> tuple[int, bool, int]:
        shared = len(clause.terms & other.terms)
        return shared, other.subject == clause.subject, -len(other.terms)

    rivals = [
        other
        for other in source
        if not other.is_about_other_than(clause)
        and any(_measures_alike(figure, stated, clause, other) for stated in other.figures)
        and not any(figure.same_as(stated) for stated in other.figures)
    ]
    best = max(rivals, key=closeness, default=None)
    own = holders(figure, clause, source)
    if best is None or not own:
        return best
    closer = closeness(best)[:2] > max(closeness(other)[:2] for other in own)
    return best if closer and clause.terms <= best.terms else None


def respelled(text: str, figures: Sequence[Quantity], source: Sequence[Clause]) -> str:
    """`text` with its figures as the source writes them: 12MP for 1200萬像素."""
    stated = [figure for clause in source for figure in clause.figures if figure.role == "amount"]
    for figure in figures:
        same = [other for other in stated if figure.role == "amount" and figure.same_as(other)]
        alike = [other for other in same if other.unit and figure.unit] or [
            other for other in same if other.value != figure.value
        ]
        found = places(figure.text, text)
        if alike and found and all(other.text != figure.text for other in same):
            text = text[: found[0]] + alike[0].text + text[found[0] + len(figure.text) :]
    return text


def _measures_alike(figure: Quantity, stated: Quantity, clause: Clause, other: Clause) -> bool:
    if figure.role != stated.role:
        return False
    if figure.unit and stated.unit:
        return figure.unit.comparable(stated.unit)
    # With no unit to go by, the words must agree. A bare "price: 899" has none left.
    return bool(clause.terms & other.terms) or not (clause.terms or other.terms)
