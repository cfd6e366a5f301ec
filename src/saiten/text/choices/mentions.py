"""Where a text names options, alone or several together, and what it says of them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from saiten.text.choices.options import KANA, Options, is_compact
from saiten.text.normalise import fold, normalise, places

_LATEX = re.compile(
    r"\\(?:text[a-z]{0,2}|math[a-z]{2}|boxed)\{([^{}]*)\}|\\?\$|\\[()\[\]]|\\left|\\right|`"
)
_OPTION_WORD = r"(?i:options?|choices?|letter)|[选選][项項]|選択肢"
FILLER = re.compile(rf"(?:[\s*\"'(\[【:>#-]|{_OPTION_WORD})*")
"""What may stand before an option that opens a text."""

_CLOSE = r"[)\]】*\"']*(?:[选選]?[项項]|番)?"
_DENIED_BEFORE = re.compile(
    r"(?i:\b(?:not|nor|neither|rather than|instead of|rule out|eliminate)|n't(?: be)?"
    rf"|不是|排除|而非|不[选選])(?: ?(?:{_OPTION_WORD}))?[ *(\"]*\Z"
)
_DENIED_AFTER = re.compile(
    rf"{_CLOSE}(?:(?: is| are| ?[:-])(?: also| both| all)? (?i:wrong|incorrect|not\b|false)"
    r"|では(?:な|あり)|じゃな|[はも](?:誤|間違|違|正しく|不)|[都均也]?是?(?:不[对對正符]|[错錯]))"
)
_AFFIRMED = re.compile(
    rf"{_CLOSE}(?:(?: is| are| ?[:-])(?: also| both| all)?(?: the)? "
    r"(?i:correct|right(?! ?angle)|best|better|answer)\b"
    r"|[がはも](?:正解|正し[いく]|答え|適切)|[都均也]?[是为為]?(?:正[确確]|符合[题題]意))"
)
_GLOSS = re.compile(r"[)\]*\"]* ?[.:、,-]? ?[(*\"]*")
_JOINER = re.compile(
    rf"{_CLOSE}(?:(?P<hedge>,? ?(?:or|/|か|または|或者?|[还還]是))|,? ?(?:and|[&+と和与與及・、])"
    rf"|(?P<pause>,|\.?\n[*-]?))? ?(?:{_OPTION_WORD})?[ (\[*\"']*"
)
# After a comma or a line break, an option that has its own predicate starts another statement.
_PREDICATE = re.compile(
    rf"(?>{_CLOSE})(?: (?!(?:are|and|or|because|since|as|both)\b)[a-z]|'[a-z]"
    r"|(?![都均两兩和与與及と]|です|が?正)[\u3041-\u9fff])"
)
_ARTICLE = re.compile(r" (?!(?:is|and|or|because|since|as|seems|looks|would|nor)\b)[a-z]|'[a-z]")
_FORMULA_BEFORE = re.compile(r"(?:[\\_^{√∠△°]|[\w)}] ?[+×÷·]|\\[a-z]+ )\Z")
_FORMULA_AFTER = re.compile(r"[_^{}π√]| ?(?:\\[a-z]|[=×÷·]|\+ ?\d)")


@dataclass(frozen=True)
class OptionMention:
    """Options named together, as in "A and C". With "or", or at odds, they are `hedged`.

    `by_label` is false where the last was named by its text.
    """

    start: int
    end: int
    labels: tuple[str, ...]
    by_label: bool
    hedged: bool = False
    denied: bool = False
    affirmed: bool = False


def plain(text: str) -> str:
    """Folded line by line, and without LaTeX's wrappers: `$\\textbf{(B)}$` is `(B)`."""
    for _ in range(3):
        text = _LATEX.sub(lambda found: found[1] or "", text)
    text = re.sub(r"\\[ ,;!]|\\q?quad", " ", text).replace("\\dfrac", "\\frac").replace("\\%", "%")
    return "\n".join(fold(line, keep_case=True) for line in text.strip().splitlines())


def mentions(text: str, options: Options, marked: bool = False) -> list[OptionMention]:
    """Every mention in a `plain` text, in order. A `marked` one is known to be an answer."""
    joined: list[OptionMention] = []
    for name in _names(text, options, marked):
        if joined and (both := _join(text, joined[-1], name, options)):
            joined[-1] = both
        else:
            joined.append(name)
    return [
        replace(
            mention,
            denied=_is_denied(text, mention),
            affirmed=bool(_AFFIRMED.match(text, mention.end)),
        )
        for mention in joined
    ]


def is_article(text: str, at: int) -> bool:
    """Whether the letter there is the article A or the pronoun I."""
    return text[at] in "AaI" and bool(_ARTICLE.match(text, at + 1))


def _is_denied(text: str, mention: OptionMention) -> bool:
    before = _DENIED_BEFORE.search(text, max(0, mention.start - 30), mention.start)
    return bool(before or _DENIED_AFTER.match(text, mention.end))


def _names(text: str, options: Options, marked: bool) -> Iterator[OptionMention]:
    """Each label and each option's text. A longer name hides one inside it."""
    lower = "".join(char.lower()[0] for char in text)
    found = list(_opening(text, options, marked))
    for label, wording in options.items():
        letter, name = len(label) == 1, normalise(plain(wording))
        found += [
            OptionMention(at, at + len(fold(label)), (label,), by_label=True)
            for at in places(fold(label, letter), text if letter else lower)
            if not (letter and (is_article(text, at) or _in_katakana(text, at)))
        ]
        found += [OptionMention(at, at + len(name), (label,), False) for at in places(name, lower)]
    reach = 0
    for mention in sorted(found, key=lambda m: (m.start, -m.end, not m.by_label)):
        start, end = mention.start, mention.end
        before = _FORMULA_BEFORE.search(text, max(0, start - 12), start)
        if start >= reach and not before and not _FORMULA_AFTER.match(text, end):
            reach = end
            yield mention


def _opening(text: str, options: Options, marked: bool) -> Iterator[OptionMention]:
    """Forms that are labels only where they open a text: `ACD`, and a letter in the other case."""
    filler = FILLER.match(text)
    start = filler.end() if filler else 0
    if not (word := re.compile(r"[A-Za-z]+|[ァ-ー]+|[①-⑩]+").match(text, start)):
        return
    # Unmarked, "(a) The lens…" answers the first part of a question.
    ending = r"[.,)\]*。\"]|$" if marked else r"[.)\]*。]*$"
    alone = re.compile(ending, re.MULTILINE).match(text, word.end())
    if is_compact(word[0], options) and word[0] not in options.values():
        if alone or (marked and not re.match(" [a-z]", text[word.end() : word.end() + 2])):
            yield OptionMention(start, word.end(), tuple(word[0]), by_label=True)
    elif alone and word[0] not in options and word[0].swapcase() in options:
        yield OptionMention(start, word.end(), (word[0].swapcase(),), by_label=True)


def _in_katakana(text: str, at: int) -> bool:
    neighbours = text[max(0, at - 1) : at] + text[at + 1 : at + 2]
    return text[at] in KANA and bool(re.search("[ァ-ヺー]", neighbours))


def _join(
    text: str, first: OptionMention, second: OptionMention, options: Options
) -> OptionMention | None:
    gap = text[first.end : second.start]
    if len(gap) > 24:
        return None
    labels = tuple(dict.fromkeys(first.labels + second.labels))
    both = replace(first, end=second.end, labels=labels)
    predicate = _PREDICATE.match(text, second.end)
    if predicate and ")." in gap:
        return None  # "It is (C). Lyon is not in Spain" has two sentences.
    own_text = normalise(plain(options[first.labels[-1]]))
    if first.by_label and _GLOSS.fullmatch(gap) and text[second.start : second.end] == own_text:
        return replace(first, end=second.end)  # In "(1) 3", the 3 is no label.
    if first.by_label != second.by_label and _GLOSS.fullmatch(gap):
        if second.labels[0] == first.labels[-1]:
            return both
        # "B. Lyon", where Lyon is C, has two answers; "B. Lyon is in France" has one.
        if first.by_label or "(" in gap:
            return None if predicate else replace(both, hedged=True)
    joiner = _JOINER.fullmatch(text, first.end, second.start)
    if not joiner or first.by_label != second.by_label:
        return None
    if (predicate and (joiner["pause"] or "," in gap)) or (
        "\n" in gap and _DENIED_AFTER.match(text, second.end)
    ):
        return None
    return replace(both, hedged=first.hedged or bool(joiner["hedge"]))
