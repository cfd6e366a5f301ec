"""The base of graders that ask a judge where there is one, and otherwise read for themselves."""

from abc import abstractmethod
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, TypeVar

from saiten.core import Answer, Case, Model, Verdict
from saiten.core.serial import well_formed
from saiten.graders.base import Setting
from saiten.graders.judging import JudgedGrader, JudgeOptions
from saiten.graders.meaning import large, small
from saiten.graders.meaning.checks import HEADS, Check, claims_of
from saiten.graders.meaning.evidence import LAYERS, PROMPT
from saiten.graders.meaning.source import MAX_ANSWER_CHARACTERS, MAX_SOURCE_CHARACTERS, Source
from saiten.graders.size import DEFAULT_SIZE, Size
from saiten.loading.extras import require
from saiten.loading.provenance import files_digest
from saiten.loading.usercode import in_thread
from saiten.neural import entailment, reader
from saiten.neural.hub import pinned
from saiten.neural.spans import TooLong, refuse_beyond
from saiten.text.wording import Wording

# A long input is a prompt with instructions or documents in it, and its question comes last.
_QUESTION_CHARACTERS = 1_000
_shared_source = lru_cache(maxsize=16)(Source)


class MeaningOptions(JudgeOptions):
    """The options of a grader that can do without a judge."""

    local: bool = False
    """Use the local models even where the run has a judge."""

    size: Size = DEFAULT_SIZE
    """The local models: `large` reads whole answers, and `small` is often unsure."""


MeaningOptionsT = TypeVar("MeaningOptionsT", bound=MeaningOptions)


class MeaningGrader(JudgedGrader[MeaningOptionsT]):
    """A subclass gives `vote` for a judge, and `read` for the local models."""

    needs_judge = False
    version = 2

    def __init__(
        self, options: Mapping[str, Any] | None = None, setting: Setting | None = None
    ) -> None:
        super().__init__(options, setting)
        self.say = Wording("saiten.graders", "meaning", self.setting.lang)
        self.costly = not self.judges
        self._large = self.costly and self.options.size == "large"
        if not self.judges:
            require("local", f"With no judge, grader '{self.kind}'")

    @property
    def judges(self) -> tuple[Model, ...]:
        """None where the option `local` is set."""
        return () if self.options.local else self.setting.judges

    @property
    def recipe(self) -> Mapping[str, Any]:
        """Names the local models, the heads and their prompt, where they do the work."""
        recipe = dict(super().recipe)
        if self.judges:
            del recipe["options"]["size"]
            recipe.pop("libraries", None)  # A judge needs none, so they may not be installed.
            return recipe
        models = [entailment.MODEL, reader.MODEL] if self._large else [entailment.MODEL]
        recipe |= {"models": list(map(pinned, models)), "heads": files_digest(HEADS)}
        return recipe | ({"prompt": files_digest(PROMPT)} if self._large else {})

    async def warm_up(self) -> None:
        """Load the models that will be used."""
        if self._large:
            await reader.load_reader(max(LAYERS))
        if not self.judges:
            await entailment.load_entailment()

    async def mark(self, case: Case, answer: Answer) -> Verdict:
        """By the judges' votes, or else by reading."""
        if self.judges:
            return await super().mark(case, answer)
        try:
            return await self.read(case, answer)
        except TooLong as error:
            return Verdict("error", explanation=str(error))

    @abstractmethod
    async def read(self, case: Case, answer: Answer) -> Verdict:
        """Mark with no judge."""

    async def checked(self, text: str, against: str, case: Case) -> list[Check]:
        """Each sentence of a text against a source."""
        refuse_beyond(MAX_ANSWER_CHARACTERS, text)
        refuse_beyond(MAX_SOURCE_CHARACTERS, against)
        source: Source = await in_thread(_shared_source, well_formed(against))
        question = well_formed(case.input.strip()[-_QUESTION_CHARACTERS:])
        claims = await claims_of(well_formed(text), source, question)
        check = large.check if self._large else small.check
        return await check(claims, source, question)
