"""The declared shapes of one request: its output schema and its tools' parameters."""

import json
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from saiten.core import Message, Reply, Request, Tool, ToolCall
from saiten.core.serial import well_formed
from saiten.models.adaptation import Shape, adapt
from saiten.models.dialects import Dialect
from saiten.text.schemas import load_json


class Shapes:
    """Adapts a request's schemas to a dialect, and turns the reply back into the user's terms."""

    def __init__(self, request: Request, dialect: Dialect) -> None:
        self.output = None if request.schema is None else _shape(request.schema, dialect)
        self.tools = [(tool, _shape(_parameters(tool), dialect)) for tool in request.tools]

    def restore(self, reply: Reply) -> Reply:
        """Undo the adaptation. Text that is not JSON is left for the validator to report."""
        answer = reply.answer
        if not answer.text.isascii():
            # JSON can carry half of a surrogate pair, which no file or database will take.
            answer = replace(answer, text=well_formed(answer.text))
        if answer.tool_calls:
            answer = replace(answer, tool_calls=tuple(map(self._call, answer.tool_calls)))
        if self.output and reply.stop == "done":
            answer = replace(answer, text=_restore_text(answer.text, self.output))
        return reply if answer is reply.answer else replace(reply, answer=answer)

    def _call(self, call: ToolCall) -> ToolCall:
        for tool, shape in self.tools:
            if tool.name == call.name:
                return ToolCall(call.name, shape.restore(call.arguments))
        return call


def show_schema(request: Request) -> Request:
    """Add the output schema to the last message, since local servers never show it to the model."""
    if request.schema is None or not request.messages:
        return request
    *earlier, last = request.messages
    schema = json.dumps(request.schema, ensure_ascii=False)
    if last.content.endswith(schema):
        return request
    shown = Message(last.role, f"{last.content}\n\nJSON Schema:\n{schema}")
    return replace(request, messages=(*earlier, shown))


def _parameters(tool: Tool) -> Mapping[str, Any]:
    given = tool.parameters
    if given.keys() <= {"type", "required"} and not given.get("required"):
        return {"type": "object", "properties": {}}
    return given


def _shape(schema: Mapping[str, Any], dialect: Dialect) -> Shape:
    return _cached_shape(json.dumps(schema, default=dict), dialect)


@lru_cache(maxsize=256)
def _cached_shape(schema: str, dialect: Dialect) -> Shape:
    return adapt(json.loads(schema), dialect)


def _restore_text(text: str, shape: Shape) -> str:
    try:
        value = load_json(text)
        restored = shape.restore(value)
    except (ValueError, RecursionError):
        return text
    return text if restored == value else json.dumps(restored, ensure_ascii=False)
