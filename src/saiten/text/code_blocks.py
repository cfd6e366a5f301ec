"""The Markdown code block in which some models put their whole reply."""

import re

_WHOLE = re.compile(r"```(?:[a-z]*\s|json)?(.*)```", re.DOTALL | re.IGNORECASE)


def unfenced(text: str) -> str:
    """What stands inside a text that is one code block; else the text. Either is stripped."""
    block = _WHOLE.fullmatch(text := text.strip())
    return block[1].strip() if block else text
