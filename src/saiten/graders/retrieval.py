"""`retrieval`: did the application find the passages that the question needs?"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from math import log2
from typing import Any

from pydantic import Field

from saiten.core import Answer, Case, DataError, Finding, Verdict
from saiten.core.faults import MISSING
from saiten.graders.base import BaseGrader
from saiten.loading.validation import Strict
from saiten.text.literals import json_in, list_in
from saiten.text.normalise import fold, occurs
from saiten.text.wording import Wording

_ID_KEY = re.compile(r"(?:\w*[_-])?id_?|[a-z]+Id|key|source|url|uri|path|file(?:_?name)?|title")
_TEXT_KEYS = ("text", "content", "page_content", "passage", "document", "body", "chunk")
_LABELLED = re.compile(r"\s*(?:\[([^\[\]\n]{1,200})\]|(\S{1,200})[:：]\s)")
_SEPARATOR = re.compile(r"\s*[,;|、，；\n]\s*")
_CJK = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]")


class RetrievalOptions(Strict):
    k: int | None = Field(None, ge=1)
    """How many passages count, from the top. Default: all."""

    threshold: float = Field(1, ge=0, le=1)
    """The recall that passes."""


@dataclass(frozen=True)
class _Passage:
    text: str
    ids: tuple[str, ...]

    @classmethod
    def read(cls, written: str) -> "_Passage":
        """A record with an id, `[id] text`, `id: text`, a bare id, or plain text."""
        if isinstance(record := json_in(written), dict):
            text = next((record[key] for key in _TEXT_KEYS if record.get(key)), written)
            return cls(str(text), (*_ids(record), *_ids(record.get("metadata"))))
        if label := _LABELLED.match(written):
            return cls(written, (label[1] or label[2],))
        return cls(written, () if _is_prose(written) else (written,))

    def is_or_holds(self, wanted: str) -> bool:
        if fold(wanted) in map(fold, (*self.ids, self.text)):
            return True
        # An id that a passage only mentions, as in "see kb-7", is not that passage's own.
        return _is_prose(wanted) and occurs(wanted, self.text)


class Retrieval(BaseGrader[RetrievalOptions]):
    """Scores recall at k, and reports precision, the reciprocal rank and nDCG."""

    kind = "retrieval"
    Options = RetrievalOptions
    main_option = "k"

    def check(self, case: Case) -> None:
        """With nothing to find, recall has no value."""
        if not _relevant(case):
            raise DataError(
                "grader 'retrieval' needs the texts or ids of the passages to find, and this "
                "case has none. Put them under 'relevant', or add --column relevant=HEADER."
            )

    async def grade(self, case: Case, answer: Answer) -> Verdict:
        """The answer's text plays no part, so it may be empty."""
        self.check(case)
        return await self.mark(case, answer)

    async def mark(self, case: Case, answer: Answer) -> Verdict:
        """A passage that brings nothing new keeps its place and earns nothing."""
        say = Wording("saiten.graders", "plain", self.setting.lang)
        source = case if answer.context is None else answer
        if source.context is None:
            return Verdict("error", explanation=say("no_passages"))
        passages = [_Passage.read(text) for text in source.passages[: self.options.k]]
        wanted = _relevant(case)
        ranks = [
            next((n for n, passage in enumerate(passages, 1) if passage.is_or_holds(item)), None)
            for item in wanted
        ]
        missing = [item for item, rank in zip(wanted, ranks, strict=True) if rank is None]
        if unknowable := [item for item in missing if not _comparable(item, passages)]:
            return Verdict("unsure", explanation=say("passages_unlike", item=unknowable[0][:80]))
        hits = set(filter(None, ranks))
        # One passage may hold several of the wanted texts, so the ideal ranking is shorter.
        due = min(len(hits) + len(missing), self.options.k or len(wanted))
        places = self.options.k or len(passages)
        return Verdict.scored(
            1 - len(missing) / len(wanted),
            self.options.threshold - 1e-9,
            value=ranks,
            explanation=say("retrieved", found=len(wanted) - len(missing), wanted=len(wanted)),
            findings=[
                Finding(MISSING, say("not_retrieved", item=item[:200]), source_text=item)
                for item in missing
            ],
            metrics={
                "precision": len(hits) / places if hits else 0.0,
                "mrr": 1 / min(hits) if hits else 0.0,
                "ndcg": sum(map(_gain, hits)) / sum(map(_gain, range(1, due + 1))),
            },
        )


def _gain(rank: int) -> float:
    return 1 / log2(rank + 1)


def _relevant(case: Case) -> list[str]:
    """A list, ids with separators between them, or texts on lines of their own."""
    cell: Any = case.tags.get("relevant", "")
    listed = (json_in(cell) or list_in(cell)) if isinstance(cell, str) else cell
    if not listed:
        listed = _SEPARATOR.split(str(cell).strip("[] \n"))
        if any(map(_is_prose, listed)) or (_is_prose(str(cell)) and len(listed) == 1):
            listed = cell.splitlines()
    items = (_named(item).strip() for item in (listed if isinstance(listed, list) else [listed]))
    return list({fold(item): item for item in items if item}.values())


def _named(item: Any) -> str:
    if not isinstance(item, Mapping):
        return "" if item is None else str(item)
    return next(iter([*_ids(item), *(str(item[key]) for key in _TEXT_KEYS if key in item)]), "")


def _ids(record: Any) -> list[str]:
    pairs = record.items() if isinstance(record, Mapping) else ()
    return [str(v) for key, v in pairs if _ID_KEY.fullmatch(key) and isinstance(v, str | int)]


def _is_prose(text: str) -> bool:
    """Whether it is long enough to be a quotation, and so no id."""
    return len(text.split()) >= 3 or len(_CJK.findall(text)) >= 6 or "。" in text


def _comparable(wanted: str, passages: list[_Passage]) -> bool:
    """An id cannot be found among passages that have none, nor a text among bare ids."""
    if _is_prose(wanted):
        return not passages or any(passage.ids != (passage.text,) for passage in passages)
    return not passages or any(passage.ids for passage in passages)
