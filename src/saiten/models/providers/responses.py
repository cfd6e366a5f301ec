"""The requests and replies of OpenAI's Responses API."""

from saiten.core import Answer, Reply, Request, Stop, ToolCall, Usage
from saiten.models import wire
from saiten.models.faults import CallFault
from saiten.models.history import function_of, steps
from saiten.models.providers.chat_completions import functions
from saiten.models.shapes import Shapes
from saiten.models.wire import Json, count, text_in
from saiten.text.reasoning import without_reasoning

LACKS = ("seed", "stop", "n", "frequency_penalty", "presence_penalty", "logit_bias", "logprobs")
"""Settings of Chat Completions that have no counterpart here."""

_NESTED = {"reasoning_effort": ("reasoning", "effort"), "verbosity": ("text", "verbosity")}
_LIMITS = ("max_tokens", "max_completion_tokens")


def body(settings: Json, request: Request, shapes: Shapes, output: Json | None) -> Json:
    """A request. Settings may have the names that they have in Chat Completions."""
    # Left alone, the service keeps every response.
    sent = {"store": False, **settings, "input": _items(request, shapes)}
    for name in _LIMITS:
        if name in sent:
            sent.setdefault("max_output_tokens", sent.pop(name))
    for name, (holder, key) in _NESTED.items():
        if name in sent:
            sent[holder] = {key: sent.pop(name), **sent.get(holder, {})}
    if "tool_choice" in sent:
        sent["tool_choice"] = _flat(sent["tool_choice"])
    own_format = sent.pop("response_format", None)
    if declared := output or _flat(own_format):
        sent["text"] = {**sent.get("text", {}), "format": declared}
    if request.tools:
        sent["tools"] = list(map(_flat, functions(shapes)))
    return sent


def read(raw: bytes) -> Reply:
    """A reply."""
    return wire.read(raw, _usage, _answer)


def _items(request: Request, shapes: Shapes) -> list[Json]:
    items: list[Json] = []
    for step in steps(request, shapes.sent_name):
        if step.text or not step.calls:
            items.append({"role": step.role, "content": step.text})
        for key, call in step.calls.items():
            items.append({"type": "function_call", "call_id": key, **function_of(call)})
        for key, call in step.calls.items():
            items.append({"type": "function_call_output", "call_id": key, "output": call.result})
    return items


def _flat(value: object) -> object:
    """Chat Completions writes `{"type": T, T: {...}}` where this API has one level."""
    if isinstance(value, dict) and isinstance(inner := value.get(value.get("type")), dict):
        return {"type": value["type"], **inner}
    return value


def _usage(data: Json) -> Usage:
    used = data.get("usage")
    return Usage(
        count(used, "input_tokens"),
        count(used, "output_tokens"),
        count(used, "input_tokens_details", "cached_tokens"),
        count(used, "input_tokens_details", "cache_write_tokens"),
    )


def _answer(data: Json) -> tuple[Answer, Stop]:
    wire.raise_any_error(data)
    status = data.get("status")
    if status in (None, "failed"):
        raise CallFault("transient", "the reply is unfinished")
    if status == "incomplete":
        status = (data.get("incomplete_details") or {}).get("reason", status)
    if status == "content_filter":
        return wire.filtered("reply", status)
    if status not in ("completed", "max_output_tokens"):
        raise wire.unknown_stop(status)
    messages = [item for item in data["output"] if item["type"] == "message"]
    # A model may think aloud in messages of their own before it answers.
    final = [item for item in messages if item.get("phase") != "commentary"] or messages
    parts = [part for item in final for part in item["content"]]
    if refusals := [text_in(part["refusal"]) for part in parts if part["type"] == "refusal"]:
        return Answer(refusals[0]), "refusal"
    text = without_reasoning("".join(p["text"] for p in parts if p["type"] == "output_text"))
    if status == "max_output_tokens":
        return Answer(text), "length"
    calls = tuple(ToolCall.of(item) for item in data["output"] if item["type"] == "function_call")
    if not (messages or calls):
        raise CallFault("transient", "the reply has no content")
    return Answer(text, calls), "done"
