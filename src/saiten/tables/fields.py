"""What a file's columns mean, where their names alone do not settle it."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from saiten.core import DataError, SetupError
from saiten.tables.cells import text_of
from saiten.tables.columns import (
    Columns,
    Overrides,
    assign_columns,
    field_of,
    fold_header,
    headers_in,
    is_known,
    second_choices,
)
from saiten.tables.layouts import CHATS
from saiten.tables.multiple_choice import KEYS, Key, Options, find_key, option_columns, options_of
from saiten.tables.records import Records

_MANY_TAGS = 100

Chosen = dict[str, list[str]]


@dataclass(frozen=True)
class RowMapping:
    """How to make a row of a record.

    The `options` columns are written into the input, and `key` turns the reference into a letter.
    Every row has the `common_tags`, empty if need be; any other tag only where its record has it.
    """

    columns: Columns
    common_tags: tuple[str, ...]
    options: tuple[str, ...] = ()
    key: Key | None = None
    notes: tuple[str, ...] = ()


def mapping_of(
    records: Records, overrides: Overrides, templated: Callable[[str], bool]
) -> RowMapping:
    """Settle the columns. One that is `templated` is left for the prompt to lay out."""
    held = _held(records)
    chosen, base = _counted(headers_in(overrides))
    if records.positional:
        chosen = _by_position(records, chosen) | chosen
    named = {fold_header(header) for headers in chosen.values() for header in headers}
    free = [header for header in held if fold_header(header) not in named]
    spare = [header for header in free if held[header] and not _laid_out(header, templated)]

    def assign(more: Chosen) -> Columns:
        return assign_columns(held, chosen | more, records.where, spare=spare)

    options = tuple(chosen.get("options") or option_columns(() if records.positional else free))
    if options and any(found for _, found in _keyed(records, options, "")):
        reading = _multiple_choice(records, options, chosen, base, spare, assign, templated)
    elif base or "options" in chosen:
        raise DataError(
            f"{records.where}: no row has options. Name their list, or each of their columns, "
            "with --column options=HEADER."
        )
    else:
        reading = RowMapping(assign({}), ())
    tags = reading.columns.tags
    rare = max(held.values(), default=0) / 10 if len(tags) > _MANY_TAGS else 0
    notes = (*reading.notes, *_doubts(reading.columns))
    return replace(reading, common_tags=tuple(t for t in tags if held[t] >= rare), notes=notes)


def _counted(chosen: Chosen) -> tuple[Chosen, str | None]:
    """`key_from_0` or `key_from_1` names the reference, and what its numbers count from."""
    named = [field for field in ("key_from_0", "key_from_1", "reference") if field in chosen]
    if len(named) > 1:
        raise SetupError(f"--column names both {named[0]} and {named[1]}. Choose one.")
    if named in ([], ["reference"]):
        return chosen, None
    renamed = {"reference" if field in named else field: chosen[field] for field in chosen}
    return renamed, named[0][-1]


def _laid_out(header: str, templated: Callable[[str], bool]) -> bool:
    """A prompt that uses a tag as the question keeps its requests, and so its stored replies."""
    names = CHATS if header == "chat.asked" else [header]
    return "input" in second_choices(header) and any(map(templated, names))


def _held(records: Records) -> Counter[str]:
    """The headers, each with the number of rows in which it holds something."""
    headers = [header for header in records.headers or () if header]
    if headers and not any(is_known(header) and not field_of(header) for header in headers):
        return Counter(headers)
    held = Counter(dict.fromkeys(headers, 0))
    for _, record in records.read():
        for key, cell in record.items():
            if header := str(key):
                held[header] += cell is not None and not (type(cell) in (str, list) and not cell)
    return held


def _by_position(records: Records, chosen: Chosen) -> Chosen:
    """With no header: a question and its reference, with any options between them."""
    first, *rest = records.headers or [""]
    keys = (record[rest[-1]] for _, record in islice(records.read(), 30))
    usual = {"input": [first], "reference": rest[-1:]}
    if len(rest) > 2 and all(re.fullmatch("[A-ZＡ-Ｚ]", key.strip()) for key in keys):
        usual["options"] = rest[:-1]
    elif len(rest) > 1:
        return {}
    taken = {fold_header(header) for headers in chosen.values() for header in headers}
    return {field: found for field, found in usual.items() if found and taken.isdisjoint(found)}


def _keyed(records: Records, options: tuple[str, ...], key: str) -> Iterator[tuple[Any, Options]]:
    for place, record in records.read():
        cells = {fold_header(str(header)): cell for header, cell in record.items()}
        try:
            yield cells.get(fold_header(key)), options_of(cells, options)
        except ValueError as error:
            raise DataError(f"{place}: {error}.") from None


def _multiple_choice(
    records: Records,
    options: tuple[str, ...],
    chosen: Chosen,
    base: str | None,
    spare: list[str],
    assign: Callable[[Chosen], Columns],
    templated: Callable[[str], bool],
) -> RowMapping:
    shown = ", ".join(options)
    given = chosen.get("reference") or [h for h in spare if field_of(h) == "reference"]
    named = given[:1] or [h for h in spare if "reference" in second_choices(h)][:1]
    candidates = named or [h for key in KEYS for h in spare if fold_header(h) == key]
    answers = chosen.get("answer") or [
        h for h in spare if "answer" in (field_of(h), *second_choices(h)) and h not in candidates
    ]
    # Whoever answered a numbered key with numbers did not see the options under letters.
    numbered = (
        answers and candidates and all(_numbers(records, h[0]) for h in (answers, candidates))
    )
    if numbered or any(map(templated, options)):
        why = "the answers are numbers" if numbered else "the prompt uses them"
        note = f"The options in {shown} were not added, as {why}. Any key is as typed."
        keyed = {"reference": candidates[:1]} if candidates and not given else {}
        return RowMapping(assign(keyed), (), notes=(note,))
    key = Key(given[0], base) if base else _key(records, options, candidates)
    doubtful = candidates or len(options) == 2 or options[0].isdigit()
    if key is None and doubtful and "options" not in chosen:
        note = f"The columns {shown} were not read as options, as no key names one of them."
        return RowMapping(assign({}), (), notes=(note,))
    keyed = {"reference": [key.column]} if key and not given else {}
    columns = assign({"options": list(options), **keyed})
    note = f"The options in {shown} follow each question as A, B, …. {key.note if key else ''}"
    if key and key.reading == "text" and "answer" in columns.fields:
        key = None  # The recorded answers may be texts too, and `choice` takes either.
    return RowMapping(columns, (), options, key, (note.strip(),))


def _key(records: Records, options: tuple[str, ...], candidates: list[str]) -> Key | None:
    found: list[Key] = []
    for column in candidates:
        if not found or fold_header(column) == "label":
            rows = _keyed(records, options, column)
            found += filter(None, [find_key(column, rows, records.where)])
    if len(found) > 1:
        raise DataError(
            f"{records.where}: the columns '{found[0].column}' and '{found[1].column}' could each "
            f"be the key. Choose one, as in --column reference={found[1].column}"
        )
    return found[0] if found else None


def _numbers(records: Records, header: str) -> bool:
    """Whether a column starts with mostly bare numbers."""
    wanted = fold_header(header)
    head = (record for _, record in islice(records.read(), 100))
    texts = [
        text_of(c) for record in head for h, c in record.items() if fold_header(str(h)) == wanted
    ]
    return sum(text.strip(" .()\n").isdigit() for text in texts) * 2 > len(texts)


def _doubts(columns: Columns) -> Iterator[str]:
    """`source` is the sentence in a translation set, and in most others where a case came from."""
    others = [tag for tag in columns.tags if "input" in second_choices(tag)]
    if others and list(map(fold_header, columns.fields.get("input", ()))) == ["source"]:
        yield f"The input was read from 'source'. If it is not, add --column input={others[0]}"
