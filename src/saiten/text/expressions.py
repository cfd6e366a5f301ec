"""The mathematical expression that a reply gives as its answer, as LaTeX."""

import re
from decimal import Decimal

from saiten.text.final_answer import CONCLUDING, MAX_CHARACTERS, MarkedAnswer, final_answer
from saiten.text.normalise import narrow
from saiten.text.numbers import Unit, lone_number, parse_unit, read_number
from saiten.text.sentences import split_sentences

_DELIMITED = re.compile(
    r"\$\$(.{1,1000}?)\$\$|(?<!\\)\$([^$]{1,1000})(?<!\\)\$(?!\d)"
    r"|\\\((.{1,1000}?)\\\)|\\\[(.{1,1000}?)\\\]",
    re.DOTALL,
)
_AND = r"\band\b|[、和と]"
_OR = r"\bor\b|或者?|または"
_LISTED = re.compile(rf"\s*,?\s*(?:{_AND}|{_OR})?\s*")
_FUNCTIONS = "sqrt|arcsin|arccos|arctan|sinh|cosh|tanh|sin|cos|tan|cot|sec|csc|log|ln|exp|pi"
_NAME = re.compile(rf"(?<![\\a-zA-Z])({_FUNCTIONS})(?![a-zA-Z])")
_COMMAND = re.compile(r"\\(?:text[a-z]*|mbox|mathrm|operatorname|begin|end)\{[^{}]*\}|\\[a-zA-Z]+")
_WORD = re.compile(r"[a-zA-Z]{4}|\b(?:is|it|so|the|are|not|no|in|of|to|we|for)\b|[ぁ-鿿]", re.I)
_UNIT = re.compile(
    r"(?<=[\d})a-z])(?:\s|\\[ ,;!]|~)*\\(?:text[a-z]*|mbox|mathrm)\{([^{}\d]*)\}"
    r"(?:\^\{?(\d)\}?)?\s*\Z"
)
_COPULA = re.compile(r"[^\d$]{0,30}(?:\b(?:is|are|equals)|[为為是は]|等[于於])[\s:、]*")
_REASON = re.compile(r"\b(?:because|since|where|which)\b")
_SCALE = re.compile(r" ?(?:hundred|thousand|[a-z]+illion|[百万萬億亿]|千(?![米克]))")
_SYMBOLS = str.maketrans(
    {"π": r"\pi ", "∞": r"\infty ", "×": r"\times ", "·": r"\cdot ", "÷": "/", "−": "-"}
    | {"≤": r"\le ", "≦": r"\le ", "≥": r"\ge ", "≧": r"\ge ", "≠": r"\ne ", "±": r"\pm "}
    | {"∪": r"\cup ", "∩": r"\cap ", "∈": r"\in ", "∅": r"\emptyset ", "²": "^2", "³": "^3"}
    | {"½": r"\frac12", "¼": r"\frac14", "¾": r"\frac34", "°": "", "θ": r"\theta "}
)
_REWRITES = (
    (r"(?<![.*`\s])[*`\s]*[.。][*`]*\Z|\\?\$|\^\{?\\circ\}?|\\degree", ""),
    (rf",? ?(?:\\text\{{ ?(?:{_OR}) ?\}}|{_OR})", r" \\text{ or } "),
    (rf",? ?(?:\\text\{{ ?(?:{_AND}) ?\}}|{_AND})", r" \\text{ and } "),
    (_NAME.pattern, r"\\\1 "),
    (r"\\(?:mathrm|text)\{([ei])\}", r" \1"),
    (r"\\varnothing", r"\\emptyset"),
    (r"(?<=\d)[eE]([-+]?\d+)\Z", r" \\times 10^{\1}"),
    (r"<=", r"\\le "),
    (r">=", r"\\ge "),
    (r"\*\*", "^"),
    # LaTeX would raise or lower the first character alone.
    (r"([_^])(?:\(([^()]*)\)|(-?\d+))", r"\1{\2\3}"),
)
_ROOT = re.compile(r"(?:√|\\sqrt) ?(?:\(((?:[^()]|\([^()]*\))*)\)|(?<=√)(\d+(?:\.\d+)?|[a-z]))")


def stated_expression(reply: str, question: str = "") -> str | None:
    """None where it cannot be told, and empty where the reply says that it has no answer."""
    if len(reply) > MAX_CHARACTERS:
        return None
    final = final_answer(reply, question)
    if final.contested:
        return None
    if final.marks:
        parts = [_marked(mark) for mark in final.last]
        return None if None in parts else ", ".join(dict.fromkeys(filter(None, parts)))
    text = narrow(final.text).strip()
    sentences = [sentence.text for sentence in split_sentences(text)]
    if len(sentences) < 2 or _DELIMITED.fullmatch(text.rstrip(".")):
        found = _in_sentence(text)
    else:
        lead = CONCLUDING.match(sentences[-1])
        found = _in_sentence(sentences[-1][lead.end() :]) if lead else None
    if found or _DELIMITED.search(text):
        return found
    reading = read_number(text, question)
    if reading.quantity:
        return _number(reading.quantity.text)
    return "" if reading.doubt == "none" and not re.search(r"[=\\^π]", text) else None


def as_latex(expression: str) -> str:
    """An expression as people type it (`2√3`, `sqrt(x)/2`), in the LaTeX that a parser takes."""
    text = _DELIMITED.sub(lambda found: found[found.lastindex or 0], narrow(expression))
    text = text.strip("*` \n").translate(_SYMBOLS)
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    for _ in range(3):
        text = _ROOT.sub(lambda root: rf"\sqrt{{{root[1] or root[2]}}}", text)
    return " ".join(text.split())


def without_unit(latex: str) -> tuple[str, Unit | str | None]:
    """An expression, and the unit or noun that closes it: `5 \\text{ cm}`. A million stays."""
    found = _UNIT.search(latex)
    if not found or re.fullmatch(r"\\[a-z]+", latex[: found.start()]):
        return latex, None
    value, name = latex[: found.start()], found[1].strip() + (f"^{found[2]}" if found[2] else "")
    if _SCALE.match(name) and (scale := lone_number(f"1 {name}")):
        return rf"{value} \times {scale.value}", scale.unit
    return value, parse_unit(name) or name.lower().removesuffix("s")


def _marked(mark: MarkedAnswer) -> str | None:
    if mark.closed:
        return (_is_prose(mark.text) and _number(mark.text)) or as_latex(mark.text) or None
    display = _DELIMITED.match(mark.text)
    sentence = display[0] if display and "\n" in display[0] else mark.sentence
    found = _in_sentence(narrow(sentence))
    if found or mark.declines:
        return found or ""
    word = re.fullmatch(r"\W*([A-Za-z]+)\W*", sentence)
    return rf"\text{{{word[1]}}}" if word else None


def _in_sentence(text: str) -> str | None:
    """The one expression, or the one list of them, that a sentence states."""
    text = _REASON.split(text, maxsplit=1)[0]
    parts = list(_DELIMITED.finditer(text))
    if not parts:
        text = re.sub(r"(?:です|である)。?\Z", "", text.strip(" \n,、"))
        return _number(text) if _is_prose(text) else as_latex(text) or None
    floor, (start, end) = 0, parts[0].span()
    for part in parts[1:]:
        if _COPULA.fullmatch(text, end, part.start()):  # The value of $x$ is $5$.
            floor, start = end, part.start()
        elif not _LISTED.fullmatch(text, end, part.start()):
            break
        end = part.end()
    before, after = text[floor:start], text[end:]
    if re.search(r"\d|\bnot\b|n't|不是", before) or re.search(r"[\d$\\]|ではな", after):
        return None
    scale = _SCALE.match(after)
    return as_latex(text[start:end] + (rf"\text{{{scale[0]}}}" if scale else ""))


def _is_prose(text: str) -> bool:
    plain = re.sub(f"{_AND}|{_OR}", "", _NAME.sub("", _COMMAND.sub("", text)))
    last = re.search(r"\d ([a-zA-Z]{1,3})\W*\Z", plain)
    return bool(_WORD.search(plain) or (last and (len(last[1]) == 3 or parse_unit(last[1]))))


def _number(text: str) -> str | None:
    """A number among words, which may be in words itself: "twelve apples", 三分の一."""
    number = lone_number(text) and read_number(text).quantity
    if not number:
        return None
    # A decimal stays one, since it may be a rounded value.
    decimal = "." in number.text and abs(number.value) < 10**15
    written = f"{Decimal(number.value.numerator) / number.value.denominator:f}"
    name = number.unit.name if number.unit else ""
    unit = r"\%" if name == "%" else rf" \text{{{name}}}" if name.isalpha() else ""
    return (written if decimal else str(number.value)) + unit
