"""The phonology tasks' questions, in prose or with a declared shape."""

from collections.abc import Mapping, Sequence
from typing import Any

from saiten.core import SetupError
from saiten.suite.prompt import Prompt
from saiten.tasks.task import TaskChoices
from saiten.text.wording import Wording


def prompt_for(
    task: str, choices: TaskChoices, fields: Mapping[str, Any], needs: Sequence[str] = ("input",)
) -> Prompt:
    """The task's own prompt or the user's, which must use the variables that the task `needs`.

    `fields` are the properties of a reply in the declared shape.
    """
    say, ask = _wording(choices), choices.ask or "prose"
    question = say(task, input="{{ input }}", context="{{ context }}")
    own = question if ask == "shape" else f"{question}\n\n{say(f'{task}-format')}"
    schema = {
        "type": "object",
        "properties": dict(fields),
        "required": list(fields),
        "additionalProperties": False,
    }
    user = own if choices.prompt is None else choices.prompt
    prompt = Prompt(user, schema=schema if ask == "shape" else None)
    if missing := [name for name in needs if not prompt.uses(name)]:
        raise SetupError(f"The prompt for {task} must contain {{{{ {missing[0]} }}}}.")
    return prompt


def instruction_for(task: str, choices: TaskChoices) -> str:
    """What a person's sheet says beside each question."""
    return _wording(choices)(f"{task}-sheet")


def word_list(count: int) -> dict[str, Any]:
    """The schema of up to `count` words."""
    return {"type": "array", "items": {"type": "string", "maxLength": 60}, "maxItems": count}


def _wording(choices: TaskChoices) -> Wording:
    return Wording("saiten.tasks", "phonology", choices.lang)
