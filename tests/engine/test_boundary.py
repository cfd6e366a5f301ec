"""Whatever users' models and graders do costs their own verdicts, and no others."""

import asyncio
import concurrent.futures
import random
import threading
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from fakes import ScriptedModel
from hypothesis import given
from hypothesis import strategies as st

import saiten
from saiten import Answer, Grader, Model, Reply, Usage, Verdict
from saiten.engine.run import run_plan
from saiten.engine.session import Controls
from saiten.graders.base import BaseGrader
from saiten.suite.graders import GraderSpec, grader_specs
from saiten.suite.models import model_choices
from saiten.suite.plan import Plan
from saiten.tables.cases import CaseFile

KEY = "k3y-0123456789-abcdef"


class Unprintable(saiten.CallError):
    def __str__(self):
        raise RuntimeError


class Unusual(BaseException):
    pass


ERRORS = [
    *(ValueError, SystemExit, StopIteration, StopAsyncIteration, GeneratorExit, TimeoutError),
    *(asyncio.CancelledError, concurrent.futures.CancelledError, Unprintable, Unusual),
    lambda: ValueError("half a pair: \ud83d"),
    lambda: BaseExceptionGroup("", [SystemExit(1), asyncio.CancelledError()]),
]
FAULTS = [*ERRORS, "cancels itself", "returns nothing"]


def behave(fault, result):
    if fault == "cancels itself":
        asyncio.current_task().cancel()
    elif callable(fault):
        raise fault()
    return None if fault else result


def model_of(form, says, faults, dice):
    def plain(prompt):
        return behave(faults.get(prompt), f"{says} {prompt}")

    async def waiting(prompt):
        for _ in range(dice.randrange(4)):
            await asyncio.sleep(0)
        return plain(prompt)

    class Own(Model):
        name = "own"

        async def complete(self, request):
            text = await waiting(request.messages[-1].content)
            return text and Reply(Answer(text))

    return [plain, waiting, Own()][form]


def grader_of(form, says, faults, dice):
    def plain(case, answer):
        return behave(faults.get(case.input), Verdict("pass", value=[says, answer]))

    async def waiting(case, answer):
        for _ in range(dice.randrange(4)):
            await asyncio.sleep(0)
        return plain(case, answer)

    class Own(Grader):
        costly = True

        async def grade(self, case, answer):
            return await waiting(case, answer.text)

    return [plain, waiting, Own()][form]


PROMPTS = st.sampled_from("abcd")
PARTS = st.lists(
    st.tuples(st.integers(0, 2), st.dictionaries(PROMPTS, st.sampled_from(FAULTS), max_size=2)),
    min_size=1,
    max_size=3,
)


@given(
    prompts=st.lists(PROMPTS, min_size=1, max_size=6),
    models=PARTS,
    graders=PARTS,
    repeats=st.integers(1, 2),
    concurrency=st.integers(1, 12),
    timeout=st.sampled_from([None, 60]),
    seed=st.integers(0, 99),
)
def test_every_verdict_that_is_due_is_given_by_its_own_grader_on_its_own_models_reply(
    prompts, models, graders, seed, repeats, **options
):
    dice = random.Random(seed)
    with TemporaryDirectory() as store:
        summary = saiten.run(
            [{"input": prompt} for prompt in prompts],
            [grader_of(form, n, faults, dice) for n, (form, faults) in enumerate(graders)],
            models=[model_of(form, n, faults, dice) for n, (form, faults) in enumerate(models)],
            repeats=repeats,
            store=store,
            **options,
        )
        trials = list(summary.trials())
    assert summary.complete
    totals = [result.total for result in summary.results]
    assert totals == [len(prompts) * repeats] * (len(models) * len(graders))
    assert len(trials) == sum(totals)
    seats = [(result.model, result.grader) for result in summary.results]
    for trial in trials:
        model, grader = divmod(seats.index((trial.model, trial.grader)), len(graders))
        prompt = trial.row.case.input
        if prompt in models[model][1] or prompt in graders[grader][1]:
            assert trial.verdict.outcome == "error"
        else:
            assert trial.verdict.value == [grader, f"{model} {prompt}"]


@pytest.mark.parametrize("form", range(3))
@pytest.mark.parametrize("timeout", [None, 60])
def test_each_fault_costs_one_verdict(form, timeout):
    faults = {str(n): fault for n, fault in enumerate(FAULTS)}
    rows = [{"input": prompt} for prompt in (*faults, "sound")]
    for of_model, of_grader in ((faults, {}), ({}, faults)):
        model = model_of(form, 0, of_model, random.Random(0))
        grader = grader_of(form, 0, of_grader, random.Random(0))
        summary = saiten.run(rows, grader, models=model, timeout=timeout)
        [result] = summary.results
        assert (result.passed, result.error, summary.exit_status) == (1, len(FAULTS), 3)


@pytest.mark.parametrize("later", [2, 4])
async def test_a_run_whose_cases_change_under_it_is_not_complete(later):
    class Shifting:
        sizes = iter([3, later])

        def __iter__(self):
            return iter(CaseFile([{"answer": "a", "reference": "a"}] * next(self.sizes)))

    summary = await run_plan(Plan("cases", Shifting(), grader_specs("exact")), Controls())
    assert (summary.complete, summary.exit_status) == (False, 3)
    assert f"3 answers were due, {later} were reached" in summary.notes[0]


def outcomes(summary):
    return [trial.verdict.outcome for trial in summary.trials()]


@pytest.fixture
def never():
    event = threading.Event()
    yield event
    event.set()


@pytest.mark.parametrize("form", ["waits", "blocks", "blocks in a task", "ignores cancelling"])
def test_a_timeout_holds_for_objects_and_for_code_that_blocks(form, never):
    async def stall(text):
        async def block():
            never.wait()

        await asyncio.sleep(0.01)
        while text == "b" and not never.is_set():
            if form.startswith("blocks"):
                await (block() if form == "blocks" else asyncio.create_task(block()))
            try:
                await asyncio.sleep(0.05)
            except asyncio.CancelledError:
                if form == "waits":
                    raise

    class Slow(Grader):
        async def grade(self, case, answer):
            await stall(answer.text)
            return Verdict("pass")

    class Late(Model):
        name = "late"

        async def complete(self, request):
            await stall(request.input)
            return Reply(Answer("a"))

    rows = [{"input": text, "answer": text, "reference": "a"} for text in "abc"]
    graded = saiten.grade(rows, Slow(), timeout=0.5)
    asked = saiten.run(rows, "exact", models=Late(), timeout=0.5)
    for summary in (graded, asked):
        assert outcomes(summary) == ["pass", "error", "pass"]
        assert "timed out after 0.5 s" in summary.results[0].examples[0].explanation


async def test_an_interrupted_run_does_not_wait_behind_code_that_blocks(never):
    entered, closed = threading.Event(), threading.Event()

    class Stuck(ScriptedModel):
        async def complete(self, request):
            entered.set()
            never.wait()

        async def aclose(self):
            closed.set()

    rows = CaseFile([{"input": "a", "reference": "a"}])
    plan = Plan("cases", rows, grader_specs("exact"), model_choices(Stuck()))
    run = asyncio.create_task(run_plan(plan, Controls(timeout=3600)))
    await asyncio.to_thread(entered.wait)
    run.cancel()
    await asyncio.wait([run], timeout=30)
    assert (run.cancelled(), closed.is_set()) == (True, True)


def test_time_in_which_other_calls_block_the_loop_does_not_count():
    shared = asyncio.Semaphore(12)

    async def blocking(case, answer):
        async with shared:
            await asyncio.sleep(0)
            time.sleep(0.1)
        return True

    assert outcomes(saiten.grade([{"answer": "a"}] * 16, blocking, timeout=0.8)) == ["pass"] * 16


def test_a_function_from_python_gets_the_timeout_and_the_settings(never):
    def app(prompt, temperature=1):
        return never.wait() if prompt == "b" else str(temperature)

    rows = [{"input": text, "reference": "0"} for text in "ab"]
    summary = saiten.run(rows, "exact", models=app, params={"temperature": 0}, timeout=0.5)
    assert outcomes(summary) == ["pass", "error"]


async def test_a_timed_grader_can_ask_the_runs_judge():
    class Asks(BaseGrader):
        kind = "asks"

        async def mark(self, case, answer):
            reply = await self.setting.judges[0].complete(saiten.Request((), answer.text))
            return Verdict(reply.text)

    class Spec(GraderSpec):
        def build(self, setting):
            return Asks({}, setting)

    summary = saiten.grade([{"answer": "a"}], Spec("asks"), judge=ScriptedModel("pass"), timeout=9)
    [trial] = summary.trials()
    assert (trial.verdict.outcome, trial.judge_usage) == ("pass", Usage(10, 2))


@pytest.mark.parametrize("method", ["check", "warm_up"])
def test_a_grader_that_cannot_start_is_a_set_up_error(method):
    grader = type("Broken", (Grader,), {method: lambda *_: 1 / 0})()
    with pytest.raises(saiten.SetupError, match=r"'Broken'.*ZeroDivisionError"):
        saiten.grade([{"answer": "a"}], grader)


def test_replies_that_are_not_quite_replies():
    class Sloppy(ScriptedModel):
        async def aclose(self):
            raise OSError

    model = Sloppy(
        Reply(Answer("a"), usage=Usage(None, 10**400)),
        Reply(Answer("a"), "tool_calls"),
        Reply("a"),
        Reply(Answer("a", [{"name": "f", "arguments": {(1, 2): 3}}])),
    )
    rows = [{"input": text, "reference": "a"} for text in "abcd"]
    summary = saiten.run(rows, "exact", models=model, concurrency=1)
    assert outcomes(summary) == ["pass", "error", "error", "error"]


def test_a_functions_tool_calls_are_graded_as_dicts_and_fail_if_unreadable():
    def app(prompt):
        return Answer(None, [{"function": {"name": "find", "arguments": prompt}}])

    expected = '{"name": "find", "arguments": {"n": 1}}'
    rows = [{"input": text, "reference": expected} for text in ('{"n": 1}', '{"n": 2}', "{n")]
    assert outcomes(saiten.run(rows, "tool-call", models=app)) == ["pass", "fail", "fail"]


@pytest.mark.parametrize("kept", ["Lima</think>Cusco", "<think>Lima"])
def test_reasoning_is_dropped_once_however_a_grader_is_called(kept):
    text, exact = f"<think>x</think>{kept}", saiten.load_grader("exact")
    for reference, outcome in ((kept, "pass"), ("Cusco", "fail")):
        direct = asyncio.run(exact.grade(saiten.Case("", (reference,)), Answer(text)))
        assert saiten.mark(text, "exact", reference=reference).outcome == direct.outcome == outcome


def test_reasoning_reaches_no_users_grader_and_no_schema(write):
    texts = ["<think>No.</think>4", "<think>It may be 4"]
    summary = saiten.grade([{"answer": text} for text in texts], lambda case, text: text == "4")
    assert outcomes(summary) == ["pass", "error"]
    suite = write("suite.yaml", "output: {type: integer}\ncases: [{input: '0'}, {input: '1'}]")
    summary = saiten.run(suite, lambda case, text: True, models=lambda p: texts[int(p[0])])
    assert outcomes(summary) == ["pass", "error"]


@pytest.mark.parametrize("variable", ["OPENAI_API_KEY", "MY_APP_TOKEN", "db_password"])
def test_a_key_that_users_code_repeats_reaches_no_store_or_report(variable, monkeypatch, write):
    monkeypatch.setenv(variable, KEY)

    def app(prompt):
        if prompt == "a":
            raise OSError(f"401 for {KEY}, and for sk-{'x' * 24}")
        return Answer(f"Mine is {KEY}", context=[KEY]) if prompt == "b" else "Hi"

    def grader(case, answer):
        if case.input == "c":
            raise OSError({"Authorization": f"Bearer {KEY}"})
        return Verdict("fail", value={"url": Path(KEY)}, explanation=KEY)

    summary = saiten.run([{"input": p} for p in "abcd"], grader, models=app, output="out.jsonl")
    saiten.write_report(summary, "report.html")
    assert Counter(outcomes(summary)) == {"error": 2, "fail": 2}
    written = b"".join(path.read_bytes() for path in Path().rglob("*") if path.is_file())
    assert b"401 for [hidden], and for [hidden]" in written
    assert KEY.encode() not in written
