"""Which of a text's claims a source does not back."""

from dataclasses import dataclass
from typing import Literal

from saiten.graders.meaning import figures
from saiten.graders.meaning.bars import BARS, Bars
from saiten.graders.meaning.names import names
from saiten.graders.meaning.source import Source, standalone
from saiten.graders.meaning.statements import Clause, Statement, is_measurement
from saiten.graders.meaning.terms import count_words, terms, without_praise
from saiten.neural.entailment import Entailment
from saiten.text.sentences import has_cjk, language_of

LISTED = 0.5
"""The entailment needed of one item in a list of properties."""

LISTED_AND_NEW = 0.9
"""The same, where most of its words are new: the model is lenient with a bare noun."""

FRAGMENT = 0.1
"""The same for a clause of prose, which may mean little outside its sentence."""

CONTRADICTED = 0.9

_NOUN_PHRASE_WORDS = 3
_MOSTLY = 0.6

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
    question: str = ""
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
            return plain + (await self._clause_gaps(rest, listing) if listing else [])
        if listing and all(self._restates(clause) for clause in clauses):
            return []
        bars = BARS[language_of(statement.text)].raised(self._share_of_new_words(clauses))
        why = await self._fault(standalone(statement), clauses, bars)
        if why is None:
            new = [clause for clause in rest if len(clauses) > 1 and self._has_new_words(clause)]
            return await self._clause_gaps(new, listing)
        if listing:
            return await self._clause_gaps(rest, listing)
        return [Gap(statement.text, clauses[0], why)]

    def _plain_gap(self, clause: Clause) -> Gap | None:
        """A figure or a name that the source does not give."""
        stated = self.source.clauses
        for figure in clause.figures:
            if figures.is_exact(figure, clause):
                other = figures.rival(figure, clause, stated)
                if other or not figures.holders(figure, clause, stated):
                    return Gap(clause.text, clause, "figure", other)
        same_script = has_cjk(clause.text) == self.source.has_cjk
        unknown = names(clause, same_script) - terms(self.question)
        return None if all(map(self.source.holds, unknown)) else Gap(clause.text, clause, "name")

    def _restates(self, clause: Clause) -> bool:
        """Whether one clause of the source, about the same thing, has all its words and figures.

        Word order is ignored only in a phrase too short to say who did what to whom.
        """
        if not (clause.terms or clause.figures):
            return clause.subject in (None, *(other.subject for other in self.source.clauses))
        short = count_words(clause.terms) < _NOUN_PHRASE_WORDS

        def says_no_more(other: Clause) -> bool:  # "A waterproof case" is not "waterproof".
            return count_words(other.terms - clause.terms) < 1

        return any(
            clause.terms <= other.terms
            and (clause.figures or clause.text == other.text or (short and says_no_more(other)))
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

    def _share_of_new_words(self, clauses: tuple[Clause, ...]) -> float:
        """0 across scripts, where every word is new and that says nothing."""
        words = {term for clause in clauses for term in clause.terms}
        if not words or any(has_cjk(clause.text) for clause in clauses) != self.source.has_cjk:
            return 0
        return sum(not self.source.holds(word) for word in words) / len(words)

    async def _clause_gaps(self, clauses: list[Clause], listed: bool) -> list[Gap]:
        gaps = []
        for clause in clauses:
            if self._restates(clause):
                continue
            text = without_praise(clause.text)
            if clause.subject and not self.source.subjects.named_in(text):
                text = f"{clause.subject} {text}"
            anchored = clause.figures or names(clause, same_script=False)
            new = not anchored and self._share_of_new_words((clause,)) > _MOSTLY
            bar = FRAGMENT if not listed else LISTED_AND_NEW if new else LISTED
            if why := await self._fault(text, (clause,), Bars(bar, bar)):
                gaps.append(Gap(clause.text, clause, why))
        return gaps

    async def _fault(self, text: str, clauses: tuple[Clause, ...], bars: Bars) -> Why | None:
        """Why a claim does not follow. It stops at the first passage that backs it."""
        stated = [figure for clause in clauses for figure in clause.figures]
        claim = figures.respelled(text, stated, self.source.clauses)
        conflicts = []
        for passage in self.source.passages(clauses):
            (relation,) = await self.model.relate([(self.lead + passage.text, claim)])
            if relation.entailment >= (bars.several if passage.joined else bars.one):
                return None
            conflicts.append(relation.contradiction)
        return "contradicted" if min(conflicts, default=0) >= CONTRADICTED else "unsupported"


def _is_listing(statement: Statement) -> bool:
    """Whether it lists a thing's properties, so that it is true if each of its clauses is."""
    return statement.is_item or any(
        clause.subject or any(map(is_measurement, clause.figures)) for clause in statement.clauses
    )
