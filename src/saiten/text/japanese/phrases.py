"""Phrases (文節): a content word with its affixes, auxiliaries and particles."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from saiten.text.japanese.morphemes import Morpheme, morphemes

_GRAMMATICAL = ("助詞", "助動詞")


@dataclass(frozen=True, slots=True)
class JapanesePhrase:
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
    def stem_text(self) -> str:
        """The text of the stem."""
        return self.text[: self.stem[-1].end - self.start]

    @property
    def ending(self) -> str:
        """What follows the stem: には in 日には, ました in 行きました."""
        return self.text.removeprefix(self.stem_text)

    @property
    def is_predicate(self) -> bool:
        """Whether it holds a verb, an adjective or a copula."""
        return any(m.pos[0] in ("動詞", "形容詞", "助動詞") for m in self.morphemes)

    @property
    def form(self) -> str:
        """The form of its last word that conjugates, such as 終止形-一般; empty if none does."""
        return next((m.pos[5] for m in reversed(self.morphemes) if m.pos[5] != "*"), "")

    @property
    def is_past(self) -> bool:
        """Whether it holds た, other than as the conditional たら."""
        return any(m.pos[4] == "助動詞-タ" and "仮定形" not in m.pos[5] for m in self.morphemes)

    @property
    def is_negative(self) -> bool:
        """Whether it holds ない, ず, ん, まい or the な that forbids."""
        forbids = any(a.pos[0] == "動詞" and b.lemma == "な" for a, b in pairwise(self.morphemes))
        return forbids or any(m.lemma in ("ない", "無い", "ず", "まい") for m in self.morphemes)

    @property
    def modifies_noun(self) -> bool:
        """Whether it leans on a noun that follows: 昨年の, この, 赤い."""
        last = self.morphemes[-1]
        return last.text == "の" or last.pos[0] == "連体詞" or last.pos[5].startswith("連体形")


def phrases(text: str) -> tuple[JapanesePhrase, ...]:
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
    spans = ((group[0].start, group[-1].end, tuple(group)) for group in groups)
    return tuple(JapanesePhrase(text[start:end], start, end, group) for start, end, group in spans)


def constituents(text: str, longest: int) -> Iterator[tuple[int, int]]:
    """Each phrase with all that modifies it, as (first, last): 昨年の夏, but not that 夏 alone."""
    found = phrases(text)
    pauses = [bool(text[a.end : b.start].strip()) for a, b in pairwise(found)]
    for last, head in enumerate(found):
        for first in range(last, max(last - longest, -1), -1):
            attaches = head.is_predicate or found[last - 1].modifies_noun
            if first < last and (pauses[first] or not attaches):
                break
            if not first or pauses[first - 1] or not found[first - 1].modifies_noun:
                yield first, last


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
        if before.pos[0] in ("名詞", "接尾辞"):
            return morpheme.lemma in ("為る", "出来る", "致す", "下さる")
        linking = before.pos[1] == "接続助詞" and before.text in ("て", "で", "ば", "ちゃ")
        return linking or (before.pos[5].startswith("連用形") and before.text != "に")
    return False
