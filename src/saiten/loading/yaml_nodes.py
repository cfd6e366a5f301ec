"""YAML as a tree of nodes, which know their line and can be read typed or as typed in."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, MappingNode, ScalarNode, SequenceNode
from ruamel.yaml.error import MarkedYAMLError, YAMLError

from saiten.core import DataError

MAX_NODES = 2_000_000
"""Counted with aliases expanded, since a few lines of them can stand for gigabytes."""

_TAG = "tag:yaml.org,2002:"


def compose(text: str, where: Path | str) -> Any:
    """Parse one YAML document into nodes; None if it is empty."""
    try:
        root = YAML(typ="safe", pure=True).compose(text)
        if _size(root, {}) > MAX_NODES:
            raise DataError(f"{where}: expands to more than {MAX_NODES:,} values.")
    except MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise DataError(
            f"{where}{line}: not valid YAML: {error.problem}. "
            "Put quotes around text that holds ': ' or starts with a bracket."
        ) from None
    except YAMLError as error:
        raise DataError(f"{where}: not valid YAML: {str(error).splitlines()[0]}.") from None
    except RecursionError:
        raise DataError(f"{where}: nested too deeply.") from None
    return root


def typed(node: Any, where: Path | str) -> Any:
    """Plain data in which numbers and booleans have their types."""
    return _build(node, where, _typed_scalar)


def as_typed_in(node: Any, where: Path | str) -> Any:
    """Plain data in which every scalar but null is the text in the file: `010` stays `010`."""
    return _build(node, where, lambda n: None if n.tag == f"{_TAG}null" else n.value)


def child(node: Any, key: int | str) -> Any:
    """The node under a key or an index, or None."""
    if isinstance(node, MappingNode):
        return next((value for name, value in node.value if name.value == key), None)
    if isinstance(node, SequenceNode) and isinstance(key, int) and key < len(node.value):
        return node.value[key]
    return None


def line_of(node: Any, path: Sequence[int | str] = ()) -> int:
    """The line of the deepest node on `path` that exists."""
    for key in path:
        node = child(node, key) or node
    return int(node.start_mark.line) + 1


def _size(node: Any, seen: dict[int, int]) -> int:
    if not isinstance(node, MappingNode | SequenceNode):
        return 1
    if id(node) not in seen:
        inner = [v for _, v in node.value] if isinstance(node, MappingNode) else node.value
        seen[id(node)] = 1 + sum(_size(item, seen) for item in inner)
    return seen[id(node)]


def _typed_scalar(node: Any) -> Any:
    kind = node.tag.removeprefix(_TAG)
    if kind not in ("null", "bool", "int", "float"):
        return node.value
    return YAML(typ="safe", pure=True).load(node.value)


def _build(node: Any, where: Path | str, scalar: Callable[[Any], Any]) -> Any:
    if node is None:
        return None
    if not node.tag.startswith(_TAG) or "python" in node.tag:
        raise DataError(
            f"{where}, line {line_of(node)}: YAML tags such as {node.tag} are not read."
        )
    if isinstance(node, ScalarNode):
        return scalar(node)
    if isinstance(node, SequenceNode):
        return [_build(item, where, scalar) for item in node.value]
    merged: dict[str, Any] = {}
    own: dict[str, Any] = {}
    for key, value in node.value:
        place = f"{where}, line {line_of(key)}"
        if not isinstance(key, ScalarNode):
            raise DataError(f"{place}: a key must be text. Put quotes around a {{{{ template }}}}.")
        if key.value in own:
            raise DataError(f"{place}: the key '{key.value}' appears twice. Remove one.")
        built = _build(value, where, scalar)
        if key.tag == f"{_TAG}merge" and isinstance(built, dict):
            merged |= built
        else:
            own[key.value] = built
    return merged | own
