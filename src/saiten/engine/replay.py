"""A stored run's answers, to be graded again under the models and repeats that gave them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from saiten.core import (
    LANGS,
    Answer,
    CallError,
    Model,
    Reply,
    Request,
    Row,
    SetupError,
    Stop,
    Tool,
    Trial,
)
from saiten.core.serial import digest
from saiten.engine.spending import Account, Budget
from saiten.engine.stored import StoredModel
from saiten.engine.summary import Summary
from saiten.store import RunInfo, Store
from saiten.suite.models import model_choices
from saiten.suite.plan import Plan
from saiten.suite.prompt import Prompt
from saiten.text.wording import Wording

_STOPS: tuple[Stop, ...] = ("length", "refusal", "malformed")


def replay_plan(store: Store, run: RunInfo) -> Plan:
    """A plan with the run's cases and answers, and no graders: not even the cases' own."""
    if run.kind not in ("run", "grade"):
        raise SetupError(f"Run {run.id} is a benchmark. Run it again: its replies are stored.")
    recipe = run.recipe
    tools = [Tool(**tool) for tool in recipe.get("tools", ())]
    prompt = Prompt(recipe.get("prompt"), recipe.get("system"), recipe.get("output"), tools)
    models = [Recorded(name, each) for name, each in recipe["models"].items()]
    own = recipe.get("prompts", {})
    choices = tuple(
        replace(choice, templates=own.get(model.name, {}))
        for model, choice in zip(models, model_choices(models), strict=True)
    )
    by_name = {
        m.name: (m, prompt.variant(c.templates)) for m, c in zip(models, choices, strict=True)
    }
    rows: dict[str, Row] = {}
    for trial in store.trials(run.id, labelled=False):
        rows.setdefault(trial.row.id, replace(trial.row, graders=()))
        if trial.model:
            model, asked_with = by_name[trial.model]
            model.remember(trial, asked_with)
    return Plan(
        title=run.title,
        rows=list(rows.values()),
        models=choices,
        prompt=prompt,
        repeats=recipe["repeats"],
        by=tuple(Summary.model_validate(run.summary).results[0].slices),
        kind="grade",
        notes=(f"The answers are those of run {run.id}.",),
    )


class Recorded(Model):
    """Gives each case the reply that it got before, or the failure."""

    def __init__(self, name: str, recipe: Mapping[str, Any]) -> None:
        self.name, self._recipe = name, recipe
        self._replies: dict[str, Reply | str] = {}
        # A trial shows why its reply stopped only in the words of its verdict.
        self._stops = {Wording("saiten.engine", "asking", x)(s): s for x in LANGS for s in _STOPS}

    @property
    def recipe(self) -> Mapping[str, Any]:
        return self._recipe

    def remember(self, trial: Trial, prompt: Prompt) -> None:
        """Keep the reply of a trial that was asked with `prompt`."""
        case, verdict = trial.row.case, trial.verdict
        request = replace(prompt.request(case, trial.repeat), tags=case.tags, context=case.context)
        stop = self._stops.get(verdict.explanation, "done")
        failed = verdict.outcome == "error" and stop == "done" and trial.answer == Answer()
        reply = Reply(trial.answer, stop, trial.usage, latency=trial.latency)
        self._replies[_key(request)] = verdict.explanation if failed else reply

    async def complete(self, request: Request) -> Reply:
        return self.reply(request)

    def reply(self, request: Request) -> Reply:
        """The reply that was kept, or `CallError` for a call that failed."""
        reply = self._replies[_key(request)]
        if isinstance(reply, str):
            raise CallError(reply)
        return reply


class Replayed(StoredModel):
    """A recorded model as a session asks it: every reply is a reused one."""

    def __init__(self, model: Model, account: Account, budget: Budget | None) -> None:
        super().__init__(model, account, budget)
        self.takes = frozenset({"tags", "context"})

    def _stored(self, key: str, request: Request) -> Reply | None:
        assert isinstance(self._model, Recorded)
        return self._model.reply(request)


def _key(request: Request) -> str:
    return digest(request.messages, request.tags, request.context, request.sample)
