"""The predicate that ends a Japanese sentence, and its other forms."""

from dataclasses import dataclass

import regex

from saiten.text.japanese import Morpheme, morphemes

Forms = tuple[str, str, str, str]
"""Present, past, negative, negative past."""

# The a, i and u stems of a five-step verb, and its past.
_ROWS = {
    "カ行": ("か", "き", "く", "いた"),
    "ガ行": ("が", "ぎ", "ぐ", "いだ"),
    "サ行": ("さ", "し", "す", "した"),
    "タ行": ("た", "ち", "つ", "った"),
    "ナ行": ("な", "に", "ぬ", "んだ"),
    "バ行": ("ば", "び", "ぶ", "んだ"),
    "マ行": ("ま", "み", "む", "んだ"),
    "ラ行": ("ら", "り", "る", "った"),
    "ワア行": ("わ", "い", "う", "った"),
}
_COPULAS: tuple[Forms, ...] = (
    ("です", "でした", "ではありません", "ではありませんでした"),
    ("だ", "だった", "ではない", "ではなかった"),
    ("である", "であった", "ではない", "ではなかった"),
    ("です", "でした", "じゃありません", "じゃありませんでした"),
    ("だ", "だった", "じゃない", "じゃなかった"),
)
_ENDING = regex.compile(r"(?r)(?:[んの](?:だ|です))?(?:よ|ね|よね|わ)?[。．.！!]*$")
# Set endings that look like a negative or a tense, and are neither.
_FROZEN = regex.compile(
    r"(?:ば|ては|では|ちゃ|きゃ|と)(?:なら|なり|いけ)|かも[し知]れ|しか|すみません|ござい|[違ちが]いない|違いあり"
    r"|ざるを|に[過す]ぎ|仕方|しょうが|たまら|申し訳|ください|なさい|お願い|構|かまわ|かまい|ありがと|ほうが|方が"
)


@dataclass(frozen=True, slots=True)
class Predicate:
    """A head word with its auxiliaries, at `sentence[start:end]`."""

    head: Morpheme
    start: int
    end: int
    forms: Forms
    negative: bool
    past: bool

    def form(self, negative: bool, past: bool) -> str:
        """The same predicate, as polite as it was, in another polarity or tense."""
        return self.forms[2 * negative + past]


def predicate(sentence: str) -> Predicate | None:
    """The last predicate of a statement, or None where it has an ending not known here."""
    ending = _ENDING.search(sentence)
    if ending is None or _FROZEN.search(sentence):
        return None
    end = ending.start()
    for head in [m for m in morphemes(sentence) if m.start < end][-8:]:
        for forms in _paradigms(head):
            if (written := sentence[head.start : end]) in forms:
                negative, past = divmod(forms.index(written), 2)
                return Predicate(head, head.start, end, forms, bool(negative), bool(past))
    return None


def verb_stems(verb: Morpheme) -> tuple[str, str, str, str] | None:
    """What comes before ない and before ます, then the dictionary form and the past."""
    kind, _, row = verb.pos[4].partition("-")
    if kind == "五段" and row in _ROWS:
        a, i, u, past = (verb.text[:-1] + ending for ending in _ROWS[row])
        return a, i, u, verb.text[:-1] + "った" if verb.lemma == "行く" else past
    if kind in ("上一段", "下一段") or row in ("レル", "ラレル") or verb.text in ("来", "来る"):
        stem = verb.text.removesuffix("る")
        return stem, stem, stem + "る", stem + "た"
    if verb.lemma == "為る":
        return "し", "し", "する", "した"
    return ("こ", "き", "くる", "きた") if verb.lemma == "来る" else None


def _paradigms(head: Morpheme) -> list[Forms]:
    if head.pos[0] in ("名詞", "代名詞", "形状詞") or head.pos[:2] == ("接尾辞", "名詞的"):
        return [_after(head.text, copula) for copula in _COPULAS]
    if (head.pos[0] == "形容詞" and head.lemma != "無い") or head.pos[4] == "助動詞-タイ":
        stem = regex.sub(r"(?:い|く|かっ)$", "", head.text)
        plain = ("い", "かった", "くない", "くなかった")
        polite = ("いです", "かったです", "くありません", "くありませんでした")
        return [] if stem == "い" else [_after(stem, plain), _after(stem, polite)]
    if stems := verb_stems(head):
        a, i, present, past = stems
        a = "" if head.lemma == "有る" else a
        polite = _after(i, ("ます", "ました", "ません", "ませんでした"))
        return [polite, (present, past, a + "ない", a + "なかった")]
    return []


def _after(stem: str, endings: Forms) -> Forms:
    return stem + endings[0], stem + endings[1], stem + endings[2], stem + endings[3]
