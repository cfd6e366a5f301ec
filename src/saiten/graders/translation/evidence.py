"""What the models say about an answer: entailment both ways, and which words find a partner."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from rapidfuzz import fuzz

from saiten.graders.translation import readings
from saiten.graders.translation.alignment import Table, of_source, of_writing
from saiten.graders.translation.source import Mention, Source
from saiten.graders.translation.writing import Writing
from saiten.neural.embedding import Embedder
from saiten.neural.entailment import Entailment, Relation
from saiten.text.english.pronouns import referent

# Every reference vouches for its own wording in the other checks. Entailment is too costly for
# that, and a reference that is further from the answer than two others hardly ever agrees better.
_COMPARED = 2
# The coverage of a word in a right translation, where there is no reference to measure it on.
_TYPICAL = 0.7
_SAME_NAME = 0.55


@dataclass(frozen=True)
class Agreement:
    """Entailment between the answer and another text, and the similarity of the two."""

    supports: Relation
    """From the other text to the answer: does the answer say nothing more?"""
    follows: Relation
    """From the answer to the other text: does the answer say all of it?"""
    similarity: float


@dataclass(frozen=True)
class Compared:
    """The reference that agrees best with the answer."""

    writing: Writing
    agreement: Agreement
    to_answer: Table
    from_source: Table
    source_similarity: float


@dataclass(frozen=True)
class Evidence:
    """`from_source` has a row for each word of the source and a column for each answer token."""

    source: Source
    answer: Writing
    references: Sequence[Writing]
    agreement: Agreement
    from_source: Table
    reference: Compared | None

    @cached_property
    def coverage(self) -> list[float]:
        """For each word of the source, how well the answer renders it."""
        return _best(_contested(self.from_source), self.answer)

    @cached_property
    def shortfall(self) -> list[float]:
        """For each word of the source, how much better a right translation renders it."""
        if self.reference is None:
            return [_TYPICAL - covered for covered in self.coverage]
        expected = _best(_contested(self.reference.from_source), self.reference.writing)
        return [right - covered for right, covered in zip(expected, self.coverage, strict=True)]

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
        writing, nearest = self.reference.writing, _best(self.reference.to_answer, self.answer)
        return {i: nearest[i] for i in writing.content if not self.answer.has(writing.tokens[i])}

    def renderings(self, mention: Mention) -> list[int]:
        """The answer's tokens for someone whom the source names."""
        tokens = self.answer.tokens
        if mention.pronoun:
            return [i for i, token in enumerate(tokens) if referent(token) == mention.pronoun]
        words = zip(self.source.words, self.from_source, strict=True)
        row = next((row for word, row in words if word.start == mention.start), None)
        names = [index for index, token in enumerate(tokens) if token.tag == "NNP"]
        if row is None or not names or row[best := max(names, key=row.__getitem__)] < _SAME_NAME:
            return []
        return [index for index in names if tokens[index].word == tokens[best].word]


def _contested(table: Table) -> Table:
    """A token that renders another word better renders this one less: "swim" is not プール."""
    tops = [max(column) for column in zip(*table, strict=True)]
    return [
        [value - (top - value) / 2 for value, top in zip(row, tops, strict=True)] for row in table
    ]


def _best(table: Table, writing: Writing) -> list[float]:
    words = [index for index, token in enumerate(writing.tokens) if token.is_word]
    return [max((row[index] for index in words), default=0) for row in table]


async def gather(
    source: Source,
    answer: Writing,
    references: Sequence[Writing],
    entailment: Entailment,
    embedder: Embedder,
) -> Evidence:
    """Ask the models. They remember their results, so a question's own texts are read once."""
    nearest = sorted(
        references, key=lambda r: (-fuzz.token_sort_ratio(r.plain, answer.plain), r.plain)
    )
    aligned = [readings.align(reference, answer, source) for reference in nearest[:_COMPARED]]
    others = [source.text, *(reference.plain for reference in aligned)]
    pairs = [pair for other in others for pair in ((other, answer.plain), (answer.plain, other))]
    relations, original, (ours, *theirs) = await asyncio.gather(
        entailment.relate(pairs),
        of_source(embedder, source),
        asyncio.gather(*(of_writing(embedder, writing) for writing in (answer, *aligned))),
    )
    with_source, *agreements = (
        Agreement(relations[2 * index], relations[2 * index + 1], vectors.similarity(ours))
        for index, vectors in enumerate((original, *theirs))
    )
    compared = (
        Compared(
            writing,
            agreement,
            vectors.against(ours),
            original.against(vectors),
            original.similarity(vectors),
        )
        for writing, agreement, vectors in zip(aligned, agreements, theirs, strict=True)
    )
    best = max(compared, key=_mutual, default=None)
    return Evidence(source, answer, references, with_source, original.against(ours), best)


def _mutual(compared: Compared) -> float:
    return compared.agreement.supports.entailment * compared.agreement.follows.entailment
