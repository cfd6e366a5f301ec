"""The engine as a quiz uses it: one answer at a time, and a verdict whatever happens."""

import asyncio
import logging
import threading
from collections.abc import AsyncIterator, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import astuple, dataclass, replace
from typing import Any, TypeVar

from saiten.core import Answer, Case, Finding, Grader, Lang, SetupError, Verdict
from saiten.core.serial import digest, well_formed
from saiten.engine.marking import combined, corrected
from saiten.engine.session import Controls, Session
from saiten.engine.spending import OverBudget
from saiten.graders.base import Setting
from saiten.suite.graders import GraderSpec, unique_names
from saiten.suite.plan import Plan

T = TypeVar("T")

_PAGE_LANGS: tuple[Lang, ...] = ("en", "ja")

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _InLanguage(GraderSpec):
    lang: Lang = "en"

    def build(self, setting: Setting) -> Grader:
        return super().build(replace(setting, lang=self.lang))


class QuizMarker:
    """The plan's graders, once for each language of feedback. Mark within `running()`."""

    def __init__(self, plan: Plan, controls: Controls) -> None:
        # Feedback follows each learner's page, unless the teacher chose a language that it lacks.
        langs = _PAGE_LANGS if plan.lang in _PAGE_LANGS else (plan.lang,)
        names = unique_names("grader", [(spec.name, spec.type) for spec in plan.graders])
        self._panels = {lang: [f"{name} ({lang})" for name in names] for lang in langs}
        specs = tuple(
            _InLanguage(**{**vars(spec), "name": name}, lang=lang)
            for lang, panel in self._panels.items()
            for spec, name in zip(plan.graders, panel, strict=True)
        )
        self._session = Session(replace(plan, kind="quiz", graders=specs), controls)
        for judge in self._session.judges if controls.max_cost else ():
            if judge.account.price is None:
                raise SetupError(f"--max-cost cannot be kept: {judge.name} has no known price.")
        self.signature = digest(list(self._session.signatures.values()))[:12]
        self._lang = plan.lang
        self._last_complaint = ""

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Open the store of replies and load the models, so that no learner waits for them.

        The engine gets an event loop of its own. Graders parse and look up words between their
        waits, and forty answers' worth of that in a row would hold up every page.
        """
        if any(grader.costly for grader in self._session.graders.values()):
            _log.warning("Loading the models. The quiz opens when they are ready.")
        self._loop, stack = asyncio.new_event_loop(), AsyncExitStack()
        threading.Thread(target=self._serve, name="quiz-engine", daemon=True).start()
        try:
            await self._in_engine(stack.enter_async_context(self._session.open()))
            yield
        finally:
            await self._in_engine(stack.aclose())
            self._loop.call_soon_threadsafe(self._loop.stop)

    def language(self, wanted: Lang | None) -> Lang:
        """The language wanted, if feedback can be given in it, else the default."""
        return wanted if wanted and wanted in self._panels else self._lang

    def check(self, case: Case) -> None:
        """Raise `DataError` for a question that could not be marked."""
        for name in self._panels[self._lang]:
            self._session.check_case(name, case)

    async def mark(self, case: Case, answer: str, lang: Lang) -> Verdict:
        """Every grader's verdict as one, or an `error` that says what stopped them."""
        panel, given = self._panels[self.language(lang)], Answer(answer)
        try:
            asked = (self._session.verdict(name, case, given) for name in panel)
            verdict = combined([await self._in_engine(each) for each in asked])
        except OverBudget:
            verdict = Verdict("error", explanation="The judge has reached --max-cost.")
        except Exception as error:
            # A bad key stops a run, but a class is under way, and its answers are still wanted.
            verdict = Verdict("error", explanation=str(error))
        if verdict.outcome == "error" and verdict.explanation != self._last_complaint:
            self._last_complaint = verdict.explanation
            _log.warning("An answer is kept for you to mark. %s", verdict.explanation)
        return _presentable(verdict)

    def _serve(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.get_loop().run_forever()

    async def _in_engine(self, work: Coroutine[Any, Any, T]) -> T:
        return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(work, self._loop))


def _presentable(verdict: Verdict) -> Verdict:
    """Only valid text is stored: one odd verdict would otherwise break the teacher's page."""
    findings = tuple(
        Finding(*(part and well_formed(part) for part in astuple(finding)))
        for finding in verdict.findings
    )
    mended = corrected(verdict)
    return replace(
        verdict,
        value={"corrected": well_formed(mended)} if mended else None,
        explanation=well_formed(verdict.explanation),
        findings=findings,
    )
