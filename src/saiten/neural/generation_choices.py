"""The probabilities of a few fixed replies, read from the logits where their tokens part."""

from collections.abc import Mapping, Sequence
from math import prod
from typing import Any

from saiten.neural.batching import Ids


class ChoiceTree:
    """Replies as tokens, none of which begins another.

    `forks` has each run of tokens after which they go different ways, and the tokens that can
    follow it. Verdicts such as "pass" and "fail" have one fork, so they take one pass.
    """

    def __init__(self, replies: Sequence[Ids]) -> None:
        self._replies = replies
        following: dict[Ids, set[int]] = {}
        for reply in replies:
            for place, token in enumerate(reply):
                following.setdefault(reply[:place], set()).add(token)
        self.forks = {fork: sorted(tokens) for fork, tokens in following.items() if len(tokens) > 1}

    def probabilities(self, logits: Mapping[Ids, Any]) -> list[float]:
        """Each reply's, given the logits after each fork. They add up to 1."""
        steps = {
            (*fork, token): float(probability)
            for fork, tokens in self.forks.items()
            for token, probability in zip(tokens, logits[fork][tokens].softmax(-1), strict=True)
        }
        return [
            prod(steps.get(reply[: place + 1], 1.0) for place in range(len(reply)))
            for reply in self._replies
        ]
