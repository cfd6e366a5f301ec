"""`rhyme`: give five words that rhyme with one."""

import ast
import random
import re
from collections.abc import Iterator
from pathlib import Path

from saiten.core import Case
from saiten.loading.extras import require
from saiten.suite.graders import GraderSpec
from saiten.tasks.fresh import ceiling_notes, draw, frequency_of, headwords
from saiten.tasks.prompts import instruction_for, prompt_for, word_list
from saiten.tasks.published import read_published
from saiten.tasks.task import Prepared, Task, TaskChoices
from saiten.text.sounds.lexicon import vocabulary
from saiten.text.sounds.rhymes import perfect_rhymes

_FORM = """a word and its rhymes, like cat,"['hat', 'mat']\""""
# Each line is read alone, so that one with a broken quote does not swallow the rest.
_LINE = re.compile(r'"?([^",;\t|\[]+)"?[,;\t|][^\[]*(\[.*\])')
_MAX_LINE = 1_000_000
_FAIR = 10
"""A fresh cue has at least this many ordinary words that rhyme with it."""


def prepare(choices: TaskChoices) -> Prepared:
    """Published or fresh cues, split into common and rare."""
    require("phonology", "The rhyme task")
    prompt = prompt_for("rhyme", choices, {"rhymes": word_list(5)})
    if choices.data:
        questions = read_published(choices.data, "rhyme_*.csv", _read, _FORM)
    else:
        questions = draw(choices, _fresh)
    plan = questions.plan("rhyme", prompt, GraderSpec("members", {"count": 5}), by="frequency")
    instruction = instruction_for("rhyme", choices)
    return Prepared(plan, {"task": "rhyme"}, ceiling_notes(choices), instruction)


def _read(line: str, file: Path) -> Case | None:
    found = _LINE.match(line.strip()) if len(line) <= _MAX_LINE else None
    if not found or not (cue := found[1].strip()):
        return None
    try:
        listed = ast.literal_eval(found[2].replace('""', '"'))
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        return None
    gold = tuple(word for word in listed if isinstance(word, str) and word.strip())
    return Case(cue, gold, tags={"frequency": frequency_of(cue, file)}) if gold else None


def _fresh(rng: random.Random) -> Iterator[Case]:
    def fair(cue: str) -> bool:
        return sum(word in vocabulary() for word in perfect_rhymes(cue)) >= _FAIR

    for cue in headwords(rng, fair):
        yield Case(cue, tuple(perfect_rhymes(cue)), tags={"frequency": frequency_of(cue)})


TASK = Task(prepare, baselines=("dictionary",))
