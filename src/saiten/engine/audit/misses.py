"""Counts one grader's misses."""

from collections import defaultdict
from collections.abc import Sequence

from rapidfuzz.distance import Indel

from saiten.core import Counts, Edit, Trial
from saiten.engine.audit.families import LABELLED_WRONG, ORIGINAL
from saiten.engine.audit.summary import Expects, Flips, GraderAudit, KindResult, Miss
from saiten.mutations import Mutation
from saiten.stats.gate import judge_gate, worst_gate
from saiten.stats.intervals import ClusteredMean
from saiten.suite.prompt import tag_of

_EXAMPLES = 3
_COMPARED_CHARACTERS = 2000


class GraderTally:
    """One grader's results by kind, and by each value of the tags `by`."""

    def __init__(self, name: str, signature: str, setting: str, by: Sequence[str]) -> None:
        self._name, self._signature, self._setting = name, signature, setting
        self._kinds: dict[str, _KindTally] = defaultdict(_KindTally)
        self._slices: dict[str, dict[str, dict[Expects, _KindTally]]] = {tag: {} for tag in by}
        self._flips = ClusteredMean()
        self._first_error: str | None = None
        self.skipped = 0

    def add(self, edit: Edit, tries: Sequence[Trial]) -> float | None:
        """Count the tries of one answer, and return the share of the graded ones that missed."""
        row = tries[0].row
        errors = [t.verdict.explanation for t in tries if t.verdict.outcome == "error"]
        if errors and self._first_error is None:
            self._first_error = errors[0]
        if len(tries) - len(errors) > 1:
            outcomes = {trial.verdict.outcome for trial in tries} - {"error"}
            self._flips.add(row.cluster, len(outcomes) > 1)
        for tag, slices in self._slices.items() if edit.kind != LABELLED_WRONG else ():
            sides = slices.setdefault(
                (tag_of(row.case, tag) or "").strip(), defaultdict(_KindTally)
            )
            sides[edit.expects].add(edit, tries)
        missed = self._kinds[edit.kind].add(edit, tries)
        graded = sum(trial.verdict.score is not None for trial in tries)
        if missed:
            self._kinds[edit.kind].remember(edit, missed[0])
        return len(missed) / graded if graded else None

    def result(self, mutations: Sequence[Mutation], limit: float | None) -> GraderAudit:
        """The figures. With a `limit`, every kind of answer that was tried must meet it."""
        originals = self._kinds[ORIGINAL].result(ORIGINAL, "pass", "known to be good", limit)
        kinds = [self._kinds[m.kind].result(m.kind, m.expects, m.phrase, limit) for m in mutations]
        wrong = self._kinds[LABELLED_WRONG].result(LABELLED_WRONG, "fail", "labelled wrong", limit)
        gate = None
        if originals.gate:
            # Passing the originals proves nothing unless some mutant was tried as well.
            on_mutants = worst_gate(k.gate for k in kinds if k.gate)
            gate = worst_gate([originals.gate, on_mutants, wrong.gate or "pass"])
        flips = None
        if seen := self._flips.estimate():
            flips = Flips(self._flips.count, round(self._flips.total), seen.value, seen.interval)
        slices = {
            tag: {
                value: (
                    sides["fail"].result("wrong", "fail", "that are wrong"),
                    sides["pass"].result("good", "pass", "that are good"),
                )
                for value, sides in sorted(values.items())
            }
            for tag, values in self._slices.items()
        }
        return GraderAudit(
            grader=self._name,
            kinds=tuple(kinds),
            originals=originals,
            signature=self._signature,
            setting=self._setting,
            skipped=self.skipped,
            flips=flips,
            first_error=self._first_error,
            gate=gate,
            slices=slices,
            labelled_wrong=wrong if wrong.total else None,
        )


class _KindTally:
    def __init__(self) -> None:
        self._outcomes = Counts()
        self._misses = ClusteredMean()
        self._worst: list[tuple[tuple[float, float], Miss]] = []

    def add(self, edit: Edit, tries: Sequence[Trial]) -> list[Trial]:
        """Count the tries of one answer, and return those that missed."""
        missed = []
        for trial in tries:
            self._outcomes[trial.verdict.outcome] += 1
            if trial.verdict.score is not None:
                wrong = trial.verdict.outcome != edit.expects
                self._misses.add(trial.row.cluster, wrong)
                missed += [trial] * wrong
        return missed

    def remember(self, edit: Edit, trial: Trial) -> None:
        """Keep the surest misses: of those, the largest edit passed or the smallest one failed."""
        row, text, score = trial.row, trial.answer.text, trial.verdict.score or 0.0
        if any((kept.original, kept.answer) == (edit.original, text) for _, kept in self._worst):
            return
        cut = _COMPARED_CHARACTERS
        size = Indel.normalized_distance(edit.original[:cut], text[:cut])
        rank = (-score, -size) if edit.expects == "fail" else (score, size)
        miss = Miss(row.id, row.case.input, edit.original, text, score, trial.verdict.explanation)
        ranked = sorted([*self._worst, (rank, miss)], key=lambda kept: (kept[0], kept[1].id))
        self._worst = ranked[:_EXAMPLES]

    def result(
        self, kind: str, expects: Expects, phrase: str, limit: float | None = None
    ) -> KindResult:
        total, graded, missed = self._outcomes.total, self._misses.count, self._misses.total
        gate = None
        if limit is not None and total:
            gate = judge_gate(graded - missed, graded, total - graded, 1 - limit)
        return KindResult(
            kind=kind,
            expects=expects,
            phrase=phrase,
            total=total,
            missed=round(missed),
            unsure=self._outcomes["unsure"],
            error=self._outcomes["error"],
            rate=self._misses.mean,
            interval=self._misses.interval(),
            examples=tuple(miss for _, miss in self._worst),
            gate=gate,
        )
