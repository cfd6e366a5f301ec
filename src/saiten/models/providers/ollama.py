"""`ollama/`: Ollama's own chat API, the only one on which it can be told not to truncate."""

from typing import Any

from saiten.core import Answer, Reply, Request, Stop, Usage
from saiten.models import wire
from saiten.models.endpoint import Endpoint, setting
from saiten.models.faults import CallFault, Rejection, error_message
from saiten.models.history import steps
from saiten.models.providers.chat_completions import answer_in, functions
from saiten.models.providers.openai import ChatModel, client_options, post
from saiten.models.shapes import Shapes
from saiten.models.spec import ModelSpec, Settings
from saiten.models.wire import Json, count

_PORT = 11434
_BESIDE_OPTIONS = ("think", "keep_alive")
_STOPS: dict[str, Stop] = {"stop": "done", "length": "length"}


class OllamaModel(ChatModel):
    """Falls back on Chat Completions only where a gateway does not pass `/api/chat` on."""

    def __init__(self, spec: ModelSpec, settings: Settings) -> None:
        url = _root(spec.base_url or setting("OLLAMA_HOST") or "127.0.0.1")
        endpoint = Endpoint.find(spec, settings, url, ("OLLAMA_API_KEY",), keyed=False)
        super().__init__(spec, settings, endpoint, "ollama")
        if settings.judge:
            self.params.setdefault("temperature", 0)
        self.prefix += "/v1"
        self._native = "api" not in self.params

    def connect(self) -> Any:
        from openai import AsyncOpenAI

        # Blank, or the SDK would send this server the ids of the user's OpenAI account.
        options = {"organization": "", "project": "", **client_options(self.endpoint)}
        return AsyncOpenAI(
            api_key=self.endpoint.key or "none", base_url=self.endpoint.url, **options
        )

    async def exchange(self, client: Any, request: Request, shapes: Shapes) -> Reply:
        if self._native:
            try:
                raw = await post(client, "/api/chat", self._body(request, shapes))
                return wire.read(raw, _usage, _answer)
            except Rejection as rejection:
                about_model = "model" in error_message(rejection.body).lower()
                if rejection.status != 404 or about_model:
                    raise
                self._native = False
        return await super().exchange(client, request, shapes)

    def _body(self, request: Request, shapes: Shapes) -> Json:
        options = self.sampling(request)
        if "max_tokens" in options:
            options["num_predict"] = options.pop("max_tokens")
        if isinstance(options.get("stop"), str):
            options["stop"] = [options["stop"]]
        body = {key: options.pop(key) for key in _BESIDE_OPTIONS if key in options}
        body |= {"model": self.spec.target, "messages": _messages(request), "options": options}
        # Left alone, Ollama drops the start of a prompt that outgrows the context, in silence.
        body |= {"stream": False, "truncate": False, "shift": False}
        if shapes.output:
            body["format"] = shapes.output.schema
        if request.tools:
            body["tools"] = functions(shapes, with_strict=False)
        return body


def _messages(request: Request) -> list[Json]:
    messages: list[Json] = []
    for step in steps(request):
        messages.append({"role": step.role, "content": step.text})
        if calls := step.calls.values():
            called = ({"name": call.name, "arguments": dict(call.arguments)} for call in calls)
            messages[-1]["tool_calls"] = [{"function": function} for function in called]
            messages += [{"role": "tool", "tool_name": c.name, "content": c.result} for c in calls]
    return messages


def _root(host: str) -> str:
    """`OLLAMA_HOST` is often a bare host, or the address on which the server listens."""
    if "://" not in host:
        address, slash, path = host.partition("/")
        has_port = address.rpartition(":")[2].isdigit()
        address = f"127.0.0.1{address}" if address.startswith(":") else address
        host = f"http://{address}{'' if has_port else f':{_PORT}'}{slash}{path}"
    host = host.replace("://0.0.0.0", "://127.0.0.1")
    return host.rstrip("/").removesuffix("/v1").removesuffix("/api")


def _usage(data: Json) -> Usage:
    return Usage(count(data, "prompt_eval_count"), count(data, "eval_count"))


def _answer(data: Json) -> tuple[Answer, Stop]:
    wire.raise_any_error(data)
    if not data.get("done"):
        raise CallFault("transient", "the reply is unfinished")
    stop = _STOPS.get(data.get("done_reason", "stop"))
    if stop is None:
        raise wire.unknown_stop(data["done_reason"])
    return answer_in(data.get("message") or {}, stop), stop
