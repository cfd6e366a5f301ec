"""`python`: a user's function or class as a grader."""

import inspect
import logging
import re
import reprlib
from collections.abc import Callable, Mapping
from numbers import Real
from typing import Any

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from saiten.core import Answer, Case, Grader, SetupError, Verdict
from saiten.graders.base import BaseGrader, Setting
from saiten.loading.containment import described
from saiten.loading.usercode import UserCode
from saiten.loading.validation import Strict

_log = logging.getLogger(__name__)
_NAMES_OF_TEXTS = ("answer", "output", "response", "prediction", "actual", "expected", "reference")


class PythonOptions(Strict):
    function: str | SkipJsonSchema[Callable[..., Any]]
    """`FILE.py:NAME`: a `Grader` class, or a function of `(case, answer)` for a bool or a score."""

    threshold: float = Field(0.5, ge=0, le=1)
    """The score at which an answer passes."""


class Python(BaseGrader[PythonOptions]):
    """Calls `function(case, answer)`, sync or async, with the text or the whole `Answer`."""

    kind = "python"
    Options = PythonOptions
    main_option = "function"

    def __init__(
        self, options: Mapping[str, Any] | None = None, setting: Setting | None = None
    ) -> None:
        super().__init__(options, setting)
        self.code = _code(self.options.function, self.setting)
        if not callable(self.code.target):
            raise SetupError(f"Grader 'python': '{self.code.name}' is not a function.")
        parameters = self.code.parameters or []
        self._whole = any(map(_asks_for_answer, parameters[1:2]))
        # Other tools call grade(output, expected). Here, comparing those two would fail them all.
        if parameters and parameters[0].name in _NAMES_OF_TEXTS:
            _log.warning(
                "Warning: '%s' is called with (case, answer), so its '%s' is the case. "
                "The expected texts are case.references.",
                self.code.name,
                parameters[0].name,
            )

    @property
    def recipe(self) -> Mapping[str, Any]:
        """The function by name, with a digest of its code."""
        options = {"function": self.code.name, "threshold": self.options.threshold}
        return {
            "type": self.kind,
            "version": self.version,
            "options": options,
            "code": self.code.digest,
        }

    async def grade(self, case: Case, answer: Answer) -> Verdict:
        """Empty answers reach the function too, so that an audit sees what it makes of them."""
        return await self.mark(case, answer)

    async def mark(self, case: Case, answer: Answer) -> Verdict:
        """Whatever the function raises, or returns that is no verdict, is an `error`."""
        try:
            result = await self.code.call(case, answer if self._whole else answer.text)
        except SetupError:
            raise
        except (Exception, SystemExit) as error:
            return Verdict("error", explanation=f"{self.code.name} raised {described(error)}")
        if isinstance(result, Verdict):
            return result
        if getattr(result, "shape", None) == () and hasattr(result, "item"):
            result = result.item()  # A NumPy bool is neither a bool nor a Real.
        if isinstance(result, bool):
            return Verdict("pass" if result else "fail")
        if isinstance(result, Real) and result <= 1 and not result < 0:
            return Verdict.scored(float(result), self.options.threshold)
        return Verdict(
            "error",
            explanation=f"{self.code.name} returned {reprlib.repr(result)}. "
            "A grader returns a bool, a score from 0 to 1, or a Verdict.",
        )


class _Loaded(Grader):
    """A user's own grader, whose recipe also tells when its file has changed."""

    def __init__(self, grader: Grader, code: UserCode, options: Mapping[str, Any]) -> None:
        self._grader, self.costly = grader, grader.costly
        self._made_from = {"code": code.digest, "options": dict(options)}

    @property
    def recipe(self) -> Mapping[str, Any]:
        return self._made_from | dict(self._grader.recipe)

    def check(self, case: Case) -> None:
        self._grader.check(case)

    async def warm_up(self) -> None:
        await self._grader.warm_up()

    async def grade(self, case: Case, answer: Answer) -> Verdict:
        return await self._grader.grade(case, answer)


def own_grader(options: Mapping[str, Any], setting: Setting) -> Grader:
    """What `python:` names: a function, a grader, or a class, which gets the other options."""
    named = options.get("function")
    code = _code(named, setting) if isinstance(named, str) or callable(named) else None
    if code is None or not hasattr(code.target, "grade"):
        return Python(options, setting)
    grader, rest = code.target, {key: v for key, v in options.items() if key != "function"}
    if isinstance(grader, type):
        try:
            grader = grader(rest, setting) if issubclass(grader, BaseGrader) else grader(**rest)
        except SetupError:
            raise
        except Exception as error:
            raise SetupError(f"Grader '{code.name}' did not start: {described(error)}") from error
    elif rest:
        raise SetupError(f"Grader '{code.name}' is already built, so it takes no options.")
    if not isinstance(grader, Grader):
        raise SetupError(f"Grader '{code.name}' must be a subclass of saiten.Grader.")
    return _Loaded(grader, code, rest)


def _code(given: str | Callable[..., Any], setting: Setting) -> UserCode:
    return UserCode.load(given, setting.base) if isinstance(given, str) else UserCode.of(given)


def _asks_for_answer(parameter: inspect.Parameter) -> bool:
    """Whether it is annotated `Answer`, which may have been left as text."""
    wanted = parameter.annotation
    return wanted is Answer or bool(re.fullmatch(r"'?(?:[\w.]+\.)?Answer'?", str(wanted)))
