"""Reading the body of a 200, whichever API sent it."""

import json
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from saiten.core import Answer, Reply, Stop, Usage
from saiten.core.calls import token_count
from saiten.core.cases import MalformedCall
from saiten.models.faults import CallFault, Rejection

Json = dict[str, Any]

FORMAT_ERRORS = (LookupError, TypeError, AttributeError)


def read(
    body: bytes | str,
    usage_of: Callable[[Json], Usage],
    answer_of: Callable[[Json], tuple[Answer, Stop]],
) -> Reply:
    """The reply. Where there is none, the `CallFault` still says what the attempt was billed."""
    data = _decode(body)
    usage = usage_of(data)
    try:
        return Reply(*answer_of(data), usage)
    except Rejection as rejection:
        raise replace(rejection, billed=usage if usage != Usage() else None) from None
    except MalformedCall as error:
        fault = CallFault("bad_call", "the model wrote a tool call that cannot be read", str(error))
    except FORMAT_ERRORS as error:
        fault = misshapen(error)
    except CallFault as caught:
        fault = caught
    # A reply is billed even where the server reported no usage.
    unbilled = fault.kind == "transient" and usage == Usage()
    raise fault if unbilled else replace(fault, billed=usage)


def count(usage: Any, *path: str) -> int:
    """A token count, which servers may leave out, set to null or garble."""
    for key in path:
        usage = usage.get(key) if isinstance(usage, dict) else None
    return token_count(usage)


def text_in(value: object) -> str:
    """A field that holds text, or null."""
    if not isinstance(value, str | None):
        raise TypeError(f"text was due, not {value!r:.80}")
    return value or ""


def raise_any_error(*holders: Json) -> None:
    """Gateways send a 200 before the model has started, and its failure in the body."""
    for holder in holders:
        if holder.get("error"):
            raise Rejection(200, {}, {"error": holder["error"]})


def filtered(part: str, reason: object) -> tuple[Answer, Stop]:
    """What stands for the prompt or the reply that a filter stopped."""
    return Answer(f"A content filter stopped the {part} ({reason})."), "refusal"


def misshapen(error: Exception) -> CallFault:
    """The fault for a reply in which a field is missing, or of another type."""
    return CallFault("call", "the reply is not in the API's format", repr(error))


def unknown_stop(reason: object) -> CallFault:
    """The fault for a stop reason that does not say whether the text is whole."""
    return CallFault(
        "call", "the reply ended for an unknown reason", f"The server said {reason!r}."
    )


def _decode(body: bytes | str) -> Json:
    try:
        data = json.loads(body)
    except (ValueError, RecursionError):
        if body.lstrip()[:9].lower() in ("<!doctype", b"<!doctype"):
            raise CallFault("unreachable", "the base URL leads to a web page, not an API") from None
        data = None
    if not isinstance(data, dict):
        raise CallFault("transient", "the reply is not a JSON object")
    return data
