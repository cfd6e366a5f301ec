"""Getting a typed value out of a model."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeVar

from pydantic import PydanticUserError, TypeAdapter, ValidationError

from saiten.core import CallError, Message, Model, Request, SetupError
from saiten.models.prompts import say
from saiten.models.shapes import show_schema
from saiten.text.code_blocks import unfenced
from saiten.text.schemas import load_json

T = TypeVar("T")


async def extract(model: Model, prompt: str | Sequence[Message], shape: type[T]) -> T:
    """Ask for a value of `shape`, which is any type that pydantic can validate.

    An invalid reply is shown its faults and asked for once more. Raises `CallError` if that fails
    too, or if the model refuses or is cut off.
    """
    try:
        adapter = TypeAdapter(shape)
        schema = adapter.json_schema()
    except PydanticUserError as error:
        reason = str(error).partition("\n")[0]
        raise SetupError(f"{shape!r} cannot be described by a JSON Schema: {reason}") from None
    messages = (Message("user", prompt),) if isinstance(prompt, str) else tuple(prompt)
    request = show_schema(Request(messages, schema=schema))
    for _ in range(2):
        text = await _whole_reply(model, request)
        try:
            return _validate(adapter, text)
        except ValueError as error:
            problems = _describe(error)
        again = say("ask_again", messages, problems=problems)
        turns = Message("assistant", text or "(nothing)"), Message("user", again)
        request = replace(request, messages=(*request.messages, *turns))
    raise CallError(f"{model.name} gave an invalid reply twice: {problems}")


async def _whole_reply(model: Model, request: Request) -> str:
    reply = await model.complete(request)
    if reply.stop == "length":
        raise CallError(f"{model.name} was cut off by the token limit. Raise max_tokens.")
    if reply.stop == "refusal":
        raise CallError(f"{model.name} refused. {reply.text}".rstrip())
    return reply.text.strip()


def _validate(adapter: TypeAdapter[T], text: str) -> T:
    source = unfenced(text)
    load_json(source)  # Unlike pydantic, it refuses NaN and a key given twice.
    return adapter.validate_json(source)


def _describe(error: ValueError) -> str:
    if not isinstance(error, ValidationError):
        return f"it is not one JSON value ({error})"
    faults: list[Any] = error.errors()[:5]
    return "; ".join(f"{'.'.join(map(str, f['loc'])) or '$'}: {f['msg']}" for f in faults)
