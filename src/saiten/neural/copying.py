"""A reader copies out a line, and shows where it would rather write something else."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from saiten.neural.batching import Ids
from saiten.neural.reader import Reader

if TYPE_CHECKING:
    from saiten.neural.decoder import Decoder

_RIVALS = 12
_MOST_PASSES = 8
# A logit bias, in nats, towards the line's own tokens once the first edit is made.
_COPY_BIAS = 4.0


@dataclass(frozen=True)
class Copy:
    """For each of `ids`, the likeliest other tokens there, and how many nats likelier each is."""

    reader: Reader
    prefix: tuple[Ids, ...]
    ids: Ids
    rivals: list[dict[int, float]]
    memory: Any

    async def departing(self, place: int, rival: int) -> str | None:
        """The line as the model goes on from a rival at `place`. None if it does not end soon.

        Writing is slow, so the rest of the line serves as a draft, which one pass checks.
        """

        def write(decoder: "Decoder", past: list[Any]) -> str | None:
            written, token = self.ids[:place], rival
            past, rest = [*past, self.memory[:, :, :, : place + 1]], self.ids[place:]
            for _ in range(_MOST_PASSES):
                if "\n" in (text := self.reader.decode((*written, token))):
                    return text.partition("\n")[0].strip()
                draft = rest[rest.index(token) + 1 :] if token in rest else ()
                memory, logits = _predict(decoder, (token, *draft[:-1]), past)
                # The new token has come before the line's next, or in its place.
                logits[0, list({*rest[:2], *draft[:1]})] += _COPY_BIAS
                logits[range(1, len(draft)), draft[1:]] += _COPY_BIAS
                best = logits.argmax(1).tolist()
                kept = next((i for i, own in enumerate(draft) if best[i] != own), len(best) - 1)
                written, token = (*written, token, *best[:kept]), best[kept]
                past.append(memory[:, :, :, : kept + 1])
                rest = draft[kept:] if kept else rest
            return None

        return await self.reader.after(self.prefix, self.reader.decoder.full_depth, write)


async def copy(reader: Reader, prefix: tuple[Ids, ...], cue: Ids, ids: Ids) -> Copy:
    """Have `ids`, which end in a line break, copied after a prefix and a cue of its own."""

    def read(decoder: "Decoder", past: list[Any]) -> Copy:
        memory, logits = _predict(decoder, (cue[-1], *ids[:-1]), past)
        rivals = [_rivals(reader, row, own) for row, own in zip(logits, ids, strict=True)]
        return Copy(reader, whole, ids, rivals, memory)

    whole = (*prefix, cue[:-1])
    return await reader.after(whole, reader.decoder.full_depth, read)


def _predict(decoder: "Decoder", ids: Ids, past: list[Any]) -> tuple[Any, Any]:
    memory, states = decoder.read(ids, past, [decoder.full_depth])
    return memory, decoder.logits(states[:, 0])


def _rivals(reader: Reader, logits: Any, own: int) -> dict[int, float]:
    """The same word with other spacing, case or commas is no rival."""

    def bare(token: int) -> str:
        return reader.decode((token,)).strip(" \n,").lower()

    best = logits.topk(_RIVALS).indices.tolist()
    return {t: float(logits[t] - logits[own]) for t in best if bare(t) not in ("", bare(own))}
