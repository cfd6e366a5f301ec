"""The two things that saiten composes: models that answer, and graders that mark.

Subclass either protocol to inherit its defaults.
"""

from collections.abc import Mapping
from typing import Any, Protocol, runtime_checkable

from saiten.core.calls import Reply, Request
from saiten.core.cases import Answer, Case
from saiten.core.verdicts import Verdict


@runtime_checkable
class Model(Protocol):
    """Anything that replies to a request."""

    name: str
    """How results refer to it, such as `openai/some-model`."""

    reusable: bool = True
    """False where code may change unseen: stored replies then only finish an interrupted run."""

    @property
    def recipe(self) -> Mapping[str, Any]:
        """All that affects its replies, as JSON data. It is stored, so it holds no secret."""
        return {"model": self.name}

    async def complete(self, request: Request) -> Reply:
        """Reply, or raise `CallError` (this call failed) or `SetupError` (every call would)."""
        raise NotImplementedError

    async def aclose(self) -> None:
        """Release connections."""
        return


@runtime_checkable
class Grader(Protocol):
    """Anything that marks an answer. It never learns who wrote the answer."""

    costly: bool = False
    """True where marking takes real CPU time, so that verdicts are kept for a resumed run."""

    @property
    def recipe(self) -> Mapping[str, Any]:
        """All that affects its verdicts, as JSON data: type, options, prompt, models, versions."""
        return {"type": type(self).__name__}

    def check(self, case: Case) -> None:
        """Raise `DataError` for a case that cannot be graded. Runs before anything is paid for."""
        return

    async def warm_up(self) -> None:
        """Download and load whatever the first `grade` would otherwise wait for."""
        return

    async def grade(self, case: Case, answer: Answer) -> Verdict:
        """Mark one answer. An exception other than `SetupError` becomes an `error` verdict."""
        raise NotImplementedError
