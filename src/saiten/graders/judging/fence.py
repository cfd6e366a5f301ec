"""Marks untrusted text as data inside a prompt."""

import hashlib
import re

# Local servers read these as the end of a turn even in the middle of a message.
_CHAT_TOKEN = re.compile(r"<(?=[|｜][\w▁]{1,40}[|｜]>|(?:start|end)_of_turn>)|\[(?=/?INST\])")


def fence(name: str, text: str) -> str:
    """`text` between two tags that it cannot write itself.

    The tags carry a digest of the text. Unlike a random delimiter, that gives the same prompt
    every time, so that stored replies are found again.
    """
    digest = hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()
    code = digest if digest[:8] in text else digest[:8]
    inert = _CHAT_TOKEN.sub("\\g<0>\u2060", text)
    return f"<{name}-{code}>\n{inert}\n</{name}-{code}>"
