"""Writes a tuned file: one entry of a list of graders, with a section `tuned`."""

import json
import os
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.scalarstring import DoubleQuotedScalarString, LiteralScalarString

from saiten.core import Grader, SetupError
from saiten.graders.tuned.file import Tuning
from saiten.suite.graders import GraderSpec
from saiten.tables.writing import replacing

SUFFIXES = (".yaml", ".yml")
_HEADER = (
    "# Written by saiten tune. The rates are those of answers that tuning did not learn from.\n"
)


def check_writable(spec: GraderSpec) -> None:
    """Refuse a grader that only code could name."""
    if spec.ready is not None or any(map(callable, spec.options.values())):
        raise SetupError(
            "A tuned file holds no code. Name the grader as text, as in 'python:FILE.py:NAME'."
        )


def write_tuned(path: Path, spec: GraderSpec, original: Grader, tuning: Tuning) -> None:
    """The evidence comes first and a head's weights last, for whoever reads it."""
    options = json.loads(json.dumps(dict(spec.options), default=str))
    if size := original.recipe.get("options", {}).get("size"):
        options["size"] = size  # SAITEN_SIZE must not swap the grader that was measured.
    section = tuning.model_dump(mode="json", exclude_defaults=True)
    section = {"evidence": section.pop("evidence"), **section}
    if any(_names_a_file(value, spec.base) for value in options.values()):
        section = {"folder": _relative(spec.base, path.parent), **section}
    entry = {**({"name": spec.name} if spec.name else {}), spec.type: options, "tuned": section}
    yaml = YAML()
    yaml.width = 2**30
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="\n") as file:
        file.write(_HEADER)
        yaml.dump(_styled(entry), file)


def _names_a_file(value: Any, base: Path) -> bool:
    names = (value, value.rpartition(":")[0]) if isinstance(value, str) else ()
    return any(os.path.isfile(base / name) for name in names)  # noqa: PTH113 (never raises)


def _relative(folder: Path, start: Path) -> str:
    try:
        return Path(os.path.relpath(folder.resolve(), start.resolve())).as_posix()
    except ValueError:  # On Windows, no relative path crosses drives.
        return folder.resolve().as_posix()


def _styled(value: Any) -> Any:
    """Figures on one line, and text as it reads."""
    if isinstance(value, str) and not value.isprintable():
        lines = value.split("\n")
        plain = all(line.isprintable() for line in lines) and value == value.strip()
        return (LiteralScalarString if plain else DoubleQuotedScalarString)(value)
    if not isinstance(value, dict | list):
        return value
    parts = list(value.values() if isinstance(value, dict) else value)
    styled: Any = CommentedSeq(map(_styled, parts))
    if isinstance(value, dict):
        styled = CommentedMap(zip(value, styled, strict=True))
    flat = [each for part in parts for each in (part if isinstance(part, list) else [part])]
    if all(isinstance(each, int | float) for each in flat):
        styled.fa.set_flow_style()
    return styled
