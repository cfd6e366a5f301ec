"""An English answer or reference, in the one plain form that every check reads."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import regex

from saiten.text.english import Token, lemmas, parse, tokenize
from saiten.text.english.inflection import possible_tags
from saiten.text.english.phrases import NOMINATIVES
from saiten.text.english.tagging import BE, DO, HAVE, is_name
from saiten.text.english.tokens import PLAIN_MARKS
from saiten.text.english.words import american, word_class
from saiten.text.sentences import split_sentences

_MARKS = PLAIN_MARKS | str.maketrans("「」、", '"",')
_CONTROL = regex.compile(r"[\p{Cc}\p{Cs}]")
_INVISIBLE = regex.compile(r"\p{Cf}")


@dataclass(frozen=True)
class TargetText:
    """`plain` is `typed` with its width, quotes, spacing, case and spelling made standard.

    `tokens` are those of `plain`; `origins` gives, for each of its characters, the span of `typed`
    that it came from.
    """

    typed: str
    plain: str
    origins: tuple[tuple[int, int], ...]

    @cached_property
    def tokens(self) -> tuple[Token, ...]:
        """The tokens of `plain`. The last is always a mark."""
        return tokenize(self.plain)

    @cached_property
    def words(self) -> tuple[str, ...]:
        """The words alone, in lower case and with contractions spelt out."""
        return tuple(token.word for token in self.tokens if token.is_word)

    @cached_property
    def lemmas(self) -> frozenset[str]:
        """Every dictionary form that one of its words may have."""
        return frozenset(lemma for word in self.words for lemma in lemmas(word))

    @cached_property
    def content(self) -> tuple[int, ...]:
        """The indices of the tokens that carry meaning of their own."""
        light = BE | DO | HAVE | word_class("light_words")
        return tuple(
            index
            for index, token in enumerate(self.tokens)
            if token.word in word_class("spatial")
            or (token.tag[:2] in ("NN", "VB", "JJ", "RB", "CD") and token.word not in light)
        )

    @cached_property
    def subjects(self) -> frozenset[int]:
        """The indices of its verbs' subjects, and of any other pronouns in the subject case."""
        found = {index for index, token in enumerate(self.tokens) if token.word in NOMINATIVES}
        return frozenset(found | {c.subject_head for c in parse(self.plain).clauses if c.subject})

    def same_as(self, other: "TargetText") -> bool:
        """Whether it has the same words, and is a question just where the other is."""
        return self.words == other.words and ("?" in self.plain) == ("?" in other.plain)

    def has(self, token: Token) -> bool:
        """Whether it uses a word, in any of its forms."""
        return not self.lemmas.isdisjoint(lemmas(token.word))

    def quote(self, first: int, last: int | None = None) -> str:
        """The tokens from `first` to `last` inclusive, as typed, with contractions kept whole."""
        tokens, last = self.tokens, first if last is None else last
        if first and _joined(tokens[first - 1], tokens[first]):
            first -= 1
        if last + 1 < len(tokens) and _joined(tokens[last], tokens[last + 1]):
            last += 1
        return self.quote_span(tokens[first].start, tokens[last].end)

    def around(self, index: int) -> str:
        """A word with the words beside it, as typed, but with no mark at either end."""
        before, after = (self.tokens[at].is_word for at in (index - 1, index + 1))
        return self.quote(index - before, index + after)

    def quote_span(self, start: int, end: int) -> str:
        """`plain[start:end]` as it was typed."""
        return self.typed[self.origins[start][0] : self.origins[end - 1][1]]

    def corrected(self, changes: Mapping[int, str]) -> "TargetText":
        """With other words in the place of the tokens at some indices."""
        plain, origins = self.plain, self.origins
        for index in sorted(changes, reverse=True):
            token, words = self.tokens[index], changes[index]
            opens = index == 0 or self.tokens[index - 1].tag in (".", "SYM")
            if token.text[0].isupper() and (token.word != "i" or opens):
                words = words[:1].upper() + words[1:]
            words = " " + words if index and _joined(self.tokens[index - 1], token) else words
            origin = (origins[token.start][0], origins[token.end - 1][1])
            plain = plain[: token.start] + words + plain[token.end :]
            origins = origins[: token.start] + (origin,) * len(words) + origins[token.end :]
        return TargetText(self.typed, plain, origins)


def read_target(typed: str, references: Sequence[TargetText] = ()) -> TargetText:
    """Read a text. `references` show which of its words are names, and whether it is a question."""
    places = [at for at, character in enumerate(typed) if not _INVISIBLE.match(character)]
    tokens = tokenize(_CONTROL.sub(" ", _INVISIBLE.sub("", typed)))
    names = {t.word: t.text for ref in references for t in ref.tokens if t.tag.startswith("NNP")}
    plain = ""
    origins: list[tuple[int, int]] = []
    for index, (token, text) in enumerate(zip(tokens, _recased(tokens, names), strict=True)):
        piece = " " + text if index and _spaced(tokens, index) else text
        plain += piece
        origins += [(places[token.start], places[token.end - 1] + 1)] * len(piece)
    if not has_final_mark(plain) or tokenize(plain)[-1].is_word:
        plain += "?" if _is_question(plain, references) else "."
        origins.append((origins[-1][1],) * 2 if origins else (0, 0))
    return TargetText(typed, plain, tuple(origins))


read_reference = lru_cache(maxsize=2048)(read_target)


def has_final_mark(text: str) -> bool:
    """Whether it ends with a full stop, a question mark or the like, quotes aside."""
    text = unicodedata.normalize("NFKC", _INVISIBLE.sub("", text).translate(_MARKS))
    return text.rstrip().rstrip("\"') ").endswith((".", "?", "!"))


def _is_question(text: str, references: Sequence[TargetText]) -> bool:
    """Whether words with no final mark ask: as a reference with those words does, or by order."""
    words = tuple(token.word for token in tokenize(text) if token.is_word)
    if same := [reference for reference in references if reference.words == words]:
        return "?" in same[0].plain[-2:]
    last = parse(split_sentences(text + "?")[-1].text)
    independent = [c for c in last.clauses if c.role in ("main", "coordinate", "tag")]
    if independent and (clause := independent[-1]).inverted:
        # "Do the dishes" and "Have a seat" are orders.
        alone = clause.finite.word in ("do", "have") and clause.verbs == (clause.start,)
        return not alone or last.tokens[clause.subject.start].word in ("i", "you", "we", "they")
    # "Who left" and "How about tea" ask, but "What a day" and "What I mean is this" do not.
    may_ask = any("?" in ref.plain for ref in references) if references else len(last.clauses) == 1
    return may_ask and last.tokens[0].tag.startswith("W")


def _joined(first: Token, second: Token) -> bool:
    return first.end == second.start and first.is_word and second.is_word


def _spaced(tokens: Sequence[Token], index: int) -> bool:
    before, token = tokens[index - 1], tokens[index]
    if token.word in (".", ",", "?", "!"):
        return False
    return before.end < token.start or (before.word in (",", "?", "!") and token.word[0].isalpha())


def _recased(tokens: Sequence[Token], names: Mapping[str, str]) -> list[str]:
    texts = [unicodedata.normalize("NFKC", token.text.translate(_MARKS)) for token in tokens]
    letters = [text for text in texts if text[0].isalpha() and text != "n't"]
    capitals = len(letters) > 1 and all(text[0].isupper() for text in letters)
    # Where every word has one case, its case tells nothing.
    uniform = capitals or "".join(letters).islower()
    recased, opens = [], True
    for token, typed in zip(tokens, texts, strict=True):
        text = _standard(typed.lower() if uniform else typed, names, uniform)
        if token.is_word and opens:
            text, opens = text[0].upper() + text[1:], False
        opens = opens or token.tag == "."
        recased.append(text)
    return recased


def _standard(text: str, names: Mapping[str, str], uniform: bool) -> str:
    lower = text.lower()
    if lower in names and lower not in ("us", "may") and (uniform or not possible_tags(lower)):
        return names[lower]
    if text == lower and (lower == "i" or is_name(lower)):
        return lower.capitalize()
    return text[0] + american(lower)[1:] if text[1:] == lower[1:] else text
