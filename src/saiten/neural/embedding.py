"""Vectors in which a word or a sentence lies near its translations."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from saiten.loading.usercode import in_thread
from saiten.neural.batching import Batcher, Ids, LruCached
from saiten.neural.hub import fetch
from saiten.neural.loading import load_model, load_tokenizer, once
from saiten.neural.spans import Span, encode, pool

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

# Higher up, every token comes to stand for the whole sentence and no longer for its word.
_WORD_LAYER = 4


@dataclass(frozen=True, slots=True)
class Embedded:
    """Unit vectors, as numpy arrays: of the `whole` text, and a row for each of its `spans`."""

    whole: Any
    spans: Any


class Embedder:
    """The loaded model. Get it from `load_embedder`."""

    def __init__(self) -> None:
        self._model = load_model(MODEL, "AutoModel", add_pooling_layer=False)
        self._tokenizer = load_tokenizer(MODEL)

        from saiten.neural.linear import quicken
        from saiten.neural.word_table import keep_on_disk

        quicken(self._model)
        keep_on_disk(self._model, fetch(MODEL))
        self._batcher = Batcher(LruCached(self._run, 30_000), capacity=1024, weight=len)

    async def embed(self, texts: Iterable[tuple[str, Sequence[Span]]]) -> list[Embedded]:
        """Embed each text, and the spans of characters given with it. May raise `TooLong`."""
        encoded = [(*encode(self._tokenizer, text), spans) for text, spans in texts]
        outputs = await self._batcher.map(ids for ids, _, _ in encoded)
        return [
            Embedded(_unit(whole), _unit(pool(states, pieces, spans)))
            for (whole, states), (_, pieces, spans) in zip(outputs, encoded, strict=True)
        ]

    def _run(self, texts: Sequence[Ids]) -> list[tuple[Any, Any]]:
        import torch

        # Texts of about one length go together, so that single words are not padded to sentences.
        groups: dict[int, list[int]] = {}
        for index, ids in enumerate(texts):
            groups.setdefault(len(ids).bit_length(), []).append(index)
        results = {}
        for group in groups.values():
            batch = self._tokenizer.pad(
                {"input_ids": [list(texts[index]) for index in group]},
                padding_side="right",
                return_tensors="pt",
            )
            with torch.inference_mode():
                output = self._model(**batch.to(self._model.device), output_hidden_states=True)
            last, words = (output.hidden_states[i].cpu().numpy() for i in (-1, _WORD_LAYER))
            for row, index in enumerate(group):
                length = len(texts[index])
                results[index] = (last[row, :length].mean(0), words[row, :length].copy())
        return [results[index] for index in range(len(texts))]


def _unit(vectors: Any) -> Any:
    return vectors / (((vectors**2).sum(-1, keepdims=True)) ** 0.5 + 1e-9)


_shared = once(Embedder)


async def load_embedder() -> Embedder:
    """The process's one embedding model. The first call downloads and loads it."""
    model: Embedder = await in_thread(_shared)
    return model
