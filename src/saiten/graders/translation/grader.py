"""`translation`: marks a translation into English on local models, and names what is wrong."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import regex
from pydantic import Field

from saiten.core import Answer, Case, DataError, Outcome, Verdict
from saiten.core.faults import CASE, NOTE, PUNCTUATION
from saiten.core.serial import digest
from saiten.graders.base import BaseGrader, Setting
from saiten.graders.size import DEFAULT_SIZE, Size
from saiten.graders.translation import prompts
from saiten.graders.translation.decision import fitted_files
from saiten.graders.translation.detection import Detection
from saiten.graders.translation.examination import Examiner
from saiten.graders.translation.marker import TranslationMarker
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
THRESHOLDS = {"large": (0.25, 0.7), "small": (0.3, 0.75)}
"""The probabilities of a fault from which an answer is `unsure`, and fails, by default."""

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
        self._marker: TranslationMarker | None = None
        defaults, strictness = THRESHOLDS[self.options.size], self.options.strictness
        self._unsure, self._fail = (_moved(threshold, strictness) for threshold in defaults)

    @property
    def recipe(self) -> Mapping[str, Any]:
        """Adds the language, the models, digests of the weights and prompts, and any judge."""
        size = self.options.size
        models = (entailment.MODEL, embedding.MODEL, reader.MODELS[size])
        own = {
            "lang": self.setting.lang,
            "models": list(map(hub.pinned, models)),
            "weights": files_digest(*fitted_files(size)),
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
        verdict = self.conclude(*await marker.mark(case.input, references, answer.text))
        if verdict.outcome != "unsure" or self._judge is None:
            return verdict
        ruling = await self._judge.grade(case, answer)
        if ruling.outcome == "unsure":
            return replace(verdict, exchanges=ruling.exchanges)
        notes = (finding for finding in verdict.findings if finding.kind == NOTE)
        return replace(ruling, findings=(*ruling.findings, *notes))

    def conclude(self, detections: Sequence[Detection], corrected: str | None = None) -> Verdict:
        """The verdict that the likeliest fault calls for, with the findings that bear on it."""
        lenient = {kind for kind in (CASE, PUNCTUATION) if not getattr(self.options, kind)}
        faults = [detection for detection in detections if detection.kind not in lenient]
        notes = [replace(d.finding(self._say), kind=NOTE) for d in detections if d.kind in lenient]
        thresholds: dict[Outcome, float] = {"fail": self._fail, "unsure": self._unsure}
        for outcome, threshold in thresholds.items():
            findings = [d.finding(self._say) for d in faults if d.confidence >= threshold]
            if findings := list(dict.fromkeys(findings)):
                reason = " ".join(finding.message for finding in findings)
                reason = reason if outcome == "fail" else self._say("close_call", reason=reason)
                value = {"corrected": corrected} if corrected else None
                return Verdict(outcome, None, value, reason, (*findings, *notes))
        return Verdict("pass", explanation=self._say("correct"), findings=tuple(notes))

    async def _loaded(self) -> TranslationMarker:
        if self._marker is None:
            examiner = await Examiner.load(self.options.size)
            self._marker = TranslationMarker(examiner, self._unsure, self._fail)
        return self._marker


def _moved(threshold: float, strictness: float) -> float:
    """A threshold whose odds are ten times higher at strictness 0, and ten times lower at 1."""
    odds: float = threshold / (1 - threshold) * 10 ** (1 - 2 * strictness)
    return odds / (1 + odds)


def _english(text: str) -> float:
    """The share of English among a text's words. Each letter of another script counts as one."""
    # A capitalised word may be a name, and one unknown word may be rare.
    known = [word[0].isupper() or in_dictionary(word) for word in _LATIN.findall(narrow(text))]
    return (sum(known) + 1) / (len(known) + len(_OTHER.findall(text)) + 1)
