"""The requests and replies of OpenAI's Chat Completions API, which many servers speak."""

from saiten.core import Answer, Reply, Request, Stop, ToolCall, Usage
from saiten.core.cases import MalformedCall
from saiten.models import wire
from saiten.models.faults import CallFault
from saiten.models.history import chat_messages
from saiten.models.shapes import Shapes
from saiten.models.wire import Json, count, text_in
from saiten.text.reasoning import without_reasoning

_STOPS: dict[str, Stop] = {
    **dict.fromkeys(("stop", "tool_calls", "function_call", "eos", "eos_token", ""), "done"),
    **dict.fromkeys(("length", "model_length"), "length"),
    "content_filter": "refusal",
}
_SERVER_FAILED = ("error", "abort", "insufficient_system_resource")


def body(settings: Json, request: Request, shapes: Shapes, output: Json | None) -> Json:
    """A request. `output` is the reply's format, as the Responses API writes it."""
    sent = {**settings, "messages": chat_messages(request, shapes.sent_name)}
    if output:
        declared = {key: value for key, value in output.items() if key != "type"}
        sent["response_format"] = {"type": output["type"]}
        if declared:
            sent["response_format"]["json_schema"] = declared
    if request.tools:
        sent["tools"] = functions(shapes)
    return sent


def functions(shapes: Shapes, with_strict: bool = True) -> list[Json]:
    """The tools."""
    return [
        {
            "type": "function",
            "function": {
                "name": tool.name,
                "description": tool.description,
                "parameters": shape.schema,
                **({"strict": shape.strict} if with_strict else {}),
            },
        }
        for tool, shape in shapes.tools
    ]


def read(raw: bytes) -> Reply:
    """A reply."""
    return wire.read(raw, _usage, _answer)


def answer_in(message: Json, stop: Stop) -> Answer:
    """A message's text, and its calls unless it was cut off."""
    given = message.get("tool_calls") or filter(None, [message.get("function_call")])
    calls = tuple(map(ToolCall.of, given)) if stop == "done" else ()
    if stop == "done" and not calls and "content" not in message:
        raise CallFault("transient", "the reply has no content")
    content = message.get("content")
    if isinstance(content, list):
        content = "".join(part["text"] for part in content if part["type"] == "text")
    return Answer(without_reasoning(text_in(content)), calls)


def _usage(data: Json) -> Usage:
    used = data.get("usage")
    return Usage(
        count(used, "prompt_tokens"),
        count(used, "completion_tokens"),
        count(used, "prompt_tokens_details", "cached_tokens"),
        count(used, "prompt_tokens_details", "cache_write_tokens"),
    )


def _answer(data: Json) -> tuple[Answer, Stop]:
    choices = data.get("choices") or ()
    wire.raise_any_error(data, *choices[:1])
    if not choices:
        raise CallFault("transient", "the reply has no choices")
    said = choices[0].get("finish_reason")
    reason = text_in(said).partition(":")[0].lower()
    if reason.endswith(("malformed_function_call", "function_call_filter")):  # From Gemini.
        raise MalformedCall(said)
    if reason in _SERVER_FAILED:
        raise CallFault("transient", "the server broke off the reply", said)
    if (stop := _STOPS.get(reason)) is None:
        raise wire.unknown_stop(said)
    if stop == "refusal":
        return wire.filtered("reply", said)
    message = choices[0].get("message") or {}
    if refusal := message.get("refusal"):
        return Answer(text_in(refusal)), "refusal"
    answer = answer_in(message, stop)
    # Only a model that is known to have stopped by itself can be held to an empty answer.
    if answer.blank and reason in ("", "tool_calls", "function_call"):
        raise CallFault("transient", "the reply has no content")
    return answer, stop
