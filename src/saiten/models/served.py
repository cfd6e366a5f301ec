"""What every model behind an HTTP API shares: its recipe, its client, retries and messages."""

import asyncio
import time
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from saiten.core import Answer, CallError, Model, Reply, Request, SetupError, Usage
from saiten.loading.secrets import Secrets
from saiten.models.dialects import DIALECTS
from saiten.models.endpoint import Endpoint
from saiten.models.faults import CallFault, Rejection, diagnose
from saiten.models.queueing import ServerQueue
from saiten.models.retries import Retrier
from saiten.models.shapes import Shapes
from saiten.models.spec import ModelSpec, Settings
from saiten.models.wire import FORMAT_ERRORS, Json, misshapen

CONNECT_TIMEOUT = 5.0

_LONGEST_DETAIL = 400
_RESERVED = ("model", "messages", "stream", "tools", "api_key", "base_url")
_SELF_HOSTED = ("ollama", "openai-compatible")


class ServedModel(Model):
    """A provider supplies `connect` and `exchange`. `notes` are for the run's summary."""

    def __init__(
        self, spec: ModelSpec, settings: Settings, endpoint: Endpoint, dialect: str
    ) -> None:
        for key in _RESERVED:
            if key in spec.params:
                raise SetupError(f"{spec.label}: '{key}' is not a sampling setting.")
        self.name = spec.label
        self.spec = spec
        self.endpoint = endpoint
        self.dialect = DIALECTS[dialect]
        self.params: Json = dict(spec.params)
        self.notes: dict[str, str] = {}
        self._secrets = Secrets(endpoint.secrets)
        queue = ServerQueue.at(endpoint.url) if dialect in _SELF_HOSTED else None
        self._retrier = Retrier(settings.concurrency, settings.timeout, queue)
        self._clients: dict[asyncio.AbstractEventLoop, Any] = {}

    @property
    def recipe(self) -> Mapping[str, Any]:
        model = f"{self.spec.provider}/{self.spec.target}"
        return {"model": model, "base_url": self.endpoint.url, "params": dict(self.params)}

    def connect(self) -> Any:
        """Import the SDK and make its async client, with retries off."""
        raise NotImplementedError

    async def disconnect(self, client: Any) -> None:
        """Close what `connect` made."""
        await client.close()

    async def exchange(self, client: Any, request: Request, shapes: Shapes) -> Reply:
        """Make one attempt. It may raise `Rejection`, `CallFault`, or a transport's error."""
        raise NotImplementedError

    def rename(self, common: str, own: str) -> None:
        """Send a common sampling setting under the provider's own name for it."""
        if common in self.params:
            value = self.params.pop(common)
            lone_stop = common == "stop" and isinstance(value, str)
            self.params.setdefault(own, [value] if lone_stop else value)

    def note_unenforced(self) -> None:
        """Say that the server does not hold the model to what was declared."""
        self.notes["shape"] = (
            f"{self.name} cannot enforce the declared schemas. They were shown to the model, "
            "and its replies were checked against them."
        )

    def sampling(self, request: Request) -> Json:
        """The settings for one call. A seed moves with the repeat, or repeats would be copies."""
        seed = self.params.get("seed")
        if isinstance(seed, int) and request.sample:
            return {**self.params, "seed": seed + request.sample}
        return dict(self.params)

    async def complete(self, request: Request) -> Reply:
        loop = asyncio.get_running_loop()  # Connections cannot move between loops.
        if loop not in self._clients:
            self._clients[loop] = self.connect()
        client, shapes = self._clients[loop], Shapes(request, self.dialect)
        billed: list[Usage] = []

        async def attempt() -> Reply:
            started = time.perf_counter()
            try:
                reply = await self._attempt(client, request, shapes)
                return replace(reply, latency=time.perf_counter() - started)
            except CallFault as fault:
                if fault.billed:
                    billed.append(fault.billed)
                if fault.kind == "bad_call" and request.tools:  # A wrong answer, so no retry.
                    return Reply(Answer(self._detail(fault)), "malformed")
                raise

        try:
            reply = shapes.restore(await self._retrier.run(attempt))
        except CallFault as fault:
            reply = self._settle(fault, request, billed)
        if billed:
            reply = replace(reply, usage=sum(billed, reply.usage))
        return self._secrets.hide(reply)

    async def aclose(self) -> None:
        if client := self._clients.pop(asyncio.get_running_loop(), None):
            await self.disconnect(client)

    async def _attempt(self, client: Any, request: Request, shapes: Shapes) -> Reply:
        try:
            return await self.exchange(client, request, shapes)
        except Rejection as rejection:
            fixed = {*self.params, *self.spec.params, "schema", "response_format", "tools"}
            raise diagnose(rejection, fixed, self.endpoint.key_name) from None
        except (CallFault, SetupError):
            raise
        except UnicodeEncodeError:
            raise CallFault("call", "the prompt is not valid Unicode") from None
        except FORMAT_ERRORS as error:
            raise misshapen(error) from None
        except Exception as error:
            if type(error) is ValueError:
                raise CallFault("parameter", "the SDK refused the request", str(error)) from None
            raise self._transport_fault(error) from None

    def _transport_fault(self, error: BaseException) -> CallFault:
        from aiohttp import ClientConnectorError, ConnectionTimeoutError

        # Each SDK wraps the transport's error in its own, and the innermost says the most.
        while not isinstance(error, ClientConnectorError | ConnectionTimeoutError):
            if error.__cause__ is None:
                return CallFault("transient", "the connection broke", str(error) or repr(error))
            error = error.__cause__
        return CallFault("unreachable", f"cannot connect to {self.endpoint.url}", str(error))

    def _detail(self, fault: CallFault) -> str:
        return " ".join(self.endpoint.scrub(fault.detail).split())[:_LONGEST_DETAIL]

    def _settle(self, fault: CallFault, request: Request, billed: list[Usage]) -> Reply:
        detail = self._detail(fault)
        if fault.kind == "filtered":
            return Reply(Answer(detail), "refusal")
        if fault.kind == "bad_call" and request.schema is None:
            return Reply(Answer(detail), "malformed")
        message = f"{self.name}: {fault.summary}. {detail}".rstrip()
        # Once a call has gone through, neither the address nor the settings can be at fault.
        unproven = fault.kind in ("unreachable", "parameter") and not self._retrier.replies
        if unproven or fault.kind in ("setup", "daily"):
            raise SetupError(message) from None
        error = CallError(message)
        error.billed = sum(billed, Usage()) if billed else None
        raise error from None
