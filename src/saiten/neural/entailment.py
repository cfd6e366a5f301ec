"""Whether one text follows from another, in any mix of English, Japanese and Chinese."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from saiten.loading.usercode import in_thread
from saiten.neural.batching import Batcher, Ids, LruCached
from saiten.neural.hub import fetch
from saiten.neural.loading import load_model, load_tokenizer, once
from saiten.neural.spans import Span, encode, pool
from saiten.neural.spans import TooLong as TooLong

MODEL = "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli"
MAX_TOKENS = 509
"""The most tokens that a premise and its hypothesis may have between them."""

_MIDDLE_LAYER = 8
# DeBERTa-v3 was pre-trained to spot replaced tokens, and these layers still tell.
_PROOFREADING_LAYERS = (6, 8, 10)


class Relation(NamedTuple):
    """The probabilities that a hypothesis follows, is left open, or is contradicted."""

    entailment: float
    neutral: float
    contradiction: float


class Entailment:
    """The loaded model. Get it from `load_entailment`."""

    def __init__(self) -> None:
        model = load_model(MODEL, "AutoModelForSequenceClassification", "float16")

        from saiten.neural.deberta import Deberta
        from saiten.neural.word_table import keep_on_disk

        keep_on_disk(model, fetch(MODEL))
        self._tokenizer, self._model = load_tokenizer(MODEL), Deberta(model)
        self._labels = [self._model.labels[label] for label in Relation._fields]
        self._batcher = Batcher(LruCached(self._classify, 200_000), capacity=512, weight=len)
        self._encoder = Batcher(LruCached(self._average, 20_000), capacity=512, weight=len)
        self._proofreader = Batcher(self._proofread, capacity=512, weight=len)

    async def relate(self, pairs: Iterable[tuple[str, str]]) -> list[Relation]:
        """One relation for each (premise, hypothesis), or `TooLong` before any work is done."""
        start, end = self._tokenizer.cls_token_id, self._tokenizer.sep_token_id
        texts = []
        for premise, hypothesis in pairs:
            first, second = self._encode(premise), self._encode(hypothesis)
            if (length := len(first) + len(second)) > MAX_TOKENS:
                raise TooLong(
                    f"The texts have {length:,} tokens; the entailment model reads {MAX_TOKENS}."
                )
            texts.append((start, *first, end, *second, end))
        return await self._batcher.map(texts)

    async def vectors(self, texts: Iterable[str]) -> list[Any]:
        """Each text's mean state in a middle layer, for a head to read. May raise `TooLong`."""
        return await self._encoder.map([encode(self._tokenizer, text)[0] for text in texts])

    async def oddness(self, text: str, spans: Sequence[Span]) -> Any:
        """A row for each span, in which a head can see a wrong word. May raise `TooLong`."""
        ids, pieces = encode(self._tokenizer, text)
        return pool(await self._proofreader(ids), pieces, spans).reshape(len(spans), -1)

    def _proofread(self, texts: Sequence[Ids]) -> list[Any]:
        return self._model.states(texts, _PROOFREADING_LAYERS)

    def _average(self, texts: Sequence[Ids]) -> list[Any]:
        return [states[:, 0].mean(0) for states in self._model.states(texts, [_MIDDLE_LAYER])]

    def _encode(self, text: str) -> list[int]:
        # A "[SEP]" that someone typed stays text.
        ids: list[int] = self._tokenizer.encode(
            text, add_special_tokens=False, split_special_tokens=True
        )
        return ids

    def _classify(self, texts: Sequence[Ids]) -> list[Relation]:
        probabilities = self._model.logits(texts).softmax(-1)[:, self._labels]
        return [Relation(*row) for row in probabilities.tolist()]


_shared = once(Entailment)


async def load_entailment() -> Entailment:
    """The process's one entailment model. The first call downloads and loads it."""
    model: Entailment = await in_thread(_shared)
    return model
