"""The sentence to translate. Japanese is parsed; of any other language, only words are known."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import regex

from saiten.text.japanese import JapaneseClause, JapanesePhrase, clauses
from saiten.text.japanese.phrases import constituents
from saiten.text.japanese.referents import Referent
from saiten.text.normalise import narrow
from saiten.text.sentences import has_kana

# With no spaces to go by, every pair of Chinese characters is taken for a word.
_WORD = regex.compile(r"\p{Han}{2}|(?<!\p{Han})\p{Han}(?!\p{Han})|\b[^\W\p{Han}]+")
_LONGEST_RUN = 8


@dataclass(frozen=True, slots=True)
class SourceWord:
    """A content word, in the phrase at index `phrase`. `quote` has enough of that to be read."""

    start: int
    end: int
    base: str
    phrase: int
    quote: str


@dataclass(frozen=True)
class SourceText:
    """`clauses` is empty unless the text is Japanese."""

    text: str
    clauses: tuple[JapaneseClause, ...]

    @cached_property
    def parsed(self) -> tuple[JapanesePhrase, ...]:
        """The phrases of all its clauses."""
        return tuple(phrase for clause in self.clauses for phrase in clause.phrases)

    @cached_property
    def phrases(self) -> list[tuple[int, int]]:
        """The spans that are quoted whole."""
        parsed = [(phrase.start, phrase.end) for phrase in self.parsed]
        return parsed or [match.span() for match in _WORD.finditer(self.text, overlapped=True)]

    @cached_property
    def words(self) -> list[SourceWord]:
        """What a translation has to render."""
        if not self.clauses:
            spans = enumerate(self.phrases)
            return [SourceWord(*span, self.quote(i, i), i, self.quote(i, i)) for i, span in spans]
        return [
            SourceWord(m.start, m.end, m.base, index, p.text if p.is_predicate else p.stem_text)
            for index, p in enumerate(self.parsed)
            for m in p.stem
            if m.is_content_word
        ]

    @cached_property
    def people(self) -> list[Referent]:
        """Its personal pronouns and names. Japanese leaves anyone else open."""
        return [who for c in self.clauses for who in c.referents if who.pronoun or who.is_name]

    @cached_property
    def latin_spellings(self) -> set[str]:
        """Its nouns as they would be written in Latin letters, in lower case."""
        nouns = (m for clause in self.clauses for m in clause.morphemes if m.pos[0] == "名詞")
        # A loanword is spelt as in English, not as in katakana: "sutoresu" is no word.
        native = (m.romaji for m in nouns if m.text != m.reading)
        return set(regex.findall(r"\p{Latin}+", narrow(self.text).lower())).union(*native)

    def runs(self) -> list[tuple[int, int]]:
        """The runs of phrases, as (first, last), that could be left out as a whole."""
        if self.clauses:
            return list(constituents(self.text, _LONGEST_RUN))
        count = len(self.phrases)
        return [(a, b) for a in range(count) for b in range(a, min(a + _LONGEST_RUN, count))]

    def is_adjunct(self, phrase: int) -> bool:
        """A translation may fold a verb or its object into an idiom, but hardly an adjunct."""
        earlier = [clause.predicate for clause in self.clauses[:-1]]  # Or a whole sentence.
        return any(self.parsed[phrase] in (*clause.adjuncts, *earlier) for clause in self.clauses)

    def quote(self, first: int, last: int) -> str:
        """The phrases from `first` to `last` inclusive."""
        return self.text[self.phrases[first][0] : self.phrases[last][1]]


@lru_cache(maxsize=1024)
def read_source(text: str) -> SourceText:
    """A text with kana is parsed as Japanese."""
    return SourceText(text, clauses(text) if has_kana(text) else ())
