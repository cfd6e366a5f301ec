"""Writes tables that spreadsheets open correctly, and in which text stays text."""

import csv
import datetime
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from saiten.core import SetupError
from saiten.core.serial import to_json, well_formed
from saiten.tables.cells import text_of

FORMATS = (".jsonl", ".json", ".csv", ".tsv", ".xlsx")

_MAX_SHEET_ROWS = 1_048_576
_MAX_CELL = 32_767
_CUT = " [cut: too long for a spreadsheet cell]"
_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
_PLAIN_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")
_WORKBOOK_OPTIONS = {
    "constant_memory": True,
    "default_date_format": "yyyy-mm-dd hh:mm:ss",
    "remove_timezone": True,
}

Rows = Iterable[Sequence[Any]]


def check_target(path: Path, formats: Sequence[str] = FORMATS, inputs: Iterable[Path] = ()) -> None:
    """Refuse, before any work is done, a file that could not or should not be written."""
    if path.suffix.lower() not in formats:
        raise SetupError(f"{path}: cannot write this kind of file. Use {', '.join(formats)}.")
    with _writing(path):
        if path.is_dir():
            raise SetupError(f"{path} is a folder. Name a file.")
        if path.exists() and any(given.exists() and path.samefile(given) for given in inputs):
            raise SetupError(f"{path} is an input of this run. Write to another file.")
        # Test by writing, in the nearest folder that exists: none is made before a result.
        trial = next(folder for folder in path.parents if folder.exists()) / _draft(path).name
        trial.touch()
        trial.unlink()
        if path.is_file():
            path.open("r+b").close()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A temporary path that takes `path`'s place once it is whole."""
    draft = _draft(path)
    with _writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield draft
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def _draft(path: Path) -> Path:
    return path.with_name(f".{os.getpid()}-{path.name}")


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        # On Windows, a file that another program has open can be neither written nor replaced.
        locked = isinstance(error, PermissionError) and os.path.isfile(path)  # noqa: PTH113
        hint = " If it is open in Excel or another program, close it." if locked else ""
        raise SetupError(f"Cannot write {path}: {error.strerror}.{hint}") from None


def write_records(path: Path, header: Sequence[str], records: Iterable[Mapping[str, Any]]) -> None:
    """Stream records to a file in the format of its extension. Sheets get the `header` keys."""
    check_target(path)
    suffix = path.suffix.lower()
    rows = ([record.get(key) for key in header] for record in records)
    with replacing(path) as draft:
        if suffix == ".xlsx":
            with draft.open("wb") as binary:
                write_workbook(binary, {"Results": (header, rows)})
        elif suffix in (".csv", ".tsv"):
            # Without the byte-order mark, Excel reads UTF-8 as the local code page.
            with draft.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
                write_csv(file, header, rows, "\t" if suffix == ".tsv" else ",")
        else:
            with draft.open("w", encoding="utf-8", newline="\n") as file:
                file.writelines(_json_text(records, array=suffix == ".json"))


def write_csv(file: IO[str], header: Sequence[str], rows: Rows, separator: str = ",") -> None:
    """Write CSV, with an apostrophe before any text that a spreadsheet would run as a formula."""
    writer = csv.writer(file, delimiter=separator)
    writer.writerow(map(_inert, header))
    writer.writerows(map(_inert, row) for row in rows)


def write_workbook(file: IO[bytes], sheets: Mapping[str, tuple[Sequence[str], Rows]]) -> None:
    """Write one worksheet per name, from its header and rows. No text becomes a formula or link."""
    from xlsxwriter import Workbook

    with Workbook(file, _WORKBOOK_OPTIONS) as book:
        bold = book.add_format({"bold": True, "bottom": 1, "bg_color": "#F2F2F2"})
        for name, (header, rows) in sheets.items():
            sheet = book.add_worksheet(name)
            sheet.freeze_panes(1, 0)
            widths = [_put(sheet, 0, n, title, bold) + 2 for n, title in enumerate(header)]
            last = 0
            for last, row in enumerate(rows, 1):
                if last >= _MAX_SHEET_ROWS:
                    raise SetupError("Too many rows for a workbook. Write .csv or .jsonl.")
                for column, cell in enumerate(row):
                    widths[column] = max(widths[column], _put(sheet, last, column, cell))
            for column, width in enumerate(widths):
                sheet.set_column(column, column, min(width + 2, 60))
            sheet.autofilter(0, 0, last, len(header) - 1)


def _put(sheet: Any, row: int, column: int, cell: Any, style: Any = None) -> int:
    """Write a cell, and return about how wide it is."""
    if type(cell) in (int, float) and abs(cell) < 1e15:
        sheet.write_number(row, column, cell)
        return 6
    if isinstance(cell, datetime.datetime):
        sheet.write_datetime(row, column, cell)
        return 19
    text = well_formed(text_of(cell))
    if len(text) > _MAX_CELL:
        text = text[: _MAX_CELL - len(_CUT)] + _CUT
    if text.startswith("<r>") and text.endswith("</r>"):
        text += " "  # XlsxWriter would take it for rich-text XML, and write it unescaped.
    if text:
        sheet.write_string(row, column, text, style)
    return sum(1 if character.isascii() else 2 for character in text[:60])


def _inert(cell: Any) -> str:
    text = text_of(cell)
    return f"'{text}" if _FORMULA.match(text) and not _PLAIN_NUMBER.fullmatch(text) else text


def unguarded(cell: Any) -> Any:
    """A cell of a CSV file that `write_csv` wrote, as it was given."""
    return cell[1:] if isinstance(cell, str) and cell == _inert(cell[1:]) != cell[1:] else cell


def _json_text(records: Iterable[Mapping[str, Any]], array: bool) -> Iterator[str]:
    if not array:
        yield from (f"{to_json(record)}\n" for record in records)
        return
    yield "["
    yield from (f"{',' if n else ''}\n{to_json(record)}" for n, record in enumerate(records))
    yield "\n]\n"
