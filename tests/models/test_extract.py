import threading

import pytest
from fakes import ScriptedModel
from pydantic import BaseModel, Field

from saiten.core import Answer, CallError, Reply, SetupError
from saiten.models.extract import extract


class Reading(BaseModel):
    city: str
    celsius: float = Field(le=60)


GOOD = {"city": "Oslo", "celsius": 4}


async def test_the_shape_is_declared_and_shown():
    model = ScriptedModel(GOOD)
    assert await extract(model, "How warm?", Reading) == Reading(**GOOD)
    (request,) = model.requests
    assert request.schema == Reading.model_json_schema()
    assert request.messages[0].content.startswith("How warm?")
    assert '"celsius"' in request.messages[0].content


async def test_any_type_will_do_and_a_code_block_is_unwrapped():
    assert await extract(ScriptedModel("```json\n[2, 3]\n```"), "Primes?", list[int]) == [2, 3]


async def test_an_invalid_reply_is_told_its_fault_in_the_prompts_language():
    model = ScriptedModel({"city": "Oslo", "celsius": 400}, GOOD)
    assert (await extract(model, "オスロは何度ですか。", Reading)).celsius == 4
    complaint = model.requests[1].messages[-1].content
    assert "celsius" in complaint
    assert "スキーマ" in complaint


@pytest.mark.parametrize(
    "reply",
    [
        {"city": "Oslo"},
        'Probably {"city": "Oslo", "celsius": 4}',
        '{"city": "Oslo", "celsius": 4, "celsius": 5}',
        '{"city": "Oslo", "celsius": -Infinity}',
        "",
    ],
)
async def test_twice_invalid_raises(reply):
    model = ScriptedModel(reply)
    with pytest.raises(CallError, match="invalid reply twice"):
        await extract(model, "How warm?", Reading)
    assert len(model.requests) == 2


@pytest.mark.parametrize(("stop", "words"), [("length", "cut off"), ("refusal", "refused")])
async def test_an_unfinished_reply_raises_even_if_it_parses(stop, words):
    with pytest.raises(CallError, match=words):
        await extract(ScriptedModel(Reply(Answer("12"), stop)), "How many?", int)


async def test_a_type_with_no_schema_is_refused_before_any_call():
    with pytest.raises(SetupError, match="JSON Schema"):
        await extract(ScriptedModel(), "?", threading.Thread)
