"""A Llama-like language model, of which only the layers in use are loaded.

transformers would load every layer, in float, and keep one line of text in its cache. This loads
the layers that are asked for, one weight at a time, and lets many branches share what came before.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from safetensors import safe_open

from saiten.neural.linear import Linear, linear

# Each step fetches every weight, so with AVX2 alone this is a fifth quicker than 64.
_TOKENS_AT_ONCE = 192


@dataclass(frozen=True, slots=True)
class _Layer:
    attention_norm: Any
    query_key_value: Linear
    output: Linear
    mlp_norm: Any
    gate_up: Linear
    down: Linear
    rotary: bool


class Decoder:
    """The model in a folder. It has no layers until `deepen` loads them."""

    def __init__(self, folder: Path, precision: str, device: str) -> None:
        config = json.loads((folder / "config.json").read_text("utf-8"))
        self._precision, self._device = precision, device
        files: dict[Path, Any] = {p: safe_open(p, "pt") for p in folder.glob("*.safetensors")}
        self._files = {name: path for path, file in files.items() for name in file.offset_keys()}
        self._heads, self._groups = config["num_attention_heads"], config["num_key_value_heads"]
        self._width = config["hidden_size"] // self._heads
        self._epsilon = config["rms_norm_eps"]
        exponents = torch.arange(0, self._width, 2, device=device) / self._width
        self._frequencies = config["rope_theta"] ** -exponents
        self._words = self._weight("embed_tokens")
        self.full_depth: int = config["num_hidden_layers"]
        # Despite its name, 1 means rotary.
        self._rotary = config.get("no_rope_layers") or [1] * self.full_depth
        self._layers: list[_Layer] = []

    @property
    def depth(self) -> int:
        """How many layers are loaded."""
        return len(self._layers)

    def deepen(self, depth: int) -> None:
        """Load the first `depth` layers, and with the last of all, the one that scores words."""
        while self.depth < depth:
            if self.depth + 1 == self.full_depth:
                self._last_norm = self._gain("norm")
                self._scores = linear([self._words], self._precision, self._device)
                self._words = self._weight("embed_tokens")  # Lets go of the pages just read.
            self._layers.append(self._layer(self.depth))

    def logits(self, states: Any) -> Any:
        """The score of each word as the next, from the last layer's states."""
        return self._scores(self._norm(states.to(self._device), self._last_norm))

    def read(
        self, ids: Sequence[int], past: Sequence[Any], layers: Sequence[int]
    ) -> tuple[Any, Any]:
        """Read tokens that follow the parts of `past`, which stay as they are.

        Gives their keys and values, which are one more such part, and their states after each of
        `layers`, as (token, layer, feature). No later layer is run.
        """
        start = sum(part.shape[3] for part in past)
        shape = (max(layers), 2, self._groups, len(ids), self._width)
        memory = torch.cat([*past, torch.empty(shape, device=self._device)], 3)
        states = torch.empty(len(ids), len(layers), self._words.shape[1])
        for first in range(0, len(ids), _TOKENS_AT_ONCE):
            here = slice(first, first + _TOKENS_AT_ONCE)
            hidden = self._words[list(ids[here])].to(self._device, torch.float32)
            seen = torch.arange(start + first + len(hidden), device=self._device)
            positions = seen[-len(hidden) :, None]
            visible, angles = seen <= positions, positions * self._frequencies
            turns = (angles.cos(), angles.sin())
            for depth, layer in enumerate(self._layers[: max(layers)], 1):
                known = memory[depth - 1, :, :, : len(seen)]
                hidden = hidden + layer.output(self._attend(layer, hidden, turns, visible, known))
                gate, up = layer.gate_up(self._norm(hidden, layer.mlp_norm)).chunk(2, 1)
                hidden = hidden + layer.down(torch.nn.functional.silu(gate).mul_(up))
                if depth in layers:
                    states[here, layers.index(depth)] = hidden
        return memory[:, :, :, start:].clone(), states

    def _attend(self, layer: _Layer, hidden: Any, turns: Any, visible: Any, known: Any) -> Any:
        """Write these tokens' keys and values at the end of `known`, and attend to all of it."""
        count = len(hidden)
        projected = layer.query_key_value(self._norm(hidden, layer.attention_norm))
        heads = projected.view(count, -1, self._width).transpose(0, 1)
        query, key, value = heads.split([self._heads, self._groups, self._groups])
        if layer.rotary:
            query, key = _rotate(query, turns), _rotate(key, turns)
        known[0, :, -count:], known[1, :, -count:] = key, value
        mixed = torch.nn.functional.scaled_dot_product_attention(
            query[None], known[:1], known[1:], visible, enable_gqa=True
        )
        return mixed[0].transpose(0, 1).reshape(count, -1)

    def _norm(self, hidden: Any, gain: Any) -> Any:
        return torch.nn.functional.rms_norm(hidden, gain.shape, gain, self._epsilon)

    def _layer(self, index: int) -> _Layer:
        def joined(block: str, *names: str) -> Linear:
            weights = [self._weight(f"layers.{index}.{block}.{name}_proj") for name in names]
            return linear(weights, self._precision, self._device)

        return _Layer(
            attention_norm=self._gain(f"layers.{index}.input_layernorm"),
            query_key_value=joined("self_attn", "q", "k", "v"),
            output=joined("self_attn", "o"),
            mlp_norm=self._gain(f"layers.{index}.post_attention_layernorm"),
            gate_up=joined("mlp", "gate", "up"),
            down=joined("mlp", "down"),
            rotary=bool(self._rotary[index]),
        )

    def _gain(self, name: str) -> Any:
        return self._weight(name).to(self._device, torch.float32, copy=True)

    def _weight(self, name: str) -> Any:
        """Mapped from its file, whose pages leave this process when the tensor is dropped."""
        key = f"model.{name}.weight"
        with safe_open(self._files[key], "pt") as file:
            return file.get_tensor(key)


def _rotate(heads: Any, turns: tuple[Any, Any]) -> Any:
    (first, second), (cos, sin) = heads.chunk(2, 2), turns
    return torch.cat([first * cos - second * sin, second * cos + first * sin], 2)
