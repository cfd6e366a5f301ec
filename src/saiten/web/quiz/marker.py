"""The graders behind a quiz. Whatever they do, a learner gets a verdict."""

import asyncio
import logging
from collections.abc import Mapping, Sequence
from dataclasses import astuple, replace

from saiten.core import Answer, Case, DataError, Finding, Grader, Lang, Verdict
from saiten.core.serial import digest, well_formed
from saiten.engine.boundary import verdict_of
from saiten.engine.marking import combined
from saiten.report.plain import printable
from saiten.tables.decks import Deck

CONCURRENCY = 64
TIMEOUT_SECONDS = 300.0
"""Generous, since answers that are batched together wait for one another on a slow computer."""

_log = logging.getLogger(__name__)


class Marker:
    """`graders` holds the same graders once for each language of feedback, the default first."""

    def __init__(
        self,
        graders: Mapping[Lang, Sequence[Grader]],
        concurrency: int | None = None,
        timeout: float | None = None,
    ) -> None:
        self._graders = graders
        self._recipes = {
            lang: digest(lang, [grader.recipe for grader in panel])
            for lang, panel in graders.items()
        }
        self._places = asyncio.Semaphore(concurrency or CONCURRENCY)
        self._timeout = timeout or TIMEOUT_SECONDS
        self._last_complaint = ""

    def language(self, wanted: Lang | None) -> Lang:
        """The language wanted, if feedback can be given in it, else the default."""
        return wanted if wanted and wanted in self._graders else next(iter(self._graders))

    def check(self, deck: Deck) -> None:
        """Refuse a deck with a question that could not be marked."""
        for question in deck.questions:
            try:
                for grader in self._graders[self.language(None)]:
                    grader.check(question.case)
            except DataError as error:
                raise DataError(f"{question.place}: {error}") from None

    async def warm_up(self) -> None:
        """Load the models now, so that the first learner does not wait for them."""
        graders = [grader for panel in self._graders.values() for grader in panel]
        if any(grader.costly for grader in graders):
            _log.warning("Loading the models. The quiz opens when they are ready.")
        for grader in graders:
            await grader.warm_up()

    def basis(self, case: Case, answer: str, lang: Lang) -> str:
        """A name for all that a verdict depends on."""
        return digest(self._recipes[self.language(lang)], case, answer)

    async def mark(self, case: Case, answer: str, lang: Lang) -> Verdict:
        """Every grader's verdict as one. It is an `error` if they break or take too long."""
        panel = self._graders[self.language(lang)]
        try:
            async with self._places, asyncio.timeout(self._timeout):
                verdicts = [await verdict_of(grader, case, Answer(answer)) for grader in panel]
            verdict = combined(verdicts)
        except TimeoutError:
            verdict = Verdict("error", explanation=f"No mark within {self._timeout:g} seconds.")
        except Exception as error:
            # A bad key stops a run, but a class is under way, and its answers are still wanted.
            verdict = Verdict("error", explanation=str(error))
        verdict = _presentable(verdict)
        if verdict.outcome == "error" and verdict.explanation != self._last_complaint:
            self._last_complaint = verdict.explanation
            _log.warning("An answer is kept for you to mark. %s", printable(verdict.explanation))
        return verdict


def _presentable(verdict: Verdict) -> Verdict:
    """Only valid text is stored: one odd verdict would otherwise break the teacher's page."""

    findings = tuple(
        Finding(*(part and well_formed(part) for part in astuple(finding)))
        for finding in verdict.findings
    )
    return replace(verdict, explanation=well_formed(verdict.explanation), findings=findings)
