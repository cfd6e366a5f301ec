"""What the reader is shown for a tuned head, and the head's log-odds of a pass."""

import base64
import re
from collections.abc import Awaitable, Callable
from typing import Any

from saiten.core import Answer, Case, Outcome, SetupError
from saiten.core.serial import well_formed
from saiten.graders.judging.judge import as_text, context_of
from saiten.graders.tuned.file import HeadWeights
from saiten.loading.extras import require
from saiten.neural.heads import Head
from saiten.neural.hub import pinned
from saiten.neural.reader import MODELS, Branch, Reader, load_reader
from saiten.neural.spans import refuse_beyond

QUESTIONS = {
    "translation": "Is the answer a complete, faithful translation of the input, in good English?",
    "faithfulness": "Does the context support everything that the answer says?",
    "factuality": "Does the answer agree with the reference?",
}
"""The graders that can be given a head, besides `criterion`, which has a question of its own."""

MAX_CHARACTERS = 12_000

# Heads in users' files rest on these very words and layers: raise `_LAYOUT` with any change.
_LAYOUT = 1
_LAYERS = {"large": (17, 20), "small": (14, 18, 22)}
_OPENING = "A careful examiner reads each answer, and settles one question about it.\nQuestion: "
_CUE = "\n\n{} (yes or no):"


def reader_name(size: str) -> str:
    """All that a head's weights rest on."""
    return f"{pinned(MODELS[size])}, layout {_LAYOUT}"


async def reader_of(size: str) -> Reader:
    """The reader, as deep as a head needs it."""
    return await load_reader(max(_LAYERS[size]), size)


async def features(
    question: str,
    size: str,
    case: Case,
    answer: Answer,
    read: Callable[[Branch], Awaitable[Any]] | None = None,
) -> Any:
    """The answer's mean state, the state just after it, and that of a cue. Or `TooLong`."""
    import numpy as np

    # Other tags stay hidden, since one may well give the label away.
    named = {name.casefold() for name in re.findall(r"\{\{ *(?:tags\W+)?(.+?)\W*\}\}", question)}
    fields = [
        ("Context", context_of(case, answer)),
        ("Input", case.transcript),
        *((name, text) for name, text in case.tags.items() if name.casefold() in named),
        *(("Reference", text) for text in case.references[:1]),
    ]
    shown, said = "".join(f"{name}: {text}\n" for name, text in fields if text), as_text(answer)
    refuse_beyond(MAX_CHARACTERS, shown + said)
    reader = await reader_of(size)
    asked = _CUE.format(question)
    texts = (f"{_OPENING}{question}\n\n", f"{shown}Answer:", f" {said.strip()}", asked)
    opening, middle, own, cue = (reader.encode(well_formed(text)) for text in texts)
    states = await (read or reader.read)(Branch((opening, middle), own + cue, _LAYERS[size]))
    states = states.astype("float16").astype("float32")  # Rounded as in the fitting cache.
    inside, after = states[: len(own)], states[len(own) :]
    return np.concatenate([inside.mean(0), after[0], after.mean(0)], axis=None)


def packed(weights: Any) -> str:
    """Weights as `HeadWeights` holds them."""
    return base64.b64encode(weights.astype("<f4").tobytes()).decode()


class TunedHead:
    """A head from a tuned file."""

    def __init__(self, stored: HeadWeights) -> None:
        require("local", "A tuned head")
        import numpy as np

        if stored.reader != reader_name(stored.size):
            raise SetupError(
                f"Its head was fitted on {stored.reader}, and this saiten reads with "
                f"{reader_name(stored.size)}. Run saiten tune again."
            )
        try:
            weights = np.frombuffer(base64.b64decode(stored.weights, validate=True), "<f4")
        except ValueError:
            raise _damaged() from None
        if not np.isfinite(weights).all():
            raise _damaged()
        self.stored, self._head = stored, Head(weights[:, None], stored.bias)

    def odds(self, row: Any, outcome: Outcome) -> float:
        """The log-odds of a pass, from an answer's `features` and the grader's own outcome."""
        if len(row) != len(self._head.weights):
            raise _damaged()
        own = 0.0 if outcome == "error" else self.stored.verdicts.get(outcome, 0.0)
        return float(self._head([row])[0, 0]) + own


def _damaged() -> SetupError:
    return SetupError("The 'weights' of the tuned head are damaged. Run saiten tune again.")
