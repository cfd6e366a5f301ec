"""The named things that a text describes, so that one's price is never taken for another's."""

from collections.abc import Iterable
from typing import NamedTuple

import regex

from saiten.graders.meaning.records import NAME_FIELD
from saiten.graders.meaning.terms import vocabulary
from saiten.text.normalise import fold, narrow, places
from saiten.text.sentences import has_cjk

MAX_SUBJECTS = 500

_LEAD_IN = regex.compile(
    r"(?:[-*•・#>「【,、|\s]|\d{1,2}[.)、](?!\d)|(?:the|our|as for|about)\s"
    r"|關於|关于|至於|至于|另外|此外|首先|其次|而|我們的|我们的|当店の)*",
    regex.IGNORECASE,
)
_LATIN = r"\p{Lu}[\p{Latin}\d+-]*(?: (?:\p{Lu}[\p{Latin}\d+-]*|\d{1,4}\p{Lu}?(?![\w.]))){0,4}"
_ENGLISH_NAME = regex.compile(
    rf"({_LATIN})\**(?:'s\b|\s*[:(|,]|\s*$|(?: \p{{Ll}}+){{0,2}} \p{{Ll}}+s\b)"
)
_PREDICATE = (
    r"[則则也]?(?:是|為|配[備备有]|[擁拥具]?有|具[備备]|[採采使]用|搭[載载]|支[援持]|提供|[適适][用合]"
    r"|非常|的|[賣卖]|[售定][價价]|[價价]格|每月|月[費费]|功率|容量|重量|[はのがを])"
)
_UNSPACED_NAME = regex.compile(rf"((?>{_LATIN}|[ \p{{L}}]){{1,16}}?)(?={_PREDICATE}|[^ \p{{L}}]|$)")
_PART = regex.compile(r"[\p{Latin}\d]+|\p{Katakana}[\p{Katakana}ー]+|\p{Han}{1,2}")
_COINED = regex.compile(r"\p{Ll}\p{Lu}|\p{Lu}\d|\p{Ll} [\p{Lu}\d]")
_BULLET = regex.compile(r"\s*[-*•・]\s")
_NEAR_THE_START = 6


class Opening(NamedTuple):
    """A sentence of a source. It is `specified` where it goes on to a price or to measurements."""

    text: str
    starts_line: bool
    specified: bool


class Subjects:
    """The things that open the sentences and headings of a source."""

    def __init__(self, openings: Iterable[Opening] = ()) -> None:
        self._parts: dict[str, list[str]] = {}
        for opening in openings:
            name = _name(opening)
            if name and len(self._parts) < MAX_SUBJECTS and not self._is_known(name):
                self._parts[name] = _PART.findall(fold(name))

    def named_in(self, clause: str) -> list[str]:
        """The subjects that a clause mentions. At its start, a name's first word is enough."""
        folded = fold(clause) if self._parts else ""
        best: dict[str, tuple[float, list[str]]] = {}
        for name, parts in self._parts.items():
            if not (found := places(parts[0], folded)):
                continue
            share = sum(bool(places(part, folded)) for part in parts) / len(parts)
            if has_cjk(parts[0]) and found[0] > _NEAR_THE_START and share < 0.6:
                continue
            # Products of one brand share a first word: the fullest mention is the one meant.
            top, names = best.get(parts[0], (0, []))
            if share >= top:
                best[parts[0]] = (share, [*names, name] if share == top else [name])
        return [name for _, names in best.values() for name in names]

    def _is_known(self, name: str) -> bool:
        parts = _PART.findall(fold(name))
        return any(known[: len(parts)] == parts[: len(known)] for known in self._parts.values())


def _name(opening: Opening) -> str | None:
    sentence = narrow(opening.text)
    lead = _LEAD_IN.match(sentence)
    rest = sentence[lead.end() if lead else 0 :]
    label, _, value = (part.strip(" *。.") for part in rest.partition(":"))
    if value and NAME_FIELD.fullmatch(label):
        return value if len(value) <= 60 and _PART.search(value) else None
    found = (_UNSPACED_NAME if has_cjk(rest) else _ENGLISH_NAME).match(rest)
    name = found[1].strip() if found else ""
    if len(name) < 2 or not _PART.search(name) or _is_ordinary(name):
        return None
    is_bullet = bool(_BULLET.match(sentence))
    if label == name and (value or is_bullet) and len(regex.findall(r"[,、;]", value)) < 2:
        # "Battery Life: 10 hours" and "- USB-C" are a thing's properties, not things.
        return name if value and regex.search(r"\p{Ll}\p{Lu}", name) else None
    is_heading = label == name and opening.starts_line and not sentence.endswith(("。", "."))
    described = has_cjk(name) and len(name) >= 3 and opening.specified and not is_bullet
    return name if _COINED.search(name) or is_heading or described else None


def _is_ordinary(name: str) -> bool:
    """Whether it starts like a greeting, a pronoun or a property."""
    start = vocabulary("grammar", "frame", "courtesy", "properties").match(name)
    return bool(start and (start.end() > 1 or name[0] in "它這这那該该其我您你"))
