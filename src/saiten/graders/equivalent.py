"""`equivalent`: is a short answer as good as the reference? It needs no judge."""

from collections.abc import Mapping
from typing import Any

from saiten.core import Answer, Case, Finding, Verdict
from saiten.core.faults import MISMATCH
from saiten.graders.base import BaseGrader, Setting
from saiten.graders.meaning.short_answers import Match, match_meaning, match_words
from saiten.graders.meaning.source import MAX_ANSWER_CHARACTERS
from saiten.loading.extras import require
from saiten.loading.usercode import in_thread
from saiten.loading.validation import Strict
from saiten.neural.entailment import MODEL, load_entailment
from saiten.neural.hub import pinned
from saiten.neural.spans import TooLong, refuse_beyond
from saiten.text.wording import Wording


class Equivalent(BaseGrader[Strict]):
    """Passes an answer that gives any one reference, in its words or in others."""

    kind = "equivalent"
    needs_reference = True
    costly = True
    version = 2

    def __init__(
        self, options: Mapping[str, Any] | None = None, setting: Setting | None = None
    ) -> None:
        super().__init__(options, setting)
        require("local", "Grader 'equivalent'")

    @property
    def recipe(self) -> Mapping[str, Any]:
        """Adds the language and the local model."""
        return {**super().recipe, "lang": self.setting.lang, "models": [pinned(MODEL)]}

    async def warm_up(self) -> None:
        """Load the entailment model."""
        await load_entailment()

    async def mark(self, case: Case, answer: Answer) -> Verdict:
        """`value` is the reference that the answer gave."""
        try:
            match = await _match(case, answer.text)
        except TooLong as error:
            return Verdict("error", explanation=str(error))
        say = Wording("saiten.graders", "meaning", self.setting.lang)
        message = say(match.how, reference=match.reference)
        if match.how == "alternatives":
            return Verdict("unsure", explanation=message)
        if match.how == "differs":
            return Verdict("fail", explanation=message, findings=(Finding(MISMATCH, message),))
        return Verdict("pass", value=match.reference, explanation=message)


async def _match(case: Case, answer: str) -> Match:
    references = [reference for reference in case.references if reference.strip()]
    for text in (answer, case.input, *references):
        refuse_beyond(MAX_ANSWER_CHARACTERS, text)
    by_words: Match | None = await in_thread(match_words, case.input, references, answer)
    return by_words or await match_meaning(await load_entailment(), case.input, references, answer)
