"""Whether one text follows from another, in any mix of English, Japanese and Chinese."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from saiten.core import SaitenError
from saiten.loading.usercode import in_thread
from saiten.neural.batching import Batcher
from saiten.neural.loading import load_model, load_tokenizer, once

MODEL = "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli"
MAX_TOKENS = 509
"""The most tokens that a premise and its hypothesis may have between them."""


class TooLong(SaitenError):
    """A text is longer than a model can read. Nothing is ever cut to fit."""


class Relation(NamedTuple):
    """The probabilities that a hypothesis follows, is left open, or is contradicted."""

    entailment: float
    neutral: float
    contradiction: float


class Entailment:
    """The loaded model. Get it from `load_entailment`."""

    def __init__(self) -> None:
        head = "AutoModelForSequenceClassification"
        model = load_model(MODEL, head, "float16")
        self._tokenizer = load_tokenizer(MODEL)
        self._labels = [model.config.label2id[label] for label in Relation._fields]

        from saiten.neural.deberta import Deberta

        self._model = Deberta(model)
        self._batcher = Batcher(self._classify, capacity=512, weight=len)

    def count_tokens(self, text: str) -> int:
        """How much of `MAX_TOKENS` a text takes."""
        return len(self._encode(text))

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
            texts.append([start, *first, end, *second, end])
        return await self._batcher.map(texts)

    def _encode(self, text: str) -> list[int]:
        # A "[SEP]" that someone typed stays text.
        ids: list[int] = self._tokenizer.encode(
            text, add_special_tokens=False, split_special_tokens=True
        )
        return ids

    def _classify(self, texts: Sequence[list[int]]) -> list[Relation]:
        probabilities = self._model(texts).softmax(-1)[:, self._labels]
        return [Relation(*row) for row in probabilities.tolist()]


_shared = once(Entailment)


async def load_entailment() -> Entailment:
    """The process's one entailment model. The first call downloads and loads it."""
    model: Entailment = await in_thread(_shared)
    return model
