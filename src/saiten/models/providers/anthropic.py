"""`anthropic/`: the Messages API."""

from typing import Any

from saiten.core import Answer, Reply, Request, Stop, ToolCall, Usage
from saiten.loading.extras import require
from saiten.models.endpoint import Endpoint, setting
from saiten.models.faults import Fault, Rejection
from saiten.models.served import CONNECT_TIMEOUT, Json, ServedModel, count, decode, unknown_stop
from saiten.models.shapes import Shapes, show_schema
from saiten.models.spec import ModelSpec, Settings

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

    def connect(self) -> Any:
        from anthropic import AsyncAnthropic, DefaultAioHttpClient, Timeout

        return AsyncAnthropic(
            api_key=self.endpoint.key or "none",
            base_url=self.endpoint.url,
            http_client=DefaultAioHttpClient(),
            default_headers=self.endpoint.headers,
            default_query=self.endpoint.query,
            max_retries=0,
            timeout=Timeout(None, connect=CONNECT_TIMEOUT),
            open_telemetry=False,
        )

    async def exchange(self, client: Any, request: Request, shapes: Shapes) -> Reply:
        from anthropic import APIStatusError

        try:
            raw = await client.post("/v1/messages", body=self._body(request, shapes), cast_to=bytes)
        except APIStatusError as error:
            raise Rejection(error.status_code, error.response.headers, error.body) from None
        return _read(decode(raw))

    def _body(self, request: Request, shapes: Shapes) -> Json:
        body = {**self.sampling(request), "model": self.spec.target}
        if shapes.output and shapes.output.strict:
            declared = {"type": "json_schema", "schema": shapes.output.schema}
            body["output_config"] = {**body.get("output_config", {}), "format": declared}
        else:  # There is no lenient mode, so a schema that cannot be enforced is only shown.
            request = show_schema(request)
        if system := [m.content for m in request.messages if m.role == "system"]:
            body["system"] = "\n\n".join(system)
        body["messages"] = [
            {"role": m.role, "content": m.content} for m in request.messages if m.role != "system"
        ]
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


def _read(data: Json) -> Reply:
    reason = data.get("stop_reason")
    if reason == "schema_enforcement_failed":
        raise Fault("malformed", "the model failed to follow the schema")
    if reason is None:
        raise Fault("transient", "the reply is unfinished")
    if (stop := _STOPS.get(reason)) is None:
        raise unknown_stop(reason)
    used = data.get("usage")
    cached = count(used, "cache_read_input_tokens")
    fresh = count(used, "input_tokens") + count(used, "cache_creation_input_tokens")
    usage = Usage(fresh + cached, count(used, "output_tokens"), cached)
    if stop == "refusal":
        return Reply(Answer((data.get("stop_details") or {}).get("explanation") or ""), stop, usage)
    blocks = data["content"]
    text = "".join(block["text"] for block in blocks if block["type"] == "text")
    uses = [block for block in blocks if block["type"] == "tool_use" and stop == "done"]
    return Reply(Answer(text, tuple(ToolCall(u["name"], u["input"]) for u in uses)), stop, usage)
