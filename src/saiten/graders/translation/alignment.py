"""Which words of one text have a counterpart in another, across languages."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from saiten.neural.embedding import Embedder
from saiten.neural.spans import Span

Table = list[list[float]]


@dataclass(frozen=True)
class Vectors:
    """Of a `whole` text, and of each of its words `in_context` and `alone`."""

    whole: Any
    in_context: Any
    alone: Any

    def similarity(self, other: "Vectors") -> float:
        """Of the whole texts, from about 0 to 1."""
        return float((self.whole * other.whole).sum())

    def against(self, other: "Vectors") -> Table:
        """The similarity of each of its words (rows) to each of the other's, from about 0 to 1.

        A word alone is matched as by a dictionary; its context tells which sense is meant.
        """
        import numpy as np

        pairs = ((self.in_context, other.in_context), (self.alone, other.alone))
        in_context, alone = (np.einsum("af,bf->ab", ours, theirs) for ours, theirs in pairs)
        table: Table = ((in_context + alone) / 2).tolist()
        return table


async def embed_words(embedder: Embedder, text: str, words: Mapping[Span, str]) -> Vectors:
    """A row for each of `words`, which maps spans of the text to the words as they stand alone."""
    import numpy as np

    whole, *alone = await embedder.embed([(text, list(words)), *((w, ()) for w in words.values())])
    rows = np.array([word.whole for word in alone]).reshape(len(words), len(whole.whole))
    return Vectors(whole.whole, whole.spans, rows)
