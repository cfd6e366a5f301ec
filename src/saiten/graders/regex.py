"""`regex`: the answer matches a pattern, or the part that it captures is a reference."""

from collections.abc import Mapping
from itertools import islice
from typing import Any

import regex
from pydantic import Field

from saiten.core import Answer, Case, DataError, SetupError, Verdict
from saiten.graders.base import BaseGrader, Setting
from saiten.loading.validation import Strict
from saiten.text.normalise import normalise
from saiten.text.wording import Wording

_MAX_MATCHES = 1000


class RegexOptions(Strict):
    pattern: str | None = Field(None, min_length=1)
    """The regular expression. The default is to take each reference as one."""

    whole: bool = False
    """Match the whole answer, not a part of it."""

    timeout: float = Field(1, gt=0, le=60)
    """Seconds that one search may take before it is an `error`."""


class Regex(BaseGrader[RegexOptions]):
    """Searches the answer as it was written. A group named `answer` must equal a reference."""

    kind = "regex"
    Options = RegexOptions
    main_option = "pattern"

    def __init__(
        self, options: Mapping[str, Any] | None = None, setting: Setting | None = None
    ) -> None:
        super().__init__(options, setting)
        given = self.options.pattern
        self._pattern = _compile(given, SetupError) if given else None
        self._captures = self._pattern is not None and "answer" in self._pattern.groupindex
        self._say = Wording("saiten.graders", "plain", self.setting.lang)

    def check(self, case: Case) -> None:
        """References are needed as patterns, or to compare a capture with."""
        if (self._captures or not self._pattern) and not any(map(str.strip, case.references)):
            needs = "for its group 'answer'" if self._captures else "or the option 'pattern'"
            raise DataError(f"grader 'regex' needs a reference {needs}.")
        self._patterns(case)

    async def mark(self, case: Case, answer: Answer) -> Verdict:
        """A pattern that backtracks without end is an `error`."""
        patterns = self._patterns(case)
        try:
            matches = [found for pattern in patterns for found in self._search(pattern, answer)]
        except TimeoutError:
            return Verdict("error", explanation=self._say("slow", seconds=self.options.timeout))
        if not matches:
            shown = " | ".join(pattern.pattern for pattern in patterns)
            return Verdict("fail", explanation=self._say("no_match", pattern=shown))
        if not self._captures:
            return Verdict("pass", value=matches[0][0])
        captured = {normalise(found["answer"] or ""): found["answer"] for found in matches}
        if len(captured) > 1:
            choices = ", ".join(islice(captured, 6))
            return Verdict("unsure", explanation=self._say("choice_several", choices=choices))
        ((folded, value),) = captured.items()
        if folded and folded in map(normalise, case.references):
            return Verdict("pass", value=value)
        message = self._say("other_value", read=value, expected=" | ".join(case.references))
        return Verdict("fail", value=value, explanation=message)

    def _patterns(self, case: Case) -> list[regex.Pattern[str]]:
        if self._pattern:
            return [self._pattern]
        return [_compile(text, DataError) for text in case.references if text.strip()]

    def _search(self, pattern: regex.Pattern[str], answer: Answer) -> list[regex.Match[str]]:
        timeout = self.options.timeout
        if self.options.whole:
            found = pattern.fullmatch(answer.text.strip(), timeout=timeout)
            return [found] if found else []
        wanted = _MAX_MATCHES if self._captures else 1
        return list(islice(pattern.finditer(answer.text, timeout=timeout), wanted))


def _compile(pattern: str, fault: type[SetupError]) -> regex.Pattern[str]:
    try:
        return regex.compile(pattern)
    except (regex.error, RecursionError, OverflowError) as error:
        raise fault(f"grader 'regex': '{pattern[:80]}' is not a valid pattern: {error}.") from None
