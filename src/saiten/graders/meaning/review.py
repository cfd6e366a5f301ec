"""One text checked against another, claim by claim."""

import asyncio
from dataclasses import dataclass
from functools import lru_cache

from saiten.core import Finding
from saiten.graders.meaning.claims import claims
from saiten.graders.meaning.source import Source
from saiten.graders.meaning.statements import Statement, read_statements
from saiten.graders.meaning.support import Gap, Support
from saiten.loading.usercode import in_thread
from saiten.neural.entailment import Entailment, TooLong
from saiten.text.wording import Wording

MAX_SOURCE_CHARACTERS = 100_000
MAX_ANSWER_CHARACTERS = 10_000


@dataclass(frozen=True)
class Review:
    """A text's claims, and for each what the source does not back."""

    claims: list[Statement]
    gaps_by_claim: list[list[Gap]]

    @property
    def gaps(self) -> list[Gap]:
        """All of them, in the text's order."""
        return [gap for gaps in self.gaps_by_claim for gap in gaps]


async def read_source(text: str) -> Source:
    """Read a context or a reference, off the event loop. Answers often share one."""
    refuse_beyond(MAX_SOURCE_CHARACTERS, text)
    source: Source = await in_thread(_shared_source, text)
    return source


async def review(
    model: Entailment, text: str, source: Source, question: str, lead: str = ""
) -> Review:
    """Check every claim in `text`. `lead` goes before each passage that the model reads."""
    refuse_beyond(MAX_ANSWER_CHARACTERS, text)
    found = await in_thread(
        lambda: claims(read_statements(text, source.subjects), source, question)
    )
    support = Support(model, source, question, lead)
    return Review(found, await asyncio.gather(*(support.gaps(claim) for claim in found)))


def finding(gap: Gap, say: Wording) -> Finding:
    """A gap in the answer, for its reader."""
    if gap.against:
        message = say("other_figure", quote=gap.quote, source=gap.against.text)
        return Finding("contradiction", message, gap.against.text, gap.quote)
    kind = "contradiction" if gap.why == "contradicted" else "unsupported"
    return Finding(kind, say(kind, quote=gap.quote), answer_text=gap.quote)


_shared_source = lru_cache(maxsize=16)(Source)


def refuse_beyond(limit: int, text: str) -> None:
    """Raise `TooLong` for a text of more characters than `limit`."""
    if len(text) > limit:
        raise TooLong(
            f"A text has {len(text):,} characters; with no judge, the limit is {limit:,}."
        )
