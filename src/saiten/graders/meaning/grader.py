"""The base of graders that ask a judge where there is one, and otherwise read for themselves."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import Any, TypeVar

from saiten.core import Answer, Case, Model, Verdict
from saiten.graders.base import Setting
from saiten.graders.judging import JudgedGrader, JudgeOptions
from saiten.loading.extras import require
from saiten.neural.entailment import MODEL, Entailment, TooLong, load_entailment
from saiten.text.wording import Wording


class MeaningOptions(JudgeOptions):
    """The options of a grader that can do without a judge."""

    local: bool = False
    """Use the local model even where the run has a judge."""


MeaningOptionsT = TypeVar("MeaningOptionsT", bound=MeaningOptions)


class MeaningGrader(JudgedGrader[MeaningOptionsT]):
    """A subclass gives `vote` for a judge, and `read` for the local entailment model."""

    needs_judge = False

    def __init__(
        self, options: Mapping[str, Any] | None = None, setting: Setting | None = None
    ) -> None:
        super().__init__(options, setting)
        self.say = Wording("saiten.graders", "meaning", self.setting.lang)
        self.costly = not self.judges
        if not self.judges:
            require("local", f"With no judge, grader '{self.kind}'")

    @property
    def judges(self) -> tuple[Model, ...]:
        """None where the option `local` is set."""
        return () if self.options.local else self.setting.judges

    @property
    def recipe(self) -> Mapping[str, Any]:
        """Names the local model where it does the work."""
        return super().recipe if self.judges else {**super().recipe, "models": [MODEL]}

    async def warm_up(self) -> None:
        """Load the entailment model, if it will be used."""
        if not self.judges:
            await load_entailment()

    async def mark(self, case: Case, answer: Answer) -> Verdict:
        """By the judges' votes, or else by reading."""
        if self.judges:
            return await super().mark(case, answer)
        try:
            return await self.read(await load_entailment(), case, answer)
        except TooLong as error:
            return Verdict("error", explanation=str(error))

    @abstractmethod
    async def read(self, model: Entailment, case: Case, answer: Answer) -> Verdict:
        """Mark with no judge."""
