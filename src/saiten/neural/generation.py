"""Text from a local causal language model: batched, and held to a grammar where one is given."""

import math
import re
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from jinja2 import TemplateError

from saiten.core import Answer, CallError, Message, Reply, SetupError, Stop, Usage
from saiten.loading.usercode import in_thread
from saiten.neural.batching import Batcher, Ids
from saiten.neural.generation_batch import BatchDecoder
from saiten.neural.generation_choices import ChoiceTree
from saiten.neural.generation_sampling import Sampler, Sampling
from saiten.neural.hub import fetch
from saiten.neural.loading import device, load_model, load_tokenizer, once
from saiten.neural.reader import precision

# A batch is weighed in tokens, since its key-value cache grows with them.
_CPU_BATCH_TOKENS = 8192
_GPU_BATCH_TOKENS = 32768
_BYTES_PER_TOKEN = 3
_LINGER_SECONDS = 0.03
"""Callers that were answered together come back together; else the first would run alone."""


@dataclass(frozen=True)
class GenerationRequest:
    """One reply to generate. `grammar` is in llguidance's Lark syntax.

    With two or more `choices`, nothing is generated: the reply is the likeliest of those texts,
    and has the probability of each.
    """

    messages: tuple[Message, ...]
    sampling: Sampling = field(default_factory=Sampling)
    seed: int = 0
    grammar: str | None = None
    template_settings: Mapping[str, Any] = field(default_factory=dict)
    choices: tuple[str, ...] = ()


@dataclass
class _Sequence:
    prompt: GenerationRequest
    abandoned: threading.Event
    sampler: Sampler
    given: list[int]
    room: int
    made: list[int] = field(default_factory=list)
    stop: Stop | None = None
    probabilities: dict[str, float] | None = None


_Job = tuple[GenerationRequest, threading.Event]


class _Abandoned(CallError):
    pass


class Generator:
    """One loaded model. Get it from `load_generator`."""

    def __init__(self, name: str, dtype: str | None) -> None:
        import torch

        on_cpu = device() == "cpu"
        model = _load(name, dtype)
        self._tokenizer = tokenizer = load_tokenizer(name)
        self._defaults = model.generation_config
        self._context = getattr(model.config.get_text_config(), "max_position_embeddings", None)
        self._vocabulary = max(model.get_output_embeddings().out_features, len(tokenizer))
        ends = self._defaults.eos_token_id
        ends = [tokenizer.eos_token_id, *(ends if isinstance(ends, list) else [ends])]
        self._ends = [token for token in dict.fromkeys(ends) if token is not None]
        controls = [t.content for t in tokenizer.added_tokens_decoder.values() if t.special]
        self._control = re.compile("|".join(map(re.escape, controls)) or "(?!)")
        self._stepper = BatchDecoder(model)
        self._rows: list[_Sequence] = []
        self._batcher = Batcher(
            self._work, _CPU_BATCH_TOKENS if on_cpu else _GPU_BATCH_TOKENS, _weight, _LINGER_SECONDS
        )
        # One pass over long prompts can take a minute, which Ctrl-C must not have to wait for.
        for stack in model.modules():
            for layer in stack if isinstance(stack, torch.nn.ModuleList) else ():
                layer.register_forward_pre_hook(self._stop_if_abandoned)

    async def generate(self, prompt: GenerationRequest) -> Reply:
        """The reply, or `CallError` for a prompt that the model's context cannot hold."""
        abandoned = threading.Event()
        try:
            return await self._batcher((prompt, abandoned))
        finally:
            abandoned.set()

    def _work(self, jobs: Sequence[_Job]) -> list[Reply]:
        import torch

        self._rows = rows = [self._prepare(*job) for job in jobs]
        try:
            with torch.inference_mode():
                if choosing := [row for row in rows if row.prompt.choices]:
                    self._choose(choosing)
                if writing := [row for row in rows if not row.prompt.choices]:
                    self._decode(writing)
        finally:
            self._stepper.finish()
        return [self._reply(row) for row in rows]

    def _choose(self, rows: list[_Sequence]) -> None:
        trees = [ChoiceTree([self._tokens(text) for text in row.prompt.choices]) for row in rows]
        pairs = list(zip(rows, trees, strict=True))
        prompts = [[*row.given, *fork] for row, tree in pairs for fork in tree.forks]
        logits = iter(self._stepper.peek(prompts))
        for row, tree in pairs:
            found = tree.probabilities({fork: next(logits) for fork in tree.forks})
            if any(map(math.isnan, found)):
                raise CallError("The model's output is not a number. Try dtype=float32.")
            row.probabilities = dict(zip(row.prompt.choices, found, strict=True))

    def _tokens(self, text: str) -> Ids:
        return tuple(self._tokenizer.encode(text, add_special_tokens=False))

    def _decode(self, rows: list[_Sequence]) -> None:
        logits = self._stepper.start([row.given for row in rows])
        while True:
            for row, scores in zip(rows, logits, strict=True):
                row.made.append(row.sampler.choose(scores, row.given + row.made))
                row.stop = self._stop(row)
            going = [i for i, row in enumerate(rows) if not (row.stop or row.abandoned.is_set())]
            if not going:
                return
            rows = [rows[index] for index in going]
            logits = self._stepper.advance(going, [row.made[-1] for row in rows])

    def _stop_if_abandoned(self, *_: Any) -> None:
        if all(row.abandoned.is_set() for row in self._rows):
            raise _Abandoned

    def _prepare(self, prompt: GenerationRequest, abandoned: threading.Event) -> _Sequence:
        given, room = self._encode(prompt), prompt.sampling.max_tokens
        if not given:
            raise CallError("The prompt is empty.")
        if self._context and (room := min(room, self._context - len(given))) < 1:
            raise CallError(
                f"The prompt is too long: {len(given):,} tokens, where {self._context:,} fit."
            )
        matcher = None
        if prompt.grammar is not None:
            from llguidance import LLMatcher

            matcher = LLMatcher(self._guide, prompt.grammar, log_level=0)
        sampler = Sampler(prompt.sampling, self._defaults, prompt.seed, matcher)
        return _Sequence(prompt, abandoned, sampler, given, room)

    @cached_property
    def _guide(self) -> Any:
        from llguidance.hf import from_tokenizer

        return from_tokenizer(self._tokenizer, n_vocab=self._vocabulary, eos_token=self._ends)

    def _encode(self, prompt: GenerationRequest) -> list[int]:
        turns = [{"role": m.role, "content": self._as_text(m.content)} for m in prompt.messages]
        if not self._tokenizer.chat_template:
            return list(self._tokenizer.encode("\n\n".join(turn["content"] for turn in turns)))
        try:
            text = self._render(turns, prompt)
        except TemplateError as error:
            if len(turns) < 2 or turns[0]["role"] != "system":
                raise CallError(f"The model's chat template refused the prompt: {error}") from None
            # Some templates know no system role.
            joined = f"{turns[0]['content']}\n\n{turns[1]['content']}"
            text = self._render([{**turns[1], "content": joined}, *turns[2:]], prompt)
        return list(self._tokenizer.encode(text, add_special_tokens=False))

    def _render(self, turns: list[dict[str, str]], prompt: GenerationRequest) -> Any:
        return self._tokenizer.apply_chat_template(
            turns, tokenize=False, add_generation_prompt=True, **prompt.template_settings
        )

    def _as_text(self, content: str) -> str:
        """Split control tokens with a zero-width space, or an answer could end its own turn."""
        return self._control.sub(lambda found: f"{found[0][0]}\u200b{found[0][1:]}", content)

    def _stop(self, row: _Sequence) -> Stop | None:
        if row.made[-1] in self._ends or row.sampler.complete:
            return "done"
        if stops := row.prompt.sampling.stop:
            tail = self._text(row.made[-max(len(stop.encode()) for stop in stops) - 1 :])
            if any(stop in tail for stop in stops):
                return "done"
        return "length" if len(row.made) >= row.room else None

    def _text(self, tokens: list[int]) -> str:
        return str(
            self._tokenizer.decode(
                tokens, skip_special_tokens=True, clean_up_tokenization_spaces=False
            )
        )

    def _reply(self, row: _Sequence) -> Reply:
        if found := row.probabilities:
            likeliest = max(found, key=found.__getitem__)
            return Reply(Answer(likeliest), usage=Usage(len(row.given), 1), probabilities=found)
        text = self._text([token for token in row.made if token not in self._ends])
        for stop in row.prompt.sampling.stop:
            text = text.partition(stop)[0]
        return Reply(Answer(text), row.stop or "length", Usage(len(row.given), len(row.made)))


def _load(name: str, dtype: str | None) -> Any:
    if dtype != "int8":
        # Most CPUs only emulate half precision, several times slower than float32.
        default = "float32" if device() == "cpu" else "auto"
        return load_model(name, "AutoModelForCausalLM", dtype or default)
    if precision() != "int8":
        raise SetupError("dtype=int8 runs only on an x86 CPU. Leave it out on this device.")
    from saiten.neural.quantisation import quantise

    return quantise(load_model(name, "AutoModelForCausalLM", "auto"))


def _weight(job: _Job) -> int:
    size = sum(len(message.content.encode(errors="replace")) for message in job[0].messages)
    return size // _BYTES_PER_TOKEN + min(job[0].sampling.max_tokens, 512)


_build = once(Generator)


@once
def _suited(name: str, dtype: str | None, int8_from: int | None) -> Generator:
    if dtype is None and int8_from is not None and precision() == "int8":
        size = sum(file.stat().st_size for file in fetch(name).glob("*.safetensors"))
        dtype = "int8" if size >= int8_from else None
    return _build(name, dtype)


async def load_generator(
    name: str, dtype: str | None = None, int8_from: int | None = None
) -> Generator:
    """The model of a hub name or a folder. A process loads each one once.

    With no `dtype`, weights of `int8_from` bytes or more run in int8 where the CPU can.
    """
    generator: Generator = await in_thread(_suited, name, dtype, int8_from)
    return generator
