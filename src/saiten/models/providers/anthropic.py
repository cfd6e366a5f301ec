"""`anthropic/`: the Messages API."""

import re
from typing import Any

from saiten.core import Answer, Reply, Request, Stop, ToolCall, Usage
from saiten.loading.extras import require
from saiten.models import wire
from saiten.models.endpoint import Endpoint, setting
from saiten.models.faults import CallFault, Rejection
from saiten.models.history import steps
from saiten.models.served import CONNECT_TIMEOUT, ServedModel
from saiten.models.shapes import Shapes, show_schema
from saiten.models.spec import ModelSpec, Settings
from saiten.models.wire import Json, count, text_in

_HOME = "https://api.anthropic.com"
_MAX_TOKENS = 8192  # The API insists on a limit, and thinking counts towards it.
_STOPS: dict[str, Stop] = {
    "end_turn": "done",
    "stop_sequence": "done",
    "tool_use": "done",
    "max_tokens": "length",
    "model_context_window_exceeded": "length",
    "refusal": "refusal",
}
# Besides the published limits, there is one on the size of the compiled schemas.
_TOO_COMPLEX = re.compile(r"grammar (?:is too large|compilation)|too complex|too many strict")


class AnthropicModel(ServedModel):
    """Declares output natively, since some models reject a forced tool call."""

    def __init__(self, spec: ModelSpec, settings: Settings) -> None:
        require("anthropic", spec.label)
        url = (spec.base_url or setting("ANTHROPIC_BASE_URL") or _HOME).rstrip("/")
        url = url.removesuffix("/v1")
        keys = ("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN")
        endpoint = Endpoint.find(spec, settings, url, keys, keyed=url == _HOME)
        super().__init__(spec, settings, endpoint, "anthropic")
        self.rename("stop", "stop_sequences")
        self.params.setdefault("max_tokens", _MAX_TOKENS)
        self._too_complex: list[object] = []

    def connect(self) -> Any:
        from anthropic import AsyncAnthropic, DefaultAioHttpClient, Timeout

        headers = self.endpoint.headers
        if workspace := setting("ANTHROPIC_WORKSPACE_ID"):
            headers["anthropic-workspace-id"] = workspace
        return AsyncAnthropic(
            api_key=self.endpoint.key or "none",
            base_url=self.endpoint.url,
            http_client=DefaultAioHttpClient(mounts=self.endpoint.mounts),
            default_headers=headers,
            default_query=self.endpoint.query,
            max_retries=0,
            timeout=Timeout(None, connect=CONNECT_TIMEOUT),
            open_telemetry=False,
        )

    async def exchange(self, client: Any, request: Request, shapes: Shapes) -> Reply:
        from anthropic import APIStatusError

        while True:
            while shapes.enforced() in self._too_complex:
                shapes.loosen()
            body, enforced = self._body(request, shapes), shapes.enforced()
            try:
                raw = await client.post("/v1/messages", body=body, cast_to=bytes)
            except APIStatusError as error:
                rejection = Rejection(error.status_code, error.response.headers, error.body)
                if not (_TOO_COMPLEX.search(rejection.text) and shapes.loosen()):
                    raise rejection from None
                self._too_complex.append(enforced)
            else:
                if shapes.loosened:
                    self.note_unenforced()
                return wire.read(raw, _usage, _answer)

    def _body(self, request: Request, shapes: Shapes) -> Json:
        body = {**self.sampling(request), "model": self.spec.target}
        if shapes.output and shapes.output.strict:
            declared = {"type": "json_schema", "schema": shapes.output.schema}
            body["output_config"] = {**body.get("output_config", {}), "format": declared}
        else:  # There is no lenient mode, so a schema that cannot be enforced is only shown.
            request = show_schema(request)
        if system := [m.content for m in request.messages if m.role == "system"]:
            body["system"] = "\n\n".join(system)
        body["messages"] = _messages(request, shapes)
        if request.tools:
            body["tools"] = [
                {
                    "name": tool.name,
                    "description": tool.description,
                    "input_schema": shape.schema,
                    "strict": shape.strict,
                }
                for tool, shape in shapes.tools
            ]
        return body


def _messages(request: Request, shapes: Shapes) -> list[Json]:
    messages: list[Json] = []
    for step in steps(request, shapes.sent_name):
        if calls := step.calls.items():
            said: list[Json] = [{"type": "text", "text": step.text}] if step.text.strip() else []
            said += [
                {"type": "tool_use", "id": key, "name": call.name, "input": dict(call.arguments)}
                for key, call in calls
            ]
            back = [
                {"type": "tool_result", "tool_use_id": k, "content": c.result} for k, c in calls
            ]
            messages += [{"role": "assistant", "content": said}, {"role": "user", "content": back}]
        elif step.role != "system":
            messages.append({"role": step.role, "content": step.text})
    return messages


def _usage(data: Json) -> Usage:
    used = data.get("usage")
    read, written = (count(used, f"cache_{kind}_input_tokens") for kind in ("read", "creation"))
    sent = count(used, "input_tokens") + read + written
    return Usage(sent, count(used, "output_tokens"), read, written)


def _answer(data: Json) -> tuple[Answer, Stop]:
    wire.raise_any_error(data)
    reason = data.get("stop_reason")
    if reason == "schema_enforcement_failed":
        raise CallFault("malformed", "the model failed to follow the schema")
    if reason is None:
        raise CallFault("transient", "the reply is unfinished")
    if (stop := _STOPS.get(reason)) is None:
        raise wire.unknown_stop(reason)
    if stop == "refusal":
        return Answer(text_in((data.get("stop_details") or {}).get("explanation"))), stop
    blocks = data["content"]
    text = "".join(block["text"] for block in blocks if block["type"] == "text")
    uses = [block for block in blocks if block["type"] == "tool_use" and stop == "done"]
    return Answer(text, tuple(ToolCall(use["name"], use["input"]) for use in uses)), stop
