"""Runs the checks on one answer."""

import asyncio
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from saiten.graders.translation.ablation import Cuts, try_cuts
from saiten.graders.translation.checks import (
    addition,
    grammar,
    meaning,
    negation,
    number,
    omission,
    roles,
    screening,
    spelling,
    style,
    subject,
    tense,
    usage,
)
from saiten.graders.translation.evidence import Evidence, gather
from saiten.graders.translation.features import decision, features
from saiten.graders.translation.japanese import read_source
from saiten.graders.translation.suspicion import DOUBTFUL, Suspicion
from saiten.graders.translation.weights import Weights, chances, fitted
from saiten.graders.translation.writing import Writing, read, read_reference
from saiten.loading.usercode import in_thread
from saiten.neural.embedding import Embedder, load_embedder
from saiten.neural.entailment import Entailment, load_entailment
from saiten.neural.likelihood import Likelihood, load_likelihood
from saiten.neural.loading import once
from saiten.neural.proofreading import Proofreader, load_proofreader


@dataclass(frozen=True)
class Examination:
    """What was found in an answer, before the fitted weights say how much each doubt counts.

    `evidence` is None where the rules alone settle it.
    """

    found: Sequence[Suspicion]
    evidence: Evidence | None = None
    cuts: Cuts | None = None
    doubts: Sequence[grammar.Doubt] = ()

    def suspicions(self, weights: Mapping[str, Weights] | None = None) -> list[Suspicion]:
        """Every possible fault, however unlikely: those of meaning first, then those of English."""
        if self.evidence is None or self.cuts is None:
            return list(self.found)
        chosen = weights or fitted()
        of_meaning = _of_meaning(self.evidence, self.cuts, self.found, chosen)
        of_grammar = grammar.describe(self.evidence.answer, self.doubts, chosen)
        return [*of_meaning, *self.found, *of_grammar]


@dataclass(frozen=True)
class Marker:
    """The local models, which every grader in the process shares."""

    entailment: Entailment
    embedder: Embedder
    proofreader: Proofreader
    likelihood: Likelihood

    @classmethod
    async def load(cls) -> "Marker":
        """The first call downloads and loads the models."""
        await in_thread(_load_dictionaries)
        return cls(
            await load_entailment(),
            await load_embedder(),
            await load_proofreader(),
            await load_likelihood(),
        )

    async def examine(self, original: str, texts: Sequence[str], typed: str) -> Examination:
        """Check what was `typed` as a translation of `original`, whose references are `texts`."""
        source = read_source(original)
        if overlong := screening.check_length(source, typed):
            return Examination([overlong])
        references = [read_reference(text) for text in texts]
        answer = read(typed, references)
        if refused := screening.check(source, answer, references):
            return Examination([refused])

        remarks = list(style.check(answer))
        found, answer = spelling.check(source, answer, references)
        if any(_same(answer, reference) for reference in references):
            return Examination([*found, *remarks])
        for check in (subject.check, number.check, tense.check):
            found += check(source, answer, references)
        evidence, (misused, doubts) = await asyncio.gather(
            gather(source, answer, references, self.entailment, self.embedder),
            self.proofread(answer, references),
        )
        found += misused
        if not any(suspicion.kind == "subject" for suspicion in found):
            found += roles.check(evidence) or list(subject.check_nouns(evidence))
        found += filter(None, [negation.check(evidence)])
        cuts = await try_cuts(evidence, self.embedder)
        return Examination([*found, *remarks], evidence, cuts, doubts)

    async def proofread(
        self, answer: Writing, references: Sequence[Writing]
    ) -> tuple[list[Suspicion], list[grammar.Doubt]]:
        """The known misuses, or else the models' doubts, which would only guess at those."""
        if misused := list(usage.check(answer, references)):
            return misused, []
        return [], await grammar.doubts(answer, references, self.proofreader, self.likelihood)


@once
def _load_dictionaries() -> None:
    """They load on first use, which would otherwise hold up the event loop for seconds."""
    spelling.check(read_source("辞書を引く。"), read("I use a dictionery."), ())


def _same(answer: Writing, reference: Writing) -> bool:
    asks = ["?" in writing.plain for writing in (answer, reference)]
    return answer.words == reference.words and asks[0] == asks[1]


def _of_meaning(
    evidence: Evidence, cuts: Cuts, found: Sequence[Suspicion], weights: Mapping[str, Weights]
) -> Iterator[Suspicion]:
    faults = chances(weights[decision(evidence)], features(evidence, cuts))
    certainty, kind = sum(faults.values()), max(faults, key=faults.__getitem__)
    named = {suspicion.kind for suspicion in found if suspicion.certainty > DOUBTFUL}
    if named & {"subject", "number", "negation", "meaning", "tense"}:
        # That fault is reason enough for the models' doubt, unless words are plainly gone or new.
        plain = not evidence.new_words or (evidence.reference and not evidence.lost_words)
        certainty = faults[kind] if kind != "meaning" and plain and "number" not in named else 0
    if kind == "omission":
        # 彼女 rendered as "they" is wrong, and has been reported; it is not also missing.
        wrong = tuple(s.source for s in found if s.source and s.certainty > DOUBTFUL)
        missing = omission.describe(evidence.source, cuts, certainty)
        yield from (s for s in missing if not (s.source or "").startswith(wrong))
    elif kind == "addition":
        yield addition.describe(evidence.answer, cuts, certainty)
    else:
        yield negation.describe(evidence, certainty) or meaning.describe(evidence, certainty)
