"""`syllables`: count them in a sentence."""

import random
import re
from collections.abc import Iterator
from pathlib import Path

from saiten.core import Case
from saiten.loading.extras import require
from saiten.suite.graders import GraderSpec
from saiten.tasks.fresh import ceiling_notes, draw
from saiten.tasks.prompts import instruction_for, prompt_for
from saiten.tasks.published import read_published, record
from saiten.tasks.task import Prepared, Task, TaskChoices
from saiten.text.sounds.lexicon import lexicon, syllables_in, vocabulary
from saiten.text.sounds.syllables import count_syllables

_FORM = 'like {"Sentence": "The cat sat down.", "syllable_count": 4}'

# The only class that a slot's word may have, whether it is a dictionary form, and its ending.
_SLOTS = {
    "NN": ("NOUN", True, ""),
    "NNS": ("NOUN", False, "s"),
    "JJ": ("ADJ", True, ""),
    "VBD": ("VERB", False, "ed"),
    "RB": ("ADV", True, "ly"),
}
# Filled with random words, these have grammar and no sense.
_FRAMES = (
    "the JJ NN VBD the NNS",
    "some JJ NNS VBD near the NN",
    "why were the NNS so JJ and JJ",
    "the NN RB VBD a few JJ NNS again",
    "no NN VBD the JJ NNS before the NN VBD",
    "when the NNS VBD, the JJ NN was not very JJ",
    "his JJ NN VBD the NNS, but her NN was too JJ",
    "after the JJ NNS VBD the NN, this NN RB VBD those JJ NNS",
    "if the NN is JJ, then the NNS and the JJ NNS are JJ",
)
_POOL = slice(200, 6000)
"""The words that fill them, by rank: common, but past the function words."""


def prepare(choices: TaskChoices) -> Prepared:
    """Published or fresh sentences, split by length."""
    require("phonology", "The syllables task")
    prompt = prompt_for("syllables", choices, {"syllables": {"type": "integer"}})
    if choices.data:
        questions = read_published(choices.data, "*sentence_counting*.json*", _read, _FORM)
    else:
        questions = draw(choices, _fresh)
    grader = GraderSpec("number", {"unit": "syllables", "absolute_error": True})
    plan = questions.plan("syllables", prompt, grader, by="length")
    instruction = instruction_for("syllables", choices)
    return Prepared(plan, {"task": "syllables"}, ceiling_notes(choices), instruction)


def _case(sentence: str, count: int) -> Case:
    words = len(sentence.split())
    length = "short" if words <= 8 else "medium" if words <= 11 else "long"
    return Case(sentence, (str(count),), tags={"length": length, "words": str(words)})


def _read(line: str, _file: Path) -> Case | None:
    fields = record(line)
    sentence = fields.get("sentence")
    count = str(fields.get("syllable_count")).strip().removesuffix(".0")
    if not (
        isinstance(sentence, str) and sentence.strip() and count.isdecimal() and len(count) < 9
    ):
        return None
    return _case(sentence.strip(), int(count))


def _fresh(rng: random.Random) -> Iterator[Case]:
    pool = [word for word in list(vocabulary())[_POOL] if _has_one_count(word)]
    fillers = {slot: [word for word in pool if _fits(word, slot)] for slot in _SLOTS}
    while True:
        frame = rng.choice(_FRAMES)
        words = re.sub("[A-Z]+", lambda slot: rng.choice(fillers[slot[0]]), frame)
        sentence = words.capitalize() + ("?" if frame.startswith("why") else ".")
        yield _case(sentence, count_syllables(sentence))


def _has_one_count(word: str) -> bool:
    """Words such as `family` and `fire` are said with two counts, and either would be right."""
    return len(set(map(syllables_in, lexicon()[word]))) == 1


def _fits(word: str, slot: str) -> bool:
    kind, headword, ending = _SLOTS[slot]
    use = vocabulary()[word]
    return (use.classes, use.headword) == ((kind,), headword) and word.endswith(ending)


TASK = Task(prepare, baselines=("vowels", "dictionary"))
