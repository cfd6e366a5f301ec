"""The baselines of the English tasks."""

from collections.abc import Mapping
from importlib.metadata import version
from typing import Any

from saiten.core import CallError
from saiten.models.baselines.base import Baseline, Solution
from saiten.text.sounds.pronouncing import transcribe
from saiten.text.sounds.rhymes import rhymes
from saiten.text.sounds.syllables import count_syllables, count_vowel_letters


class Dictionary(Baseline):
    """Looks words up in CMUdict, and has eSpeak NG guess the rest."""

    def __init__(self, task: str) -> None:
        super().__init__("dictionary")
        self.task = task

    @property
    def recipe(self) -> Mapping[str, Any]:
        """Its answers depend on the dictionaries' versions."""
        packages = ("cmudict", "espeakng-loader", "wordfreq", "lemminflect")
        return {"model": "baseline/dictionary", "task": self.task} | {
            package: version(package) for package in packages
        }

    def solve(self, question: str) -> Solution:
        """IPA between slashes (or NONE), a count, or five rhymes."""
        if self.task == "syllables":
            return count_syllables(question)
        if len(question.split()) > 3:
            raise CallError(
                f"{self.name} takes a word for the task '{self.task}', and this is a sentence. "
                "To count syllables, add --param task=syllables."
            )
        if self.task == "rhyme":
            return rhymes(question.rpartition(" ")[2])
        parts = [transcribe(word) for word in question.split()]
        return f"/{' '.join(parts)}/" if parts and all(parts) else "NONE"


class Vowels(Baseline):
    """Takes each vowel letter for a syllable: what can be had from spelling alone."""

    def __init__(self) -> None:
        super().__init__("vowels")

    def solve(self, question: str) -> Solution:
        """The number of vowel letters."""
        return count_vowel_letters(question)
