"""Looks for the best change, in sight of the learning part alone."""

from collections.abc import AsyncIterator, Iterator
from dataclasses import dataclass

from saiten.engine.tune import prompts
from saiten.engine.tune.comparison import BeforeAfter, Outcomes
from saiten.engine.tune.design import TuningDesign
from saiten.engine.tune.evidence import LabelledAnswer
from saiten.engine.tune.heads import fit_head, question_of
from saiten.engine.tune.session import TuningSession, Verdicts
from saiten.engine.tune.summary import TriedChange
from saiten.engine.tune.thresholds import thresholds
from saiten.graders.tuned.file import GraderChange
from saiten.graders.tuned.grader import Unjudged


@dataclass(frozen=True)
class Candidate:
    """A change, and how it compares with the original."""

    change: GraderChange
    comparison: BeforeAfter

    def attempt(self) -> TriedChange:
        """Its figures."""
        change, found = self.change, self.comparison
        return TriedChange(
            means=change.means, threshold=change.threshold, gain=found.estimate, worse=found.worse
        )


def outcomes_of(verdicts: Verdicts) -> Outcomes:
    """Each verdict's outcome."""
    return {item: verdict.outcome for item, verdict in verdicts.items()}


def compare(
    session: TuningSession, design: TuningDesign, before: Outcomes, after: Outcomes
) -> BeforeAfter:
    """The comparison that this tuning calls for."""
    from_nothing = isinstance(session.original.inner, Unjudged)
    return BeforeAfter(before, after, design.split.labels_decide, from_nothing)


def best(candidates: list[Candidate]) -> Candidate | None:
    """The gain of most merit that makes no rate clearly worse; of equals, the first."""
    gaining = [each for each in candidates if each.comparison.estimate > 1e-9]
    gaining.sort(key=lambda each: -round(each.comparison.merit, 9))
    return next((each for each in gaining if not each.comparison.worse), None)


class Search:
    """`verdicts` are the original's on the learning part."""

    def __init__(self, session: TuningSession, design: TuningDesign, verdicts: Verdicts) -> None:
        self._session, self._design, self._verdicts = session, design, verdicts
        self._before = outcomes_of(verdicts)

    async def candidates(self) -> AsyncIterator[Candidate]:
        """One for each means that suits the grader, simplest first."""
        session, size = self._session, self._design.size
        for candidate in self._with_thresholds(GraderChange(), self._verdicts):
            yield candidate
        for number, (change, quoted) in enumerate(await self._rewordings(), 1):
            await session.enlist(name := f"try-{number}", change)
            unseen = (item for item in self._verdicts if item not in quoted)
            verdicts = await session.verdicts(name, unseen)
            yield self._candidate(change, outcomes_of(verdicts))
            for candidate in self._with_thresholds(change, verdicts):
                yield candidate
        question = question_of(session)
        if question and size and (found := await fit_head(session, question, size, self._before)):
            yield self._candidate(GraderChange(head=found[0]), found[1])

    def _candidate(self, change: GraderChange, after: Outcomes) -> Candidate:
        return Candidate(change, compare(self._session, self._design, self._before, after))

    def _with_thresholds(self, change: GraderChange, verdicts: Verdicts) -> Iterator[Candidate]:
        """The best threshold, or else the best of those that were ruled out, to show why."""
        own = outcomes_of(verdicts)
        tried = [
            self._candidate(change.model_copy(update={"threshold": threshold}), after)
            for threshold, after in thresholds(verdicts)
            if after != own
        ]
        if tried:
            yield best(tried) or max(tried, key=lambda each: each.comparison.estimate)

    async def _rewordings(self) -> list[tuple[GraderChange, list[LabelledAnswer]]]:
        """Each change to a judge's prompt, with the answers that it quotes."""
        session, lang = self._session, self._session.plan.lang
        if not (session.original.prompt and (spots := prompts.blind_spots(self._before))):
            return []
        guidance = prompts.guidance(spots, self._design.phrases, lang)
        quoted = prompts.chosen_examples(spots, self._before)
        examples = tuple(map(prompts.example, quoted))
        changes: list[tuple[GraderChange, list[LabelledAnswer]]] = [
            (GraderChange(guidance=guidance), [])
        ]
        if examples:
            changes.append((GraderChange(guidance=guidance, examples=examples), quoted))
        if session.rewriter:
            source = session.original.prompt.system.source
            request = prompts.rewrite_request(source, spots, self._verdicts, lang)
            try:
                text = await prompts.rewritten(session.rewriter, request, source)
                changes.append((GraderChange(instructions=text, examples=examples), quoted))
            except prompts.NoRewrite as problem:
                session.notes.append(
                    f"The rewrite by {session.rewriter.name} was not tried: {problem}."
                )
        return changes
