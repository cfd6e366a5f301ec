"""What tells models and graders apart in the store, where their recipes do not."""

from collections import Counter

from saiten.core import Grader, Model
from saiten.engine.boundary import is_users
from saiten.loading.fingerprint import fingerprint
from saiten.models import FunctionModel

_DEFAULT_RECIPES = (Model.recipe, Grader.recipe)

_CARRIED: dict[tuple[int, str], str] = {}
"""From an object and its fingerprint as a run left it, to the fingerprint that it ran under."""


class Identities:
    """Users' objects in one run. What their own calls change, such as a counter, is no change."""

    def __init__(self) -> None:
        self._known: list[tuple[object, str]] = []
        self._seen: Counter[tuple[str, str]] = Counter()

    def of(self, thing: Model | Grader, recipe_digest: str) -> str:
        """What to add to the digest of its recipe: nothing, where that recipe says it all."""
        if isinstance(thing, FunctionModel):
            # One that is named by its file is known by that file, whatever it holds when loaded.
            code = "" if thing.code.from_file else self._fingerprint(thing.code.target)
        elif is_users(thing) and getattr(type(thing), "recipe", None) in _DEFAULT_RECIPES:
            code = self._fingerprint(thing)
        else:
            return ""
        # Equal fingerprints may hide different state, so two in one run share no replies.
        twins = self._seen[recipe_digest, code]
        self._seen[recipe_digest, code] += 1
        return f"{code}+{twins}" if twins else code

    def carry_over(self) -> None:
        """Note how the run leaves each object, so that the next run knows it for the same."""
        for target, code in self._known:
            if (now := fingerprint(target)) != code:
                _CARRIED[_address(target), now] = code

    def _fingerprint(self, target: object) -> str:
        now = fingerprint(target)
        code = _CARRIED.get((_address(target), now), now)
        self._known.append((target, code))
        return code


def _address(target: object) -> int:
    return id(getattr(target, "__self__", target))  # A bound method is made anew at each use.
