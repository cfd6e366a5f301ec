"""English words: where they stand, their parts of speech and their forms. Needs `lang`."""

from saiten.text.english.contractions import contract, expand
from saiten.text.english.inflection import forms, inflect, lemma, lemmas, possible_tags
from saiten.text.english.tokens import Token, tokenize

__all__ = [
    "Token",
    "contract",
    "expand",
    "forms",
    "inflect",
    "lemma",
    "lemmas",
    "possible_tags",
    "tokenize",
]
