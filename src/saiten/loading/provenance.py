"""What a part of saiten decides by, for its recipe: its code, rule files and dictionaries.

They are found by following imports through the source, which imports nothing and also sees what is
imported late. So no one keeps a list of them, or has to raise a version after an edit.
"""

import re
import sys
from collections.abc import Iterator
from functools import cache
from hashlib import blake2b
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

_ROOT = Path(__file__).parent.parent
_IMPORT = re.compile(r"^ *(?:from ([\w.]+) import (\([^)]*\)|.+)|import ([\w.]+))", re.MULTILINE)
_SCRIPT = re.compile(r'with_name\("(\w+\.py)"\)')
_TEXT = (".json", ".py", ".toml", ".txt", ".yaml")
_RULE_FILES = {*_TEXT, ".npz"} - {".py"}

_PLUMBING_LAYERS = ("core", "loading")
_PLUMBING_LIBRARIES = {
    *("huggingface_hub", "jinja2", "jsonschema", "numpy", "psutil", "pydantic", "rapidfuzz"),
    *("referencing", "regex", "safetensors", "tokenizers", "torch", "transformers"),
}
"""These know no language, and their builds differ between machines that grade alike."""

_DISTRIBUTIONS = {
    "math_verify": ("math-verify",),
    "opencc": ("opencc-py",),
    "sudachipy": ("sudachipy", "sudachidict-core"),
}
"""What pip installs for a module, where that is not the module's own name."""


def provenance(*modules: str) -> dict[str, Any]:
    """`rules` has digests of the code and of each rule file, and `libraries` has versions.

    A module's rule files lie beside it or in `data/` beside it. The version of a library that is
    not installed is None.
    """
    rules, libraries = _provenance(modules)
    return {"rules": dict(rules), **({"libraries": dict(libraries)} if libraries else {})}


@cache
def files_digest(*paths: Path) -> str:
    """A name for the contents of some files, whichever line endings a checkout gave them."""
    contents = (
        path.read_bytes().replace(b"\r\n", b"\n") if path.suffix in _TEXT else path.read_bytes()
        for path in paths
    )
    return blake2b(b"\0".join(contents), digest_size=8).hexdigest()


@cache
def _provenance(modules: tuple[str, ...]) -> tuple[dict[str, str], dict[str, str | None]]:
    code: set[Path] = set()
    libraries: set[str] = set()
    pending = [path for path in map(_source_of, modules) if path]
    while pending:
        if (path := pending.pop()) not in code:
            code.add(path)
            own, foreign = _imports(path)
            pending += own
            libraries.update(foreign)
    folders = {folder for path in code for folder in (path.parent, path.parent / "data")}
    data = (path for each in folders for path in each.glob("[!.]*") if path.suffix in _RULE_FILES)
    rules = {"code": files_digest(*sorted(code, key=_name))}
    rules |= {_name(path): files_digest(path) for path in sorted(data, key=_name)}
    return rules, {name: _version(name) for name in sorted(libraries)}


@cache
def _imports(path: Path) -> tuple[list[Path], list[str]]:
    """The files of saiten that a file imports or runs, and the distributions that it imports."""
    source = path.read_text("utf-8")
    own, foreign = [path.with_name(name) for name in _SCRIPT.findall(source)], list[str]()
    for module in _modules_in(source):
        package, _, rest = module.partition(".")
        if package == "saiten":
            if rest.partition(".")[0] not in _PLUMBING_LAYERS and (found := _source_of(module)):
                own.append(found)
        elif package not in sys.stdlib_module_names and package not in _PLUMBING_LIBRARIES:
            foreign += _DISTRIBUTIONS.get(package, (package,))
    return own, foreign


def _modules_in(source: str) -> Iterator[str]:
    for package, names, module in _IMPORT.findall(source):
        yield package or module
        # Any of these may be a module. Those of classes and constants are not in lower case.
        yield from (f"{package}.{name}" for name in re.findall(r"\b[a-z_]+\b", names))


def _source_of(module: str) -> Path | None:
    if not module.startswith("saiten."):
        return None
    stem = _ROOT.joinpath(*module.split(".")[1:])
    return next((p for p in (stem.with_suffix(".py"), stem / "__init__.py") if p.is_file()), None)


def _name(path: Path) -> str:
    return path.relative_to(_ROOT).as_posix()


@cache
def _version(distribution: str) -> str | None:
    try:
        return version(distribution)
    except PackageNotFoundError:
        return None
