"""Users' own mutations, whose faults must come back as a message."""

import asyncio
import inspect
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Any

from saiten.core import Case, SetupError
from saiten.loading.usercode import UserCode
from saiten.mutations.base import Mutation, mutation


def load_custom(spec: str, base: Path) -> Mutation:
    """The mutation that `python:FILE.py:NAME` names."""
    code = UserCode.load(spec, base)
    return adopt(code.target, code.name)


def adopt(target: object, name: str = "") -> Mutation:
    """A user's `Mutation`, or a bare function, whose mutants are then meant to fail."""
    if not isinstance(target, Mutation):
        if not callable(target):
            raise SetupError(
                f"'{name or target}' is no mutation. Write a function (case, text, rng) that "
                "returns the edited text, or None."
            )
        target = mutation("fail", kind=name)(target)
    return replace(
        target,
        apply=_UserFunction(target.kind, target.apply),
        variants={job: _UserFunction(target.kind, apply) for job, apply in target.variants.items()},
    )


@dataclass(frozen=True)
class _UserFunction:
    kind: str
    function: Any

    def __call__(self, case: Case, text: str, rng: Random) -> str | None:
        try:
            result = self.function(case, text, rng)
            if inspect.iscoroutine(result):
                # This thread may be running a loop already.
                with ThreadPoolExecutor(1) as pool:
                    result = pool.submit(asyncio.run, result).result()
        except (Exception, SystemExit) as error:
            raise SetupError(
                f"The mutation '{self.kind}', called as (case, text, rng) on {text[:60]!r}, "
                f"raised {type(error).__name__}: {error}"
            ) from error
        if result is None or isinstance(result, str):
            return result
        raise SetupError(
            f"The mutation '{self.kind}' must return text or None, not {type(result).__name__}."
        )
