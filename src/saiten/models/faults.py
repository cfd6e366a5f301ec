"""What a server's error means: try again, give up this call, or stop the run."""

import json
import re
import time
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from typing import Any, Literal

from saiten.core import Usage

Kind = Literal[
    "transient",  # The same call may well succeed.
    "timeout",
    "throttled",
    "malformed",  # The provider failed to hold the model to the schema, and billed for it.
    "bad_call",  # The model wrote a tool call that cannot be read.
    "unreachable",  # Nothing that speaks the API is there.
    "daily",  # A quota for the day, which sometimes clears in seconds.
    "filtered",  # A content filter stopped this prompt.
    "call",  # This call can never succeed.
    "parameter",  # A setting was rejected, as it will be in every call.
    "setup",
]

_SPENT = re.compile(
    r"insufficient_quota|credit_balance_exhausted|billing_not_active|billing_error"
    r"|_spend_limit_(?:exceeded|reached)|_usage_limit_exceeded|credit balance is too low"
    r"|credits are depleted|insufficient balance"
    r"|reached your (?:\w+ ){0,3}(?:usage|spend(?:ing)?) limit"
)
_SUSPENDED = re.compile(
    r"\b(?:account|organi[sz]ation|project|workspace|key|access|resource|consumer)"
    r"(?:\b[^.]{0,80}?(?:suspended|deactivated|disabled|banned|terminated)"
    r"| (?:has been|was|is) (?:\w+ )?(?:flagged|blocked))"
)
_BAD_CALL = re.compile(r"tool_use_failed|(?:error parsing|failed to parse) tool call")
# No wait helps a prompt that is larger than a whole minute's allowance. Azure asks for a day's.
_OVERSIZE = re.compile(r"request too large|\b86400 seconds")
_BAD_KEY = re.compile(r"api_key_invalid|invalid_api_key|api key (?:not valid|expired)")
_NO_MODEL = re.compile(r"model_not_found|deploymentnotfound|(?:invalid|unknown) model|valid model")
_FILTERED = re.compile(
    r"content_filter|content_policy|responsibleaipolicy|invalid_prompt|data_inspection_failed"
    r"|(?:input|prompt|content|message|request) (?:was|is|has been) flagged"
)
_TOO_LONG = re.compile(
    r"context[ _](?:length|size|window|limit)|prompt is too long|too many tokens"
    r"|input (?:length|token count)|string_above_max_length|request_too_large"
)
_PARAMETER = re.compile(
    r"(?:unsupported|unknown|unrecognized)[ _](?:parameter|value|name|field|request argument)"
    r"|does not support|failed_precondition"
)
_DAY = 86_400
_RETRY_DELAY = re.compile(r'"retrydelay": "([\d.]{1,12})s"')


@dataclass(eq=False)
class CallFault(Exception):
    """One attempt went wrong. `wait` is how many seconds the server asked for.

    `billed` is set where the attempt is paid for all the same.
    """

    kind: Kind
    summary: str
    detail: str = ""
    wait: float | None = None
    billed: Usage | None = None


@dataclass(eq=False)
class Rejection(Exception):
    """A server's error, in no SDK's terms. `body` is the decoded JSON, or else the text."""

    status: int
    headers: Mapping[str, str]
    body: Any
    billed: Usage | None = None

    @property
    def text(self) -> str:
        """The body in lower case, to search."""
        return json.dumps(self.body, default=str)[:20_000].lower()


def diagnose(rejection: Rejection, settings: Collection[str], key_name: str) -> CallFault:
    """Classify an error. `settings` are the request's keys that are the same in every call."""
    kind, summary = _classify(rejection, settings, key_name)
    wait = _wait(rejection.headers, rejection.text)
    return CallFault(kind, summary, error_message(rejection.body), wait, rejection.billed)


def _classify(rejection: Rejection, settings: Collection[str], key_name: str) -> tuple[Kind, str]:
    status, text = rejection.status, rejection.text
    if _BAD_CALL.search(text):
        return "bad_call", "the model wrote a tool call that cannot be read"
    if status == 402 or _SPENT.search(text):
        return "setup", "the account's quota or credit is spent"
    if status == 401 or _BAD_KEY.search(text):
        return "setup", f"the key was refused, so check {key_name}"
    if "anthropic-workspace-id" in text:
        return "setup", "the key needs its workspace's id in ANTHROPIC_WORKSPACE_ID"
    # The message alone is read, as the rest of a filter's error may quote the prompt.
    if status in (400, 403) and _SUSPENDED.search(error_message(rejection.body)[:2000].lower()):
        return "setup", "the account is blocked"
    if status in (200, 400, 403) and _FILTERED.search(text):
        return "filtered", "a content filter stopped the prompt"
    if status in (200, 408, 409, 429) or (status >= 500 and status != 501):
        return _passing(rejection)
    return _lasting(status, text, settings, key_name)


def _passing(rejection: Rejection) -> tuple[Kind, str]:
    status, text = rejection.status, rejection.text
    summary = "the reply holds an error" if status == 200 else f"HTTP {status}"
    if rejection.headers.get("x-should-retry") == "false":
        return "call", summary
    if status == 429 and "perday" in text:
        return "daily", "the quota for the day is spent"
    for_a_day = (_wait(rejection.headers, text) or 0) >= _DAY and "token rate limit" in text
    if status == 429 and (for_a_day or _OVERSIZE.search(text)) and "call rate limit" not in text:
        return "call", "the prompt is larger than the rate limit allows"
    return "throttled" if status in (429, 529) else "transient", summary


def _lasting(status: int, text: str, settings: Collection[str], key_name: str) -> tuple[Kind, str]:
    if status == 403:
        return "setup", f"access was denied, so check {key_name}"
    if status == 404 or _NO_MODEL.search(text):
        return "setup", "no such model was found, so check its name and the base URL"
    if status == 413 or _TOO_LONG.search(text):
        return "call", "the prompt is too long for the model"
    if status not in (400, 422):
        return "setup", f"HTTP {status}, so check the base URL"
    if _PARAMETER.search(text) or set(re.findall(r"\w+", text)).intersection(settings):
        return "parameter", "a setting was rejected"
    return "call", f"HTTP {status}"


def error_message(body: Any) -> str:
    """The human part of an error body, whichever vendor shaped it."""
    if isinstance(body, list) and body:
        body = body[0]
    for key in ("error", "message"):
        if isinstance(body, dict) and body.get(key):
            body = body[key]
    if not body:
        return ""
    return body if isinstance(body, str) else json.dumps(body, ensure_ascii=False, default=str)


def _wait(headers: Mapping[str, str], text: str) -> float | None:
    after = headers.get("retry-after", "")
    in_body = _RETRY_DELAY.search(text)
    hints = (headers.get("retry-after-ms", ""), 1000), (after, 1), (in_body and in_body[1], 1)
    for hint, per_second in hints:
        if hint and re.fullmatch(r"[0-9]+(?:\.[0-9]+)?", hint):
            return float(hint) / per_second
    try:
        return max(parsedate_to_datetime(after).timestamp() - time.time(), 0)
    except (ValueError, OverflowError):
        return None
