"""The few words that saiten itself adds to a prompt."""

from collections.abc import Sequence

from saiten.core import Message
from saiten.text.sentences import language_of
from saiten.text.wording import Wording


def say(key: str, messages: Sequence[Message], /, **fields: object) -> str:
    """One passage, in the language of the user's last turn."""
    asked = next((m.content for m in reversed(messages) if m.role == "user"), "")
    return Wording("saiten.models", "prompts", language_of(asked))(key, **fields)
