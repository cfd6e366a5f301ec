"""What goes to a model and what comes back, in no vendor's terms."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from saiten.core.cases import Answer, Message

Stop = Literal["done", "length", "refusal", "malformed"]

_MOST_TOKENS = 10**9


@dataclass(frozen=True, slots=True)
class Tool:
    """A function that a model may call. `parameters` is a JSON Schema."""

    name: str
    description: str = ""
    parameters: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Request:
    """One call. Every field is part of the key under which its reply is stored.

    `input` is the case's own input, for baselines, which do not read prompts. `schema` is the JSON
    Schema that the reply must follow. `sample` tells deliberate repeats of one call apart.
    `tags` and `context` are the case's, and are set only for a function that takes them.
    """

    messages: tuple[Message, ...]
    input: str = ""
    schema: Mapping[str, Any] | None = None
    tools: tuple[Tool, ...] = ()
    sample: int = 0
    tags: Mapping[str, str] | None = None
    context: str | None = None


@dataclass(frozen=True, slots=True)
class Usage:
    """Tokens of one or more calls. `output` includes reasoning.

    `input` includes those read from the provider's cache (`cached`) and those written to it.
    """

    input: int = 0
    output: int = 0
    cached: int = 0
    # Left out of ==, so that a usage still equals `Usage(input, output, cached)`.
    cache_write: int = field(default=0, compare=False)

    @classmethod
    def of(cls, given: Any) -> "Usage":
        """Counts that can be true, from a `Usage` or from an SDK's own, as an object or a dict."""

        def count(*names: str) -> int:
            held = given if isinstance(given, Mapping) else {n: getattr(given, n, 0) for n in names}
            return max(token_count(held.get(name)) for name in names)

        return cls(
            count("input", "input_tokens", "prompt_tokens", "prompt_token_count"),
            count("output", "output_tokens", "completion_tokens", "candidates_token_count"),
            count("cached"),
            count("cache_write"),
        )

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            self.input + other.input,
            self.output + other.output,
            self.cached + other.cached,
            self.cache_write + other.cache_write,
        )


def token_count(given: object) -> int:
    """A count as it was reported, or 0 where it is missing or cannot be true."""
    return int(given) if isinstance(given, int | float) and 0 <= given < _MOST_TOKENS else 0


@dataclass(frozen=True, slots=True)
class Reply:
    """A call that came back. One that did not is a `CallError`, never a reply.

    With `stop="length"` the text was cut off by the token limit; with `"refusal"` the text is the
    model's or the filter's reason, if it gave one; with `"malformed"` it is what is known of a
    tool call that could not be read. `latency` is the seconds that the call took. Where the schema
    asks for one of a few words, a model may give each word's probability in `probabilities`.
    """

    answer: Answer
    stop: Stop = "done"
    usage: Usage = Usage()
    latency: float | None = field(default=None, compare=False)
    probabilities: Mapping[str, float] | None = None

    @property
    def text(self) -> str:
        """The reply's text, without any reasoning that came before it."""
        return self.answer.text
