"""Writing a Japanese predicate in another tense or polarity."""

import regex

from saiten.text.japanese import Morpheme, clauses
from saiten.text.japanese.morphemes import has_words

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
# What may follow the predicate of a statement.
_CLOSING = regex.compile(r"(?:[んの](?:だ|です))?(?:よ|ね|よね|わ)?[。．.！!]*")
# Set endings that look like a negative or a tense, and are neither.
_SET_PHRASES = (
    "(?:ば|ては|では|ちゃ|なきゃ|と)(?:なら|なり|いけ)|かも[し知]れ|しか|すみません|ござい"
    "|(?:間?違|ちが)い(?:ない|あり)|ざるを|に[過す]ぎ|仕方|しょうが|たまら|申し訳|ください|なさい|お願い"
    "|構[わい]|かまわ|かまい|ありがとう|ほうが|方が|もの(?:だ|です)|かね(?:る|ます|ません|ない)"
)


def conjugated(sentence: str, flip_polarity: bool = False, flip_tense: bool = False) -> str | None:
    """A statement with its polarity or tense changed, and as polite as it was.

    None if the sentence has a set phrase, or an ending that is not known.
    """
    if not clauses(sentence) or has_words(_SET_PHRASES, sentence):
        return None
    clause = clauses(sentence)[-1]
    was_past = clause.tense == "past"
    own = 2 * clause.negated + was_past
    wanted = 2 * (clause.negated != flip_polarity) + (was_past != flip_tense)
    for head in clause.morphemes[-10:]:
        for stem, endings in _paradigms(head):
            old, new = stem + endings[own], stem + endings[wanted]
            closing = sentence[head.start + len(old) :]
            if sentence.startswith(old, head.start) and _CLOSING.fullmatch(closing):
                fits = not closing.startswith(("ん", "の")) or not new.endswith(("だ", "す", "ん"))
                return sentence[: head.start] + new + closing if fits else None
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


def _paradigms(head: Morpheme) -> list[tuple[str, Forms]]:
    """Each stem that a predicate with this head may have, and the endings that it then takes."""
    if head.pos[0] in ("名詞", "代名詞", "形状詞") or head.pos[:2] == ("接尾辞", "名詞的"):
        return [(head.text, copula) for copula in _COPULAS]
    if (head.pos[0] == "形容詞" and head.lemma != "無い") or head.pos[4] == "助動詞-タイ":
        stem = regex.sub(r"(?:い|く|かっ)$", "", head.text)
        plain = ("い", "かった", "くない", "くなかった")
        polite = ("いです", "かったです", "くありません", "くありませんでした")
        return [] if stem == "い" else [(stem, plain), (stem, polite)]
    if stems := verb_stems(head):
        a, i, present, past = stems
        a = "" if head.lemma == "有る" else a
        polite = ("ます", "ました", "ません", "ませんでした")
        return [(i, polite), ("", (present, past, a + "ない", a + "なかった"))]
    return []
