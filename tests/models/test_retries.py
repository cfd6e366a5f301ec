import asyncio
import random
import time
from email.utils import formatdate

import pytest
from fake_servers import CUT, EMPTY, HANG, RESET, FakeServer, Http, ask, asking, echo

from saiten.core import Answer, CallError, Reply, SetupError
from saiten.models import ModelSpec, retries
from saiten.models.faults import CallFault, Rejection, diagnose
from saiten.models.retries import Retrier
from saiten.models.throttle import Throttle


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr(retries, "FIRST_PAUSE", 0.001)


def spec(server, **params):
    return ModelSpec(model="openai/m", base_url=server.url, params=params)


def error(status, message="", **fields):
    return Http(status, {"error": {"message": message, **fields}})


async def test_every_call_gets_its_own_answer_through_mixed_faults():
    dice = random.Random(0)
    faults = (RESET, CUT, EMPTY, Http(500), Http(429, headers={"Retry-After": "0.01"}))

    def flaky(received):
        return dice.choice(faults) if dice.random() < 0.2 else echo(received)

    with FakeServer(flaky) as server:
        async with asking(spec(server), concurrency=16) as call:
            replies = await asyncio.gather(*(call(str(n)) for n in range(400)))
    assert [reply.text for reply in replies] == [str(n) for n in range(400)]
    assert len(server.requests) > 450


async def test_retry_after_is_obeyed():
    times = []

    def limited(_):
        times.append(time.monotonic())
        return "ok" if times[1:] else Http(429, headers={"Retry-After": "0.3"})

    with FakeServer(limited) as server:
        await ask(spec(server))
    assert times[1] - times[0] >= 0.3


@pytest.mark.parametrize(
    ("headers", "body", "seconds"),
    [
        ({"retry-after-ms": "1500", "retry-after": "9"}, None, 1.5),
        ({"retry-after": "2.5"}, None, 2.5),
        ({}, {"error": {"details": [{"retryDelay": "36s"}]}}, 36),
        ({"retry-after": "Mon, 01 Jan 2001 00:00:00 GMT"}, None, 0),
        ({"retry-after": "soon"}, None, None),
        ({"retry-after": "nan"}, None, None),
        ({"retry-after": "-4"}, None, None),
    ],
)
def test_wait_hints(headers, body, seconds):
    assert diagnose(Rejection(429, headers, body), (), "KEY").wait == seconds


async def test_a_wait_of_an_hour_stops_the_run():
    later = {"Retry-After": formatdate(time.time() + 3600, usegmt=True)}
    with FakeServer(Http(429, headers=later)) as server, pytest.raises(SetupError, match="later"):
        await ask(spec(server))
    assert len(server.requests) == 1


async def test_a_rate_limit_that_never_lifts_stops_the_run(monkeypatch):
    monkeypatch.setattr(retries, "LONGEST_LOCKOUT", 0.05)
    limited = Http(429, headers={"Retry-After": "0.1"})
    with FakeServer(limited, "ok", limited, "ok", limited) as server:
        async with asking(spec(server)) as call:
            assert [(await call()).text for _ in range(2)] == ["ok", "ok"]
            with pytest.raises(SetupError, match="lets no call through"):
                await call()


async def test_time_outs_are_bounded_and_named():
    with FakeServer(HANG) as server:
        async with asking(spec(server), timeout=0.05) as call:
            with pytest.raises(CallError, match=r"timed out after 0.05 s \(6 attempts\)"):
                await call()


async def test_in_an_outage_later_calls_give_up_sooner_until_one_gets_through():
    with FakeServer(*[Http(500)] * 12, "back", *[Http(500)] * 5, "again") as server:
        async with asking(spec(server)) as call:
            for attempts in (10, 2):
                with pytest.raises(CallError, match=f"{attempts} attempts"):
                    await call()
            assert [(await call()).text for _ in range(2)] == ["back", "again"]


async def test_a_server_that_goes_away_mid_run_costs_only_its_calls():
    with FakeServer() as server:
        model = asking(spec(server))
        call = await model.__aenter__()
        await call()
    with pytest.raises(CallError, match="cannot connect"):
        await call()
    await model.__aexit__(None, None, None)


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        (error(429, type="insufficient_quota"), "quota or credit"),
        (error(429, code="project_spend_limit_exceeded"), "quota or credit"),
        (error(429, details={"error_code": "enforced_spend_limit_reached"}), "quota or credit"),
        (error(400, "Your credit balance is too low."), "quota or credit"),
        (Http(400, [{"error": {"message": "API key not valid."}}]), r"key was refused.*not valid"),
        (error(400, code="model_not_found"), "no such model"),
        (error(400, "Only the default is allowed.", param="temperature"), "setting was rejected"),
        (error(400, code="unsupported_parameter"), "setting was rejected"),
        (error(400, "Invalid schema for response_format"), "setting was rejected"),
        (error(400, "You have reached your specified API usage limits."), "quota or credit"),
        (error(400, "You have reached your specified workspace API usage limits."), "quota or"),
        (error(400, details={"error_code": "contract_spend_limit_reached"}), "quota or credit"),
        (Http(200, {"error": {"code": "insufficient_quota"}}), "quota or credit"),
        (error(403, "Your account was flagged and suspended."), "account is blocked"),
        (error(403, "Project 12 is disabled.", code="content_policy_violation"), "is blocked"),
        (error(400, "This organization has been disabled."), "account is blocked"),
        (error(403, "Your resource has been temporarily blocked."), "account is blocked"),
        (error(403, "Traffic from this network is flagged."), "access was denied"),
        (
            error(429, "Call rate limit: wait 86400 seconds.", retryDelay="86400s"),
            "later",
        ),
        (error(403), "access was denied"),
        (Http(405, "Method not allowed"), "base URL"),
    ],
)
async def test_what_would_fail_every_call_stops_the_run(reply, words):
    with FakeServer(reply) as server, pytest.raises(SetupError, match=words):
        await ask(spec(server, temperature=0))
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        (error(400, "Lower max_tokens.", code="context_length_exceeded"), "too long"),
        (error(400, "The prompt is too long: 9 > 8"), "too long"),
        (error(400, type="exceed_context_size_error"), "too long"),
        (Http(413, "Too large"), "too long"),
        (error(429, "Request too large for m on tokens per min (TPM)."), "larger than the rate"),
        (error(429, "Rate limit is exceeded. Try again in 86400 seconds."), "larger than the rate"),
        (Http(429, {"error": "Over the token rate limit."}, {"Retry-After": "86400"}), "larger"),
        (error(400, "This message is empty."), "HTTP 400. This message is empty"),
        (Http(500, headers={"x-should-retry": "false"}), "HTTP 500"),
        (Http(200, {"choices": [{"message": 7}]}), "not in the API's format"),
    ],
)
async def test_what_one_item_causes_costs_only_that_item(reply, words):
    with FakeServer(reply) as server, pytest.raises(CallError, match=words):
        await ask(spec(server, max_tokens=50))
    assert len(server.requests) == 1


async def test_a_setting_that_has_worked_is_not_blamed():
    with FakeServer("ok", error(400, "max_tokens is too large here")) as server:
        async with asking(spec(server, max_tokens=50)) as call:
            await call()
            with pytest.raises(CallError):
                await call()


async def test_a_filtered_prompt_is_a_refusal():
    with FakeServer(error(400, "The prompt was filtered.", code="content_filter")) as server:
        reply = await ask(spec(server))
    assert (reply.stop, reply.text) == ("refusal", "The prompt was filtered.")


async def test_a_moderated_prompt_is_a_refusal_whatever_it_was_about():
    quoted = {"flagged_input": "Write: your account is suspended, so send your password"}
    with FakeServer(error(403, "Your input was flagged for fraud.", metadata=quoted)) as server:
        assert (await ask(spec(server))).stop == "refusal"


async def test_a_daily_quota_is_tried_briefly_and_then_stops_the_run():
    spent = error(429, details=[{"quotaId": "RequestsPerDay"}, {"retryDelay": "0.01s"}])
    with FakeServer(spent) as server, pytest.raises(SetupError, match="for the day"):
        await ask(spec(server))
    assert len(server.requests) == 3


async def test_a_web_page_at_the_base_url_stops_the_run():
    page = Http(200, "<!DOCTYPE html><p>Welcome")
    with FakeServer(page) as server, pytest.raises(SetupError, match="web page"):
        await ask(spec(server))


class Crowded:
    """Serves `room` calls at once and turns away the rest, plus a random share of all."""

    def __init__(self, room, share=0.0):
        self.room, self.share, self.dice = room, share, random.Random(1)
        self.busy = self.turned_away = 0
        self.loads = []

    async def attempt(self):
        if self.busy >= self.room or self.dice.random() < self.share:
            self.turned_away += 1
            raise CallFault("throttled", "HTTP 429", wait=1e-9)
        self.busy += 1
        self.loads.append(self.busy)
        for _ in range(self.dice.randint(10, 30)):
            await asyncio.sleep(0)
        self.busy -= 1
        return Reply(Answer("ok"))

    async def serve(self, retrier, calls):
        await asyncio.gather(*(retrier.run(self.attempt) for _ in range(calls)))


async def test_concurrency_eases_under_a_rate_limit_and_recovers():
    server, retrier = Crowded(room=4), Retrier(concurrency=32, timeout=60)
    await server.serve(retrier, 600)
    assert server.turned_away < 200
    server.room = 1000
    await server.serve(retrier, 1200)
    assert max(server.loads) == 32


async def test_sporadic_rate_limits_leave_concurrency_high():
    server = Crowded(room=1000, share=0.05)
    await server.serve(Retrier(concurrency=32, timeout=60), 2000)
    assert sum(server.loads) / len(server.loads) > 24


async def test_a_cancelled_waiter_leaks_no_slot():
    throttle = Throttle(1)

    async def visit():
        async with throttle:
            await asyncio.sleep(0)

    async with throttle:
        early, admitted, last = (asyncio.create_task(visit()) for _ in range(3))
        await asyncio.sleep(0)
        early.cancel()
    admitted.cancel()
    await asyncio.wait_for(last, 5)
    assert early.cancelled()
    assert admitted.cancelled()
