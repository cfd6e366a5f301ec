"""Steps a causal language model through a batch of prompts."""

from collections.abc import Sequence
from copy import deepcopy
from functools import partial
from itertools import takewhile
from typing import Any


class Stepper:
    """The key-value cache of the batch in hand, and that of the opening its prompts share.

    A judge's instructions are most of each prompt, so they are read once and kept between batches.
    """

    def __init__(self, model: Any) -> None:
        from transformers import DynamicCache, DynamicLayer

        self._model = model
        self._new_cache = partial(DynamicCache, config=model.config)
        # Sliding windows and recurrent states can be neither cut back nor padded in the middle.
        self._shares = all(type(layer) is DynamicLayer for layer in self._new_cache().layers)
        self._opening: tuple[list[int], Any] = ([], None)
        self._cache: Any = None
        self._mask: Any = None

    def start(self, prompts: Sequence[list[int]]) -> Any:
        """Read the prompts, and give each one's logits for its first token."""
        shared = _common([prompt[:-1] for prompt in prompts]) if self._shares else []
        rests = [prompt[len(shared) :] for prompt in prompts]
        width = max(map(len, rests))
        self._cache = None
        if shared:
            self._cache = deepcopy(self._read_opening(shared))
            self._cache.batch_repeat_interleave(len(prompts))
        masks = [[1] * len(shared) + [0] * (width - len(r)) + [1] * len(r) for r in rests]
        self._mask = self._tensor(masks)
        return self._forward([[0] * (width - len(rest)) + rest for rest in rests])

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

    def _read_opening(self, tokens: list[int]) -> Any:
        # Forgotten first, since a pass that is interrupted leaves the cache half written.
        (known, cache), self._opening = self._opening, ([], None)
        reused = len(_common([known, tokens]))
        if not reused:
            cache = self._new_cache()
        elif reused < len(known):
            cache.crop(reused - len(known))
        if reused < len(tokens):
            new = self._tensor([tokens[reused:]])
            self._model(input_ids=new, cache=cache, use_cache=True, logits_to_keep=1)
        self._opening = (tokens, cache)
        return cache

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


def _common(prompts: Sequence[list[int]]) -> list[int]:
    columns = zip(*prompts, strict=False)
    return [column[0] for column in takewhile(lambda column: len(set(column)) == 1, columns)]
