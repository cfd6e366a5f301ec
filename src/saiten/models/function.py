"""Any Python function as a model."""

import asyncio
import inspect
import json
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from pydantic import BaseModel

from saiten.core import Answer, CallError, Model, Reply, Request, SetupError
from saiten.core.cases import MalformedCall
from saiten.loading.containment import described
from saiten.loading.usercode import UserCode
from saiten.models.history import as_text, chat_messages
from saiten.models.spec import DEFAULT_TIMEOUT
from saiten.text.reasoning import without_reasoning


class FunctionModel(Model):
    """Calls `(prompt) -> str | Answer | Reply`, sync or async.

    A chat, or a prompt with a system message, arrives as its turns joined by blank lines. A
    function that also has a parameter named `messages`, `schema` or `tools` gets that part of the
    request, `tags` and `context` get the case's, and one named after a sampling setting gets that.
    """

    reusable = False

    def __init__(
        self,
        code: UserCode,
        *,
        name: str | None = None,
        params: Mapping[str, Any] | None = None,
        timeout: float = DEFAULT_TIMEOUT,
    ) -> None:
        if not callable(code.target):
            raise SetupError(f"'{code.name}' is not a function, so it cannot be a model.")
        self.name = name or f"python:{code.name}"
        self.code = code
        self._timeout = timeout
        self._extras = _extra_parameters(code)
        self._params = {key: value for key, value in (params or {}).items() if key in self._extras}
        self.takes = frozenset(self._extras.keys() & {"tags", "context"} - self._params.keys())

    @property
    def recipe(self) -> Mapping[str, Any]:
        code = self.code
        return {"model": f"python:{code.name}", "code": code.digest, "params": self._params}

    async def complete(self, request: Request) -> Reply:
        prompt = "\n\n".join(message.content for message in as_text(request))
        limit = asyncio.timeout(self._timeout)
        try:
            async with limit:
                result = await self._call(prompt, request)
        except SetupError:
            raise
        except (Exception, SystemExit) as error:
            if isinstance(error, MalformedCall) and request.schema is None:
                return Reply(Answer(str(error)), "malformed")
            if limit.expired():
                raise CallError(f"{self.name} timed out after {self._timeout:g} s.") from None
            raise CallError(f"{self.name} raised {described(error)}") from error
        return self._reply(result, request)

    async def _call(self, prompt: str, request: Request) -> Any:
        if not self._extras:
            return await self.code.call(prompt)
        offered = {
            "messages": chat_messages(request),
            "schema": request.schema,
            "tools": request.tools,
            "tags": dict(request.tags or {}),
            "context": request.context,
            **self._params,
        }
        for name in self.takes:
            if not offered[name] and self._extras[name].default is not inspect.Parameter.empty:
                del offered[name]
        wanted = {key: value for key, value in offered.items() if key in self._extras}
        bound = UserCode(partial(self.code.target, **wanted), self.code.name, self.code.digest)
        return await bound.call(prompt)

    def _reply(self, result: Any, request: Request) -> Reply:
        if isinstance(result, str):
            return Reply(Answer(result if request.schema is None else _declared(result)))
        if isinstance(result, Reply):
            given: Any = result.answer
            return replace(result, answer=Answer(given)) if isinstance(given, str) else result
        if isinstance(result, Answer):
            return Reply(result)
        if request.schema is not None and isinstance(result, BaseModel):
            return Reply(Answer(result.model_dump_json(by_alias=True)))
        if request.schema is not None and isinstance(result, dict | list):
            return Reply(Answer(json.dumps(result, ensure_ascii=False, default=str)))
        raise CallError(f"{self.name} returned {type(result).__name__}, not text or an Answer.")


def _declared(text: str) -> str:
    """What a judge or an extraction reads. Reasoning that never ends is left to be reported."""
    return without_reasoning(text) or text


def _extra_parameters(code: UserCode) -> dict[str, inspect.Parameter]:
    if (parameters := code.parameters) is None:
        return {}
    if not parameters:
        raise SetupError(f"'{code.name}' takes no argument. A model is a function of the prompt.")
    return {parameter.name: parameter for parameter in parameters[1:]}
