"""English questions drawn from the dictionary, for when no published file is at hand."""

import random
from collections.abc import Callable, Iterator
from itertools import chain, islice
from pathlib import Path

from saiten.core import Case
from saiten.tasks.questions import Questions
from saiten.tasks.task import TaskChoices
from saiten.text.sounds.lexicon import vocabulary

SIZE = 200
MAX_SIZE = 10_000

# On the Zipf scale, where 3 is once in a million words. Of PhonologyBench's common words nine in
# ten lie above this, and of its rare ones nine in ten below.
_COMMON_ZIPF = 3.3

_NOT_COMPARABLE = (
    "These questions were drawn from CMUdict, so the scores are not comparable with the "
    "PhonologyBench paper. For that, give its files with --data."
)
_CEILING = "baseline/dictionary reads the dictionary that the answers came from: it is a ceiling."


def draw(choices: TaskChoices, endless: Callable[[random.Random], Iterator[Case]]) -> Questions:
    """The first questions of a seeded stream: `SIZE`, or as many as a larger limit asks for."""
    seed = choices.seed or 0
    size = min(max(SIZE, choices.limit or 0), MAX_SIZE)
    cases = list(islice(endless(random.Random(seed)), size))
    return Questions(f"fresh set, seed {seed}", cases, (_NOT_COMPARABLE,))


def ceiling_notes(choices: TaskChoices) -> dict[str | None, str]:
    """The warning about the baseline that shares a fresh set's dictionary."""
    return {} if choices.data else {"baseline/dictionary": _CEILING}


def headwords(rng: random.Random, usable: Callable[[str], bool] = bool) -> Iterator[str]:
    """Dictionary forms in random order, common and rare by turns."""
    words = sorted(word for word, usage in vocabulary().items() if usage.headword)
    rng.shuffle(words)
    common = (word for word in words if frequency_of(word) == "common" and usable(word))
    rare = (word for word in words if frequency_of(word) == "rare" and usable(word))
    return chain.from_iterable(zip(common, rare, strict=False))


def frequency_of(word: str, file: Path | None = None) -> str:
    """`common` or `rare`: as the file's name says, or else by how often the word is used."""
    name = file.stem.casefold() if file else ""
    # The two published g2p files have each other's names.
    if "low_frequency" in name or "common" in name:
        return "common"
    if "high_frequency" in name or "rare" in name:
        return "rare"
    from wordfreq import zipf_frequency

    return "common" if zipf_frequency(word, "en") >= _COMMON_ZIPF else "rare"
