"""What every model behind an HTTP API shares: its recipe, its client, retries and messages."""

import asyncio
import json
from collections.abc import Mapping
from typing import Any

from saiten.core import Answer, CallError, Model, Reply, Request, SetupError
from saiten.models.dialects import DIALECTS
from saiten.models.endpoint import Endpoint
from saiten.models.faults import Fault, Rejection, diagnose
from saiten.models.retries import Retrier
from saiten.models.shapes import Shapes
from saiten.models.spec import ModelSpec, Settings

Json = dict[str, Any]

CONNECT_TIMEOUT = 5.0

_LONGEST_DETAIL = 400
_RESERVED = ("model", "messages", "stream", "tools", "api_key", "base_url")


class ServedModel(Model):
    """A provider supplies `connect` and `exchange`."""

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
        self._retrier = Retrier(settings.concurrency, settings.timeout)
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
        """Make one attempt. It may raise `Rejection`, `Fault`, or the transport's own errors."""
        raise NotImplementedError

    def rename(self, common: str, own: str) -> None:
        """Send a common sampling setting under the provider's own name for it."""
        if common in self.params:
            value = self.params.pop(common)
            lone_stop = common == "stop" and isinstance(value, str)
            self.params.setdefault(own, [value] if lone_stop else value)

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
        try:
            reply = await self._retrier.run(lambda: self._attempt(client, request, shapes))
        except Fault as fault:
            return self._settle(fault)
        return shapes.restore(reply)

    async def aclose(self) -> None:
        if client := self._clients.pop(asyncio.get_running_loop(), None):
            await self.disconnect(client)

    async def _attempt(self, client: Any, request: Request, shapes: Shapes) -> Reply:
        try:
            return await self.exchange(client, request, shapes)
        except Rejection as rejection:
            fixed = {*self.params, *self.spec.params, "schema", "response_format", "tools"}
            raise diagnose(rejection, fixed, self.endpoint.key_name) from None
        except (Fault, SetupError):
            raise
        except UnicodeEncodeError:
            raise Fault("call", "the prompt is not valid Unicode") from None
        except (LookupError, TypeError, AttributeError) as error:
            raise Fault("call", "the reply is not in the API's format", repr(error)) from None
        except Exception as error:
            if type(error) is ValueError:
                raise Fault("parameter", "the SDK refused the request", str(error)) from None
            raise self._transport_fault(error) from None

    def _transport_fault(self, error: BaseException) -> Fault:
        from aiohttp import ClientConnectorError, ConnectionTimeoutError

        # Each SDK wraps the transport's error in its own, and the innermost says the most.
        while not isinstance(error, ClientConnectorError | ConnectionTimeoutError):
            if error.__cause__ is None:
                return Fault("transient", "the connection broke", str(error) or repr(error))
            error = error.__cause__
        return Fault("unreachable", f"cannot connect to {self.endpoint.url}", str(error))

    def _settle(self, fault: Fault) -> Reply:
        detail = " ".join(self.endpoint.scrub(fault.detail).split())[:_LONGEST_DETAIL]
        if fault.kind == "filtered":
            return Reply(Answer(detail), "refusal")
        message = f"{self.name}: {fault.summary}. {detail}".rstrip()
        # Once a call has gone through, neither the address nor the settings can be at fault.
        unproven = fault.kind in ("unreachable", "parameter") and not self._retrier.replies
        fatal = unproven or fault.kind in ("setup", "daily")
        raise (SetupError if fatal else CallError)(message) from None


def decode(body: bytes | str) -> Json:
    """The JSON object of a 200."""
    try:
        data = json.loads(body)
    except (ValueError, RecursionError):
        if body.lstrip()[:9].lower() in ("<!doctype", b"<!doctype"):
            raise Fault("unreachable", "the base URL leads to a web page, not an API") from None
        data = None
    if not isinstance(data, dict):
        raise Fault("transient", "the reply is not a JSON object")
    return data


def count(usage: Any, key: str) -> int:
    """A token count, which servers may leave out or set to null."""
    value = usage.get(key) if isinstance(usage, dict) else None
    return value if isinstance(value, int) else 0


def unknown_stop(reason: object) -> Fault:
    """The fault for a stop reason that does not say whether the text is whole."""
    return Fault("call", "the reply ended for an unknown reason", f"The server said {reason!r}.")
