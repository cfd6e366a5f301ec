"""`gemini/`: the Gemini API's generateContent."""

from base64 import urlsafe_b64decode
from typing import Any

from pydantic import ValidationError

from saiten.core import Answer, Reply, Request, SetupError, Stop, ToolCall, Usage
from saiten.core.cases import MalformedCall
from saiten.loading.extras import require
from saiten.models import wire
from saiten.models.endpoint import Endpoint, is_loopback, setting
from saiten.models.faults import CallFault, Rejection
from saiten.models.history import steps
from saiten.models.served import ServedModel
from saiten.models.shapes import Shapes
from saiten.models.spec import ModelSpec, Settings
from saiten.models.wire import Json, count

_HOME = "https://generativelanguage.googleapis.com"
_FILTERS = (
    *("SAFETY", "RECITATION", "BLOCKLIST", "PROHIBITED_CONTENT", "SPII", "MODEL_ARMOR"),
    *("IMAGE_SAFETY", "IMAGE_PROHIBITED_CONTENT", "IMAGE_RECITATION"),
)
_STOPS: dict[str, Stop] = {
    "STOP": "done",
    "MAX_TOKENS": "length",
    **dict.fromkeys(_FILTERS, "refusal"),
}
_BAD_CALLS = ("MALFORMED_FUNCTION_CALL", "UNEXPECTED_TOOL_CALL")
# Gemini 3 refuses a call that it did not sign, unless it has this. The SDK base64-encodes bytes.
_UNSIGNED = urlsafe_b64decode("skip_thought_signature_validator")


class GeminiModel(ServedModel):
    """Sampling settings are the fields of the SDK's `GenerateContentConfig`."""

    def __init__(self, spec: ModelSpec, settings: Settings) -> None:
        require("gemini", spec.label)
        url = (spec.base_url or setting("GOOGLE_GEMINI_BASE_URL") or _HOME).rstrip("/")
        url = url.removesuffix("/v1beta")
        keys = ("GOOGLE_API_KEY", "GEMINI_API_KEY")
        endpoint = Endpoint.find(spec, settings, url, keys, keyed=url == _HOME)
        super().__init__(spec, settings, endpoint, "gemini")
        self.rename("max_tokens", "max_output_tokens")
        self.rename("stop", "stop_sequences")

    def connect(self) -> Any:
        from aiohttp import ClientSession, ClientTimeout, TCPConnector
        from google.genai import Client, types

        try:
            types.GenerateContentConfig.model_validate(self.params)
        except ValidationError as error:
            fault = error.errors()[0]
            path = ".".join(map(str, fault["loc"]))
            raise SetupError(f"{self.name}: the setting '{path}': {fault['msg']}.") from None
        # With no retry options at all, the SDK would still retry a lost connection itself.
        once = types.HttpRetryOptions(attempts=1)
        # The SDK's own session would send even a call to this machine through a proxy.
        url, key = self.endpoint.url, self.endpoint.key or "none"
        session = ClientSession(
            connector=TCPConnector(limit=0), timeout=ClientTimeout(), trust_env=not is_loopback(url)
        )
        options = types.HttpOptions(
            base_url=url, headers=self.endpoint.headers, retry_options=once, aiohttp_client=session
        )
        return Client(vertexai=False, api_key=key, http_options=options), session

    async def disconnect(self, client: Any) -> None:
        sdk, session = client
        await sdk.aio.aclose()
        sdk.close()
        await session.close()

    async def exchange(self, client: Any, request: Request, shapes: Shapes) -> Reply:
        from google.genai.errors import APIError

        sdk, _ = client
        contents = _contents(request, shapes)
        try:
            response = await sdk.aio.models.generate_content(
                model=self.spec.target, contents=contents, config=self._config(request, shapes)
            )
        except APIError as error:
            headers = getattr(error.response, "headers", {})
            raise Rejection(error.code, headers, error.details) from None
        return wire.read(response.sdk_http_response.body or "", _usage, _answer)

    def _config(self, request: Request, shapes: Shapes) -> Json:
        config = self.sampling(request)
        config["should_return_http_response"] = True
        config["automatic_function_calling"] = {"disable": True}
        if system := [m.content for m in request.messages if m.role == "system"]:
            config["system_instruction"] = "\n\n".join(system)
        if shapes.output:
            config["response_mime_type"] = "application/json"
            config["response_json_schema"] = shapes.output.schema
        if request.tools:
            declared = [
                {"name": t.name, "description": t.description, "parameters_json_schema": s.schema}
                for t, s in shapes.tools
            ]
            config["tools"] = [{"function_declarations": declared}]
        return config


def _contents(request: Request, shapes: Shapes) -> list[Json]:
    contents: list[Json] = []
    for step in steps(request, shapes.sent_name):
        parts: list[Json] = [{"text": step.text}] if step.text or not step.calls else []
        results = []
        for call in step.calls.values():
            called = {"name": call.name, "args": dict(call.arguments)}
            parts.append({"function_call": called, "thought_signature": _UNSIGNED})
            returned = {"name": call.name, "response": {"output": call.result}}
            results.append({"function_response": returned})
        if step.role != "system":
            contents.append({"role": "user" if step.role == "user" else "model", "parts": parts})
        if results:
            contents.append({"role": "user", "parts": results})
    return contents


def _usage(data: Json) -> Usage:
    used = data.get("usageMetadata")
    made = count(used, "candidatesTokenCount") + count(used, "thoughtsTokenCount")
    return Usage(count(used, "promptTokenCount"), made, count(used, "cachedContentTokenCount"))


def _answer(data: Json) -> tuple[Answer, Stop]:
    wire.raise_any_error(data)
    if not data.get("candidates"):
        if blocked := (data.get("promptFeedback") or {}).get("blockReason"):
            return wire.filtered("prompt", blocked)
        raise CallFault("transient", "the reply has no candidates")
    candidate = data["candidates"][0]
    reason = candidate.get("finishReason", "")
    if reason in _BAD_CALLS:
        raise MalformedCall(candidate.get("finishMessage") or reason)
    if reason == "MALFORMED_RESPONSE":
        raise CallFault("malformed", "the model's reply was malformed", reason)
    if reason == "PUP_LIMITED_DISABLED":
        raise CallFault("setup", "the account is blocked", reason)
    if (stop := _STOPS.get(reason)) is None:
        raise wire.unknown_stop(reason)
    if stop == "refusal":
        return wire.filtered("reply", reason)
    parts = [p for p in (candidate.get("content") or {}).get("parts") or () if not p.get("thought")]
    called = [part["functionCall"] for part in parts if "functionCall" in part]
    calls = tuple(ToolCall(call["name"], call.get("args")) for call in called)
    return Answer("".join(part.get("text", "") for part in parts), calls), stop
