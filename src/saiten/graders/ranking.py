"""The `ranking` grader: do the right items come near the top of the answer's list?"""

from dataclasses import replace
from math import log2

from pydantic import Field

from saiten.core import Answer, Case, DataError, Finding, Verdict
from saiten.core.faults import MISSING, NOT_OFFERED
from saiten.graders.base import BaseGrader
from saiten.loading.validation import Strict
from saiten.text.lists import item_key, list_items, wanted_items
from saiten.text.wording import Wording


class RankingOptions(Strict):
    """Options of `ranking`."""

    k: int = Field(default=10, ge=1, le=1000)
    """How many places count."""
    offered: bool = False
    """The context lists the candidates, and any other item earns nothing."""
    threshold: float = Field(default=0.5, ge=0, le=1)
    """The score that passes."""


class Ranking(BaseGrader[RankingOptions]):
    """Scores Recall@k, and reports the reciprocal rank and nDCG within those k places."""

    kind = "ranking"
    Options = RankingOptions
    main_option = "k"
    needs_reference = True

    def check(self, case: Case) -> None:
        """Refuse a reference that is only separators."""
        super().check(case)
        if not wanted_items(case.references):
            raise DataError("grader 'ranking' needs a reference that names the right items.")

    async def grade(self, case: Case, answer: Answer) -> Verdict:
        """An empty answer ranks nothing."""
        verdict = await super().grade(case, answer)
        return replace(verdict, metrics={"mrr": 0.0, "ndcg": 0.0}) if answer.blank else verdict

    async def mark(self, case: Case, answer: Answer) -> Verdict:
        """A repeat, or an item that was not offered, keeps its place and earns nothing."""
        say = Wording("saiten.graders", "sounds", self.setting.lang)
        k = self.options.k
        items = list_items(answer.text)[:k]
        if not items:
            return Verdict("unsure", explanation=say("no_list"))
        wanted = {item_key(item): item for item in wanted_items(case.references)}
        offered = self._offered(case, answer)
        places: dict[str, int] = {}
        findings = []
        for place, item in enumerate(items, 1):
            key = item_key(item)
            if offered is not None and key not in offered:
                findings.append(Finding(NOT_OFFERED, say("not_offered", item=item), None, item))
            elif key in wanted:
                places.setdefault(key, place)
        findings += [
            Finding(MISSING, say("missing", item=item, k=k), source_text=item)
            for key, item in wanted.items()
            if key not in places
        ]
        gain = sum(1 / log2(place + 1) for place in places.values())
        ideal = sum(1 / log2(place + 2) for place in range(min(len(wanted), k)))
        return Verdict.scored(
            len(places) / len(wanted),
            self.options.threshold,
            value=items,
            explanation=say("ranking", found=len(places), wanted=len(wanted), k=k),
            findings=findings,
            metrics={"mrr": 1 / min(places.values()) if places else 0.0, "ndcg": gain / ideal},
        )

    def _offered(self, case: Case, answer: Answer) -> set[str] | None:
        if not self.options.offered:
            return None
        context = answer.context or case.context
        if not context:
            raise DataError("grader 'ranking' with `offered` needs a context that lists the items.")
        return set(map(item_key, wanted_items((context,))))
