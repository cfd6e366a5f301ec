"""`choice`: the option that an answer picks, against the reference."""

from pydantic import field_validator

from saiten.core import Answer, Case, DataError, Verdict
from saiten.graders.base import BaseGrader
from saiten.loading.validation import Strict
from saiten.text.choices import options_in, picked
from saiten.text.normalise import normalise
from saiten.text.wording import Wording

_USUAL = (
    tuple("ABCDEFGHIJ"),
    ("yes", "no"),
    ("true", "false"),
    ("はい", "いいえ"),
    tuple("123456789"),
)


class ChoiceOptions(Strict):
    choices: tuple[str, ...] = ()
    """The possible answers. The default is the options that the question lists."""

    @field_validator("choices")
    @classmethod
    def _distinct(cls, choices: tuple[str, ...]) -> tuple[str, ...]:
        if len(choices) == 1 or len(set(map(normalise, choices)) - {""}) < len(choices):
            raise ValueError("give two or more different choices, none of them blank")
        return choices


class Choice(BaseGrader[ChoiceOptions]):
    """Reads which option was picked, by its label or its text, and only then compares."""

    kind = "choice"
    Options = ChoiceOptions
    main_option = "choices"
    needs_reference = True

    def check(self, case: Case) -> None:
        """Every reference must be one of the options."""
        super().check(case)
        self._key(case)

    async def mark(self, case: Case, answer: Answer) -> Verdict:
        """An answer that picks several options is `unsure`."""
        say = Wording("saiten.graders", "plain", self.setting.lang)
        options, right = self._key(case)
        labels = picked(answer.text, options)
        if len(labels) > 1:
            return Verdict("unsure", explanation=say("choice_several", choices=", ".join(labels)))
        if not labels:
            return Verdict("fail", explanation=say("choice_none", choices=", ".join(options)))
        if labels[0] in right:
            return Verdict("pass", value=labels[0])
        message = say("other_value", read=labels[0], expected=" | ".join(right))
        return Verdict("fail", value=labels[0], explanation=message)

    def _key(self, case: Case) -> tuple[dict[str, str], list[str]]:
        """The options, and the labels of the right ones."""
        references = [normalise(text).strip("()") for text in case.references if text.strip()]
        listed, given = options_in(case.input), self.options.choices
        sets = [given] if given else [tuple(listed), *_USUAL]
        for labels in sets:
            options = {label: listed.get(label, "") for label in labels}
            names = {normalise(text): label for label, text in options.items() if text}
            names |= {
                normalise(f"{label}{mark} {text}"): label
                for label, text in options.items()
                for mark in ".):"
            }
            names |= {normalise(label): label for label in options}
            if all(reference in names for reference in references):
                return options, [names[reference] for reference in references]
        raise DataError(
            f"grader 'choice': the reference '{case.references[0][:80]}' is not one of the "
            "options. List them in the question, or as in choice:choices=red,green,blue."
        )
