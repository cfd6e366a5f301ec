"""The `phonemes` grader: is this the right IPA transcription?"""

import json
from dataclasses import replace

from rapidfuzz.distance import Levenshtein

from saiten.core import Answer, Case, DataError, Finding, Verdict
from saiten.core.faults import ABSTENTION, NOTE, PHONES
from saiten.graders.base import BaseGrader
from saiten.loading.validation import Strict
from saiten.text.code_blocks import unfenced
from saiten.text.sounds.ipa import Phones, equivalent, phones, variants
from saiten.text.sounds.transcriptions import abstains, find_transcriptions
from saiten.text.wording import Wording


class PhonemesOptions(Strict):
    """Options of `phonemes`."""

    lenient: bool = False
    """Also pass a transcription that differs only as dictionaries of American English do."""


class Phonemes(BaseGrader[PhonemesOptions]):
    """Passes an answer whose phones are those of any reference, whatever the notation."""

    kind = "phonemes"
    Options = PhonemesOptions
    main_option = "lenient"
    needs_reference = True

    def check(self, case: Case) -> None:
        """Refuse references that hold no sounds."""
        super().check(case)
        if not _right_forms(case):
            raise DataError("grader 'phonemes' needs a reference in IPA, such as /kæt/.")

    async def grade(self, case: Case, answer: Answer) -> Verdict:
        """An empty answer has every phone wrong."""
        verdict = await super().grade(case, answer)
        return replace(verdict, metrics=_metrics()) if answer.blank else verdict

    async def mark(self, case: Case, answer: Answer) -> Verdict:
        """Find the transcription, and compare it with the nearest reference."""
        say = Wording("saiten.graders", "sounds", self.setting.lang)
        text, declared = _declared(answer.text)
        if abstains(text):
            finding = Finding(ABSTENTION, say("abstained"))
            return Verdict("fail", 0, None, finding.message, (finding,), _metrics(abstained=True))
        found = find_transcriptions(text) or (find_transcriptions(f"/{text}/") if declared else [])
        if not found:
            return Verdict("unsure", explanation=say("no_transcription"))
        if len(found) > 1:
            listed = ", ".join(f"/{written}/" for written in found[:5])
            return Verdict("unsure", explanation=say("several_transcriptions", found=listed))

        said = variants(found[0])
        pairs = [(ours, theirs) for ours in said for theirs in _right_forms(case)]
        given, right = min(pairs, key=lambda pair: _error_rate(*pair))
        close = any(equivalent(*pair) for pair in pairs)
        passed = given == right or (close and self.options.lenient)
        key = "same_phones" if given == right else "equivalent_phones" if close else "other_phones"
        message = say(key, given="".join(given), right="".join(right))
        kind = NOTE if passed else PHONES
        finding = Finding(kind, message, answer_text=found[0], correction="".join(right))
        return Verdict(
            "pass" if passed else "fail",
            value=" ".join(given),
            explanation=message,
            findings=() if given == right else (finding,),
            metrics=_metrics(_error_rate(given, right), close),
        )


def _right_forms(case: Case) -> list[Phones]:
    """A reference may list several, as dictionaries do: `/ˈiðɚ/, /ˈaɪðɚ/`."""
    written = (part for text in case.references for part in text.split("/")[1::2] or [text])
    return [form for text in written if phones(text) for form in variants(text) if form]


def _declared(text: str) -> tuple[str, bool]:
    """The transcription's own field, which is the last, where the answer is a JSON object."""
    try:
        fields = json.loads(unfenced(text))
    except (ValueError, RecursionError):
        return text, False
    if not isinstance(fields, dict) or not fields:
        return text, False
    value = fields.get("ipa", [*fields.values()][-1])
    return (
        ("NONE" if value is None else value, True)
        if isinstance(value, str | None)
        else (text, False)
    )


def _error_rate(given: Phones, right: Phones) -> float:
    return Levenshtein.distance(given, right) / len(right)


def _metrics(errors: float = 1, close: bool = False, abstained: bool = False) -> dict[str, float]:
    return {
        "phone_error_rate": float(errors),
        "lenient": float(close),
        "abstained": float(abstained),
    }
