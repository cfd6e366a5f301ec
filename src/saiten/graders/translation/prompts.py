"""What the reader is given. The examples come first, so that they are read once for every deck."""

from saiten.loading.packaged import packaged
from saiten.neural.batching import Ids
from saiten.neural.copying import Copy, copy
from saiten.neural.reader import Branch, Reader

LAYERS = {"large": (15, 18, 21), "small": (14, 19, 24)}
CUE = "Mark:"

_EXAMPLES = packaged(__package__, "data/prompts.toml")
MARKING: str = _EXAMPLES["marking"]
CORRECTING: str = _EXAMPLES["correcting"]


def question(reader: Reader, examples: str, source: str, reference: str | None) -> tuple[Ids, ...]:
    """A prefix that ends where the pupil's sentence starts."""
    shown = f"Reference:{line(reference)}" if reference else ""
    return tuple(map(reader.encode, (examples, line(source), f"{shown}Pupil:")))


def line(text: str) -> str:
    """A text as the rest of one line."""
    return f" {' '.join(text.split())}\n"


def marking(reader: Reader, size: str, source: str, reference: str | None, answer: str) -> Branch:
    """An answer, and a cue at which the teacher would give her mark."""
    ids = reader.encode(line(answer)) + reader.encode(CUE)
    return Branch(question(reader, MARKING, source, reference), ids, LAYERS[size])


async def correcting(reader: Reader, source: str, reference: str | None, answer: str) -> Copy:
    """The teacher's copy of an answer, as if she changed nothing."""
    prefix, given = question(reader, CORRECTING, source, reference), line(answer)
    cue = reader.encode(f"{given}Corrected:")
    return await copy(reader, prefix, cue, reader.encode(f"{given}\n"))
