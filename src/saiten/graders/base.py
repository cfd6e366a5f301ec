"""What every named grader shares: checked options, a recipe, and failing an empty answer."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from saiten.core import Answer, CallError, Case, DataError, Finding, Grader, Lang, Model, Verdict
from saiten.core.faults import EMPTY
from saiten.loading.provenance import provenance
from saiten.loading.validation import Strict, validate
from saiten.text.reasoning import gradable
from saiten.text.wording import Wording


@dataclass(frozen=True)
class Setting:
    """What a run hands to every grader. Several judges form a panel; paths start at `base`."""

    judges: tuple[Model, ...] = ()
    lang: Lang = "en"
    base: Path = Path()


OptionsT = TypeVar("OptionsT", bound=Strict)


class BaseGrader(Grader, Generic[OptionsT]):
    """A grader that is built from options, as in `number:tolerance=0.5`.

    Options typed on a command line arrive as text, and the `Options` class converts them.
    """

    kind: ClassVar[str]
    """Its name in the catalogue."""

    Options: ClassVar[type[Strict]] = Strict
    main_option: ClassVar[str | None] = None
    """The option that a bare value sets."""

    version: ClassVar[int] = 1
    """Raise it when the same options give another verdict. saiten's own graders have `rules`."""

    needs_reference: ClassVar[bool] = False

    def __init__(
        self, options: Mapping[str, Any] | None = None, setting: Setting | None = None
    ) -> None:
        checked: Any = validate(self.Options, options or {}, f"Grader '{self.kind}'")
        self.options: OptionsT = checked
        self.setting = setting or Setting()

    @property
    def recipe(self) -> Mapping[str, Any]:
        """A built-in grader's has its rules and dictionaries. Subclasses add prompts and models."""
        options = self.options.model_dump(mode="json", by_alias=True)
        recipe = {"type": self.kind, "version": self.version, "options": options}
        modules = (cls.__module__ for cls in type(self).__mro__)
        own = next(module for module in modules if module.startswith("saiten."))
        return recipe if own == __name__ else recipe | provenance(own)

    def check(self, case: Case) -> None:
        """Refuse a case without the reference that this grader compares against."""
        if self.needs_reference and not any(text.strip() for text in case.references):
            raise DataError(f"grader '{self.kind}' needs a reference, and this case has none.")

    async def grade(self, case: Case, answer: Answer) -> Verdict:
        """Drop the reasoning, fail an answer that is then empty, and `mark` any other."""
        self.check(case)
        try:
            answer = gradable(answer)
        except CallError as error:
            return Verdict("error", explanation=str(error))
        if answer.blank:
            message = Wording("saiten.graders", "base", self.setting.lang)("empty")
            return Verdict("fail", explanation=message, findings=(Finding(EMPTY, message),))
        return await self.mark(case, answer)

    @abstractmethod
    async def mark(self, case: Case, answer: Answer) -> Verdict:
        """Mark an answer that is not empty, for a case that passed `check`."""
