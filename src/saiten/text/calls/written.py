"""Calls in a reply's text: JSON, Python, or the tags of an open model's chat template."""

import re
from collections.abc import Iterator
from typing import Any

from saiten.text.calls.python import python_calls, python_data
from saiten.text.calls.records import Call, Calls, call_with, calls_in_data
from saiten.text.schemas import load_json

MAX_CHARACTERS = 1_000_000
"""A longer reply is not read."""

_NAME = r"([A-Za-z_][\w.:/-]{0,127})"
# Forms that give the name first, and then the arguments as JSON.
_HEADER = re.compile(
    rf"(?:<function={_NAME}>|Action: ?{_NAME}\s{{1,9}}Action Input:"
    rf"|\[TOOL_CALLS\]{_NAME}(?:\[ARGS\])?|to=functions\.{_NAME}[^{{]{{0,60}}"
    rf"|<｜tool▁sep｜>{_NAME}(?=\s)|{_NAME}<｜tool▁sep｜>)"
    r"\s{0,9}(?:```(?:json)?\s{0,9})?\Z"
)
_LONE_NAME = re.compile(r"(?m)^[a-z_][\w.]{0,127}:?\s{0,9}\Z|[a-z]_[a-z]{1,30}\W{0,9}\Z")
_XML_CALL = re.compile(
    rf'<(?:function=|invoke name="){_NAME}"?>'
    # Atomic groups, since `re` before 3.11.5 goes wrong on a possessive group that fails midway.
    r"((?>(?:\s*+<parameter[= ](?>(?:(?!</?parameter).)*)</parameter>)*))"
    r"\s*+</(?:function|invoke)>",
    re.DOTALL,
)
_XML_ARGUMENT = re.compile(r'<parameter(?:=| name=")([^">]+)"?>(.*?)</parameter>', re.DOTALL)
_OPENER = r"<\|?(?:tool_call|function_call|python_tag)\w*\|?>|\[TOOL_CALLS\]|```[a-z_]*"
_DIVIDER = re.compile(rf"{_OPENER}|</\w+>|<\|\w+\|>")
_BRACKET = re.compile(r""""(?:[^"\\]|\\.)*+"|(?<!\w)'(?:[^'\\\n]|\\.)*+'|[\[\]{}]""", re.DOTALL)
_START = re.compile(r"\{\s*[\"'}]|\[\s*(?:[{\"']|[A-Za-z_][\w.]*\()")
_CALL_LIKE = re.compile(
    r"""\{\s{0,9}(?:["'][\w.]++["']|name|tool|function) ?:|\b(?:arguments|tool_calls?)["']?[:=]"""
    r"|(?<![\w.])[A-Za-z_][\w.]*+\(\s{0,9}(?:[A-Za-z_]\w+ ?[=:]|\w ?= ?['\"]|\{)"
    r"|\[[A-Za-z_][\w.]*+\("
    r"|\b[a-z]++(?>(?:_[a-z0-9]++)+)\("
    r"|<function=|<invoke |^Action(?: Input)?:|to=functions\.",
    re.MULTILINE,
)
_CALL_TAG = re.compile(r"(?i)[<\[][|｜]?(?:tool|function)[_▁ ]?(?:call|use)|<\|python_tag\|>")


def calls_in_text(text: str) -> Calls:
    """Every call in a reply. What is left over is searched for anything that looks like one."""
    if len(text) > MAX_CHARACTERS:
        return Calls(unread=[text[:80]])
    try:
        return _calls(text)
    except RecursionError:
        return Calls(unread=[text[:80]])


def _calls(text: str) -> Calls:
    if calls := python_calls(text):
        return Calls(calls)
    found, floor = Calls(), 0
    for call in _XML_CALL.finditer(text):
        found.extend(_in_brackets(text[floor : call.start()]))
        arguments = {key: _typed(value) for key, value in _XML_ARGUMENT.findall(call[2])}
        found.read.append(Call(call[1], arguments))
        floor = call.end()
    found.extend(_in_brackets(text[floor:]))
    tags = _CALL_TAG.findall(text)
    empty = re.search(r"\[\s*\]|null", text)
    if tags and not (found.read or found.unread or empty):
        found.unread.append(tags[0])
    return found


def _in_brackets(text: str) -> Calls:
    found, floor = Calls(), 0
    for start, end in _bracketed(text):
        source, before = text[start:end], text[floor:start]
        if header := _HEADER.search(before, max(0, len(before) - 250)):
            found.extend(_in_prose(before[: header.start()]))
            found.read.append(call_with(header[header.lastindex or 0], source))
        elif before.endswith(("(", "=")) or not (inside := _in_source(source)):
            continue
        else:
            found.extend(_in_prose(before))
            found.extend(inside)
            # Plain data that follows a name may be its arguments.
            name = _LONE_NAME.search(before, max(0, len(before) - 250))
            if name and source.startswith("{") and not inside.read:
                found.unread.append(f"{name[0]}{source}"[:80])
        floor = end
    found.extend(_in_prose(text[floor:]))
    return found


def _in_source(source: str) -> Calls | None:
    for parse in (load_json, python_data):
        try:
            return calls_in_data(parse(source), _calls)
        except ValueError:
            continue
    calls = python_calls(source)
    return Calls(calls) if calls else None


def _in_prose(text: str) -> Calls:
    """Python calls that fill a code block or a tag. One in mid-sentence may be only talk."""
    found = Calls()
    for part in _DIVIDER.split(text):
        if calls := python_calls(part.strip().strip("`")):
            found.read += calls
        elif like := _CALL_LIKE.search(part):
            found.unread.append(part[like.start() :].strip()[:80])
    return found


def _bracketed(text: str) -> Iterator[tuple[int, int]]:
    """The outermost spans that may be JSON. One that never closes takes the rest with it."""
    position = 0
    while opening := _START.search(text, position):
        depth = 0
        for token in _BRACKET.finditer(text, opening.start()):
            depth += {"[": 1, "{": 1, "]": -1, "}": -1}.get(token[0], 0)
            if not depth:
                position = token.end()
                yield opening.start(), position
                break
        else:
            return


def _typed(value: str) -> Any:
    """These tags do not quote strings, so whatever reads as JSON is taken for it."""
    try:
        return load_json(value)
    except ValueError:
        return value.strip("\n")
