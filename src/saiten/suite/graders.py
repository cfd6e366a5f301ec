"""Graders as people name them: on a command line, in a suite or file, or from Python."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path
from types import NoneType, UnionType
from typing import TYPE_CHECKING, Annotated, Any, Union, get_args, get_origin

from saiten.core import Grader, SetupError
from saiten.graders import GRADERS
from saiten.graders.base import Setting
from saiten.graders.python import own_grader
from saiten.loading.documents import parse_yaml, read_document
from saiten.loading.validation import validate

if TYPE_CHECKING:
    from saiten.graders.tuned.file import GraderChange

GraderLike = Union[str, Path, Mapping[str, Any], Callable[..., Any], Grader, "GraderSpec"]
"""`"number:tolerance=0.5"`, a YAML file, `{"number": {...}}`, a function or a grader."""

_FILES = (".yaml", ".yml", ".json")
_NEXT_OPTION = re.compile(r"(?:^|,)\s{0,9}([A-Za-z_][\w-]{0,40})=")


@dataclass(frozen=True)
class GraderSpec:
    """A grader that is named but not yet built. `place` says where, for messages."""

    type: str
    options: Mapping[str, Any] = field(default_factory=dict)
    name: str | None = None
    base: Path = Path()
    place: str = ""
    ready: Grader | None = None
    change: "GraderChange | None" = None

    def build(self, setting: Setting) -> Grader:
        """The grader, with paths in its options relative to where it was named."""
        setting = replace(setting, base=self.base)
        try:
            if self.change is None:
                return self._plain(self.options, setting)
            from saiten.graders.tuned.grader import Tuned

            return Tuned.of(self.type, self.options, setting, self.change, self._plain)
        except SetupError as error:
            raise SetupError(f"{self.place}: {error}" if self.place else error) from None

    def untuned(self) -> "GraderSpec":
        """The grader that a tuned one was made from."""
        return replace(self, base=self.base / getattr(self.change, "folder", ""), change=None)

    def _plain(self, options: Mapping[str, Any], setting: Setting) -> Grader:
        if self.ready is not None:
            return self.ready
        build = own_grader if self.type == "python" else GRADERS.load(self.type)
        grader: Grader = build(options, setting)
        return grader


def grader_specs(given: GraderLike | Iterable[GraderLike]) -> tuple[GraderSpec, ...]:
    """One or several graders from flags or from Python. A file may hold several."""
    several = isinstance(given, Iterable) and not isinstance(given, str | Mapping)
    items: Any = given if several else [given]
    return tuple(spec for item in items for spec in read_grader(item))


def read_grader(item: Any, base: Path = Path(), place: str = "") -> list[GraderSpec]:
    """The graders that one entry stands for."""
    if isinstance(item, GraderSpec):
        return [item]
    if isinstance(item, Grader) and not isinstance(item, type):
        return [GraderSpec(str(item.recipe.get("type", type(item).__name__)), ready=item)]
    if callable(item):
        return [GraderSpec("python", {"function": item})]
    change = None
    try:
        if isinstance(item, Path) or (isinstance(item, str) and _names_a_file(item)):
            return _from_file(base / item)
        if isinstance(item, str):
            kind, options = _from_text(item)
        elif isinstance(item, Mapping):
            item, change = _without_tuning(item)
            kind, options = _from_mapping(item)
        else:
            raise SetupError(f"A grader is a name, or a name with options, not {item!r}.")
    except SetupError as error:
        raise SetupError(f"{place}: {error}" if place else error) from None
    name = options.pop("name", None)
    return [
        GraderSpec(kind, options, None if name is None else str(name), base, place, None, change)
    ]


def unique_names(noun: str, wanted: Sequence[tuple[str | None, str]]) -> list[str]:
    """A name for each `(label, default)`. A default is numbered where it repeats: `number-2`."""
    labels = Counter(label for label, _ in wanted if label)
    if twice := [label for label, count in labels.items() if count > 1]:
        raise SetupError(f"Two {noun}s are named '{twice[0]}'. Give each its own name.")
    names: list[str] = []
    for label, default in wanted:
        name, number = label or default, 1
        while not label and (name in labels or name in names):
            number += 1
            name = f"{default}-{number}"
        names.append(name)
    return names


def may_name_grader(item: Any) -> bool:
    """False for what cannot be even a misspelt grader, such as a count or a person's name."""
    if not isinstance(item, str):
        return not isinstance(item, int | float)
    return _names_a_file(item) or _resembles_grader(item.partition(":")[0].strip().casefold())


@lru_cache(maxsize=1024)
def _resembles_grader(word: str) -> bool:
    return bool(get_close_matches(word, GRADERS.names(), cutoff=0.75))


def _names_a_file(text: str) -> bool:
    # `json:schema=shape.json` names a grader; `C:\graders\tone.yaml` names a file.
    return text.lower().endswith(_FILES) and not re.match(r"[\w-]{2,}:", text)


def _from_file(path: Path) -> list[GraderSpec]:
    data = read_document(path)
    entries = data.get("graders", data) if isinstance(data, dict) else data
    entries = entries if isinstance(entries, list) else [entries]
    if any(isinstance(entry, str) and _names_a_file(entry) for entry in entries):
        raise SetupError(f"{path}: a file of graders cannot name another file of graders.")
    return [spec for entry in entries for spec in read_grader(entry, path.parent, str(path))]


def _without_tuning(item: Mapping[str, Any]) -> tuple[Mapping[str, Any], "GraderChange | None"]:
    """An entry that `saiten tune` wrote has the section `tuned` beside the grader."""
    if "tuned" not in item or item.keys() <= {"tuned", "name"}:
        return item, None
    from saiten.graders.tuned.file import Tuning

    rest = {key: value for key, value in item.items() if key != "tuned"}
    return rest, validate(Tuning, item["tuned"], "'tuned'")


def _from_mapping(item: Mapping[str, Any]) -> tuple[str, dict[str, Any]]:
    named = {"name": item["name"]} if "name" in item else {}
    keys = [key for key in item if key != "name"]
    if len(keys) != 1:
        raise SetupError(
            f"A grader is one name with its options indented under it, not {', '.join(keys)}."
        )
    kind, value = keys[0], item[keys[0]]
    grader = GRADERS.load(kind)
    if value is None or isinstance(value, Mapping):
        return kind, {**(value or {}), **named}
    return kind, {_main_option(grader): value, **named}


def _from_text(text: str) -> tuple[str, dict[str, Any]]:
    kind, _, rest = text.partition(":")
    grader = GRADERS.load(kind := kind.strip())
    fields = {info.alias or key: info for key, info in grader.Options.model_fields.items()}
    known = [*fields, "name"]
    # A pattern or a question may hold `,x=`. There, only what is nearly an option starts one.
    main = fields.get(grader.main_option)
    free_text = main is not None and not _kinds(main.annotation) <= {int, float, bool, NoneType}
    free_text &= kind != "python"  # A class has options of its own.
    starts = [
        found
        for found in _NEXT_OPTION.finditer(rest)
        if not free_text or get_close_matches(found[1], known, n=1, cutoff=0.8)
    ]
    ends = [*(found.start() for found in starts), len(rest)]
    options = {_main_option(grader): rest[: ends[0]]} if ends[0] else {}
    for found, end in zip(starts, ends[1:], strict=True):
        key = found[1] if found[1] in known else found[1].replace("-", "_")
        if key in options:
            raise SetupError(f"Grader '{kind}': the option '{key}' is given twice.")
        options[key] = rest[found.end() : end]
    return kind, {
        key: _shaped(value, fields[key].annotation) if key in fields else value
        for key, value in options.items()
    }


def _main_option(grader: Any) -> str:
    if grader.main_option is None:
        known = ", ".join(grader.Options.model_fields) or "none"
        raise SetupError(f"Grader '{grader.kind}' takes no bare value. Its options: {known}.")
    return str(grader.main_option)


def _shaped(text: str, annotation: Any) -> Any:
    """Typed text as a list or an object, where the option takes one."""
    kinds = _kinds(annotation)
    listed = not kinds.isdisjoint({list, tuple, set, frozenset, Sequence})
    opening = text.lstrip()[:1]
    if (opening == "[" and listed) or (opening == "{" and not kinds.isdisjoint({dict, Mapping})):
        return parse_yaml(text, "-g")
    if listed and str not in kinds:
        return [part.strip() for part in re.split("[,|]", text)]
    return text


def _kinds(annotation: Any) -> set[Any]:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _kinds(arguments[0])
    if origin in (Union, UnionType):
        return {kind for argument in arguments for kind in _kinds(argument)}
    return {origin or annotation}
