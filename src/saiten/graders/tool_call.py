"""`tool-call`: the right tools were called with the right arguments, or rightly none was."""

from collections.abc import Iterator, Mapping
from json import dumps
from typing import Any

from saiten.core import Answer, Case, DataError, Finding, Verdict
from saiten.core.faults import ADDITION, ARGUMENT, OMISSION, ORDER
from saiten.graders.base import BaseGrader
from saiten.loading.validation import Strict
from saiten.text.calls import Call, Calls, calls_in_data, calls_in_text
from saiten.text.normalise import fold
from saiten.text.schemas import load_json
from saiten.text.wording import Wording

_NO_CALL = ("none", "null", "no call", "なし", "無", "无")
_FORMAT = 'Write {"name": …, "arguments": {…}}, a list of those, or none.'


class ToolCallOptions(Strict):
    allow_extra: bool = False
    """Accept arguments that the reference does not name."""

    case_sensitive: bool = False
    """Tell capitals from small letters in arguments."""

    ordered: bool = False
    """The calls must come in the reference's order."""


class ToolCallGrader(BaseGrader[ToolCallOptions]):
    """Each reference is one acceptable set of calls."""

    kind = "tool-call"
    Options = ToolCallOptions
    version = 2

    def check(self, case: Case) -> None:
        """A blank reference may be a slip, so it is an error: `none` says that no call is due."""
        _references(case)

    async def mark(self, case: Case, answer: Answer) -> Verdict:
        """The findings are those against the closest reference.

        What looks like a call and cannot be read is `unsure`, unless the rest already fails.
        """
        say = Wording("saiten.graders", "plain", self.setting.lang)
        native = [Call(call.name, call.arguments) for call in answer.tool_calls]
        made = Calls(native) if native else calls_in_text(answer.text)
        options = [list(self._faults(wanted, made.read, say)) for wanted in _references(case)]
        unread = made.unread + [call.name for call in made.read if call.garbled]
        # An unread call may be one that is missing, but cannot undo one that is not wanted.
        open_kinds = {OMISSION, ARGUMENT} if made.unread else set()
        if unread and any({fault.kind for fault in each} <= open_kinds for each in options):
            return Verdict("unsure", explanation=say("call_unread", text=unread[0]))
        faults = min(options, key=len)
        value = [{"name": call.name, "arguments": dict(call.arguments or {})} for call in made.read]
        message = " ".join(fault.message for fault in faults[:5])
        return Verdict("fail" if faults else "pass", None, value, message, tuple(faults))

    def _faults(self, wanted: list[Call], made: list[Call], say: Wording) -> Iterator[Finding]:
        fits = [
            [
                n
                for n, call in enumerate(made)
                if call.name == want.name and not self._wrong(want, call)
            ]
            for want in wanted
        ]
        paired: dict[int, int] = {}
        unmet = [want for n, want in enumerate(wanted) if not _pair(n, fits, paired, set())]
        spare = [call for n, call in enumerate(made) if n not in paired]
        in_order = all(n in fitting for n, fitting in enumerate(fits))
        if self.options.ordered and not (unmet or spare or in_order):
            yield Finding(ORDER, say("call_order", names=", ".join(w.name for w in wanted)))
        for want in unmet:
            near = next((call for call in spare if call.name == want.name), None)
            if near is None:
                yield Finding(OMISSION, say("not_called", name=want.name))
                continue
            spare.remove(near)
            for key in self._wrong(want, near):
                sides = {"read": near.arguments or {}, "expected": want.arguments or {}}
                shown = {side: _show(arguments, key) for side, arguments in sides.items()}
                yield Finding(ARGUMENT, say("argument", name=want.name, key=key, **shown))
        for call in spare:
            yield Finding(ADDITION, say("called", name=call.name))

    def _wrong(self, want: Call, call: Call) -> list[str]:
        if want.arguments is None or call.garbled:
            return []
        return self._differing(want.arguments, call.arguments or {})

    def _differing(self, wanted: Mapping[str, Any], given: Mapping[str, Any]) -> list[str]:
        # Strict modes send null for an optional argument, so null and absent are one.
        keys = wanted if self.options.allow_extra else {**wanted, **given}
        return [key for key in keys if not self._same(wanted.get(key), given.get(key))]

    def _same(self, wanted: Any, given: Any) -> bool:
        if isinstance(wanted, Mapping) and isinstance(given, Mapping):
            return not self._differing(wanted, given)
        if isinstance(wanted, list) and isinstance(given, list):
            return len(wanted) == len(given) and all(map(self._same, wanted, given))
        if isinstance(wanted, str) and isinstance(given, str):
            keep_case = self.options.case_sensitive
            return fold(wanted, keep_case) == fold(given, keep_case)
        return bool(wanted == given) and isinstance(wanted, bool) == isinstance(given, bool)


def _pair(want: int, fits: list[list[int]], paired: dict[int, int], tried: set[int]) -> bool:
    """Find a call for one expectation, moving earlier pairs aside where another call suits them."""
    for call in sorted(fits[want], key=paired.__contains__):
        if call not in tried:
            tried.add(call)
            if call not in paired or _pair(paired[call], fits, paired, tried):
                paired[call] = want
                return True
    return False


def _references(case: Case) -> list[list[Call]]:
    texts = [text for text in case.references if text.strip()]
    if not texts:
        raise DataError(f"grader 'tool-call' needs a reference, and this case has none. {_FORMAT}")
    try:
        return [[] if fold(text) in _NO_CALL else _expected(load_json(text)) for text in texts]
    except ValueError as error:
        raise DataError(
            f"grader 'tool-call' cannot read the reference: {error}. {_FORMAT}"
        ) from None


def _expected(data: Any) -> list[Call]:
    calls = []
    for item in data if isinstance(data, list) else [data]:
        found = calls_in_data(item)
        if found.unread:
            raise ValueError(found.unread[0])
        if any(call.garbled for call in found.read):
            raise ValueError("arguments are an object")
        call = item.get("function", item) if isinstance(item, dict) else None
        if not found.read and not (isinstance(call, dict) and "name" in call and not call["name"]):
            raise ValueError("a call is an object with a name")
        calls += found.read
    return calls


def _show(arguments: Mapping[str, Any], key: str) -> str:
    return dumps(arguments[key], ensure_ascii=False)[:200] if key in arguments else "—"
