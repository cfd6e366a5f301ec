"""Other tools' scorers as saiten graders, so that they can be audited."""

import inspect
import math
from abc import abstractmethod
from collections.abc import Callable, Mapping
from importlib import import_module, metadata
from typing import Any, ClassVar

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from saiten.core import Answer, Case, SetupError, Verdict, did_you_mean
from saiten.graders.base import BaseGrader, Setting
from saiten.loading.usercode import UserCode
from saiten.loading.validation import Strict


class ForeignOptions(Strict):
    scorer: str | SkipJsonSchema[Any]
    """One of the tool's own scorers by name, or `FILE.py:NAME`."""

    args: dict[str, Any] = Field(default_factory=dict)
    """The keyword arguments to make it with."""

    threshold: float = Field(0.5, ge=0, le=1)
    """The score at which an answer passes."""


def _merit(verdict: Verdict) -> tuple[bool, bool, float]:
    """An undecided verdict lies between a pass and a fail, since it might have been either."""
    return verdict.passed, verdict.score is None, verdict.score or 0


class _Foreign(BaseGrader[ForeignOptions]):
    Options = ForeignOptions
    main_option = "scorer"
    package: ClassVar[str]
    module: ClassVar[str]

    def __init__(
        self, options: Mapping[str, Any] | None = None, setting: Setting | None = None
    ) -> None:
        super().__init__(options, setting)
        try:
            self._version = metadata.version(self.package)
        except metadata.PackageNotFoundError:
            raise SetupError(f"Grader '{self.kind}' needs: pip install {self.package}") from None
        self._code = self._find(self.options.scorer)
        self._scorer = self._code.target
        if not self._is_ready(self._scorer):
            try:
                self._scorer = self._scorer(**self.options.args)
            except Exception as error:
                raise SetupError(f"Cannot make '{self._code.name}': {error}") from None

    @property
    def recipe(self) -> Mapping[str, Any]:
        """The scorer by name, with its package's version and a digest of its code."""
        options = {**dict(self.options), "scorer": self._code.name}
        found = {self.package: self._version, "code": self._code.digest}
        return {"type": self.kind, "version": self.version, "options": options, **found}

    async def grade(self, case: Case, answer: Answer) -> Verdict:
        """Empty answers reach the scorer too, so that an audit sees what it makes of them."""
        return await self.mark(case, answer)

    def _find(self, given: Any) -> UserCode:
        if not isinstance(given, str):
            return UserCode.of(given)
        if ":" in given:
            return UserCode.load(given, self.setting.base)
        module = import_module(self.module)
        if not hasattr(module, given):
            names = [name for name in dir(module) if name[0] != "_"]
            raise SetupError(f"{self.package} has no '{given}'. {did_you_mean(given, names)}")
        return UserCode(getattr(module, given), given, "")

    def _is_ready(self, target: Callable[..., Any]) -> bool:
        return not inspect.isclass(target)

    def _verdict(self, value: Any, explanation: str | None) -> Verdict:
        if value is None or (isinstance(value, float) and math.isnan(value)):
            return Verdict("unsure", explanation=explanation or "It gave no score.")
        if not isinstance(value, bool | int | float) or not 0 <= value <= 1:
            return Verdict("error", explanation=f"{value!r:.80} is not a score from 0 to 1.")
        return Verdict.scored(value, self.options.threshold, explanation=explanation or "")


class _OneReference(_Foreign):
    """For scorers that take one expected value: the best verdict over the references counts."""

    async def mark(self, case: Case, answer: Answer) -> Verdict:
        """Score the answer against each reference."""
        verdicts = [await self._against(case, answer, each) for each in case.references or [None]]
        return max(verdicts, key=_merit)

    @abstractmethod
    async def _against(self, case: Case, answer: Answer, expected: str | None) -> Verdict: ...


class InspectScorer(_Foreign):
    """An Inspect AI scorer, as in `inspect:match`."""

    kind, package, module = "inspect", "inspect-ai", "inspect_ai.scorer"
    _LETTERS: ClassVar = {"C": 1.0, "P": 0.5, "I": 0.0, "N": 0.0}

    def _is_ready(self, target: Callable[..., Any]) -> bool:
        return inspect.iscoroutinefunction(target)

    async def mark(self, case: Case, answer: Answer) -> Verdict:
        """Score the answer as the output of a one-turn sample."""
        from inspect_ai.model import ChatMessageUser, ModelName, ModelOutput
        from inspect_ai.scorer import Target
        from inspect_ai.solver import TaskState

        output = ModelOutput.from_content("saiten", answer.text)
        target = Target(list(case.references))
        context = answer.context or case.context
        state = TaskState(
            model=ModelName("none/none"),
            sample_id=0,
            epoch=1,
            input=case.input,
            messages=[ChatMessageUser(content=case.input), output.message],
            target=target,
            output=output,
            metadata={**case.tags, **({"context": context} if context else {})},
        )
        score = await self._scorer(state, target)
        if score is None:
            return self._verdict(None, None)
        # Inspect's own conversion scores anything that it does not know as 0.
        value = self._LETTERS.get(str(score.value), score.value)
        return self._verdict(value, score.explanation)


class AutoevalsScorer(_OneReference):
    """An autoevals scorer, as in `autoevals:Levenshtein`."""

    kind = package = module = "autoevals"

    async def _against(self, case: Case, answer: Answer, expected: str | None) -> Verdict:
        context = answer.context or case.context
        more = {"input": case.input, **({"context": context} if context else {})}
        score = await self._scorer.eval_async(answer.text, expected, **more)
        if score.error:
            return Verdict("error", explanation=str(score.error))
        return self._verdict(score.score, score.metadata.get("rationale"))


class PydanticEvaluator(_OneReference):
    """A pydantic-evals evaluator, as in `pydantic-evals:EqualsExpected`."""

    kind = package = "pydantic-evals"
    module = "pydantic_evals.evaluators"

    async def _against(self, case: Case, answer: Answer, expected: str | None) -> Verdict:
        from pydantic_evals.evaluators import EvaluatorContext
        from pydantic_evals.otel import SpanTree

        result = await self._scorer.evaluate_async(
            EvaluatorContext(
                name=None,
                inputs=case.input,
                metadata={**case.tags, "context": answer.context or case.context},
                expected_output=expected,
                output=answer.text,
                duration=0.0,
                _span_tree=SpanTree(),
                attributes={},
                metrics={},
            )
        )
        parts = list(result.values()) if isinstance(result, Mapping) else [result]
        verdicts = [
            self._verdict(getattr(part, "value", part), getattr(part, "reason", None))
            for part in parts or [None]
        ]
        # Where it gives several results, all must pass.
        return min(verdicts, key=_merit)
