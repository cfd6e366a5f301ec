"""What fitted heads see in the reader's states: where an answer goes wrong, and in what way."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from saiten.core.faults import ADDITION, GRAMMAR, MEANING, OMISSION, TENSE
from saiten.graders.translation import prompts
from saiten.graders.translation.target import TargetText
from saiten.neural.entailment import Entailment
from saiten.neural.heads import Head
from saiten.neural.reader import Reader
from saiten.neural.spans import Span

ROLES = "roles"
"""The doer and the object have changed places. Users see it as a fault of meaning."""
FAULTS = (GRAMMAR, OMISSION, ADDITION, TENSE, ROLES, MEANING)
PLACES = ("form", "meaning", "gap")
"""What may be wrong at a token: its form, its meaning, or words missing before it."""


@dataclass(frozen=True)
class HeadScores:
    """`tokens` has a score for each of `PLACES` at each of the reader's tokens."""

    tokens: dict[str, list[float]]
    words: list[int]
    """The index of the answer's token at which each of the reader's tokens stands."""
    features: dict[str, float]

    def place(self, kind: str) -> int:
        """The index of the answer's highest-scoring word."""
        return max(zip(self.tokens[kind], self.words, strict=True))[1]


class HeadInputs(NamedTuple):
    """What the heads read. `pieces` are the reader's tokens, as spans of the answer."""

    pieces: Sequence[Span]
    tokens: Any
    sentence: Any


async def head_inputs(
    reader: Reader, entailment: Entailment, answer: TargetText, states: Any
) -> HeadInputs:
    """From the reader's `states` for `prompts.marking`.

    A token has the reader's middle layer, and the entailment model's view, which sees what follows.
    The sentence has the mean of its tokens, its last token, and the end of the cue.
    """
    import numpy as np

    # The line starts with a space, which is not in the answer.
    pieces = [(max(a - 1, 0), b - 1) for a, b in reader.spans(prompts.line(answer.plain))]
    odd = await entailment.oddness(answer.plain, pieces)
    own = states[: len(pieces)]
    sentence = np.stack([own.mean(0, "float32"), own[-1], states[-1]])
    return HeadInputs(pieces, np.hstack([own[:, 1], odd]), sentence)


def apply_heads(heads: Mapping[str, Head], states: HeadInputs, answer: TargetText) -> HeadScores:
    """Score each token, and the sentence."""
    scores, whole = heads["tokens"](states.tokens), heads["sentence"](states.sentence[None])[0]
    names = (*(f"read_{fault}" for fault in FAULTS), *(f"any_{kind}" for kind in PLACES))
    features = dict(zip(names, whole.tolist(), strict=True))
    features |= zip((f"worst_{kind}" for kind in PLACES), scores.max(0).tolist(), strict=True)
    words = [index for index, token in enumerate(answer.tokens) if token.is_word]
    ends = (end for _, end in states.pieces)
    at = [next((i for i in words if answer.tokens[i].end >= end), words[-1]) for end in ends]
    return HeadScores(dict(zip(PLACES, scores.T.tolist(), strict=True)), at, features)
