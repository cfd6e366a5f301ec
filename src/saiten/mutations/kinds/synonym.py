"""A word replaced by one that means the same."""

from saiten.mutations.base import Mutation
from saiten.mutations.passages import in_one_sentence
from saiten.mutations.patterns import by_table

MUTATION = Mutation(
    "synonym",
    "pass",
    "with a word replaced by a synonym",
    in_one_sentence(dict.fromkeys(("en", "ja", "zh"), by_table("synonyms"))),
)
