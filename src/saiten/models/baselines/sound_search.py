"""The baselines of Japanese sound-alike search."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import Any

from saiten.core import Answer, CallError, DataError, Reply, Request
from saiten.models.baselines.base import Baseline, written


class SoundSearch(Baseline):
    """Searches a whole word list, where an LLM only reranks the candidates in its prompt."""

    def __init__(self, method: str, words: Sequence[str]) -> None:
        super().__init__(method)
        from saiten.text.sounds.alignment import fitted_weights
        from saiten.text.sounds.search import SoundIndex

        self._index = SoundIndex(words, method)
        self._recipe: dict[str, Any] = {
            "model": self.name,
            "words": hashlib.sha256("\n".join(words).encode()).hexdigest()[:16],
        }
        if method == "features":
            self._recipe["weights"] = fitted_weights()

    @property
    def recipe(self) -> Mapping[str, Any]:
        """The method, a digest of the word list, and any weights."""
        return self._recipe

    def solve(self, question: str) -> list[str]:
        """The ten nearest words."""
        try:
            return [word for word, _ in self._index.nearest(question)]
        except DataError as error:
            raise CallError(str(error)) from None

    async def complete(self, request: Request) -> Reply:
        """What it retrieved is the answer's context, so it is not held to an LLM's candidates."""
        found = self.solve(request.input)
        return Reply(Answer(written(found, request), context="\n".join(found)))
