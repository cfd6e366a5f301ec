"""What a run comes to. As JSON, this is what `--json` prints and what the store keeps."""

from collections.abc import Iterable, Iterator
from math import ceil
from pathlib import Path
from statistics import median
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from saiten.core import OUTCOMES, Counts, Finding, Outcome, Trial
from saiten.engine.agreement import Agreement
from saiten.engine.gates.checks import GateCheck
from saiten.stats.gate import GateResult
from saiten.stats.repeats import Reliability
from saiten.store import Store
from saiten.tables.export import flat_record


class JsonModel(BaseModel):
    """Frozen data whose JSON keys may be Python keywords, such as `pass`."""

    model_config = ConfigDict(
        frozen=True, validate_by_name=True, serialize_by_alias=True, defer_build=True
    )


class Marks(JsonModel):
    """How many answers got each verdict. `score` is the mean over `pass` and `fail`, or null."""

    total: int
    passed: int = Field(validation_alias="pass", serialization_alias="pass")
    failed: int = Field(validation_alias="fail", serialization_alias="fail")
    unsure: int
    error: int
    score: float | None

    @classmethod
    def of(cls, outcomes: Iterable[Outcome]) -> "Marks":
        """Count outcomes that have no partial scores."""
        counts = Counts.of(outcomes)
        score = counts["pass"] / counts.graded if counts.graded else None
        return Marks.model_validate({"total": counts.total, "score": score} | counts)

    @property
    def outcomes(self) -> Counts:
        """The four counts as one value."""
        return Counts(
            zip(OUTCOMES, (self.passed, self.failed, self.unsure, self.error), strict=True)
        )


class ScoreSummary(Marks):
    """A score never stands without the four counts, and has its interval."""

    interval: tuple[float, float] | None
    metrics: dict[str, float] = {}


class Example(JsonModel):
    """A trial that did not pass, in brief."""

    id: str
    outcome: Outcome
    answer: str
    explanation: str
    findings: tuple[Finding, ...] = ()


class _Named(JsonModel):
    model: str | None
    grader: str


class Result(ScoreSummary, _Named):
    """One grader's figures for one model. `slices` go from a tag, to its value, to the counts."""

    signature: str
    gate: GateResult | None = None
    slices: dict[str, dict[str, ScoreSummary]] = {}
    agreement: Agreement | None = None
    reliability: Reliability | None = None
    examples: tuple[Example, ...] = ()


class Latency(JsonModel):
    """Seconds for one reply. A reused reply counts with the time that it first took."""

    median: float
    p95: float
    max: float

    @classmethod
    def of(cls, seconds: Iterable[float]) -> "Latency | None":
        """None where no reply was timed."""
        if not (ordered := sorted(seconds)):
            return None
        p95 = ordered[ceil(0.95 * len(ordered)) - 1]
        return cls(median=round(median(ordered), 4), p95=p95, max=ordered[-1])


class Spending(JsonModel):
    """What one model or judge used. Tokens and `cost` cover reused replies; `paid` does not.

    Money is in US dollars, and None where the price is unknown.
    """

    role: str
    model: str
    asked: int
    reused: int
    input_tokens: int
    output_tokens: int
    cost: float | None
    paid: float | None
    latency: Latency | None = None


class StoredRun(JsonModel):
    """What every stored run's summary has. It is `complete` with every verdict that was due."""

    run: str
    kind: str
    title: str
    name: str | None = None
    complete: bool = True
    gate: GateResult | None = None
    spending: tuple[Spending, ...] = ()
    columns: dict[str, list[str]] = {}
    notes: tuple[str, ...] = ()
    store: Path | None = Field(None, exclude=True, repr=False)

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        return self.model_dump(mode="json")

    def trials(self) -> Iterator[Trial]:
        """The run's trials, read from its store in the order of the cases."""
        with Store(self.store) as store:
            yield from store.trials(self.run)

    def records(self) -> list[dict[str, Any]]:
        """The trials as flat dicts, with tags and metrics as keys, to make a data frame of."""
        return list(map(flat_record, self.trials()))

    def _status(self, errors: bool) -> int:
        if self.gate:
            return {"pass": 0, "fail": 1, "inconclusive": 3}[self.gate]
        return 0 if self.complete and not errors else 3


class Summary(StoredRun):
    """The figures of a `run`, a `grade` or a `bench`: one result per model and grader."""

    results: tuple[Result, ...]
    min_score: float | None = None
    checks: tuple[GateCheck, ...] = ()

    @property
    def exit_status(self) -> int:
        """0 done, 1 the gate failed, 3 inconclusive."""
        return self._status(any(result.error for result in self.results))
