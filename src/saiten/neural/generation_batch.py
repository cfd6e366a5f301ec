"""Steps a causal language model through a batch of prompts."""

from collections.abc import Sequence
from typing import Any

from saiten.neural.generation_prefixes import Layers, PrefixCache, cache_of, common_prefix


class BatchDecoder:
    """The key-value cache of the batch in hand, which starts from those of earlier prompts.

    A judge's instructions are most of each prompt, so they are read once and kept between batches.
    """

    def __init__(self, model: Any) -> None:
        from transformers import DynamicLayer

        self._model = model
        # Sliding windows and recurrent states can be neither cut back nor padded in the middle.
        shares = all(type(layer) is DynamicLayer for layer in cache_of(model, []).layers)
        self._prefixes = PrefixCache(model) if shares else None
        # A CPU pays for every token of padding, and one prompt is enough to keep it busy.
        self._one_by_one = model.device.type == "cpu"
        self._cache: Any = None
        self._mask: Any = None

    def start(self, prompts: Sequence[list[int]]) -> Any:
        """Read the prompts, and give each one's logits for its first token."""
        openings = [tuple(prompt[:-1]) if self._prefixes else () for prompt in prompts]
        if not (self._one_by_one and all(openings)):
            openings = [common_prefix(openings)] * len(prompts)
        rests = [prompt[len(opening) :] for prompt, opening in zip(prompts, openings, strict=True)]
        known, width = max(map(len, openings)), max(map(len, rests))
        self._cache = None
        if self._prefixes and known:
            rows = [self._prefixes.read(opening) for opening in openings]
            self._cache = cache_of(self._model, _stacked(rows, known))
        masks = [
            _mask(len(opening), known) + _mask(len(rest), width)
            for opening, rest in zip(openings, rests, strict=True)
        ]
        self._mask = self._tensor(masks)
        return self._forward([[0] * (width - len(rest)) + rest for rest in rests])

    def peek(self, prompts: Sequence[list[int]]) -> Any:
        """As `start`, for prompts that will not go on."""
        if self._prefixes and self._one_by_one:
            return [self._prefixes.logits(tuple(prompt)) for prompt in prompts]
        return self.start(prompts)

    def advance(self, rows: list[int], tokens: list[int]) -> Any:
        """Go on with only these rows of the last logits, each with its chosen token."""
        import torch

        if len(rows) < len(self._mask):
            kept = self._tensor(rows)
            self._cache.reorder_cache(kept)
            self._mask = self._mask[kept]
        self._mask = torch.nn.functional.pad(self._mask, (0, 1), value=1)
        return self._forward([[token] for token in tokens])

    def finish(self) -> None:
        """Free the batch's memory."""
        self._cache = self._mask = None

    def _forward(self, tokens: list[list[int]]) -> Any:
        positions = (self._mask.cumsum(-1) - 1).clamp(min=0)[:, -len(tokens[0]) :]
        output = self._model(
            input_ids=self._tensor(tokens),
            attention_mask=self._mask,
            position_ids=positions,
            cache=self._cache,
            use_cache=True,
            logits_to_keep=1,
        )
        self._cache = output.cache
        return output.logits[:, -1].float().cpu()

    def _tensor(self, values: list[Any]) -> Any:
        import torch

        return torch.tensor(values, device=self._model.device)


def _mask(length: int, width: int) -> list[int]:
    return [0] * (width - length) + [1] * length


def _stacked(rows: Sequence[Layers], width: int) -> Layers:
    """One batch of the rows' keys and values, each padded on the left to `width` tokens."""
    import torch

    def stack(parts: Sequence[Any]) -> Any:
        pad = torch.nn.functional.pad
        return torch.cat([pad(part, (0, 0, width - part.shape[2], 0)) for part in parts])

    return [
        (stack([keys for keys, _ in layer]), stack([values for _, values in layer]))
        for layer in zip(*rows, strict=True)
    ]
