"""How a grader's verdicts agree with the labels in the data."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from saiten.core import OUTCOMES, Counts, Outcome, Trial
from saiten.engine.excerpts import answer_text, brief
from saiten.stats import confusion
from saiten.stats.corrected import corrected_rate
from saiten.stats.intervals import Estimate
from saiten.store.given_labels import answered

# The correction holds for any prediction at all, so undecided rows stay in it, at 0.5. Leaving
# them out would bias the rate wherever the grader is unsure of wrong answers more than right ones.
_PREDICTION: dict[Outcome, float] = {"pass": 1.0, "fail": 0.0, "unsure": 0.5, "error": 0.5}

_DISAGREEMENTS = 3
"""Of each sort."""


@dataclass(frozen=True, slots=True)
class Disagreement:
    """A pass of an answer labelled wrong, or a fail of one labelled right, in brief."""

    id: str
    outcome: Outcome
    answer: str
    explanation: str


@dataclass(frozen=True, slots=True)
class Agreement:
    """Verdicts against labels. Rates leave out `unsure` and `error`.

    `labelled` and `unlabelled` count answers, however often each was graded; the rest count trials.
    `right` and `wrong` are the rows of the confusion matrix: the outcomes of the answers labelled
    true, and of those labelled false. A figure is None where the labels cannot give it.
    `corrected_pass_rate` needs unlabelled rows too, and assumes that the labelled ones are a random
    sample of all. `disagreements` are the first few, with false passes ahead.
    """

    labelled: int
    unlabelled: int
    right: Counts
    wrong: Counts
    false_passes: int
    false_fails: int
    false_pass_rate: Estimate | None
    false_fail_rate: Estimate | None
    balanced_accuracy: Estimate | None
    kappa: Estimate | None
    corrected_pass_rate: Estimate | None
    disagreements: tuple[Disagreement, ...] = ()


class AgreementTally:
    """Counts one grader's outcomes by label and group."""

    __slots__ = ("_cells", "_disagreements", "_picked", "_repeats", "_seen")

    def __init__(self) -> None:
        self._cells: dict[bool | None, dict[Outcome, Counter[str]]] = {
            label: {outcome: Counter() for outcome in OUTCOMES} for label in (True, False, None)
        }
        self._picked: defaultdict[tuple[bool, Outcome], Counter[str]] = defaultdict(Counter)
        self._seen: set[int] = set()
        self._repeats: Counter[bool] = Counter()
        self._disagreements: dict[bool, list[tuple[int, Disagreement]]] = {False: [], True: []}

    def count(self, trial: Trial, position: int = 0, sampled: bool = True) -> None:
        """Count a trial, unless it has no answer. The lowest `position`s are kept as examples."""
        if not answered(trial):
            return
        row, outcome, text = trial.row, trial.verdict.outcome, answer_text(trial.answer)
        # A teacher rules on the doubtful answers alone, so rulings are no random sample.
        sampled = sampled and row.case.tags.get("label_source") != "ruling"
        self.add(row.cluster, outcome, row.label, sampled)
        if (answer := hash((row.id, text, row.label))) in self._seen:
            self._repeats[row.label is not None] += 1
        self._seen.add(answer)
        if row.label is not None and outcome == ("fail" if row.label else "pass"):
            kept = self._disagreements[row.label]
            if all(each.id != row.id for _, each in kept):
                found = Disagreement(row.id, outcome, brief(text), brief(trial.verdict.explanation))
                kept.append((position, found))
                kept[:] = sorted(kept, key=lambda pair: pair[0])[:_DISAGREEMENTS]

    def add(self, group: str, outcome: Outcome, label: bool | None, sampled: bool = True) -> None:
        """Count one verdict. Unlabelled ones matter too: the corrected pass rate rests on them.

        A label that was not `sampled` at random, such as a ruling on an appeal, counts towards
        agreement and is hidden from the correction.
        """
        if not sampled and label is not None:
            self._picked[label, outcome][group] += 1
        cell = self._cells[label][outcome]
        cell[group] = cell.get(group, 0) + 1

    def result(self) -> Agreement | None:
        """The figures, or None if no trial had a label."""
        right, wrong, unknown = self._cells[True], self._cells[False], self._cells[None]
        labelled = sum(cell.total() for cell in (*right.values(), *wrong.values()))
        if not labelled:
            return None
        false_pass = confusion.share(wrong["pass"], wrong["fail"])
        false_fail = confusion.share(right["fail"], right["pass"])
        balanced = None
        if false_pass and false_fail:
            balanced = confusion.balanced_accuracy(false_pass, false_fail)
        return Agreement(
            labelled=labelled - self._repeats[True],
            unlabelled=sum(cell.total() for cell in unknown.values()) - self._repeats[False],
            right=Counts((outcome, cell.total()) for outcome, cell in right.items()),
            wrong=Counts((outcome, cell.total()) for outcome, cell in wrong.items()),
            false_passes=wrong["pass"].total(),
            false_fails=right["fail"].total(),
            false_pass_rate=false_pass,
            false_fail_rate=false_fail,
            balanced_accuracy=balanced,
            kappa=confusion.kappa(right["pass"], right["fail"], wrong["pass"], wrong["fail"]),
            corrected_pass_rate=self._corrected(),
            disagreements=tuple(d for kept in self._disagreements.values() for _, d in kept),
        )

    def _corrected(self) -> Estimate | None:
        if not any(self._cells[None].values()):
            return None
        sample = [
            (cell - self._picked.get((label, outcome), Counter()), _PREDICTION[outcome], label)
            for label in (True, False)
            for outcome, cell in self._cells[label].items()
        ]
        rest = [(cell, _PREDICTION[outcome]) for outcome, cell in self._cells[None].items()]
        rest += [(cell, _PREDICTION[outcome]) for (_, outcome), cell in self._picked.items()]
        return corrected_rate(sample, rest)
