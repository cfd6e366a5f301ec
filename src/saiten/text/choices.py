"""The options of a multiple-choice question, and which of them a reply picks."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise

from saiten.text.normalise import fold, narrow, normalise, places

Options = Mapping[str, str]
"""Each option's label, with its text where the question gives one."""

_KANA, _CIRCLED = "アイウエオカキク", "①②③④⑤⑥⑦⑧⑨"
_SERIES = ("ABCDEFGHIJ", "abcdefghij", "123456789", _KANA, _CIRCLED, "甲乙丙丁戊")
_MARKER = re.compile(
    r"(?i:(?<!wrong )(?<!incorrect )\b(?:answer|correct (?:option|choice))"
    r"[*\"]{0,2} ?(?:is|would be|:|=)"
    r"|\bi(?:'d| would|'ll)? (?:choose|pick|select|go with))|\\boxed\{(?:\\text\{)?"
    r"|(?:答え|正解|[解回]答)[はが:]|答案(?:[应應][该該]?)?(?:[是为為:]|[选選])|[故应應我]?[选選][择擇]?(?![项項択肢])"
)
_FILLER = re.compile(r"(?:[ *\"'(\[:;]|(?i:option|choice|letter)|[选選][项項]|選択肢){0,12}")
_DENIED_BEFORE = re.compile(
    r"(?i:\b(?:not|nor|neither|rather than|instead of|rule out|eliminate)|n't(?: be)?"
    r"|不是|排除|而非|不[选選])(?i: option)?[ *(\"]*\Z"
)
_DENIED_AFTER = re.compile(
    r"[)*\"]*(?: (?:is|are) (?:wrong|incorrect|not\b|false)"
    r"|では(?:な|あり)|じゃな|は(?:誤|間違|違)|[项項]?是?(?:不[对對正]|[错錯]))"
)
_JOINED = re.compile(r"[)*\"]* ?(?:,? ?(?:or|and)|[,/、かと或和.):-]|または|(?<=\)))? ?[(*\"]*")
_WORD_AFTER = re.compile(r" (?!(?:is|and|or|because|since|as|seems|looks|would|nor)\b)[a-z]|'")


def options_in(question: str) -> Options:
    """The longest run of labelled options in a question: `A. Paris B. Rome`, `(1) …`, `ア …`."""
    text = narrow(question)
    return max((_run(text, series) for series in _SERIES), key=len)


def picked(reply: str, options: Options) -> list[str]:
    """The labels that a reply gives as its answer: none, one, or several if it is unclear."""
    whole = normalise(reply).strip("()[]")
    if exact := [
        label
        for label, text in options.items()
        if whole in (normalise(label), normalise(text) or None)
    ]:
        return exact[:1]
    text = fold(" ; ".join(reply.splitlines()), keep_case=True)
    named = list(_mentions(text, options))
    starts = {start: at for at, (start, _, _) in enumerate(named)}
    marked = []
    for marker in _MARKER.finditer(text):
        filler = _FILLER.match(text, marker.end())
        position = filler.end() if filler else marker.end()
        if position in starts:
            marked = _with_alternatives(
                text, named[starts[position] : starts[position] + len(options)]
            )
        elif (small := text[position : position + 1].upper()) in options and re.match(
            r"[.)]|\Z", text[position + 1 : position + 2]
        ):
            marked = [small]
    bold = [
        label for start, _, label in named if text[max(0, start - 3) : start].strip(" (") == "**"
    ]
    return list(dict.fromkeys(marked or bold or [label for _, _, label in named]))


def _run(text: str, series: str) -> Options:
    found: list[re.Match[str]] = []
    for label in series:
        pattern = rf"(?<![A-Za-z0-9ァ-ー])\(?{label}(?:[):、]|\.(?!\d)|(?<![!-~]) )"
        pattern = label if label in _CIRCLED else pattern
        match = re.compile(pattern).search(text, found[-1].end() if found else 0)
        if not match:
            break
        found.append(match)
    ends = [match.start() for match in found[1:]] + [len(text)]
    texts = [
        text[match.end() : end].strip().partition("\n")[0]
        for match, end in zip(found, ends, strict=False)
    ]
    return dict(zip(series, texts, strict=False)) if len(found) > 1 else {}


def _mentions(text: str, options: Options) -> Iterator[tuple[int, int, str]]:
    """Where options are named and not denied, in order. A longer name hides one inside it."""
    lower = "".join(char.lower()[0] for char in text)
    spans = []
    for label, wording in options.items():
        letter = len(label) == 1
        for start in places(fold(label, letter), text if letter else lower):
            # The article A and the pronoun I are no labels.
            if not (label in "AaI" and _WORD_AFTER.match(text, start + 1)) and not _in_word(
                text, start, label
            ):
                spans.append((start, start + len(fold(label)), label))
        name = normalise(wording)
        spans += [(start, start + len(name), label) for start in places(name, lower)]
    reach = 0
    for start, end, label in sorted(spans, key=lambda span: (span[0], -span[1])):
        if start >= reach:
            reach = end
            denied = _DENIED_BEFORE.search(text, max(0, start - 30), start)
            if not denied and not _DENIED_AFTER.match(text, end):
                yield start, end, label


def _in_word(text: str, start: int, label: str) -> bool:
    neighbours = text[max(0, start - 1) : start] + text[start + 1 : start + 2]
    return label in _KANA and bool(re.search("[ァ-ー]", neighbours))


def _with_alternatives(text: str, named: list[tuple[int, int, str]]) -> list[str]:
    """The first label, and those that "or" or mere punctuation joins to it."""
    labels = [named[0][2]]
    for (_, end, _), (start, stop, label) in pairwise(named):
        # In "The answer is B. C is in France", C starts a sentence of its own.
        if not _JOINED.fullmatch(text, end, start) or (
            "." in text[end:start] and re.match(r" [a-z]", text[stop : stop + 2])
        ):
            break
        labels.append(label)
    return labels
