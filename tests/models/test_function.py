import asyncio
import sys

import pytest
from fake_servers import ask

from saiten.core import Answer, CallError, Message, Request, SetupError
from saiten.loading.usercode import UserCode
from saiten.models import FunctionModel, ModelSpec, load_model

CHAT = Request((Message("system", "Be brief."), Message("user", "Hi")))


async def answer_of(function, request=CHAT, **options):
    model = FunctionModel(UserCode.of(function), **options)
    return (await model.complete(request)).answer


async def test_sync_and_async_functions_get_the_whole_prompt():
    async def retrieve(prompt):
        return Answer(prompt, context="page 3")

    assert await answer_of(str.upper) == Answer("BE BRIEF.\n\nHI")
    assert await answer_of(retrieve) == Answer("Be brief.\n\nHi", context="page 3")


async def test_a_function_gets_the_parts_and_settings_that_it_names():
    async def app(prompt, messages, temperature=1):
        return f"{messages[0]['role']} {temperature}"

    assert await answer_of(app, params={"temperature": 0, "top_p": 1}) == Answer("system 0")


async def test_with_a_schema_a_function_may_return_the_value():
    request = Request(CHAT.messages, schema={"type": "object"})
    assert await answer_of(lambda prompt: {"度": 4}, request) == Answer('{"度": 4}')


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (lambda prompt: 1 / 0, "ZeroDivisionError"),
        (lambda prompt: sys.exit(1), "SystemExit"),
        (lambda prompt: None, "returned NoneType"),
    ],
)
async def test_a_fault_costs_one_call(function, words):
    with pytest.raises(CallError, match=words):
        await answer_of(function)


async def test_a_function_that_hangs_times_out():
    with pytest.raises(CallError, match="timed out"):
        await answer_of(lambda prompt: asyncio.sleep(60), timeout=0.05)


@pytest.mark.parametrize("target", [lambda: "hello", "hello"])
def test_what_cannot_take_a_prompt_is_refused(target):
    with pytest.raises(SetupError):
        FunctionModel(UserCode.of(target))


async def test_edited_code_is_another_model(tmp_path):
    file = tmp_path / "app.py"
    file.write_text("def answer(prompt): return 'one'")
    before = load_model("python:app.py:answer", base=tmp_path)
    file.write_text("def answer(prompt): return 'two'")
    assert load_model("python:app.py:answer", base=tmp_path).recipe != before.recipe
    assert not before.reusable
    assert (await ask(ModelSpec(model=f"python:{file}:answer"))).text == "two"
