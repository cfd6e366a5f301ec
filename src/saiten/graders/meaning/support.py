"""Which of a text's claims a source does not back."""

from dataclasses import dataclass
from typing import Literal

import regex

from saiten.core import Lang
from saiten.graders.meaning import figures
from saiten.graders.meaning.source import Source, standalone
from saiten.graders.meaning.statements import Clause, Statement, is_measurement
from saiten.graders.meaning.terms import terms, vocabulary
from saiten.neural.entailment import Entailment
from saiten.text.normalise import narrow
from saiten.text.sentences import language_of

FROM_ONE_SENTENCE: dict[Lang, float] = {"en": 0.7, "ja": 0.9, "zh-Hant": 0.4, "zh-Hans": 0.4}
"""The entailment at which a claim follows. The model is readier to agree in some languages."""

FROM_SEVERAL: dict[Lang, float] = {"en": 0.99, "ja": 0.9, "zh-Hant": 0.4, "zh-Hans": 0.4}
"""Higher, since the model accepts a claim that splices the halves of two true sentences."""

CLAUSE_ALONE = 0.5

DOUBTED = 0.1
"""Below this, a clause with new words fails although its sentence seemed to follow."""

CONTRADICTED = 0.9

_CODE = regex.compile(
    r"(?<![\p{Latin}\d])(?:\p{Lu}+-?\d+\p{Latin}*|\d+\p{Latin}{1,2})(?![\p{Latin}\d])"
)

Why = Literal["figure", "name", "unsupported", "contradicted"]


@dataclass(frozen=True, slots=True)
class Gap:
    """Words that a source does not back. `against` is the source's clause with another figure."""

    quote: str
    clause: Clause
    why: Why
    against: Clause | None = None

    @property
    def terms(self) -> frozenset[str]:
        """The terms of the quote."""
        return terms(self.quote)


@dataclass(frozen=True)
class Support:
    """Checks statements against one source. `lead` goes before every passage."""

    model: Entailment
    source: Source
    lead: str = ""

    async def gaps(self, statement: Statement) -> list[Gap]:
        """Nothing where the statement follows; else its faulty clauses, or else all of it.

        The model reads the sentence whole, which catches facts that are wrongly joined. It tends
        to overlook one new item in a faithful list, so clauses with new words are read alone too.
        """
        clauses = statement.clauses
        plain = [gap for clause in clauses if (gap := self._plain_gap(clause))]
        rest = [clause for clause in clauses if all(gap.clause is not clause for gap in plain)]
        listing = _is_listing(statement)
        if plain:
            return plain + (await self._clause_gaps(rest, CLAUSE_ALONE) if listing else [])
        if listing and all(self._restates(clause) for clause in clauses):
            return []
        lang = language_of(statement.text)
        bars = FROM_ONE_SENTENCE[lang], FROM_SEVERAL[lang]
        why = await self._fault(standalone(statement), clauses, *bars)
        if why is None:
            new = [clause for clause in rest if len(clauses) > 1 and self._has_new_words(clause)]
            return await self._clause_gaps(new, DOUBTED)
        if listing:
            return await self._clause_gaps(rest, CLAUSE_ALONE)
        return [Gap(statement.text, clauses[0], why)]

    def _plain_gap(self, clause: Clause) -> Gap | None:
        """A figure or a model number that the source does not give."""
        stated = self.source.clauses
        for figure in clause.figures:
            if figures.is_exact(figure, clause):
                other = figures.rival(figure, clause, stated)
                if other or not figures.holders(figure, clause, stated):
                    return Gap(clause.text, clause, "figure", other)
        codes = {term for code in _CODE.findall(narrow(clause.text)) for term in terms(code)}
        if not all(self.source.holds(code) for code in codes & clause.terms):
            return Gap(clause.text, clause, "name")
        return None

    def _restates(self, clause: Clause) -> bool:
        """Whether one clause of the source, about the same thing, has all its words and figures."""
        return any(
            clause.terms <= other.terms
            and clause.negated == other.negated
            and (clause.subject is None or other.subject in (None, clause.subject))
            and all(any(a.same_as(b) for b in other.figures) for a in clause.figures)
            for other in self.source.clauses
        )

    def _has_new_words(self, clause: Clause) -> bool:
        known = (
            other.terms for other in self.source.clauses if not other.is_about_other_than(clause)
        )
        return bool(clause.terms.difference(*known))

    async def _clause_gaps(self, clauses: list[Clause], needed: float) -> list[Gap]:
        gaps = []
        for clause in clauses:
            if (clause.terms or clause.figures) and not self._restates(clause):
                text = vocabulary("praise").sub("", clause.text)
                if clause.subject and not self.source.subjects.named_in(text):
                    text = f"{clause.subject} {text}"
                if why := await self._fault(text, (clause,), needed, needed):
                    gaps.append(Gap(clause.text, clause, why))
        return gaps

    async def _fault(
        self, text: str, clauses: tuple[Clause, ...], from_one: float, from_several: float
    ) -> Why | None:
        """Why a claim does not follow. It stops at the first passage that backs it."""
        stated = [figure for clause in clauses for figure in clause.figures]
        claim = figures.respelled(text, stated, self.source.clauses)
        conflicts = []
        for passage in self.source.passages(clauses):
            (relation,) = await self.model.relate([(self.lead + passage.text, claim)])
            if relation.entailment >= (from_several if passage.joined else from_one):
                return None
            conflicts.append(relation.contradiction)
        return "contradicted" if min(conflicts, default=0) >= CONTRADICTED else "unsupported"


def _is_listing(statement: Statement) -> bool:
    """Whether it lists a thing's properties, so that it is true if each of its clauses is."""
    return statement.is_item or any(
        clause.subject or any(map(is_measurement, clause.figures)) for clause in statement.clauses
    )
