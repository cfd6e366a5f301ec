"""What was released stays. After adding to it on purpose, run this file to print the new list."""

import dataclasses
import inspect
from pathlib import Path

import typer

import saiten
from saiten.api.options import Options
from saiten.cli.app import COMMANDS, app
from saiten.graders import GRADERS
from saiten.integrations.inspect import scorer
from saiten.integrations.promptfoo import get_assert
from saiten.models import PROVIDERS, ModelSpec
from saiten.mutations import MUTATIONS
from saiten.suite.file import SuiteFile

PINNED = Path(__file__).with_name("public_surface.txt")


def arguments(function):
    """Positional arguments with their place, since a caller may rely on it."""
    for place, given in enumerate(inspect.signature(function).parameters.values()):
        if given.kind is given.KEYWORD_ONLY:
            yield given.name
        elif given.kind is given.POSITIONAL_OR_KEYWORD:
            yield f"{place}:{given.name}"


def members(value):
    if inspect.isfunction(value) or dataclasses.is_dataclass(value):
        return arguments(value)
    return getattr(value, "model_fields", ())


def surface():
    found = {f"saiten.{name}": members(getattr(saiten, name)) for name in saiten.__all__}
    found |= {f"{f.__module__}.{f.__name__}": arguments(f) for f in (scorer, get_assert)}
    found |= {"options": Options.__annotations__, "suite": SuiteFile.model_fields}
    found |= {"model": ModelSpec.model_fields, "providers": PROVIDERS.builtin}
    found["mutations"] = MUTATIONS.builtin
    for name in COMMANDS:
        params = typer.main.get_command(app).get_command(None, name).params
        found[f"saiten {name}"] = [flag for p in params for flag in p.opts if flag[0] == "-"]
    for name in GRADERS.names():
        fields = GRADERS.load(name).Options.model_fields
        found[f"-g {name}"] = [field.alias or key for key, field in fields.items()]
    return {name: set(parts) for name, parts in found.items()}


def test_the_public_surface_is_the_pinned_one():
    lines = (line.partition(" = ") for line in PINNED.read_text("utf-8").splitlines())
    assert surface() == {name: set(parts.split()) for name, _, parts in lines}


if __name__ == "__main__":
    for name, parts in sorted(surface().items()):
        print(f"{name} = {' '.join(sorted(parts))}" if parts else name)
