"""English sentences: tokens, their forms, and one parse into clauses. Needs `lang`."""

from saiten.text.english.clauses import EnglishClause
from saiten.text.english.inflection import inflect, lemma, lemmas
from saiten.text.english.parser import Parse, parse
from saiten.text.english.tokens import Token, tokenize

__all__ = ["EnglishClause", "Parse", "Token", "inflect", "lemma", "lemmas", "parse", "tokenize"]
