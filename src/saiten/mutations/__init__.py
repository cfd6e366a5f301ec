"""Seeded edits that show what a grader misses."""

from saiten.mutations.base import PRESETS, Mutation, Preset, mutation
from saiten.mutations.mutants import mutate
from saiten.mutations.presets import MUTATIONS, preset_for, select

__all__ = [
    "MUTATIONS",
    "PRESETS",
    "Mutation",
    "Preset",
    "mutate",
    "mutation",
    "preset_for",
    "select",
]
