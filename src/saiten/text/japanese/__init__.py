"""Japanese sentences: morphemes, phrases, and one parse into clauses. Needs `lang`."""

from saiten.text.japanese.clauses import JapaneseClause, clauses
from saiten.text.japanese.morphemes import Morpheme, morphemes
from saiten.text.japanese.phrases import JapanesePhrase, phrases

__all__ = ["JapaneseClause", "JapanesePhrase", "Morpheme", "clauses", "morphemes", "phrases"]
