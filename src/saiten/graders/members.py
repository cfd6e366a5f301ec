"""The `members` grader: how many of the answer's items are in a list of right ones?"""

from pydantic import Field

from saiten.core import Answer, Case, Finding, Verdict
from saiten.core.faults import CUE, NOT_LISTED, NOTE, REPEAT
from saiten.graders.base import BaseGrader
from saiten.loading.validation import Strict
from saiten.text.lists import item_key, list_items, wanted_items
from saiten.text.wording import Wording


class MembersOptions(Strict):
    """Options of `members`."""

    count: int = Field(default=5, ge=1, le=1000)
    """How many items were asked for. The score is out of this, and later items are ignored."""
    threshold: float = Field(default=0.5, ge=0, le=1)
    """The score that passes."""


class Members(BaseGrader[MembersOptions]):
    """Scores the share of `count` places that hold a right item.

    A repeat, or the case's input given back, takes up a place and earns nothing.
    """

    kind = "members"
    Options = MembersOptions
    main_option = "count"
    needs_reference = True

    async def mark(self, case: Case, answer: Answer) -> Verdict:
        """Read the answer's list and check its first `count` items."""
        say = Wording("saiten.graders", "sounds", self.setting.lang)
        count, items = self.options.count, list_items(answer.text)
        if not items:
            return Verdict("unsure", explanation=say("no_list"))
        right, cue = set(map(item_key, wanted_items(case.references))), item_key(case.input)
        seen: set[str] = set()
        findings = []
        for item in items[:count]:
            key = item_key(item)
            faults = {CUE: key == cue, REPEAT: key in seen, NOT_LISTED: key not in right}
            if kind := next((kind for kind, found in faults.items() if found), None):
                findings.append(Finding(kind, say(kind, item=item), answer_text=item))
            seen.add(key)
        earned = len(items[:count]) - len(findings)
        if len(items) > count:
            findings.append(Finding(NOTE, say("extra", count=count, given=len(items))))
        return Verdict.scored(
            earned / count,
            self.options.threshold,
            value=items[:count],
            explanation=say("members", earned=earned, count=count),
            findings=findings,
        )
