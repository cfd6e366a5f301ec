"""Letters and digits in the other width, as a Japanese or Chinese keyboard types them."""

from random import Random

from saiten.core import Case
from saiten.mutations.base import Mutation


def _widen(case: Case, text: str, rng: Random) -> str:
    return "".join(chr(ord(c) + 0xFEE0) if c.isascii() and c.isalnum() else c for c in text)


MUTATION = Mutation("width", "pass", "typed in the other character width", _widen)
