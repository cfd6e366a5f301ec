"""One vote by one model: asks, validates, asks once more, and keeps every exchange."""

import json
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from saiten.core import Answer, CallError, Case, Exchange, Message, Model, Reply, Request, ToolCall
from saiten.graders.judging.fence import fence
from saiten.graders.judging.prompt import JudgePrompt
from saiten.graders.judging.replies import InvalidReply, read_reply
from saiten.graders.judging.verdict_only import with_explanations, without_explanations
from saiten.text.wording import Wording

Check = Callable[[dict[str, Any]], str | None]
Narrow = Callable[[dict[str, Any]], None]


class NoVerdict(Exception):
    """The judge gave nothing usable. The vote is an `error` with this message."""


@dataclass
class Judge:
    """A judge model, for one vote on one answer.

    With `verdict_only`, it is asked for no explanation. `probabilities` are then those of the words
    that its last reply chose among, if the model gave them.
    """

    model: Model
    prompt: JudgePrompt
    say: Wording
    sample: int = 0
    exchanges: list[Exchange] = field(default_factory=list)
    verdict_only: bool = False
    probabilities: Mapping[str, float] | None = None

    async def ask(
        self,
        case: Case,
        answer: Answer,
        values: Mapping[str, Any] | None = None,
        *,
        schema: Mapping[str, Any] | None = None,
        check: Check | None = None,
        narrow: Narrow | None = None,
    ) -> dict[str, Any]:
        """The judge's validated reply, or `NoVerdict`, which `JudgedGrader` makes an `error`.

        The case and the answer reach the templates fenced. `values` do not, so they may hold only
        the grader's own options. `check` names a fault that the schema cannot express, if any.
        `narrow` changes the schema's fields in place, so that an `hf/` judge cannot make one.
        """
        whole = schema or self.prompt.schema
        assert whole is not None, "a judge's file without a schema needs one from its grader"
        schema = without_explanations(whole, self.prompt.added) if self.verdict_only else whole
        system, user = self._render(case, answer, values or {}, schema)
        enforced = schema
        # Any other provider may show the schema to the model, with the case's text unfenced in it.
        if narrow and str(self.model.recipe.get("model")).startswith("hf/"):
            enforced = json.loads(json.dumps(schema))
            narrow(enforced["properties"])
        untrusted = (as_text(answer), answer.rival or "", context_of(case, answer) or "")
        tags, reminder = [*map(str, case.tags.values())], ""
        for _ in range(2):
            messages = (Message("system", system), Message("user", user + reminder))
            text = await self._call(Request(messages, schema=enforced, sample=self.sample))
            try:
                reply = self._read(text, schema, (*untrusted, case.transcript, *tags))
                problem = check(reply) if check else None
            except InvalidReply as invalid:
                problem = str(invalid)
            self.exchanges.append(Exchange(self.model.name, messages, text, problem))
            if problem is None:
                return (
                    with_explanations(reply, whole, self._listing()) if self.verdict_only else reply
                )
            # A changed request is also a new key, so the store cannot hand back the bad reply.
            reminder = "\n\n" + self.say("again", problem=problem)
        problems = dict.fromkeys(str(exchange.problem) for exchange in self.exchanges[-2:])
        raise NoVerdict(self.say("invalid", judge=self.model.name, problem="; ".join(problems)))

    def probability(self, words: Collection[str], against: Collection[str]) -> float | None:
        """How likely the last reply was to be among `words` and not `against`, if that is known."""
        given = self.probabilities or {}
        ours, theirs = (sum(given.get(word, 0) for word in side) for side in (words, against))
        return ours / (ours + theirs) if ours + theirs else None

    def _listing(self) -> str:
        ranked = sorted((self.probabilities or {}).items(), key=lambda pair: -pair[1])
        listed = ", ".join(f"{word} {probability:.2f}" for word, probability in ranked)
        return self.say("probabilities", listed=listed) if listed else ""

    def _read(self, text: str, schema: Mapping[str, Any], data: tuple[str, ...]) -> dict[str, Any]:
        if self.prompt.earlier:
            with suppress(InvalidReply):
                return read_reply(text, self.prompt.earlier, data)
        return read_reply(text, schema, data)

    def _render(
        self, case: Case, answer: Answer, values: Mapping[str, Any], schema: Mapping[str, Any]
    ) -> tuple[str, str]:
        texts = {
            "input": case.transcript,
            "context": context_of(case, answer),
            "answer": as_text(answer),
            "rival": answer.rival,
        }
        # Some servers only constrain sampling with the schema, and the model never sees it.
        rules = self.say(
            rules_key(self.verdict_only), schema=json.dumps(schema, ensure_ascii=False)
        )
        variables = {
            **{name: fence(name, text) if text else "" for name, text in texts.items()},
            "references": [fence("reference", text) for text in case.references if text.strip()],
            "tags": {name: fence("tag", text) for name, text in case.tags.items()},
            **values,
        }
        system = self.prompt.system.render(variables).strip()
        user = self.prompt.user.render(variables).strip()
        return f"{system}\n\n{rules}", user

    async def _call(self, request: Request) -> str:
        name = self.model.name
        try:
            reply: Reply = await self.model.complete(request)
        except CallError as error:
            self.exchanges.append(Exchange(name, request.messages, "", f"no reply: {error}"))
            raise NoVerdict(self.say("failed", judge=name, problem=error)) from None
        if reply.stop == "done":
            self.probabilities = reply.probabilities if self.verdict_only else None
            return reply.text
        problem = "it was cut off" if reply.stop == "length" else "it is a refusal"
        self.exchanges.append(Exchange(name, request.messages, reply.text, problem))
        raise NoVerdict(self.say(reply.stop, judge=name, reason=reply.text[:200]).strip())


def rules_key(verdict_only: bool) -> str:
    """The wording of the rules that every judge is given."""
    return "verdict_rules" if verdict_only else "rules"


def context_of(case: Case, answer: Answer) -> str | None:
    """What the application retrieved, even if nothing, or else the case's; then tools' results."""
    context = case.context if answer.context is None else answer.context
    results = [c.result for c in answer.tool_calls if c.result and c.result not in (context or "")]
    return "\n\n".join(filter(None, [context, *results])) if results else context


def as_text(answer: Answer) -> str:
    """An answer as a judge reads it: its text, then its calls; or a trajectory, as it went."""
    steps = [line for call in answer.tool_calls for line in (call.preamble, _call_line(call))]
    answered = any(call.result is not None or call.preamble for call in answer.tool_calls)
    return "\n".join(filter(None, [*steps, answer.text] if answered else [answer.text, *steps]))


def _call_line(call: ToolCall) -> str:
    line = {"tool": call.name, "arguments": dict(call.arguments), "tool_returned": call.result}
    return json.dumps({k: v for k, v in line.items() if v is not None}, ensure_ascii=False)
