"""Who a Japanese phrase names, as far as English pronouns care."""

from dataclasses import dataclass
from typing import Literal

from saiten.text.japanese.phrases import Phrase, phrases

_FIRST = ("私", "わたし", "わたくし", "あたし", "僕", "ぼく", "俺", "おれ", "わし", "我")
_SECOND = ("あなた", "貴方", "貴女", "君", "きみ", "お前", "おまえ", "あんた")
_PLURALS = ("たち", "達", "ら", "等", "方", "がた", "ども", "々")
_PEOPLE: dict[str, Literal[1, 2, 3]] = {
    **dict.fromkeys(_FIRST, 1),
    **dict.fromkeys(_SECOND, 2),
    **dict.fromkeys(("彼", "かれ", "彼女", "かのじょ"), 3),
}


@dataclass(frozen=True, slots=True)
class Person:
    """What a noun phrase settles. `plural` is None where the Japanese leaves it open.

    `pronoun` is the English for a personal pronoun (`i`, `we`, `you`, `he`, `she`, `they`), and
    None for a noun or a name.
    """

    phrase: Phrase
    person: Literal[1, 2, 3]
    plural: bool | None
    pronoun: str | None = None


def person(phrase: Phrase) -> Person | None:
    """The person and number of a noun phrase; None for any other phrase."""
    stem = phrase.stem
    if stem[-1].pos[0] not in ("名詞", "代名詞", "接尾辞"):
        return None
    word = "".join(m.text for m in stem).removesuffix("自身").replace("われわれ", "我々")
    for extra in ("全員", "みんな", "皆", "二人", "２人", "2人"):
        word = word.removesuffix(extra) or word
    suffix = next((s for s in _PLURALS if word.endswith(s) and word != s), "")
    base = word.removesuffix(suffix)
    if base not in _PEOPLE:
        named = stem[0].pos[2] == "人名"
        several = suffix in ("たち", "達") and stem[-1].reading.endswith(
            "タチ"
        )  # Not 友達 or 配達.
        return Person(phrase, 3, True if several else False if named else None)
    number, plural = _PEOPLE[base], bool(suffix)
    third = "they" if plural else "he" if base in ("彼", "かれ") else "she"
    return Person(phrase, number, plural, ("we" if plural else "i", "you", third)[number - 1])


def stated_subject(text: str) -> Person | None:
    """The first personal pronoun marked by は or が, else the first such noun; None if unstated.

    A noun marked so may be a mere topic (今日は, 寿司が好き): rely on `pronoun` being set.
    People joined by と (トムと私は) are plural, with no `pronoun`.
    """
    found = phrases(text)
    subjects = []
    for index, phrase in enumerate(found):
        who = person(phrase)
        if who is None or phrase.ending not in ("は", "が", "も", "って"):
            continue
        if phrase.ending in ("も", "って") and who.pronoun is None:
            continue
        partner = person(found[index - 1]) if index and found[index - 1].ending == "と" else None
        if partner:
            who = Person(phrase, min(who.person, partner.person), True)
        subjects.append(who)
    # In 私は彼が好きだ and 彼が来ると私は思う alike, the topic is the main clause's subject.
    subjects.sort(key=lambda who: (who.pronoun is None, who.phrase.ending != "は"))
    return subjects[0] if subjects else None
