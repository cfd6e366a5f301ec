"""What a benchmark task is given, and what it gives back."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from saiten.core import Lang
from saiten.engine.run import Conclude
from saiten.loading.validation import Strict
from saiten.suite.plan import Plan


class TaskChoices(Strict):
    """What the user chose. None means that it was not given."""

    data: tuple[Path, ...] = ()
    prompt: str | None = None
    ask: Literal["prose", "shape"] | None = None
    candidates: Literal["published", "retrieved"] | None = None
    seed: int | None = None
    limit: int | None = None
    lang: Lang = "en"
    columns: dict[str, str | list[str]] = Field(default_factory=dict)


@dataclass(frozen=True)
class Prepared:
    """A plan that has no models yet, and what goes with it.

    `baseline_params` are handed to each baseline. `model_notes` are printed for the models that
    run, by name; those under `None` are for any model that is not a baseline. `instruction` is the
    question as put to a person, where one can take the task.
    """

    plan: Plan
    baseline_params: Mapping[str, Any] = field(default_factory=dict)
    model_notes: Mapping[str | None, str] = field(default_factory=dict)
    instruction: str | None = None


@dataclass(frozen=True)
class Task:
    """A benchmark. `takes` names the choices that it reads; giving any other is an error.

    Where the rows have answers of their own, `replay` makes the plan for a run with no model.
    `conclude` adds the task's own figures to the summary.
    """

    prepare: Callable[[TaskChoices], Prepared]
    baselines: tuple[str, ...] = ()
    takes: tuple[str, ...] = ("data", "prompt", "ask")
    replay: Callable[[Plan], Plan] | None = None
    conclude: Conclude | None = None
