"""`rubric`: a judge chooses a level for each criterion, and code adds up the points."""

from dataclasses import replace
from fractions import Fraction
from typing import Any, Self

from pydantic import Field, NonNegativeFloat, model_validator

from saiten.core import Answer, Case, Finding, Verdict
from saiten.core.faults import CRITERION, NOTE
from saiten.graders.judging import Judge, JudgedGrader, JudgeOptions, closed_object
from saiten.loading.validation import Strict
from saiten.text.wording import Wording

Level = str | int | float


class RubricItem(Strict):
    """One criterion: described `levels`, a yes/no `question`, or something to `count`."""

    name: str = Field(pattern=r"\S", max_length=64)
    description: str = ""
    levels: dict[NonNegativeFloat, str] | None = Field(None, min_length=2, max_length=50)
    """Points, and what earns them."""

    question: str | None = None
    count: str | None = None
    max: int | None = Field(None, ge=1, le=50)
    """The most occurrences that count."""

    points: float | None = None
    """For a yes, or for each occurrence (default 1). Negative points come off full marks."""

    weight: float = Field(1, gt=0)

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if sum(bool(given) for given in (self.levels, self.question, self.count)) != 1:
            raise ValueError(f"give '{self.name}' exactly one of 'levels', 'question' and 'count'")
        if bool(self.count) != bool(self.max):
            raise ValueError(f"in '{self.name}', 'count' and 'max' go together")
        if self.points == 0 or (self.levels and self.points is not None):
            raise ValueError(f"in '{self.name}', 'points' cannot be 0, or stand beside 'levels'")
        return self

    @property
    def scale(self) -> dict[Level, Fraction]:
        """What the judge may choose, and the points for each, before the weight."""
        if self.levels:
            return {_plain(points): _exact(points) for points in sorted(self.levels, reverse=True)}
        each = _exact(self.points or 1)
        times: dict[Level, int] = (
            {n: n for n in range(self.max + 1)} if self.max else {"yes": 1, "no": 0}
        )
        floor = min(each * n for n in times.values())
        return {level: each * n - floor for level, n in times.items()}


class RubricOptions(JudgeOptions):
    """Options of `rubric`."""

    criteria: list[RubricItem] = Field(min_length=1, max_length=30)
    threshold: float = Field(0.5, ge=0, le=1)
    """The pass mark, as a share of the points: 0.7 for 21 of 30."""

    @model_validator(mode="after")
    def _distinct(self) -> Self:
        names = [item.name for item in self.criteria]
        if repeated := [name for name in names if names.count(name) > 1]:
            raise ValueError(f"two criteria are named '{repeated[0]}'")
        return self


class Rubric(JudgedGrader[RubricOptions]):
    """Scores the share of the weighted points. `metrics` has each criterion's own share."""

    kind = "rubric"
    Options = RubricOptions
    main_option = "criteria"

    async def grade(self, case: Case, answer: Answer) -> Verdict:
        """An empty answer has 0 in every criterion, or it would drop out of their averages."""
        verdict = await super().grade(case, answer)
        zeros = {item.name: 0.0 for item in self.options.criteria}
        return replace(verdict, metrics=zeros) if answer.blank else verdict

    async def vote(self, judge: Judge, case: Case, answer: Answer) -> Verdict:
        """One call for all the criteria."""
        items, say = self.options.criteria, Wording("saiten.graders", "judges", self.setting.lang)
        schema = closed_object({item.name: _field(item) for item in items})
        shown = [_shown(item) for item in items]
        reply = await judge.ask(case, answer, {"criteria": shown}, schema=schema)

        total = possible = Fraction()
        findings, metrics = [], {}
        for item in items:
            scale, chosen = item.scale, reply[item.name]
            earned, best = scale[chosen["level"]], max(scale.values())
            total += earned * _exact(item.weight)
            possible += best * _exact(item.weight)
            metrics[item.name] = float(earned / best)
            line = say(
                "criterion",
                name=item.name,
                points=_plain(earned),
                best=_plain(best),
                reason=chosen["explanation"],
            )
            findings.append(Finding(NOTE if earned == best else CRITERION, line))
        value = {
            "points": _plain(total),
            "out_of": _plain(possible),
            "levels": {item.name: reply[item.name]["level"] for item in items},
        }
        return Verdict.scored(
            float(total / possible),
            self.options.threshold,
            value=value,
            explanation=say("points", points=value["points"], best=value["out_of"]),
            findings=findings,
            metrics=metrics,
        )


def _field(item: RubricItem) -> dict[str, Any]:
    levels = list(item.scale)
    whole = all(isinstance(level, int) for level in levels)
    kind = "string" if item.question else "integer" if whole else "number"
    return closed_object(
        {"explanation": {"type": "string"}, "level": {"type": kind, "enum": levels}}
    )


def _shown(item: RubricItem) -> dict[str, Any]:
    levels = sorted((item.levels or {}).items(), reverse=True)
    return {**item.model_dump(), "levels": [(_plain(points), text) for points, text in levels]}


def _exact(number: float) -> Fraction:
    """0.1 as one tenth, so that a total on the pass mark is not a hair below it."""
    return Fraction(str(number))


def _plain(number: float | Fraction) -> int | float:
    return int(number) if number == int(number) else float(number)
