"""A workbook's visible worksheets, with each cell as the text that it shows."""

import datetime
import warnings
import zipfile
from bisect import bisect_right
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from saiten.core import DataError
from saiten.tables.cells import Continued, Unreadable
from saiten.tables.number_formats import general, shown_moment, shown_number

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
MAX_UNPACKED_BYTES = 500 * 2**20

_RETYPE = "Format the cell as text, and type it again"
_LOCAL_DATES = {14, 22, *range(27, 37), *range(50, 59), *range(71, 82)}
"""The built-in formats that follow the computer's region."""
_WIDEST_GAP = 100

Rows = dict[int, dict[int, str]]
"""The cells that hold something, by row and column, both from 1."""
Merge = tuple[int, int, int, int]
"""Left, top, right and bottom."""


@dataclass(frozen=True)
class Worksheet:
    """The filled cells alone are held, so one that is far off costs nothing."""

    rows: Rows
    merges: list[Merge]

    def __post_init__(self) -> None:
        # Only downwards: a heading merged across a row is not its reference and its answer too.
        numbers = sorted(self.rows)
        for left, top, _, bottom in self.merges:
            if (text := self.rows.get(top, {}).get(left)) is not None:
                below = numbers[bisect_right(numbers, top) : bisect_right(numbers, bottom)]
                for number in below:
                    self.rows[number][left] = text if type(text) is Unreadable else Continued(text)

    @cached_property
    def places(self) -> dict[int, int]:
        """Where each column that holds something comes in a line. A wide gap is closed up."""
        places, last, place = {}, 0, -1
        for column in sorted({column for row in self.rows.values() for column in row}):
            place += min(column - last, _WIDEST_GAP)
            places[column], last = place, column
        return places

    def lines(self) -> Iterator[tuple[int, list[str]]]:
        """Each row that is not empty, up to its last filled cell, with its number."""
        for number, row in sorted(self.rows.items()):
            cells = [""] * (self.places[max(row)] + 1)
            for column, text in row.items():
                cells[self.places[column]] = text
            yield number, cells

    def header_at(self, number: int, cells: list[str]) -> tuple[int, list[str]]:
        """The last row of a header, and its cells. A merged one heads each column under it."""
        header, last = dict(enumerate(cells)), number
        for left, top, right, bottom in self.merges:
            if top == number and left in self.rows[top]:
                last = max(last, bottom)
                under = (place for column, place in self.places.items() if left < column <= right)
                header |= dict.fromkeys(under, self.rows[top][left])
        return last, [header.get(place, "") for place in range(max(header) + 1)]


@contextmanager
def open_workbook(path: Path) -> Iterator[dict[str, Callable[[], Worksheet]]]:
    """For each visible worksheet's name, a function that reads it."""
    with _reading(path):
        file = path.open("rb")
    with file:
        with _reading(path):
            if zipfile.is_zipfile(file):
                check_unpacked_size(zipfile.ZipFile(file), path)
            file.seek(0)
            readers = (_values if lacks_formats(path) else _formatted)(file)

        def read(name: str) -> Worksheet:
            with _reading(path):
                return readers[name]()

        yield {name: partial(read, name) for name in readers}


def lacks_formats(path: Path) -> bool:
    """Whether it is a workbook that gives its values alone, with no formats and no error cells."""
    return path.suffix.lower() in (".xls", ".ods")


def check_unpacked_size(archive: zipfile.ZipFile, path: Path) -> None:
    """Refuse an archive that would unpack to more than `MAX_UNPACKED_BYTES`."""
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise DataError(f"{path}: too large to unpack. Save it as a plain CSV file.")


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # openpyxl warns about styles.
            yield
    except DataError:
        raise
    except Exception as error:  # The parsers raise whatever a damaged file leads them to.
        if isinstance(error, OSError) and error.strerror:
            raise DataError(f"{path}: {error.strerror}.") from None
        raise DataError(
            f"{path}: cannot be read as a workbook: {str(error).partition(chr(10))[0]}. "
            "Save it again as .xlsx, with no password, or as CSV."
        ) from None


def _formatted(file: Any) -> dict[str, Callable[[], Worksheet]]:
    from openpyxl import load_workbook

    book = load_workbook(file, read_only=True, keep_links=False)
    if not book.worksheets:
        raise ValueError("it has no worksheet in Excel's usual format")
    return {s.title: partial(_parse, s) for s in book.worksheets if s.sheet_state == "visible"}


def _parse(sheet: Any) -> Worksheet:
    from openpyxl.cell.read_only import ReadOnlyCell

    # openpyxl's public readers either make every empty cell or know nothing of merged ones, and
    # give a formula or its value but never both. The parser under them has it all in one pass.
    from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

    class Parser(WorkSheetParser):  # type: ignore[misc]
        def parse_cell(self, element: Any) -> tuple[int, str]:
            cell = ReadOnlyCell(sheet, **super().parse_cell(element))
            if cell.value is not None:
                return cell.column, _shown(cell)
            if element.find(FORMULA_TAG) is None or element.get("t") == "str":
                return cell.column, ""
            problem = "is a formula with no stored value. Open the workbook, and save it again"
            return cell.column, Unreadable("=", f"the cell {cell.coordinate} {problem}")

    with sheet._get_source() as source:
        parser = Parser(source, sheet._shared_strings, data_only=True)
        filled = ((n, {c: text for c, text in row if text.strip()}) for n, row in parser.parse())
        rows = {number: row for number, row in filled if row}
    merged = parser.merged_cells.mergeCell if parser.merged_cells else ()
    return Worksheet(rows, [each.bounds for each in merged])


def _shown(cell: Any) -> str:
    from openpyxl.utils.escape import unescape

    value = cell.value
    if cell.data_type == "e":
        problem = f"the cell {cell.coordinate} shows the error {value}. Mend it, or empty it"
        return Unreadable(value, problem)
    if isinstance(value, str):
        return str(unescape(value))
    if isinstance(value, bool) or not cell.has_style:
        return _plain(value)
    local = cell.style_array.numFmtId in _LOCAL_DATES
    with suppress(ValueError, OverflowError):
        if not (local or cell.is_date):
            return shown_number(value, cell.number_format)
        value, elapsed = _moment(value, cell.parent.parent.epoch)
        if not local:
            return shown_moment(value, elapsed, cell.number_format)
    what = "a date that each computer shows in its own way"
    what = what if local else f"a number in the format {cell.number_format}, which is not read"
    return Unreadable(_plain(value), f"the cell {cell.coordinate} holds {what}. {_RETYPE}")


def _moment(value: Any, epoch: datetime.datetime) -> tuple[datetime.datetime, datetime.timedelta]:
    from openpyxl.utils.datetime import to_excel

    days = value if isinstance(value, int | float) else to_excel(value, epoch)
    elapsed = datetime.timedelta(seconds=round(days * 86_400))
    return epoch + elapsed, elapsed


def _values(file: Any) -> dict[str, Callable[[], Worksheet]]:
    from openpyxl.utils import get_column_letter
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(file)

    def text(value: object, row: int, column: int) -> str:
        if isinstance(value, str | int | float):
            return _plain(value)
        problem = f"the cell {get_column_letter(column)}{row} holds a date or a time. {_RETYPE}"
        return Unreadable(_plain(value), problem)

    def read(name: str) -> Worksheet:
        sheet, rows = book.get_sheet_by_name(name), Rows()
        top, left = sheet.start or (0, 0)
        for row, values in enumerate(sheet.to_python(), top + 1):
            for column, value in enumerate(values, left + 1):
                if value != "" and str(value).strip():
                    rows.setdefault(row, {})[column] = text(value, row, column)
        merged = sheet.merged_cell_ranges or ()
        return Worksheet(rows, [(a[1] + 1, a[0] + 1, b[1] + 1, b[0] + 1) for a, b in merged])

    visible = (s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible)
    return {name: partial(read, name) for name in visible}


def _plain(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return general(value)
    return str(value).removesuffix(" 00:00:00") if isinstance(value, datetime.date) else str(value)
