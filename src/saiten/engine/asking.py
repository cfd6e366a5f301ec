"""Asks the model under test, and settles the replies that no grader should see."""

from dataclasses import replace
from functools import lru_cache

from saiten.core import (
    Answer,
    CallError,
    Case,
    DataError,
    Finding,
    Lang,
    Reply,
    Request,
    SetupError,
    Tool,
    Usage,
    Verdict,
)
from saiten.core.faults import REFUSAL, SCHEMA
from saiten.engine.stored import StoredModel
from saiten.models.tools import read_tools
from saiten.suite.prompt import Prompt
from saiten.text.literals import json_in
from saiten.text.reasoning import gradable
from saiten.text.wording import Wording


def request_for(
    model: StoredModel, prompt: Prompt, case: Case, repeat: int = 0
) -> tuple[Request, Prompt]:
    """The call for a case, and the prompt whose declared shapes the reply is held to.

    Raises `DataError`. A `tools` tag that the prompt lays out itself is only a tag.
    """
    request = prompt.request(case, repeat)
    if "tags" in model.takes:
        request = replace(request, tags=case.tags)
    if "context" in model.takes:
        request = replace(request, context=case.context)
    written = case.tags.get("tools")
    if not written or prompt.names("tools") or not (own := _own_tools(written)):
        return request, prompt
    tools, shapes = own
    if prompt.output and tools:
        raise DataError("the case has tools, and the suite declares an 'output'. Choose one.")
    return replace(request, tools=tools), prompt if prompt.output else shapes


@lru_cache(maxsize=256)
def _own_tools(written: str) -> tuple[tuple[Tool, ...], Prompt] | None:
    """None for a cell that defines no tools, such as a list of names. `[]` offers none."""
    data = json_in(written)
    if data is None and written.lstrip().startswith(("[{", "{")):
        raise DataError("the case's tools are not valid JSON.")
    if data is None or (isinstance(data, list) and any(isinstance(each, str) for each in data)):
        return None
    try:
        tools = read_tools(data) if data else ()
        return tools, Prompt(tools=tools)
    except SetupError as error:
        raise DataError(f"the case's tools: {error}") from None


async def ask(
    model: StoredModel, prompt: Prompt, case: Case, repeat: int, lang: Lang
) -> tuple[Reply, Verdict | None]:
    """The reply, and the verdict for every grader if the reply already decides it.

    A failed or cut-off call is an `error`, since the model's answer is unknown. A refusal, a tool
    call that cannot be read, or a reply outside the declared shape, is the model's own `fail`.
    """
    say = Wording("saiten.engine", "asking", lang)
    request, prompt = request_for(model, prompt, case, repeat)
    try:
        reply = await model.complete(request)
    except CallError as error:
        failed = Verdict("error", explanation=str(error))
        return Reply(Answer(), usage=error.billed or Usage()), failed
    settled = None
    if reply.stop == "length":
        settled = Verdict("error", explanation=say("length"))
    elif reply.stop == "refusal":
        settled = _failed(REFUSAL, say("refusal"))
    elif reply.stop == "malformed":
        settled = _failed(SCHEMA, say("malformed"))
    elif prompt.output or prompt.arguments:
        try:
            problem = _shape_problem(prompt, gradable(reply.answer), say)
            settled = _failed(SCHEMA, problem) if problem else None
        except CallError as error:
            settled = Verdict("error", explanation=str(error))
    return reply, settled


def _failed(kind: str, message: str) -> Verdict:
    return Verdict("fail", explanation=message, findings=(Finding(kind, message),))


def _shape_problem(prompt: Prompt, answer: Answer, say: Wording) -> str | None:
    """Providers enforce only part of a schema, so the whole of it is checked here."""
    if prompt.output:
        from saiten.text.schemas import load_json

        try:
            problems = prompt.output.problems(load_json(answer.text))
        except ValueError as error:
            problems = [str(error)]
        if problems:
            return say("shape", problem=problems[0])
    for call in answer.tool_calls if prompt.arguments else ():
        schema = prompt.arguments.get(call.name)
        if problems := schema.problems(dict(call.arguments)) if schema else [say("unknown_tool")]:
            return say("tool", tool=call.name, problem=problems[0])
    return None
