"""PhonologyBench's files, read as they were published."""

import json
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from saiten.core import Case, DataError
from saiten.loading.documents import read_text
from saiten.tasks.questions import Questions

Reader = Callable[[str, Path], Case | None]
"""From a line and its file to a question, or None where the line cannot be used."""

_SHOWN_LINES = 5


def read_published(given: Sequence[Path], pattern: str, read: Reader, form: str) -> Questions:
    """The questions in files, or in a folder's files that match `pattern`.

    `form` describes a usable line, for the message about a file that has none.
    """
    paths = list(dict.fromkeys(file for path in given for file in files_in(path, pattern)))
    questions: list[Case] = []
    notes = []
    for path in paths:
        found = {number: read(line, path) for number, line in _lines(path)}
        skipped = [str(number) for number, question in found.items() if question is None]
        if len(skipped) == len(found):
            raise DataError(
                f"{path}: no usable row. Each line should be {form}. "
                "For data of another form, use `saiten run`."
            )
        if skipped:
            shown = ", ".join(skipped[:_SHOWN_LINES]) + ", …" * (len(skipped) > _SHOWN_LINES)
            rows, lines = ("row", "line") if len(skipped) == 1 else ("rows", "lines")
            notes.append(
                f"Skipped {len(skipped):,} unusable {rows} of {path.name} ({lines} {shown})."
            )
        questions += filter(None, found.values())
    return Questions(", ".join(path.name for path in paths), questions, tuple(notes), tuple(paths))


def files_in(path: Path, pattern: str) -> list[Path]:
    """A file itself, or the files under a folder that match `pattern`."""
    if not path.is_dir():
        return [path]
    if found := sorted(path.rglob(pattern)):
        return found
    raise DataError(f"{path}: no file in this folder is named like {pattern}. Name the file.")


def record(line: str) -> dict[str, Any]:
    """A line's JSON object, with its keys in lower case. Empty where the line is not one."""
    try:
        value = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    return {k.strip().casefold(): v for k, v in value.items()} if isinstance(value, dict) else {}


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    """The lines that are not blank. A JSON array gives its items."""
    text = read_text(path)
    try:
        whole = json.loads(text) if text.lstrip().startswith("[") else None
        lines = [json.dumps(item) for item in whole] if whole else None
    except (ValueError, RecursionError):
        lines = None
    # Not splitlines, which also breaks at separators that JSON allows inside a string.
    lines = lines or text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return ((number, line) for number, line in enumerate(lines, 1) if line.strip())
