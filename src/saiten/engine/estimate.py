"""`--dry-run`: the calls that a run would make and their cost, without making any."""

from collections.abc import Iterable
from contextlib import ExitStack
from functools import partial

from saiten.core import Answer, CallError, Model, Reply, Request, Usage
from saiten.engine.asking import ask
from saiten.engine.boundary import asks_judge, verdict_of
from saiten.engine.session import Controls, Job, Session, jobs_of
from saiten.engine.spending import GUESSED_REPLY_TOKENS, Account, Budget, prompt_tokens
from saiten.engine.stored import METER, Meter, StoredModel
from saiten.engine.summary import JsonModel, Spending
from saiten.store import Store, has_runs
from saiten.suite.plan import Plan


class CostEstimate(JsonModel):
    """In `spending`, `asked` counts the calls still to make and `paid` is their guessed cost."""

    answers: int
    spending: tuple[Spending, ...]
    notes: tuple[str, ...]


class _DryRunModel(StoredModel):
    """Finds stored replies as a run would, and counts the others without asking."""

    def __init__(
        self, store: Store | None, model: Model, account: Account, budget: Budget | None
    ) -> None:
        super().__init__(model, account, None)
        self._store = store if model.reusable else None

    def _stored(self, key: str, request: Request) -> Reply | None:
        if not self._store:
            return None
        earlier = self._released_key(request)
        return self._store.reply(key) or (self._store.reply(earlier) if earlier else None)

    async def _ask(self, key: str, request: Request) -> Reply:
        # A function model with no price reports no tokens in a real run, so none are guessed.
        counted = self.reusable or self.account.price
        usage = Usage(prompt_tokens(request), GUESSED_REPLY_TOKENS) if counted else Usage()
        self.account.add(usage, request, None, reused=False)
        raise CallError("Not asked in a dry run.")


async def estimate(
    plan: Plan, controls: Controls, jobs: Iterable[Job] | None = None
) -> CostEstimate:
    """Rehearse `jobs`, by default the plan's. No local model or user's grader is run."""
    with ExitStack() as stack:
        stored = has_runs(controls.store) and not controls.fresh
        store = stack.enter_context(Store(controls.store)) if stored else None
        session = Session(plan, controls, partial(_DryRunModel, store))
        answers = 0
        for job in jobs_of(plan) if jobs is None else jobs:
            session.check([job])
            for model in session.models or [None]:
                for repeat in range(plan.repeats):
                    answers += 1
                    answer = job.row.answer or Answer()
                    if model:
                        prompt = job.prompt or session.prompts[model.name]
                        reply, settled = await ask(model, prompt, job.row.case, repeat, "en")
                        answer = Answer("yes " * GUESSED_REPLY_TOKENS) if settled else reply.answer
                    token = METER.set(Meter(repeat))
                    for entry in session.lineup.of(job.row, job.graders).values():
                        if asks_judge(entry.grader) and not entry.grader.costly:
                            await verdict_of(entry.grader, job.row.case, answer)
                    METER.reset(token)
    models = (*session.models, *session.judges)
    notes = [
        f"Tokens are guessed from the length of the text, with {GUESSED_REPLY_TOKENS} for each "
        "reply. Reasoning, and a judge's second call on one answer, come on top."
    ] * bool(models)
    notes += [
        f"'{name}' asks the judge only about close calls, which are not counted here."
        for name, grader in session.graders.items()
        if grader.costly and asks_judge(grader)
    ]
    spending = tuple(model.account.spending() for model in models)
    return CostEstimate(answers=answers, spending=spending, notes=tuple(notes))
