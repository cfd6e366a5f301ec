"""Marks one answer: the exact checks, then the models, then a correction of its grammar."""

from collections.abc import Sequence
from dataclasses import dataclass

from saiten.core.faults import GRAMMAR
from saiten.graders.translation import correction, prompts
from saiten.graders.translation.checks.exact import CheckResult, check
from saiten.graders.translation.decision import Assessment, assess, fitted
from saiten.graders.translation.detection import Detection
from saiten.graders.translation.diagnosis import diagnose
from saiten.graders.translation.examination import Examiner

# A correction is sought where grammar has this share of the probability of a fault.
_MAYBE_GRAMMAR = 0.25
# A corrected sentence that is still wrong has lost its slip where that is less probable than this.
_CORRECTED = 0.1


@dataclass(frozen=True)
class TranslationMarker:
    """An answer is `unsure` from the probability `unsure` of a fault, and fails from `fail`."""

    examiner: Examiner
    unsure: float
    fail: float

    async def mark(
        self, original: str, texts: Sequence[str], typed: str
    ) -> tuple[list[Detection], str | None]:
        """Every possible fault, and the answer with its faults corrected if it is then right."""
        size, reader = self.examiner.size, self.examiner.reader
        checked = check(original, texts, typed)
        if (answer := checked.answer) is None:
            return list(checked.surface), None
        before = await self._assess(checked)
        if before is None or before.p_wrong < self.unsure:
            return list(checked.surface), correction.own_words(answer)
        uncorrected = [*diagnose(before), *checked.surface], None
        if before.probabilities[GRAMMAR] < _MAYBE_GRAMMAR * before.p_wrong:
            return uncorrected
        if before.p_wrong < self.fail and not correction.COPY_WEIGHT[size]:
            return uncorrected  # Nothing in the copy could turn this close call into a failure.
        copy = await prompts.correcting(reader, original, checked.nearest, answer.plain)
        p_wrong = correction.p_wrong_with_copy(size, copy, before)
        if p_wrong < self.fail:
            return uncorrected
        async for proposal in correction.proposals(size, copy, before):
            again = check(original, texts, proposal.plain)
            if again.surface:
                continue
            after = await self._assess(again)
            found = [*correction.changes(answer, proposal, p_wrong), *checked.surface]
            if after is None or after.p_wrong < self.unsure:
                return found, correction.own_words(answer, proposal.plain)
            if self._lost_its_slip(before, after):
                return [*(d for d in diagnose(after) if (d.answer or "") in typed), *found], None
        return uncorrected

    async def _assess(self, checked: CheckResult) -> Assessment | None:
        if checked.settled:
            return None
        return assess(await self.examiner.examine(checked), *fitted(self.examiner.size))

    def _lost_its_slip(self, before: Assessment, after: Assessment) -> bool:
        """Whether a sentence that is still wrong is now grammatical, and gained no other fault."""
        limit = min(_CORRECTED, before.probabilities[GRAMMAR] - self.unsure)
        was, now = (len(each.examination.checked.mismatches) for each in (before, after))
        no_worse = now <= was and after.p_wrong <= before.p_wrong
        return after.probabilities[GRAMMAR] < limit and no_worse
