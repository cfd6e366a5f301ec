"""`hf/`: a transformers model, from the hub or a folder, run in this process."""

import hashlib
import json
import time
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, JsonValue

from saiten.core import Answer, Message, Model, Reply, Request, SetupError, ToolCall
from saiten.loading.extras import require
from saiten.loading.validation import Strict, validate
from saiten.models.dialects import DIALECTS, subschemas
from saiten.models.history import as_text
from saiten.models.prompts import say
from saiten.models.shapes import Shapes
from saiten.models.spec import ModelSpec, Settings
from saiten.neural.generation import GenerationRequest, Generator, load_generator
from saiten.neural.generation_sampling import Sampling
from saiten.text.reasoning import without_reasoning

_MOST_CALLS = 8
_MOST_CHOICES = 16
_JUDGE_TEXT = 400
"""Characters. A small judge would otherwise explain until the token limit, and give no verdict."""
_JUDGE_INT8_BYTES = 2_000_000_000
"""About a billion weights as they are stored. Smaller models lose more by rounding."""
# Free white space would let a small model pad its reply until the token limit.
_LAYOUT = {"whitespace_flexible": False, "item_separator": ", ", "key_separator": ": "}
_GUIDANCE = {**_LAYOUT, "lenient": True, "coerce_one_of": True}

_Stop = Annotated[str, Field(min_length=1)]


class _Params(Strict):
    max_tokens: int = Field(default=512, ge=1)
    temperature: float | None = Field(default=None, ge=0)
    top_p: float | None = Field(default=None, gt=0, le=1)
    top_k: int | None = Field(default=None, ge=0)
    min_p: float | None = Field(default=None, ge=0, le=1)
    repetition_penalty: float | None = Field(default=None, gt=0)
    stop: _Stop | tuple[_Stop, ...] = ()
    seed: int = 0
    dtype: Literal["float32", "float16", "bfloat16", "int8", "auto"] | None = None
    chat_template_kwargs: dict[str, JsonValue] = Field(default_factory=dict)


class LocalModel(Model):
    """Loads on its first call. Schemas and tools are enforced token by token."""

    def __init__(self, spec: ModelSpec, settings: Settings) -> None:
        require("local", spec.label)
        given = {"max_tokens" if k == "max_new_tokens" else k: v for k, v in spec.params.items()}
        defaults = {"temperature": 0} if settings.judge else {}
        self._params = params = validate(_Params, defaults | given, f"{spec.label} params")
        self.name = spec.label
        self._recipe: dict[str, Any] = {
            "model": f"hf/{spec.target}",
            "params": params.model_dump(mode="json", exclude_defaults=True),
        }
        self._brief = settings.judge
        if self._brief:
            self._recipe["longest_text"] = _JUDGE_TEXT
        self._int8_from = _JUDGE_INT8_BYTES if settings.judge and not params.dtype else None
        if self._int8_from:
            self._recipe["int8_from"] = self._int8_from
        self._source = spec.target
        if (folder := settings.base / Path(spec.target).expanduser()).is_dir():
            self._source = str(folder.resolve())
            self._recipe["files"] = _fingerprint(folder)
        elif spec.target.startswith((".", "/", "~")):
            raise SetupError(f"{spec.label}: {folder} is not a folder.")
        stop = (params.stop,) if isinstance(params.stop, str) else params.stop
        unrelated = {"stop", "seed", "dtype", "chat_template_kwargs"}
        self._sampling = Sampling(**params.model_dump(exclude=unrelated), stop=stop)
        self._generator: Generator | None = None

    @property
    def recipe(self) -> Mapping[str, Any]:
        return self._recipe

    async def complete(self, request: Request) -> Reply:
        if self._generator is None:
            dtype = self._params.dtype
            self._generator = await load_generator(self._source, dtype, self._int8_from)
        request = replace(request, messages=as_text(request))
        if self._brief and request.schema:
            request = replace(request, schema=_with_short_texts(request.schema))
        shapes = Shapes(request, DIALECTS["hf"])
        started = time.perf_counter()
        prompt = self._prompt(request, shapes)
        choices = _choices(request) if self._brief and self._params.temperature == 0 else {}
        if choices:
            prompt = replace(prompt, grammar=None, choices=tuple(choices))
        reply = await self._generator.generate(prompt)
        reply = replace(reply, latency=time.perf_counter() - started)
        if found := reply.probabilities:
            return replace(reply, probabilities={choices[text]: p for text, p in found.items()})
        if request.tools and reply.stop == "done":
            reply = replace(reply, answer=_read_choice(reply.text, request))
        elif request.schema is None:
            reply = replace(reply, answer=Answer(without_reasoning(reply.text).strip()))
        return shapes.restore(reply)

    def _prompt(self, request: Request, shapes: Shapes) -> GenerationRequest:
        identity = repr((self._params.seed, request.sample, request.messages))
        seed = int.from_bytes(hashlib.sha256(identity.encode()).digest()[:7])
        template = self._params.chat_template_kwargs
        if not (request.tools or shapes.output):
            return GenerationRequest(request.messages, self._sampling, seed, None, template)
        # The grammar leaves no room for reasoning, and a stop string would break off the JSON.
        sampling, template = (
            replace(self._sampling, stop=()),
            {**template, "enable_thinking": False},
        )
        return GenerationRequest(_with_tools(request), sampling, seed, _grammar(shapes), template)


def _choices(request: Request) -> dict[str, str]:
    """Where the reply is one field with one of a few words: each possible reply, and its word."""
    schema = request.schema or {}
    fields = schema.get("properties")
    if request.tools or not isinstance(fields, Mapping) or len(fields) != 1:
        return {}
    ((name, field),) = fields.items()
    words = field.get("enum", ()) if isinstance(field, Mapping) else ()
    closed = schema.get("additionalProperties") is False and name in schema.get("required", ())
    if not (closed and all(isinstance(word, str) for word in words)):
        return {}
    replies = {json.dumps({name: word}, ensure_ascii=False): word for word in words}
    return replies if 1 < len(replies) <= _MOST_CHOICES else {}


def _with_short_texts(schema: Mapping[str, Any]) -> Mapping[str, Any]:
    bounded: Mapping[str, Any] = deepcopy(schema)
    for _, node in subschemas(bounded):
        free = node.get("type") == "string" and node.keys() <= {"type", "description"}
        if free and isinstance(node, dict):
            node["maxLength"] = _JUDGE_TEXT
    return bounded


def _with_tools(request: Request) -> tuple[Message, ...]:
    """Every template writes calls its own way, and many have none, so one format serves for all."""
    if not request.tools:
        return request.messages
    declared = (
        {"name": t.name, "description": t.description, "parameters": dict(t.parameters)}
        for t in request.tools
    )
    listing = "\n".join(json.dumps(tool, ensure_ascii=False) for tool in declared)
    system = [m.content for m in request.messages if m.role == "system"]
    system.append(say("tools", request.messages, tools=listing))
    others = (m for m in request.messages if m.role != "system")
    return (Message("system", "\n\n".join(system)), *others)


def _grammar(shapes: Shapes) -> str:
    output = _json_rule(shapes.output.schema if shapes.output else {"type": "string"})
    if not shapes.tools:
        return f"start: {output}"
    calls, rules = [], []
    for number, (tool, shape) in enumerate(shapes.tools):
        opening = f'{{"name": {json.dumps(tool.name, ensure_ascii=False)}, "arguments": '
        calls.append(f'{json.dumps(opening, ensure_ascii=False)} arguments{number} "}}"')
        rules.append(f"arguments{number}: {_json_rule(shape.schema)}")
    return "\n".join(
        [
            "start: calls | reply",
            r'calls: "{\"calls\": [" call more "]}"',
            f'more: (", " call){{0,{_MOST_CALLS - 1}}}',
            r'reply: "{\"reply\": " output "}"',
            f"call: {' | '.join(calls)}",
            f"output: {output}",
            *rules,
        ]
    )


def _json_rule(schema: Mapping[str, Any]) -> str:
    return f"%json {json.dumps({**schema, 'x-guidance': _GUIDANCE}, ensure_ascii=False)}"


def _read_choice(text: str, request: Request) -> Answer:
    choice = json.loads(text, strict=False)
    if "calls" in choice:
        return Answer("", tuple(ToolCall(c["name"], c["arguments"]) for c in choice["calls"]))
    if request.schema is None:
        return Answer(choice["reply"])
    return Answer(json.dumps(choice["reply"], ensure_ascii=False))


def _fingerprint(folder: Path) -> str:
    """Changes when the folder is trained into again, without reading gigabytes of weights."""
    files = sorted(
        file for file in folder.iterdir() if file.suffix in (".safetensors", ".json", ".jinja")
    )
    facts = [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:12]
