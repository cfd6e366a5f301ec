import json

import pytest

from saiten.core import Answer, Case, DataError, ToolCall
from saiten.graders.tool_call import ToolCallGrader

OSLO = {"name": "forecast", "arguments": {"city": "Oslo", "days": 1}}


async def grade(reference, *calls, text="", **options):
    answer = Answer(text, tuple(ToolCall(name, arguments) for name, arguments in calls))
    written = reference if isinstance(reference, str) else json.dumps(reference)
    return await ToolCallGrader(options).grade(Case("", written), answer)


@pytest.mark.parametrize(
    ("name", "arguments", "kinds"),
    [
        ("forecast", {"days": 1.0, "city": "ＯＳＬＯ", "unit": None}, []),
        ("forecast", {"city": "Bergen", "days": 1}, ["argument"]),
        ("forecast", {"city": "Oslo", "days": "1"}, ["argument"]),
        ("forecast", {"city": "Oslo", "days": True}, ["argument"]),
        ("forecast", {}, ["argument", "argument"]),
        ("forecast", {"city": "Oslo", "days": 1, "unit": "F"}, ["argument"]),
        ("history", {"city": "Oslo", "days": 1}, ["omission", "addition"]),
    ],
)
async def test_name_and_arguments_must_be_right(name, arguments, kinds):
    verdict = await grade(OSLO, (name, arguments))
    assert [finding.kind for finding in verdict.findings] == kinds
    assert verdict.passed == (not kinds)


async def test_extra_arguments_can_be_allowed():
    call = ("forecast", {"city": "Oslo", "days": 1, "unit": "F"})
    assert (await grade(OSLO, call, allow_extra=True)).passed


@pytest.mark.parametrize("reference", ["none", "null", "[]", '{"name": null}'])
async def test_a_reference_can_ask_for_no_call(reference):
    assert (await grade(reference, text="Hello!")).passed
    assert not (await grade(reference, ("forecast", {}))).passed


async def test_several_calls_pair_up_in_any_order():
    wanted = [{"name": "forecast"}, OSLO]
    oslo, rome = ("forecast", OSLO["arguments"]), ("forecast", {"city": "Rome"})
    assert (await grade(wanted, oslo, rome)).passed
    assert not (await grade(wanted, oslo)).passed
    assert not (await grade(OSLO, oslo, oslo)).passed


async def test_a_recorded_call_may_be_json_text():
    recorded = [{"function": {"name": "forecast", "arguments": json.dumps(OSLO["arguments"])}}]
    assert (await grade(OSLO, text=json.dumps(recorded))).passed
    assert not (await grade(OSLO, text="I would call forecast for Oslo.")).passed


@pytest.mark.parametrize("reference", ["", "forecast", '{"name": "f", "argumants": {}}', "[1]"])
def test_a_reference_that_is_no_call_is_a_data_error(reference):
    with pytest.raises(DataError, match="a list of those, or none"):
        ToolCallGrader().check(Case("", reference))
