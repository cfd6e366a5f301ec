"""CSV files and workbooks as rows of text under a header, wherever that header is."""

import csv
import datetime
import re
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from itertools import islice
from pathlib import Path

from saiten.core import DataError
from saiten.loading.documents import open_text

DELIMITED = (".csv", ".tsv", ".tab", ".txt")
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
MAX_CELL_CHARACTERS = 10_000_000
MAX_WORKBOOK_BYTES = 500 * 2**20
"""Unpacked. A workbook is held in memory; CSV and JSON Lines stream."""

_HEAD_ROWS = 30
_DECORATION = re.compile(r"sep=.?|```\w*")
"""Excel's hint at the separator, and the fence around a table copied from a chat."""

Line = tuple[int, list[str]]
Lines = Callable[[], Iterator[Line]]


@dataclass(frozen=True)
class Sheet:
    """A table that can be read many times. `name` is the worksheet's, where there are several."""

    path: Path
    name: str | None
    header: list[str]
    header_line: int
    lines: Lines

    def __iter__(self) -> Iterator[Line]:
        """Each row under the header that is not empty, as wide as the header, with its number."""
        width = len(self.header)
        for number, cells in self.lines():
            if number <= self.header_line:
                continue
            if any(cell.strip() for cell in cells[width:]):
                raise DataError(
                    f"{self.place(number)}: {len(cells)} cells under a header of {width}. "
                    "Put quotes around a cell that holds the separator."
                )
            yield number, cells[:width] + [""] * (width - len(cells))

    def place(self, number: int) -> str:
        """Where a row is, in the words of the program that shows the file."""
        sheet = f", sheet '{self.name}'" if self.name else ""
        unit = "line" if self.path.suffix.lower() in DELIMITED else "row"
        return f"{self.path}{sheet}, {unit} {number}"


def open_sheet(path: Path, known: Callable[[str], object]) -> Sheet:
    """Find the separator or worksheet, and the row, that give the most headers that are `known`."""
    readings = _worksheets(path) if path.suffix.lower() in WORKBOOKS else _separators(path)
    best: tuple[tuple[int, bool], Sheet] | None = None
    for name, lines, head in readings:
        if not head:
            continue
        usual = Counter(len(_filled(cells)) for _, cells in head).most_common(1)[0][0]
        # Under a title, the header is the row that names most fields, else the first full one.
        number, header = max(
            head, key=lambda line: (_named(line[1], known), len(_filled(line[1])) >= usual)
        )
        rank = (_named(header, known), name is None and len(_filled(header)) > 1)
        if best is None or rank > best[0]:
            best = rank, Sheet(path, name, [cell.strip() for cell in header], number, lines)
    if best is None:
        raise DataError(f"{path}: the file is empty.")
    return best[1]


def _filled(cells: list[str]) -> list[str]:
    return [cell for cell in cells if cell.strip()]


def _named(cells: list[str], known: Callable[[str], object]) -> int:
    return sum(1 for cell in set(_filled(cells)) if len(cell) < 1000 and known(cell))


def _separators(path: Path) -> Iterator[tuple[None, Lines, list[Line]]]:
    with open_text(path) as file:
        encoding = file.encoding
    for separator in "\t,;|，" if path.suffix.lower() in (".tsv", ".tab") else ",\t;|，":
        read = partial(_delimited, path, encoding, separator)
        head = list(islice(read(strict=False, spaced=False), _HEAD_ROWS))
        # Cells stay as typed, unless the writer put a space after every separator.
        wide = [cells[1:] for _, cells in head if len(_filled(cells)) > 1]
        spaced = bool(wide) and all(cell[0] == " " for cell in _filled(max(wide, key=len)))
        if spaced:
            head = list(islice(read(strict=False, spaced=True), _HEAD_ROWS))
        yield None, partial(read, strict=True, spaced=spaced), head


def _delimited(
    path: Path, encoding: str, separator: str, *, strict: bool, spaced: bool
) -> Iterator[Line]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL_CHARACTERS))
    with path.open(encoding=encoding, newline="") as file:
        reader = csv.reader(file, delimiter=separator, strict=strict, skipinitialspace=spaced)
        start = 1
        try:
            for cells in reader:
                if (filled := _filled(cells)) and not _DECORATION.fullmatch("".join(filled)):
                    yield start, cells
                start = reader.line_num + 1
        except csv.Error as error:
            raise DataError(
                f"{path}, line {start}: {error}. A cell that starts with a quote must end with "
                'one, and a quote inside it is written twice ("").'
            ) from None
        except UnicodeError:
            raise DataError(f"{path}: mixed or unknown encoding. Save it as UTF-8.") from None


def _worksheets(path: Path) -> Iterator[tuple[str | None, Lines, list[Line]]]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                if sum(part.file_size for part in archive.infolist()) > MAX_WORKBOOK_BYTES:
                    raise DataError(f"{path}: too large to open as a workbook. Save it as CSV.")
        with path.open("rb") as file:
            book = CalamineWorkbook.from_filelike(file)
        names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        for name in names:
            rows = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
            lines = partial(_cells, rows)
            yield name if len(names) > 1 else None, lines, list(islice(lines(), _HEAD_ROWS))
    except OSError as error:
        raise DataError(f"{path}: {error.strerror or error}.") from None
    except (CalamineError, zipfile.BadZipFile) as error:
        raise DataError(f"{path}: cannot be read as a workbook: {error}.") from None


def _cells(rows: Iterable[Iterable[object]]) -> Iterator[Line]:
    for number, row in enumerate(rows, 1):
        if _filled(cells := [_as_shown(cell) for cell in row]):
            yield number, cells


def _as_shown(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return format(Decimal(f"{cell:.15g}"), "f")  # A spreadsheet shows 15 digits.
    if isinstance(cell, datetime.datetime):
        return cell.isoformat(" ")
    return str(cell)
