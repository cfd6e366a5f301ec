"""What both sizes conclude about a sentence, and what they know of it before any source."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from saiten.core.faults import CONTRADICTION, UNSUPPORTED
from saiten.graders.meaning.source import Source
from saiten.neural.entailment import load_entailment
from saiten.neural.heads import load_heads
from saiten.text.passages import sentences

HEADS = Path(__file__).with_name("data") / "heads.npz"

Status = Literal["supported", "no_claim", "unsure", "unsupported", "contradiction"]
FAULTS = (UNSUPPORTED, CONTRADICTION)


@dataclass(frozen=True, slots=True)
class Check:
    """A sentence's status, the words that it rests on, and the source's closest passage."""

    status: Status
    quote: str
    passage: str = ""


@dataclass(frozen=True, slots=True)
class Claim:
    """A sentence as `written`, and as the `text` that models read, with the source's notation.

    `small_talk` is about 1 where it surely claims nothing. A `new_figure` has no source.
    """

    written: str
    text: str
    small_talk: float
    new_figure: bool


async def claims_of(text: str, source: Source, question: str) -> list[Claim]:
    """A text's sentences, as far as they can be known without reading the source."""
    found = sentences(text)
    vectors = await (await load_entailment()).vectors(map(str.strip, found))
    small_talk = load_heads(HEADS)["small_talk"](vectors)[:, 0].tolist()
    return [
        Claim(own, source.figures.respelled(own), share, source.lacks_figure(own, question))
        for own, share in zip(found, small_talk, strict=True)
    ]
