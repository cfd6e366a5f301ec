"""What was released stays. After adding to it on purpose, run this file to print the new list."""

import dataclasses
import inspect
import typing
from pathlib import Path

import pydantic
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
from saiten.suite.graders import GraderSpec
from saiten.suite.models import ModelChoice
from saiten.tables.records import Records

PINNED = Path(__file__).with_name("public_surface.txt")
EXPORTED = {name: getattr(saiten, name) for name in saiten.__all__}
PREPARED = (GraderSpec, ModelChoice, Records)
"""Forms in which saiten's own commands pass graders, models and cases. No caller needs them."""
FORWARD = EXPORTED | {cls.__name__: cls for cls in PREPARED}


def arguments(function):
    """Positional arguments with their place, since a caller may rely on it."""
    for place, given in enumerate(inspect.signature(function).parameters.values()):
        if given.kind is given.KEYWORD_ONLY:
            yield given.name
        elif given.kind is given.POSITIONAL_OR_KEYWORD and not given.name.startswith("_"):
            yield f"{place}:{given.name}"


def members(value):
    if inspect.isfunction(value) or dataclasses.is_dataclass(value):
        return arguments(value)
    return (
        value.__annotations__ if typing.is_typeddict(value) else getattr(value, "model_fields", ())
    )


def attributes(cls):
    """What saiten gives a class besides its fields: methods, properties and class variables."""
    fields = {part.rpartition(":")[2] for part in members(cls)}
    for base in filter(is_ours, cls.__mro__):
        for name, value in (inspect.get_annotations(base) | dict(vars(base))).items():
            # `of` is how saiten itself makes a value.
            if name not in {*fields, "model_config", "of"} and not name.startswith("_"):
                yield name, getattr(value, "__func__", value)


def is_ours(value):
    defined = inspect.isclass(value) or inspect.isfunction(value)
    return defined and value.__module__.startswith("saiten.")


def classes_in(hint):
    for part in hint if isinstance(hint, list) else typing.get_args(hint):
        yield from classes_in(part)
    if is_ours(cls := typing.get_origin(hint) or hint):
        yield cls


def mentioned_by(value):
    """saiten's classes in a function's signature, or in a class's fields and methods."""
    if inspect.isfunction(value):
        hints = typing.get_type_hints(value, localns=FORWARD).values()
        return set(classes_in(list(hints)))
    if issubclass(value, pydantic.BaseModel):
        hints = [field.annotation for field in value.model_fields.values()]
    else:
        hints = list(typing.get_type_hints(value, localns=FORWARD).values())
    methods = [value.__init__, *(getattr(each, "fget", each) for _, each in attributes(value))]
    found = (mentioned_by(each) for each in methods if is_ours(each) and inspect.isfunction(each))
    return set(classes_in(hints)).union(*found)


def surface():
    found = {f"saiten.{name}": members(value) for name, value in EXPORTED.items()}
    for name, cls in EXPORTED.items():
        for member, value in attributes(cls) if inspect.isclass(cls) else ():
            found[f"saiten.{name}.{member}"] = arguments(value) if inspect.isfunction(value) else ()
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


def test_every_type_that_a_public_signature_mentions_is_exported():
    public = [value for value in EXPORTED.values() if is_ours(value)]
    mentioned = set().union(*map(mentioned_by, [*public, scorer, get_assert]))
    assert {saiten.Row, saiten.Setting, saiten.KindResult, saiten.Counts} <= mentioned
    assert mentioned - {*public, *PREPARED} == set()


if __name__ == "__main__":
    for name, parts in sorted(surface().items()):
        print(f"{name} = {' '.join(sorted(parts))}" if parts else name)
