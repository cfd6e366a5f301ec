"""Phrases (文節): a content word with its affixes, auxiliaries and particles."""

from dataclasses import dataclass

from saiten.text.japanese.morphemes import Morpheme, morphemes

_GRAMMATICAL = ("助詞", "助動詞")


@dataclass(frozen=True, slots=True)
class Phrase:
    """`text` is exactly `sentence[start:end]`, and holds no punctuation."""

    text: str
    start: int
    end: int
    morphemes: tuple[Morpheme, ...]

    @property
    def stem(self) -> tuple[Morpheme, ...]:
        """What comes before the first particle or auxiliary: 休暇中 in 休暇中に."""
        ends = (i for i, m in enumerate(self.morphemes) if i and m.pos[0] in _GRAMMATICAL)
        return self.morphemes[: next(ends, None)]

    @property
    def ending(self) -> str:
        """What follows the stem: には in 日には, ました in 行きました."""
        return self.text[self.stem[-1].end - self.start :]

    @property
    def is_predicate(self) -> bool:
        """Whether it holds a verb, an adjective or a copula."""
        return any(m.pos[0] in ("動詞", "形容詞", "助動詞") for m in self.morphemes)


def phrases(text: str) -> tuple[Phrase, ...]:
    """The phrases of a text, in order."""
    groups: list[list[Morpheme]] = []
    before = None
    for morpheme in morphemes(text):
        if morpheme.pos[0] == "補助記号":
            before = None
            continue
        if before is not None and _continues(before, morpheme):
            groups[-1].append(morpheme)
        else:
            groups.append([morpheme])
        before = morpheme
    return tuple(
        Phrase(text[group[0].start : group[-1].end], group[0].start, group[-1].end, tuple(group))
        for group in groups
    )


def _continues(before: Morpheme, morpheme: Morpheme) -> bool:
    kind, detail = morpheme.pos[:2]
    if kind in (*_GRAMMATICAL, "接尾辞") or detail == "助動詞語幹" or before.pos[0] == "接頭辞":
        return True
    if kind == "名詞":
        if before.pos[0] == "代名詞":
            return morpheme.text in ("方", "自身")
        # A time word (昨日学校へ) is a phrase of its own, unless a like word follows (毎週月曜日).
        adverbial = before.pos[2] == "副詞可能" and morpheme.pos[2] != "副詞可能"
        return before.pos[0] in ("名詞", "接尾辞") and not adverbial
    if kind in ("動詞", "形容詞") and detail == "非自立可能":
        if before.pos[0] in ("名詞", "接尾辞", "副詞"):
            return (
                morpheme.lemma in ("為る", "出来る", "致す", "下さる") and before.pos[0] != "副詞"
            )
        linking = before.pos[1] == "接続助詞" and before.text in ("て", "で", "ば", "ちゃ")
        return linking or (before.pos[5].startswith("連用形") and before.text != "に")
    return False
