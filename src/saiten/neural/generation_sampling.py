"""Chooses one reply's tokens, by its own settings, seed and grammar, whatever shares its batch."""

from dataclasses import dataclass
from typing import Any

from saiten.core import CallError, SetupError


@dataclass(frozen=True, slots=True)
class Sampling:
    """What is left as None comes from the model's own generation config."""

    max_tokens: int = 512
    temperature: float | None = None
    top_p: float | None = None
    top_k: int | None = None
    min_p: float | None = None
    repetition_penalty: float | None = None
    stop: tuple[str, ...] = ()


class Sampler:
    """Holds the state of one reply. `matcher` is llguidance's, or None for free text."""

    def __init__(self, sampling: Sampling, defaults: Any, seed: int, matcher: Any) -> None:
        import torch
        import transformers

        def setting(name: str) -> Any:
            given = getattr(sampling, name)
            return getattr(defaults, name, None) if given is None else given

        if matcher is not None and matcher.is_error():
            raise SetupError(f"This schema cannot steer a local model: {_reason(matcher)}")
        narrowed = any(v is not None for v in (sampling.top_p, sampling.top_k, sampling.min_p))
        random = narrowed or sampling.temperature is not None or bool(defaults.do_sample)
        temperature = 1.0 if setting("temperature") is None else float(setting("temperature"))
        self._random = torch.Generator().manual_seed(seed) if random and temperature else None
        self._matcher = matcher
        self._steps = []
        if (penalty := setting("repetition_penalty")) not in (None, 1):
            self._steps.append(transformers.RepetitionPenaltyLogitsProcessor(float(penalty)))
        if self._random is not None:
            self._steps.append(transformers.TemperatureLogitsWarper(temperature))
            warpers = {
                "top_k": transformers.TopKLogitsWarper,
                "top_p": transformers.TopPLogitsWarper,
                "min_p": transformers.MinPLogitsWarper,
            }
            self._steps += [make(setting(name)) for name, make in warpers.items() if setting(name)]

    def choose(self, logits: Any, so_far: list[int]) -> int:
        """The next token, from one row of float32 logits on the CPU."""
        import torch

        if self._matcher is not None:
            # llguidance's own masking goes through torch.compile, which needs a C++ compiler.
            bias = torch.frombuffer(
                bytearray(self._matcher.compute_logit_bias()), dtype=torch.uint8
            )
            logits = logits.masked_fill(bias[: len(logits)] == 0, -torch.inf)
        if self._steps:
            history, scores = torch.tensor([so_far]), logits[None]
            for step in self._steps:
                scores = step(history, scores)
            logits = scores[0]
        if self._random is None:
            token = int(logits.argmax())
        else:
            token = int(torch.multinomial(logits.softmax(-1), 1, generator=self._random))
        if self._matcher is not None and not self._matcher.consume_token(token):
            raise CallError(f"Decoding could not follow the schema: {_reason(self._matcher)}")
        return token

    @property
    def complete(self) -> bool:
        """True once the grammar allows nothing more."""
        return self._matcher is not None and bool(self._matcher.is_stopped())


def _reason(matcher: Any) -> str:
    return str(matcher.get_error()).strip().partition("\n")[0]
