"""How much likelier a small change makes an English sentence, by a language model."""

from collections.abc import Sequence
from typing import Any

from saiten.loading.usercode import in_thread
from saiten.neural.batching import Batcher
from saiten.neural.loading import load_model, load_tokenizer, once

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"

# A change is judged by itself and this many tokens after it; further on it makes little difference.
_LOOK_AHEAD = 6

Tokens = tuple[int, ...]


class Likelihood:
    """The loaded model. Get it from `load_likelihood`."""

    def __init__(self) -> None:
        self._model = load_model(MODEL, "AutoModelForCausalLM")
        self._tokenizer = load_tokenizer(MODEL)
        self._batcher = Batcher(self._score_each, capacity=1)

    async def gains(self, sentence: str, variants: Sequence[str]) -> list[float]:
        """The log probability of each variant less that of the sentence, in nats."""
        if not variants:
            return []
        original = self._encode(sentence)
        pairs = [_around_change(original, self._encode(variant)) for variant in variants]
        scores = await self._batcher([tokens for pair in pairs for tokens in pair])
        return [after - before for before, after in zip(scores[::2], scores[1::2], strict=True)]

    def _encode(self, text: str) -> Tokens:
        # On a line of its own, a sentence is expected to start and to end.
        line = "\n" + " ".join(text.split()) + "\n"
        return tuple(
            self._tokenizer.encode(line, add_special_tokens=False, split_special_tokens=True)
        )

    def _score_each(self, jobs: Sequence[list[Tokens]]) -> list[list[float]]:
        return [self._score(texts) for texts in jobs]

    def _score(self, texts: list[Tokens]) -> list[float]:
        """One pass over the tree of the texts' prefixes, so that what they share is read once."""
        import torch

        nodes: dict[Tokens, int] = {}
        for text in texts:
            for end in range(1, len(text)):
                nodes.setdefault(text[:end], len(nodes))
        sees = torch.eye(len(nodes), dtype=torch.bool)
        for prefix, node in nodes.items():
            if len(prefix) > 1:
                sees[node] |= sees[nodes[prefix[:-1]]]
        mask = torch.zeros(sees.shape).masked_fill(~sees, torch.finfo(torch.float32).min)
        inputs: dict[str, Any] = {
            "input_ids": torch.tensor([[prefix[-1] for prefix in nodes]]),
            "position_ids": torch.tensor([[len(prefix) - 1 for prefix in nodes]]),
            "attention_mask": mask[None, None],
        }
        with torch.inference_mode():
            placed = {name: value.to(self._model.device) for name, value in inputs.items()}
            table = self._model(**placed, use_cache=False).logits[0].log_softmax(-1)
        return [
            float(table[[nodes[text[:end]] for end in range(1, len(text))], list(text[1:])].sum())
            for text in texts
        ]


def _around_change(original: Tokens, variant: Tokens) -> tuple[Tokens, Tokens]:
    """Both texts, without the far part of the ending that they share."""
    shared = 0
    while shared < min(len(original), len(variant)) and original[~shared] == variant[~shared]:
        shared += 1
    cut = max(shared - _LOOK_AHEAD, 0)
    return original[: len(original) - cut], variant[: len(variant) - cut]


_shared = once(Likelihood)


async def load_likelihood() -> Likelihood:
    """The process's one language model. The first call downloads and loads it."""
    model: Likelihood = await in_thread(_shared)
    return model
