"""Generated questions, each with a note that gives the answer among distracting numbers."""

import random
from collections.abc import Iterator
from typing import Any

from saiten.core import Answer, Case, Lang, Row
from saiten.loading.packaged import packaged
from saiten.text.numbers import to_kanji, to_words

_FULL_WIDTH = {code: code + 0xFEE0 for code in range(ord("0"), ord("9") + 1)}
_NOTATIONS = ("digits", "digits", "words", "other")


def generate(count: int, seed: int) -> Iterator[Row]:
    """`count` rows that take the topics and languages in turn. The note is also the answer."""
    scenes = [
        (topic, table["range"], lang, scene)
        for topic, table in packaged("saiten.tasks", "data/extraction.toml").items()
        for lang, scene in table.items()
        if lang != "range"
    ]
    rng = random.Random(seed)
    for number in range(count):
        yield _row(f"{number + 1}", rng, *scenes[number % len(scenes)])


def _row(
    name: str, rng: random.Random, topic: str, bounds: list[int], lang: Lang, scene: dict[str, Any]
) -> Row:
    smaller, value, larger = sorted(rng.sample(range(*bounds), 3))
    figures = {"value": value, "smaller": smaller, "larger": larger, "gap": value - smaller}
    notation = rng.choice(_NOTATIONS)
    written = {key: _write(figure, notation, lang) for key, figure in figures.items()}
    subject, other = rng.sample(scene["subjects"], 2)
    fields = {**written, "subject": subject, "other": other, "small": rng.randint(2, 9)}
    distractor, template = rng.choice(list(scene["notes"].items()))
    note = template.format(**fields)
    tags = {
        "language": lang,
        "topic": topic,
        "distractor": distractor,
        "notation": "words" if notation == "words" else "digits",
        "units": scene["units"],
    }
    case = Case(scene["question"].format(**fields), (str(value),), note, tags)
    return Row(name, case, Answer(note))


def _write(figure: int, notation: str, lang: Lang) -> str:
    if notation == "words":
        return to_words(figure) if lang == "en" else to_kanji(figure, lang)
    if notation == "other":
        return str(figure).translate(_FULL_WIDTH) if lang == "ja" else f"{figure:,}"
    return str(figure)
