"""`g2p`: write a word in American English IPA."""

import random
from collections.abc import Iterator
from pathlib import Path

from saiten.core import Case
from saiten.loading.extras import require
from saiten.suite.graders import GraderSpec
from saiten.tasks.fresh import ceiling_notes, draw, frequency_of, headwords
from saiten.tasks.prompts import instruction_for, prompt_for
from saiten.tasks.published import read_published, record
from saiten.tasks.task import Prepared, Task, TaskChoices
from saiten.text.sounds.ipa import phones
from saiten.text.sounds.pronouncing import listed_transcriptions

_FORM = 'like {"grapheme": "cat", "phoneme": "k æ t"}'


def prepare(choices: TaskChoices) -> Prepared:
    """Published or fresh words, split into common and rare."""
    require("phonology", "The g2p task")
    prompt = prompt_for("g2p", choices, {"ipa": {"type": "string", "maxLength": 100}})
    if choices.data:
        questions = read_published(choices.data, "g2p_*.json*", _read, _FORM)
    else:
        questions = draw(choices, _fresh)
    plan = questions.plan("g2p", prompt, GraderSpec("phonemes"), by="frequency")
    return Prepared(plan, {"task": "g2p"}, ceiling_notes(choices), instruction_for("g2p", choices))


def _read(line: str, file: Path) -> Case | None:
    fields = record(line)
    word, gold = fields.get("grapheme"), fields.get("phoneme")
    if not (isinstance(word, str) and word.strip() and isinstance(gold, str) and phones(gold)):
        return None
    return Case(word.strip(), (gold.strip(),), tags={"frequency": frequency_of(word, file)})


def _fresh(rng: random.Random) -> Iterator[Case]:
    for word in headwords(rng):
        yield Case(word, listed_transcriptions(word), tags={"frequency": frequency_of(word)})


TASK = Task(prepare, baselines=("dictionary",))
