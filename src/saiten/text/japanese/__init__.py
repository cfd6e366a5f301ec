"""Japanese sentences: morphemes, phrases and the stated subject. Needs `lang`."""

from saiten.text.japanese.morphemes import Morpheme, morphemes
from saiten.text.japanese.people import Person, person, stated_subject
from saiten.text.japanese.phrases import Phrase, phrases

__all__ = ["Morpheme", "Person", "Phrase", "morphemes", "person", "phrases", "stated_subject"]
