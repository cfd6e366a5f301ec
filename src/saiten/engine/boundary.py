"""The one place where whatever a grader does becomes a verdict, and a user's model a reply."""

import asyncio
import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, get_args

from saiten.core import (
    Answer,
    CallError,
    Case,
    Grader,
    Model,
    Reply,
    Request,
    SetupError,
    Stop,
    Usage,
    Verdict,
)
from saiten.core.serial import to_json
from saiten.loading.containment import TimedOut, Watchdog, described, message_of
from saiten.loading.secrets import Secrets
from saiten.text.reasoning import gradable

_ADAPTERS = ("saiten.graders.python", "saiten.integrations.foreign", "saiten.models.function")
_TUNED = "saiten.graders.tuned.grader"


def is_users(thing: Model | Grader) -> bool:
    """Whether it runs code that is not saiten's own."""
    module = type(thing).__module__
    if module == _TUNED and (inner := getattr(thing, "inner", None)):
        return is_users(inner)
    return module in _ADAPTERS or not module.startswith("saiten.")


class Boundary:
    """Users' models and graders pass through it, and are held to `timeout` seconds a call.

    saiten's own are not timed: a judge's calls have their own limit, and batches must queue.
    """

    def __init__(self, timeout: float | None = None) -> None:
        self._watchdog = Watchdog(timeout)
        self._secrets: Secrets | None = None

    @property
    def secrets(self) -> Secrets:
        """Read at the first use, when users' code has loaded whatever keys it loads."""
        self._secrets = self._secrets or Secrets()
        return self._secrets

    async def verdict(self, grader: Grader, case: Case, answer: Answer) -> Verdict:
        """The grader's verdict, or an `error` that says how it broke. A `SetupError` passes."""
        try:
            grade = partial(grader.grade, case, gradable(answer))
            if not is_users(grader):
                return await grade()
            timed = self._watchdog.seconds is not None and not asks_judge(grader)
            verdict: object = await self._watchdog.run(grade, timed)
            if isinstance(verdict, Verdict):
                if verdict.outcome == "error":
                    verdict = replace(verdict, explanation=self._error(verdict.explanation))
                return self.secrets.hide(verdict)
            problem = f"The grader returned no Verdict but {self._error(repr(verdict)):.80}."
        except SetupError as error:
            raise self._stopping(error) from None
        except CallError as error:
            problem = message_of(error)
        except TimedOut as error:
            problem = f"The grader {error}."
        except (Exception, asyncio.CancelledError) as error:
            if _is_cancelled(error):
                raise
            problem = f"The grader broke: {described(error)}"
        return Verdict("error", explanation=self._error(problem))

    async def reply(self, model: Model, request: Request) -> Reply:
        """A user's model's reply, fit to be stored and counted, or else a `CallError`."""
        try:
            reply = await self._watchdog.run(partial(model.complete, request))
            return self.secrets.hide(_checked(reply, model.name))
        except SetupError as error:
            raise self._stopping(error) from None
        except CallError as error:
            problem = message_of(error)
        except TimedOut as error:
            problem = f"{model.name} {error}."
        except Exception as error:
            problem = f"{model.name} raised {described(error)}"
        raise CallError(self._error(problem))

    async def warm_up(self, name: str, grader: Grader) -> None:
        """Get a grader ready, on the loop where it will grade."""
        if not is_users(grader):
            return await grader.warm_up()
        try:
            await self._watchdog.run(grader.warm_up, timed=False)
        except SetupError as error:
            raise self._stopping(error) from None
        except Exception as error:
            problem = f"Grader '{name}' did not start: {described(error)}"
            raise SetupError(self._error(problem)) from error

    async def release(self, model: Model) -> None:
        """Close a user's model. Its replies are in hand, and failing to close takes none back."""
        with suppress(Exception):
            await self._watchdog.run(model.aclose)

    def close(self) -> None:
        """End the thread on which calls were timed, if there is one."""
        self._watchdog.close()

    def _error(self, message: str) -> str:
        return self.secrets.hide_in_error(message)

    def _stopping(self, error: SetupError) -> SetupError:
        error.args = (self._error(message_of(error)),)
        return error


class GuardedModel(Model):
    """A user's model behind a boundary."""

    def __init__(self, model: Model, boundary: Boundary) -> None:
        self.name, self.reusable = model.name, model.reusable
        self._model, self._boundary = model, boundary

    @property
    def recipe(self) -> Mapping[str, Any]:
        """The recipe of the model itself."""
        return self._model.recipe

    async def complete(self, request: Request) -> Reply:
        """Raises only `CallError` and `SetupError`."""
        return await self._boundary.reply(self._model, request)

    async def aclose(self) -> None:
        """Close the model itself."""
        await self._boundary.release(self._model)


async def verdict_of(grader: Grader, case: Case, answer: Answer) -> Verdict:
    """One verdict, with no time limit."""
    return await Boundary().verdict(grader, case, answer)


def asks_judge(grader: Grader) -> bool:
    """Whether a grader may call a judge, which its recipe then names."""
    return "judges" in grader.recipe


def _is_cancelled(error: BaseException) -> bool:
    """A `CancelledError` may also come from something that the grader was waiting for."""
    task = asyncio.current_task()
    return isinstance(error, asyncio.CancelledError) and bool(task and task.cancelling())


def _checked(reply: object, name: str) -> Reply:
    if not (isinstance(reply, Reply) and isinstance(reply.answer, Answer)):
        raise CallError(f"{name} returned {type(reply).__name__}, not a Reply around an Answer.")
    if reply.stop not in get_args(Stop):
        raise CallError(f"{name} ended its reply for an unknown reason, {reply.stop!r:.80}.")
    if reply.answer.tool_calls:
        to_json(reply.answer)  # Raises here, so that bad arguments fail only this call.
    timed = isinstance(reply.latency, int | float) and 0 <= reply.latency < math.inf
    latency, usage = reply.latency if timed else None, Usage.of(reply.usage)
    return Reply(reply.answer, reply.stop, usage, latency, _probabilities(reply, name))


def _probabilities(reply: Reply, name: str) -> dict[str, float] | None:
    if reply.probabilities is None:
        return None
    with suppress(AttributeError, TypeError, ValueError):
        found = {str(word): float(p) for word, p in reply.probabilities.items()}
        if all(0 <= p <= 1 for p in found.values()):
            return found
    raise CallError(f"{name} returned probabilities that do not map words to numbers from 0 to 1.")
