"""The base of every grader that asks a judge."""

import asyncio
from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, TypeVar

from pydantic import Field

from saiten.core import Answer, Case, Model, SetupError, Verdict
from saiten.graders.base import BaseGrader, Setting
from saiten.graders.judging.judge import Judge, NoVerdict, rules_key
from saiten.graders.judging.panel import combine
from saiten.graders.judging.prompt import JudgePrompt
from saiten.loading.validation import Strict
from saiten.text.wording import Wording


class JudgeOptions(Strict):
    """The options of every grader that asks a judge."""

    prompt: str | None = None
    """A changed copy of the judge's file, relative to the suite."""

    votes: int = Field(1, ge=1, le=25)
    """How many times each judge is asked. The majority of all votes decides."""

    verdict_only: bool = False
    """Ask for no explanation. An `hf/` judge's probability of a pass is then the score."""


JudgeOptionsT = TypeVar("JudgeOptionsT", bound=JudgeOptions)


class JudgedGrader(BaseGrader[JudgeOptionsT]):
    """A grader whose subclass says only how one judge's reply becomes a verdict, in `vote`.

    Its prompt and schema are `graders/prompts/<kind>.yaml`.
    """

    Options: ClassVar[type[Strict]] = JudgeOptions
    needs_judge: ClassVar[bool] = True
    """False where the subclass marks by other means when there is no judge."""

    instead: ClassVar[str] = ""
    """What someone with no judge can do."""

    def __init__(
        self, options: Mapping[str, Any] | None = None, setting: Setting | None = None
    ) -> None:
        super().__init__(options, setting)
        self._say = Wording("saiten.graders", "judging", self.setting.lang)
        options_given = self.options.prompt or self.options.votes > 1 or self.options.verdict_only
        if self.judges:
            _ = self._prompt  # A fault in a user's file shows before any answer is paid for.
        elif self.needs_judge or options_given:
            reason = "" if self.needs_judge else " for 'prompt', 'votes' and 'verdict_only'"
            raise SetupError(
                f"Grader '{self.kind}' needs a judge{reason}. Name one with "
                f"--judge PROVIDER/MODEL, or with 'judge:' in the suite. {self.instead}".strip()
            )

    @property
    def judges(self) -> tuple[Model, ...]:
        """The models that vote."""
        return self.setting.judges

    @cached_property
    def _prompt(self) -> JudgePrompt:
        name = self.options.prompt
        copy = self.setting.base / Path(name).expanduser() if name else None
        return JudgePrompt.load(self.kind, self.setting.lang, copy)

    @property
    def recipe(self) -> Mapping[str, Any]:
        """Adds the language, the prompt's digest and each judge's own recipe."""
        recipe = {**super().recipe, "lang": self.setting.lang}
        if not self.options.verdict_only:
            del recipe["options"]["verdict_only"]  # Signatures from before the option still hold.
        if self.judges:
            rules = self._say(rules_key(self.options.verdict_only), schema="")
            recipe["prompt"] = self._prompt.digest(rules)
            recipe["judges"] = [dict(model.recipe) for model in self.judges]
        return recipe

    async def mark(self, case: Case, answer: Answer) -> Verdict:
        """Take every vote, and combine them."""
        voters = [(model, n) for model in self.judges for n in range(self.options.votes)]
        if len(voters) == 1:
            return await self._cast(*voters[0], case, answer)
        tasks = [asyncio.create_task(self._cast(*voter, case, answer)) for voter in voters]
        try:
            verdicts = await asyncio.gather(*tasks)
        finally:
            for task in tasks:
                task.cancel()
        names = (model.name for model, _ in voters)
        return combine(list(zip(names, verdicts, strict=True)), self._say)

    @abstractmethod
    async def vote(self, judge: Judge, case: Case, answer: Answer) -> Verdict:
        """One judge's verdict, from one or more calls of `judge.ask`."""

    async def _cast(self, model: Model, sample: int, case: Case, answer: Answer) -> Verdict:
        judge = Judge(
            model, self._prompt, self._say, sample, verdict_only=self.options.verdict_only
        )
        try:
            verdict = await self.vote(judge, case, answer)
        except NoVerdict as problem:
            verdict = Verdict("error", explanation=str(problem))
        return replace(verdict, exchanges=tuple(judge.exchanges))
