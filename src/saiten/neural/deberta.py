"""A DeBERTa-v3 classifier's forward pass, arranged for many short texts.

It gives transformers' result with about a fifth of the arithmetic on a pair of sentences: the
projections of the 512 relative positions are computed once and not on every call, texts are packed
end to end with no padding, and the last layer computes only the token that is classified.
"""

from collections.abc import Sequence
from itertools import accumulate, groupby
from typing import Any

import torch


class Deberta:
    """Wraps a `DebertaV2ForSequenceClassification` whose weights may be in half precision."""

    def __init__(self, model: Any) -> None:
        # The word table is two thirds of the weights. It is only looked up, so it stays as stored.
        embeddings = model.deberta.embeddings
        self._words, self._norm = embeddings.word_embeddings, embeddings.LayerNorm.float()
        encoder = model.deberta.encoder.float()
        self._layers = list(encoder.layer)
        self._pooler, self._classifier = model.pooler.float(), model.classifier.float()
        self._heads = model.config.num_attention_heads
        self._device = self._words.weight.device

        table = encoder.get_rel_embedding()
        self._positions = [
            tuple(
                projection(table).unflatten(1, (self._heads, -1)).permute(1, 2, 0).contiguous()
                for projection in (layer.attention.self.key_proj, layer.attention.self.query_proj)
            )
            for layer in self._layers
        ]
        longest = table.new_zeros(1, model.config.max_position_embeddings, 1)
        buckets = encoder.get_rel_pos(longest)[0] + len(table) // 2
        self._buckets = buckets.clamp(0, len(table) - 1)

    def __call__(self, texts: Sequence[Sequence[int]]) -> Any:
        """The logits of each text, given as token ids."""
        order = sorted(range(len(texts)), key=lambda index: len(texts[index]))
        lengths = [len(texts[index]) for index in order]
        runs = [(length, len(list(run))) for length, run in groupby(lengths)]
        ids = torch.tensor([id_ for index in order for id_ in texts[index]], device=self._device)
        firsts = list(accumulate(lengths, initial=0))[:-1]

        with torch.inference_mode():
            states = self._norm(self._words(ids).float())
            for layer, positions in zip(self._layers, self._positions, strict=True):
                mixed = self._attend(layer.attention.self, positions, states, runs)
                if layer is self._layers[-1]:
                    mixed, states = mixed[firsts], states[firsts]
                states = layer.attention.output(mixed, states)
                states = layer.output(layer.intermediate(states), states)
            logits = self._classifier(self._pooler(states[:, None]))
            return logits[torch.tensor(order).argsort()]

    def _attend(
        self, attention: Any, positions: tuple[Any, ...], states: Any, runs: list[tuple[int, int]]
    ) -> Any:
        """Disentangled attention within each text. `runs` counts the texts of each length."""
        sizes = [length * count for length, count in runs]
        projections = (attention.query_proj, attention.key_proj, attention.value_proj)
        parts = zip(runs, *(project(states).split(sizes) for project in projections), strict=True)
        mixed = []
        for (length, count), *part in parts:
            query, key, value = (
                x.view(count, length, self._heads, -1).permute(2, 0, 1, 3).contiguous()
                for x in part
            )
            low, high = int(self._buckets[0, length - 1]), int(self._buckets[length - 1, 0]) + 1
            where = (self._buckets[:length, :length] - low).expand(self._heads, count, -1, -1)
            to_position, from_position = (
                (x.flatten(1, 2) @ table[:, :, low:high]).unflatten(1, (count, length))
                for x, table in zip((query, key), positions, strict=True)
            )
            scores = query @ key.mT + to_position.gather(3, where)
            scores += from_position.gather(3, where.mT).mT
            weights = (scores / (3 * query.shape[-1]) ** 0.5).softmax(-1)
            mixed.append((weights @ value).permute(1, 2, 0, 3).reshape(count * length, -1))
        return torch.cat(mixed)
