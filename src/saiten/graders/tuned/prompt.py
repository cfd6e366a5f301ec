"""A judge's prompt with guidance, worked examples and perhaps new instructions."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from saiten.core import Lang, SetupError
from saiten.graders.judging.fence import fence
from saiten.graders.judging.prompt import JudgePrompt
from saiten.graders.tuned.file import FewShotExample, GraderChange
from saiten.text.templates import Template
from saiten.text.wording import Wording

_PLACEHOLDER = re.compile(r"\{[{%#](?:.*?[}%#]\})?", re.DOTALL)


class _Extended(Template):
    """A template, and then text that is never read as one."""

    def __init__(self, source: str, where: str, text: str) -> None:
        super().__init__(source, where)
        self._text = f"\n\n{text}" if text else ""
        self.source = source.rstrip() + self._text

    def render(self, values: Mapping[str, Any]) -> str:
        return super().render(values).rstrip() + self._text


def keeps_placeholders(original: str, rewritten: str) -> bool:
    """Whether only the prose differs, so that a model's text adds no logic to a template."""
    return _PLACEHOLDER.findall(original) == _PLACEHOLDER.findall(rewritten)


def changed_prompt(prompt: JudgePrompt, change: GraderChange, lang: Lang) -> JudgePrompt:
    """The additions go in the system message, which is the same for every answer."""
    source = change.instructions or prompt.system.source
    if not keeps_placeholders(prompt.system.source, source):
        raise SetupError(
            "'instructions' must have the placeholders of the judge's own prompt, in their order."
        )
    say, parts = Wording("saiten.graders", "tuned", lang), []
    if change.guidance:
        parts.append("\n- ".join([say("guidance"), *change.guidance]))
    if change.examples:
        parts += [say("examples"), *(worked(example, lang) for example in change.examples)]
        parts.append(say("examples_end"))
    return replace(prompt, system=_Extended(source, prompt.system.where, "\n\n".join(parts)))


def worked(example: FewShotExample, lang: Lang) -> str:
    """An example as a model reads it, with all its text fenced."""
    say = Wording("saiten.graders", "tuned", lang)
    names = ("context", "input", "reference", "answer", "rival")
    lines = [fence(f"example-{name}", text) for name in names if (text := getattr(example, name))]
    lines.append(say(f"example_{example.verdict}" + ("" if example.rival is None else "_rival")))
    if example.mended:
        lines += [say("mended"), fence("example-mended", example.mended)]
    return "\n".join(lines)
