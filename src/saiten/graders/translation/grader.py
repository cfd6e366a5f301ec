"""`translation`: marks a translation into English on local models, and names what is wrong."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal

import regex
from pydantic import Field

from saiten.core import Answer, Case, DataError, Verdict
from saiten.core.serial import digest
from saiten.graders.base import BaseGrader, Setting
from saiten.graders.size import DEFAULT_SIZE, Size
from saiten.graders.translation import prompts, reading
from saiten.graders.translation.decision import weights_file
from saiten.graders.translation.marker import Marker
from saiten.graders.translation.suspicion import Suspicion
from saiten.graders.translation_judge import TranslationJudge
from saiten.loading.extras import require
from saiten.loading.provenance import files_digest
from saiten.loading.validation import Strict
from saiten.neural import embedding, entailment, hub, reader
from saiten.text.english.words import in_dictionary
from saiten.text.normalise import narrow
from saiten.text.wording import Wording

MAX_SOURCE = 200
MAX_REFERENCE = 800
"""In characters. With a fair translation, that much fits in what the entailment model reads."""
LINES = {"large": (0.25, 0.7), "small": (0.3, 0.75)}
"""The doubts from which an answer is `unsure`, and fails, at the default strictness."""

_LATIN, _OTHER = regex.compile(r"\p{Latin}+"), regex.compile(r"[^\P{L}\p{Latin}]")


class TranslationOptions(Strict):
    """Options of `translation`."""

    strictness: float = Field(0.5, ge=0, le=1)
    """Moves the line: towards 0, more close calls pass, and towards 1, more of them fail."""

    case: bool = False
    """Whether a wrong capital letter fails an answer, and is not merely noted."""

    punctuation: bool = False
    """Whether a missing full stop or question mark fails an answer, and is not merely noted."""

    size: Size = DEFAULT_SIZE
    """The local models: `small` needs half the memory, misses more, and corrects less."""


class Translation(BaseGrader[TranslationOptions]):
    """Passes a faithful translation in correct English. A judge, if any, gets the close calls."""

    kind = "translation"
    Options = TranslationOptions
    main_option = "strictness"
    costly = True
    version = 2

    def __init__(
        self, options: Mapping[str, Any] | None = None, setting: Setting | None = None
    ) -> None:
        super().__init__(options, setting)
        require("local", f"Grader '{self.kind}'")
        self._say = Wording("saiten.graders", "translation", self.setting.lang)
        self._judge = TranslationJudge(setting=self.setting) if self.setting.judges else None
        self._marker: Marker | None = None
        lines = LINES[self.options.size]
        self._unsure, self._fail = (_moved(line, self.options.strictness) for line in lines)

    @property
    def recipe(self) -> Mapping[str, Any]:
        """Adds the language, the models, digests of the weights and prompts, and any judge."""
        size = self.options.size
        models = (entailment.MODEL, embedding.MODEL, reader.MODELS[size])
        own = {
            "lang": self.setting.lang,
            "models": list(map(hub.pinned, models)),
            "weights": files_digest(weights_file(size), reading.heads_file(size)),
            "prompts": digest(prompts.MARKING, prompts.CORRECTING)[:16],
        }
        judges = {"judges": [dict(self._judge.recipe)]} if self._judge else {}
        return {**super().recipe, **own, **judges}

    def check(self, case: Case) -> None:
        """Refuse a case with nothing to translate, not into English, or too long for the models."""
        if not case.input.strip():
            raise DataError(f"grader '{self.kind}' needs the original sentence as the input.")
        if any(_english(text) < 0.5 for text in case.references) or (
            not case.references and len(case.input.split()) > 2 and _english(case.input) == 1
        ):
            raise DataError(
                f"grader '{self.kind}' marks only translations into English, so the input is the "
                "original and a reference is English. Swap the columns, or use 'translation-judge'."
            )
        longest = max(map(len, case.references), default=0)
        for name, length, limit in (
            ("input", len(case.input), MAX_SOURCE),
            ("reference", longest, MAX_REFERENCE),
        ):
            if length > limit:
                raise DataError(
                    f"grader '{self.kind}' takes up to {limit} characters as its {name}, and this "
                    f"one has {length:,}. Make each sentence a case, or use 'translation-judge'."
                )

    async def warm_up(self) -> None:
        """Load the models and the dictionaries."""
        await self._loaded()

    async def mark(self, case: Case, answer: Answer) -> Verdict:
        """The local verdict, or the judge's where that is `unsure`."""
        marker = await self._loaded()
        references = [text for text in dict.fromkeys(case.references) if text.strip()]
        marked = await marker.mark(case.input, references, answer.text, self._unsure, self._fail)
        verdict = self.conclude(*marked)
        if verdict.outcome != "unsure" or self._judge is None:
            return verdict
        ruling = await self._judge.grade(case, answer)
        if ruling.outcome == "unsure":
            return replace(verdict, exchanges=ruling.exchanges)
        notes = (finding for finding in verdict.findings if finding.kind == "note")
        return replace(ruling, findings=(*ruling.findings, *notes))

    def conclude(self, suspicions: Sequence[Suspicion], mended: str | None = None) -> Verdict:
        """The verdict that the likeliest fault calls for, with the findings that bear on it."""
        lenient = {kind for kind in ("case", "punctuation") if not getattr(self.options, kind)}
        faults = [suspicion for suspicion in suspicions if suspicion.kind not in lenient]
        notes = [
            replace(s.finding(self._say), kind="note") for s in suspicions if s.kind in lenient
        ]
        lines: dict[Literal["fail", "unsure"], float] = {"fail": self._fail, "unsure": self._unsure}
        for outcome, line in lines.items():
            findings = [s.finding(self._say) for s in faults if s.certainty >= line]
            if findings := list(dict.fromkeys(findings)):
                reason = " ".join(finding.message for finding in findings)
                reason = reason if outcome == "fail" else self._say("close_call", reason=reason)
                value = {"corrected": mended} if mended else None
                return Verdict(outcome, None, value, reason, (*findings, *notes))
        return Verdict("pass", explanation=self._say("correct"), findings=tuple(notes))

    async def _loaded(self) -> Marker:
        if self._marker is None:
            self._marker = await Marker.load(self.options.size)
        return self._marker


def _moved(line: float, strictness: float) -> float:
    """A line whose odds are ten times higher at strictness 0, and ten times lower at 1."""
    odds: float = line / (1 - line) * 10 ** (1 - 2 * strictness)
    return odds / (1 + odds)


def _english(text: str) -> float:
    """The share of English among a text's words. Each letter of another script counts as one."""
    # A capitalised word may be a name, and one unknown word may be rare.
    known = [word[0].isupper() or in_dictionary(word) for word in _LATIN.findall(narrow(text))]
    return (sum(known) + 1) / (len(known) + len(_OTHER.findall(text)) + 1)
