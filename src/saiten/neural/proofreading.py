"""Where an English sentence probably needs mending, and how, from one partial pass of mDeBERTa.

DeBERTa-v3 was pre-trained to spot replaced tokens, so its middle layers already tell. A small
classifier reads them. `benchmarks/translation_probe.py` trains it, on mistakes planted in sentences
by Tatoeba's contributors (CC BY 2.0 FR).
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from saiten.loading.usercode import in_thread
from saiten.neural.batching import Batcher, Ids
from saiten.neural.entailment import backbone
from saiten.neural.loading import once
from saiten.neural.spans import Span, encode, pool

WEIGHTS = Path(__file__).with_name("proofreading.npz")
DEPTHS = (7, 9)


class Proofreader:
    """The loaded probe. Get it from `load_proofreader`."""

    def __init__(self) -> None:
        self._tokenizer, self._model = backbone()
        self._batcher = Batcher(self._read, capacity=512, weight=len)

    async def states(self, sentence: str, spans: Sequence[Span]) -> Any:
        """What the classifier reads: a row for each span. May raise `TooLong`."""
        ids, pieces = encode(self._tokenizer, sentence)
        return pool(await self._batcher(ids), pieces, spans).reshape(len(spans), -1)

    async def needs(self, sentence: str, spans: Sequence[Span]) -> list[dict[str, float]]:
        """For each token, given by its span, the probability of each kind of repair there."""
        import numpy as np

        weights = _weights()
        states = await self.states(sentence, spans)
        hidden = np.einsum("tf,hf->th", states, weights["inner"]) + weights["inner_bias"]
        logits = np.einsum("th,kh->tk", hidden.clip(0), weights["outer"]) + weights["outer_bias"]
        odds = np.exp(logits - logits.max(1, keepdims=True))
        # The first class is "none".
        rows = (odds / odds.sum(1, keepdims=True))[:, 1:].tolist()
        return [dict(zip(weights["kinds"].tolist()[1:], row, strict=True)) for row in rows]

    def _read(self, texts: Sequence[Ids]) -> list[Any]:
        return list(self._model.states(texts, DEPTHS))


@once
def _weights() -> dict[str, Any]:
    import numpy as np

    with np.load(WEIGHTS) as stored:
        return {k: v if k == "kinds" else v.astype("float32") for k, v in stored.items()}


_shared = once(Proofreader)


async def load_proofreader() -> Proofreader:
    """The process's one probe. It shares the entailment model's network."""
    model: Proofreader = await in_thread(_shared)
    return model
