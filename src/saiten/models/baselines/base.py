"""What the baselines share."""

import json
from abc import abstractmethod

from saiten.core import Answer, Model, Reply, Request
from saiten.loading.extras import require

Solution = str | int | list[str]


class Baseline(Model):
    """Solves `Request.input`, and replies in prose or in the shape that was declared."""

    reusable = False

    def __init__(self, name: str) -> None:
        self.name = f"baseline/{name}"
        require("phonology", self.name)

    @abstractmethod
    def solve(self, question: str) -> Solution:
        """The answer, or a `CallError` for a question that is not of its kind."""

    async def complete(self, request: Request) -> Reply:
        """The prompt is never read."""
        return Reply(Answer(written(self.solve(request.input.strip()), request)))


def written(solution: Solution, request: Request) -> str:
    """A solution as text. In a declared shape it fills the last field, as an answer does."""
    if request.schema is None:
        return ", ".join(solution) if isinstance(solution, list) else str(solution)
    fields = list(request.schema.get("properties", ()))
    return json.dumps({fields[-1]: solution} if fields else solution, ensure_ascii=False)
