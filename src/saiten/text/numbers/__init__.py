"""Numbers in English, Japanese and Chinese: finding, reading and writing them."""

from saiten.text.numbers.cjk import to_kanji
from saiten.text.numbers.english import to_ordinal_words, to_words
from saiten.text.numbers.formulas import is_formula, lone_number
from saiten.text.numbers.quantity import Quantity, Role
from saiten.text.numbers.reading.reader import NumberReading, read_number
from saiten.text.numbers.scan import find_numbers
from saiten.text.numbers.units import Unit, parse_unit

__all__ = [
    "NumberReading",
    "Quantity",
    "Role",
    "Unit",
    "find_numbers",
    "is_formula",
    "lone_number",
    "parse_unit",
    "read_number",
    "to_kanji",
    "to_ordinal_words",
    "to_words",
]
