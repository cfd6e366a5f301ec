"""Runs the models on one answer. The grader and the script that fits it share this."""

import asyncio
from dataclasses import dataclass

from saiten.graders.translation import prompts
from saiten.graders.translation.ablation import Ablation, ablate
from saiten.graders.translation.checks.exact import CheckResult, check
from saiten.graders.translation.evidence import TranslationEvidence, gather_evidence
from saiten.graders.translation.heads import HeadInputs, head_inputs
from saiten.loading.usercode import in_thread
from saiten.neural.embedding import Embedder, load_embedder
from saiten.neural.entailment import Entailment, load_entailment
from saiten.neural.loading import once
from saiten.neural.reader import Reader, load_reader

_check_once = once(check)


@dataclass(frozen=True)
class Examination:
    """What the frozen models make of an answer, before any fitted weight is applied."""

    checked: CheckResult
    evidence: TranslationEvidence
    missing: list[Ablation]
    added: Ablation | None
    states: HeadInputs


@dataclass(frozen=True)
class Examiner:
    """The local models of one size, which every grader in the process shares."""

    size: str
    reader: Reader
    entailment: Entailment
    embedder: Embedder

    @classmethod
    async def load(cls, size: str, depth: int | None = None) -> "Examiner":
        """The first call downloads the models. `depth` limits the reader's layers."""
        # The dictionaries load on first use, which would hold up the event loop for seconds.
        await in_thread(_check_once, "辞書を引く。", (), "I use a dictionery.")
        reader = await load_reader(depth, size)
        return cls(size, reader, await load_entailment(), await load_embedder())

    async def examine(self, checked: CheckResult) -> Examination:
        """Ask the models about an answer that the exact checks do not settle."""
        source, answer, reader = checked.source, checked.answer, self.reader
        assert answer is not None
        branch = prompts.marking(reader, self.size, source.text, checked.nearest, answer.plain)
        evidence, layers = await asyncio.gather(
            gather_evidence(checked, self.entailment, self.embedder), reader.read(branch)
        )
        states = await head_inputs(reader, self.entailment, answer, layers)
        return Examination(checked, evidence, *await ablate(evidence, self.embedder), states)
