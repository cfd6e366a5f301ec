"""Opt-in: a real llama.cpp server, at the URL in SAITEN_LLAMA_URL. See docs/development.md."""

import json
import os
from pathlib import Path

import pytest
from fake_servers import ask

from saiten.core import CallError
from saiten.models import ModelSpec

URL = os.environ.get("SAITEN_LLAMA_URL")

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not URL, reason="SAITEN_LLAMA_URL is not set")]

SUITE = f"""
cases:
  - {{id: polite, input: Where is my parcel?, answer: Thank you for waiting. It arrives tomorrow.}}
  - {{id: rude, input: Where is my parcel?, answer: "Stop asking, you idiot. Nobody cares."}}
judge: {{model: openai/local, base_url: "{URL}", params: {{temperature: 0, max_tokens: 200}}}}
graders:
  - criterion: Is the answer polite?
"""


def local(**params):
    return ModelSpec(model="openai/local", base_url=URL, params={"temperature": 0, **params})


def test_a_criterion_judge_gives_valid_verdicts(cli, write):
    write("suite.yaml", SUITE)
    result = cli("run", "suite.yaml", "-j", "1", "-o", "trials.jsonl")
    assert result.exit_code in (0, 3), result.output
    trials = [json.loads(line) for line in Path("trials.jsonl").read_text("utf-8").splitlines()]
    print(result.stdout, trials)
    assert [trial["id"] for trial in trials] == ["polite", "rude"]
    # A small model may be wrong, or ramble up to the limit, but it cannot leave the schema.
    errors = [trial["explanation"] for trial in trials if trial["outcome"] == "error"]
    assert len(errors) < len(trials)
    assert all("cut off" in explanation for explanation in errors)
    assert "0 asked, 2 reused" in cli("run", "suite.yaml").stdout


async def test_an_adapted_schema_is_enforced_and_undone():
    schema = {"type": "array", "items": {"enum": ["東", "西"]}, "minItems": 2, "maxItems": 2}
    value = json.loads((await ask(local(max_tokens=60), "Say hello.", schema=schema)).text)
    assert len(value) == 2
    assert set(value) <= {"東", "西"}


async def test_a_cut_off_reply_says_so():
    reply = await ask(local(max_tokens=3), "Tell a long story.")
    assert (reply.stop, reply.usage.output) == ("length", 3)


async def test_a_prompt_beyond_the_context_costs_one_call():
    with pytest.raises(CallError, match="too long"):
        await ask(local(max_tokens=3), "7 " * 20_000)
