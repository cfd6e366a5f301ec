"""One run in progress: its models, graders and store, and the one path that grades."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from saiten import __version__
from saiten.core import (
    Answer,
    Case,
    DataError,
    Edit,
    Grader,
    Reply,
    Row,
    SetupError,
    Trial,
    Verdict,
)
from saiten.core.serial import digest
from saiten.engine.asking import ask, request_for
from saiten.engine.boundary import Boundary, asks_judge
from saiten.engine.identity import Identities
from saiten.engine.lineup import BuiltGrader, Lineup, signature
from saiten.engine.roster import Roster, Wrap
from saiten.engine.spending import OverBudget
from saiten.engine.stored import METER, Meter, StoredModel
from saiten.graders.base import Setting
from saiten.loading.containment import described
from saiten.store import Recorder, Store
from saiten.suite.models import DEFAULT_CONCURRENCY
from saiten.suite.plan import Plan
from saiten.suite.prompt import Prompt
from saiten.tables.cases import case_file_of

_LOCAL_CONCURRENCY = 32
"""With no calls to limit, enough answers wait at once to fill a local model's batches."""


@dataclass(frozen=True)
class Controls:
    """How to run a plan. None of it changes a verdict. `progress` gets answers done, and in all."""

    store: Path | None = None
    concurrency: int | None = None
    timeout: float | None = None
    fresh: bool = False
    max_cost: float | None = None
    cluster: str | None = None
    dry_run: bool = False
    progress: Callable[[int, int], None] | None = None


@dataclass(frozen=True, slots=True)
class Job:
    """A row to answer and grade: by the named `graders` or all, with `prompt` or the plan's."""

    row: Row
    edit: Edit | None = None
    graders: Sequence[str] | None = None
    prompt: Prompt | None = None


def jobs_of(plan: Plan) -> Iterator[Job]:
    """Each row, once for each round."""
    for row in plan.rows:
        for each in plan.rounds:
            yield Job(row, graders=each.graders, prompt=each.prompt)


@dataclass(frozen=True, slots=True)
class _Turn:
    job: Job
    row: Row
    graders: dict[str, BuiltGrader]
    position: int
    slot: int
    model: StoredModel | None
    repeat: int


class Session:
    """Building one checks the models and graders, and touches no store. Grade within `open`."""

    def __init__(self, plan: Plan, controls: Controls, wrap: Wrap = StoredModel) -> None:
        self.plan, self.controls, self._wrap = plan, controls, wrap
        self.complete, self._stopped = True, False
        self._boundary, self._identities = Boundary(controls.timeout), Identities()
        self._roster = Roster(controls, wrap, self._boundary, self._identities)
        asked = [each.with_params({**plan.params, **each.spec.params}) for each in plan.models]
        self.models = self._roster.load(asked, "model")
        self.prompts = dict(zip((m.name for m in self.models), plan.prompts, strict=True))
        self.judges = self._roster.load(plan.judges, "judge")
        self.lineup = Lineup(plan, Setting(self.judges, plan.lang), self._identities)
        self.graders = {name: entries[0].grader for name, entries in self.lineup.named.items()}
        self.signatures = {name: signature(self.lineup.recipe(name)) for name in self.graders}
        self.due: Counter[str] = Counter()
        """The verdicts that each grader owes each model, for the jobs that were checked."""
        self._window = DEFAULT_CONCURRENCY if self.models or self.judges else _LOCAL_CONCURRENCY
        self._notes = [*plan.notes, *self.lineup.notes]

    def check(self, jobs: Iterable[Job]) -> int:
        """Count the jobs. One that cannot be asked or graded is refused before any is paid for."""
        count = 0
        for job in jobs:
            count += 1
            try:
                for model in self.models:
                    request_for(model, job.prompt or self.prompts[model.name], job.row.case)
                for name, entry in self.lineup.of(job.row, job.graders).items():
                    _check(name, entry.grader, job.row.case)
                    self.due[name] += self.plan.repeats
            except DataError as error:
                raise DataError(f"{job.row.place or f'Case {job.row.id}'}: {error}") from None
        return count

    def check_case(self, name: str, case: Case) -> None:
        """Raise `DataError` if one grader could not grade a case, or breaks on checking it."""
        _check(name, self.graders[name], case)

    @asynccontextmanager
    async def open(self, **more: Any) -> AsyncIterator[None]:
        """Begin the run in the store, with `more` in its recipe. Leaving saves what was done."""
        plan = self.plan
        variants = {name: p.recipe for name, p in self.prompts.items() if p is not plan.prompt}
        recipe = {
            "saiten": __version__,
            **(plan.prompt.recipe if self.models else {}),
            **({"prompts": variants} if variants else {}),
            "models": {model.name: model.recipe for model in self.models},
            "graders": {name: self.lineup.recipe(name) for name in self.graders},
            "repeats": plan.repeats,
            "unsure_scores_zero": plan.unsure_scores_zero,
            **more,
        }
        async with AsyncExitStack() as stack:
            self.store = stack.enter_context(Store(self.controls.store))
            self.recorder = Recorder(
                self.store, plan.kind, plan.title, recipe, self.controls.fresh, plan.name
            )
            stack.callback(self.recorder.close)
            stack.callback(self._identities.carry_over)
            stack.callback(self._boundary.close)
            for model in (*self.models, *self.judges):
                model.begin(self.recorder)
                stack.push_async_callback(model.aclose)
            if self.controls.cluster:
                await self._spread(stack, self.controls.cluster)
            for name, entry in self.lineup:
                await self._boundary.warm_up(name, entry.grader)
            yield

    async def grade(
        self, jobs: Iterable[Job], count: int, on_trial: Callable[[Trial, int], None]
    ) -> None:
        """Answer and grade `count` jobs, for every model and repeat. It may be called again.

        `on_trial` gets each trial and its row's position, and all are in the store on return. If
        the budget runs out, the calls in flight land. Unless every verdict that was due has been
        given, for that or any other reason, `complete` turns False.
        """
        turns = self._turns(jobs)
        total = count * self.plan.repeats * max(1, len(self.models))
        done = due = given = 0
        progress = self.controls.progress or (lambda done, total: None)

        def counted(trial: Trial, position: int) -> None:
            nonlocal given
            on_trial(trial, position)
            given += 1

        async def work() -> None:
            nonlocal done, due
            while not self._stopped and (turn := next(turns, None)):
                due += len(turn.graders)
                try:
                    await self._take(turn, counted)
                except OverBudget:
                    self._stopped = True
                done += 1
                progress(done, total)
                await asyncio.sleep(0)  # A grader that never waits would hold up Ctrl-C.

        progress(0, total)
        try:
            async with asyncio.TaskGroup() as group:
                for _ in range(min(self.controls.concurrency or self._window, max(total, 1))):
                    group.create_task(work())
        except ExceptionGroup as errors:
            raise errors.exceptions[0] from None
        self.recorder.flush()
        if (done, given) != (total, due):
            self.complete = False
            if not self._stopped:
                self._notes.append(
                    f"This run is not complete: {total} answers were due, {done} were reached, "
                    f"and {due - given} of their verdicts are missing. Did the cases change?"
                )

    async def verdict(self, name: str, case: Case, answer: Answer) -> Verdict:
        """One grader's verdict, with no trial recorded. It may raise `OverBudget`."""
        return await self._mark(self.lineup.named[name][0], case, answer, Meter(0))

    def common(self) -> dict[str, Any]:
        """The fields of `StoredRun` that do not depend on the verdicts."""
        source, notes = case_file_of(self.plan.rows), list(dict.fromkeys(self._notes))
        if source and source.sheet:
            notes.append(f"Only the sheet '{source.sheet}' was read.")
        notes += [note for model in (*self.models, *self.judges) for note in model.notes]
        if self._stopped:
            again = "without --fresh" if self.controls.fresh else "again"
            notes.append(f"Stopped at --max-cost. Run the same command {again} to go on from here.")
        return {
            "run": self.recorder.run,
            "kind": self.plan.kind,
            "title": self.plan.title,
            "name": self.plan.name,
            "complete": self.complete,
            "spending": tuple(account.spending() for account in self._roster.accounts),
            "columns": source.columns.describe() if source else {},
            "notes": tuple(notes),
            "store": self.store.folder.resolve(),
        }

    async def _spread(self, stack: AsyncExitStack, address: str) -> None:
        from saiten.engine.cluster import connect

        cluster = await stack.enter_async_context(connect(address))
        self._window, timeout = max(self._window, cluster.window), self.controls.timeout
        for name, entry in self.lineup:
            if asks_judge(entry.grader):
                self._notes.append(f"'{name}' ran here and not on the cluster, as it has a judge.")
            else:
                entry.grader = cluster.remote(entry.spec, entry.grader, self.plan.lang, timeout)

    def _turns(self, jobs: Iterable[Job]) -> Iterator[_Turn]:
        draws = [(m, n) for m in self.models or [None] for n in range(self.plan.repeats)]
        for job in jobs:
            # The file's own answer, and its label, say nothing about a model's answer.
            row = replace(job.row, answer=None, label=None, error=None) if self.models else job.row
            position, graders = self.recorder.add_row(row), self.lineup.of(row, job.graders)
            for draw, (model, repeat) in enumerate(draws):
                yield _Turn(job, row, graders, position, draw * len(self.graders), model, repeat)

    async def _take(self, turn: _Turn, on_trial: Callable[[Trial, int], None]) -> None:
        job, model, row = turn.job, turn.model, turn.row
        reply, settled = Reply(row.answer or Answer()), None
        if model:
            prompt = job.prompt or self.prompts[model.name]
            reply, settled = await ask(model, prompt, row.case, turn.repeat, self.plan.lang)
        elif row.error:
            settled = Verdict("error", explanation=row.error)
        answer, by = reply.answer, model.name if model else None
        for slot, (name, entry) in enumerate(turn.graders.items(), turn.slot):
            meter = Meter(turn.repeat)
            verdict = settled or await self._mark(entry, row.case, answer, meter)
            used = reply.usage, meter.usage
            trial = Trial(
                row, turn.repeat, by, name, answer, verdict, *used, job.edit, reply.latency
            )
            self.recorder.add_trial(turn.position, slot, trial)
            on_trial(trial, turn.position)

    async def _mark(self, entry: BuiltGrader, case: Case, answer: Answer, meter: Meter) -> Verdict:
        key = entry.kept_as and digest(entry.kept_as, case, answer, meter.repeat)
        if key and (kept := self.recorder.verdict(key)):
            return kept
        token = METER.set(meter)
        try:
            verdict = await self._boundary.verdict(entry.grader, case, answer)
        finally:
            METER.reset(token)
        if verdict.outcome == "error":
            # If stored, a judge's unusable reply would repeat this error in every later run.
            unusable = {exchange.reply for exchange in verdict.exchanges if exchange.problem}
            for call, reply in meter.calls:
                if reply.stop != "length" and reply.text in unusable:
                    self.recorder.forget_reply(call)
        elif key and not meter.calls:
            self.recorder.keep_verdict(key, verdict)
        return verdict


def _check(name: str, grader: Grader, case: Case) -> None:
    try:
        grader.check(case)
    except SetupError:
        raise
    except Exception as error:
        raise DataError(f"the check of grader '{name}' raised {described(error)}") from None
