"""What the models say about an answer: entailment both ways, and which words find a partner."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from saiten.graders.translation.alignment import Table, embed_words
from saiten.graders.translation.checks.exact import CheckResult
from saiten.graders.translation.source import SourceText
from saiten.graders.translation.target import TargetText
from saiten.neural.embedding import Embedder
from saiten.neural.entailment import Entailment, Relation
from saiten.neural.spans import Span
from saiten.text.english.pronouns import same_case, subject_form

# The coverage of a word in a right translation, where there is no reference to measure it on.
_TYPICAL = 0.7


@dataclass(frozen=True)
class MutualEntailment:
    """Entailment between the answer and another text, both ways."""

    supports: Relation
    """From the other text to the answer: does the answer say nothing more?"""
    follows: Relation
    """From the answer to the other text: does the answer say all of it?"""

    @property
    def contradiction(self) -> float:
        """The chance that either text contradicts the other."""
        return max(self.supports.contradiction, self.follows.contradiction)


@dataclass(frozen=True)
class ReferenceEvidence:
    """The reference that is nearest to the answer. `lead` is how much nearer the source it is."""

    target: TargetText
    entailment: MutualEntailment
    to_answer: Table
    from_source: Table
    lead: float


@dataclass(frozen=True)
class TranslationEvidence:
    """`from_source` has a row for each word of the source and a column for each answer token."""

    source: SourceText
    answer: TargetText
    references: Sequence[TargetText]
    entailment: MutualEntailment
    from_source: Table
    reference: ReferenceEvidence | None

    @cached_property
    def shortfall(self) -> list[float]:
        """For each word of the source, how much better a right translation renders it."""
        coverage = _best(_contested(self.from_source), self.answer)
        if self.reference is None:
            return [_TYPICAL - covered for covered in coverage]
        expected = _best(_contested(self.reference.from_source), self.reference.target)
        return [right - covered for right, covered in zip(expected, coverage, strict=True)]

    @cached_property
    def new_words(self) -> dict[int, float]:
        """The answer's content tokens that no reference has, and how well anything backs each."""
        tables = [self.from_source, self.reference.to_answer if self.reference else []]
        return {
            index: max((row[index] for table in tables for row in table), default=0)
            for index in self.answer.content
            if not any(reference.has(self.answer.tokens[index]) for reference in self.references)
        }

    @cached_property
    def lost_words(self) -> dict[int, float]:
        """The reference's content tokens that the answer lacks, and how near it comes to each."""
        if self.reference is None:
            return {}
        target, nearest = self.reference.target, _best(self.reference.to_answer, self.answer)
        return {i: nearest[i] for i in target.content if not self.answer.has(target.tokens[i])}


def _contested(table: Table) -> Table:
    """A token that renders another word better renders this one less: "swim" is not プール."""
    tops = [max(column) for column in zip(*table, strict=True)]
    return [
        [value - (top - value) / 2 for value, top in zip(row, tops, strict=True)] for row in table
    ]


def _best(table: Table, target: TargetText) -> list[float]:
    words = [index for index, token in enumerate(target.tokens) if token.is_word]
    return [max((row[index] for index in words), default=0) for row in table]


async def gather_evidence(
    checked: CheckResult, entailment: Entailment, embedder: Embedder
) -> TranslationEvidence:
    """Ask the models about the original and the nearest reference. They cache their results."""
    source, answer, references = checked.source, checked.answer, checked.references
    assert answer is not None
    aligned = [with_open_choices(reference, answer, source) for reference in references[:1]]
    others = [source.text, *(reference.plain for reference in aligned)]
    pairs = [pair for other in others for pair in ((other, answer.plain), (answer.plain, other))]
    relations, original, (ours, *theirs) = await asyncio.gather(
        entailment.relate(pairs),
        embed_words(embedder, source.text, {(w.start, w.end): w.base for w in source.words}),
        asyncio.gather(*(embed_words(embedder, t.plain, _words(t)) for t in (answer, *aligned))),
    )
    nearest = None
    if aligned:
        tables = theirs[0].against(ours), original.against(theirs[0])
        lead = original.similarity(theirs[0]) - original.similarity(ours)
        nearest = ReferenceEvidence(aligned[0], MutualEntailment(*relations[2:]), *tables, lead)
    mutual = MutualEntailment(*relations[:2])
    return TranslationEvidence(source, answer, references, mutual, original.against(ours), nearest)


def _words(target: TargetText) -> dict[Span, str]:
    return {(t.start, t.end): t.text if t.tag[:3] == "NNP" else t.word for t in target.tokens}


def with_open_choices(reference: TargetText, answer: TargetText, source: SourceText) -> TargetText:
    """The reference, with the answer's people in the place of those whom the source leaves out.

    A reference has to pick a subject, and entailment would hold that against another pick. It
    does not mind that a verb no longer agrees.
    """
    if not source.clauses:
        return reference
    stated = {None, "it", *(who.pronoun for who in source.people)}
    if any(who.pronoun is None for who in source.people):
        stated |= {"he", "she"}  # These stand for whoever is named.
    theirs, ours = (dict.fromkeys(map(subject_form, w.tokens)) for w in (reference, answer))
    free = [who for who in theirs if who not in stated and who not in ours]
    chosen = [who for who in ours if who and who not in stated and who not in theirs]
    swaps = dict(zip(free, chosen, strict=False))
    return reference.corrected(
        {
            index: same_case(token, swaps[subject_form(token)], index in reference.subjects)
            for index, token in enumerate(reference.tokens)
            if subject_form(token) in swaps and token.text != "'s"
        }
    )
