"""Word lists for sound-alike search."""

from pathlib import Path

import regex

from saiten.core import DataError
from saiten.loading.documents import read_document, read_text


def read_words(path: Path) -> list[str]:
    """The words of a file: one a line or between commas or tabs, a JSON list, or its `words`."""
    if path.suffix.lower() in (".json", ".yaml", ".yml"):
        document = read_document(path)
        listed = document.get("words") if isinstance(document, dict) else document
        if not isinstance(listed, list) or not all(isinstance(word, str) for word in listed):
            raise DataError(f"{path}: expected a list of words, alone or under the key 'words'.")
    else:
        listed = regex.split(r"[\r\n\t,;、，]", read_text(path))
    words = list(dict.fromkeys(filter(None, (word.strip().strip('"\ufeff') for word in listed))))
    if not words:
        raise DataError(f"{path}: there are no words in it.")
    return words
