"""Baselines: models that solve a phonology task by rule, from the case's input alone."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

from saiten.core import Model, SetupError, did_you_mean
from saiten.loading.validation import Strict, validate
from saiten.models.baselines.english import Dictionary, Vowels
from saiten.models.baselines.sound_search import SoundSearch
from saiten.text.sounds.word_lists import read_words

SEARCHES = ("mora", "phoneme", "vowel-consonant", "features")
BASELINES = ("dictionary", "vowels", *SEARCHES)


class BaselineParams(Strict):
    """What a baseline cannot learn from an input. `saiten bench` supplies it."""

    task: Literal["g2p", "syllables", "rhyme"] = "g2p"
    """What `baseline/dictionary` is asked."""
    words: str | list[str] | None = None
    """What the search baselines search: a list, or a file with a word on each line."""


def load_baseline(name: str, params: Mapping[str, Any] | None = None, base: Path = Path()) -> Model:
    """The model `baseline/<name>`. Sampling settings in `params` mean nothing to it."""
    if name not in BASELINES:
        raise SetupError(f"Unknown baseline '{name}'. {did_you_mean(name, BASELINES)}")
    own = {
        key: value for key, value in (params or {}).items() if key in BaselineParams.model_fields
    }
    given = validate(BaselineParams, own, f"baseline/{name}")
    if name == "dictionary":
        return Dictionary(given.task)
    if name == "vowels":
        return Vowels()
    if given.words is None:
        raise SetupError(
            f"baseline/{name} needs words to search. Run it with `saiten bench sound-search`, "
            "or add --param words=FILE."
        )
    words: Sequence[str] = (
        read_words(base / given.words) if isinstance(given.words, str) else given.words
    )
    return SoundSearch(name, words)
