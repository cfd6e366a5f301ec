"""`sounds_like`."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from saiten.core import SetupError
from saiten.loading.extras import require
from saiten.text.sounds.word_lists import read_words

if TYPE_CHECKING:
    from saiten.text.sounds.search import SoundIndex

Words = str | Path | Iterable[str]


def sounds_like(
    word: str, words: Words, *, limit: int = 10, method: str = "features"
) -> list[tuple[str, float]]:
    """The Japanese words that sound most like `word`, each with its distance, nearest first.

    `words` is a list or a file, in kana or kanji. Those with no Japanese reading are left out.
    """
    if limit < 1:
        raise SetupError("The limit must be at least 1.")
    return index_of(words, method).nearest(word, limit)


def index_of(words: Words, method: str) -> "SoundIndex":
    """A list or a file of words, ready to search."""
    require("phonology", "Searching by sound")
    from saiten.text.sounds.search import SoundIndex

    return SoundIndex(read_words(Path(words)) if isinstance(words, str | Path) else words, method)
