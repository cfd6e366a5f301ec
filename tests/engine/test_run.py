import asyncio

import pytest
from fakes import ScriptedModel

import saiten
from saiten import Answer, CallError, Grader, Reply, SetupError, ToolCall, Usage, Verdict

PASS, FAIL = ({"explanation": "So.", "verdict": verdict} for verdict in ("pass", "fail"))


def cases(count, **more):
    return [{"input": f"q{n}", "reference": "yes", **more} for n in range(count)]


def counts(summary):
    return [(r.passed, r.failed, r.unsure, r.error) for r in summary.results]


def outcome_of(case, answer):
    return Verdict(answer)


@pytest.mark.parametrize(
    ("outcomes", "min_score", "status"),
    [
        ("pass pass error error error", 0.9, 3),
        ("pass pass pass unsure", 0.75, 0),
        ("pass fail fail unsure", 0.6, 1),
        ("unsure unsure", 0.0, 3),
        ("pass fail unsure", None, 0),
        ("pass error", None, 3),
    ],
)
def test_the_gate_takes_the_best_and_the_worst_case(outcomes, min_score, status):
    rows = [{"answer": outcome} for outcome in outcomes.split()]
    assert saiten.grade(rows, outcome_of, min_score=min_score).exit_status == status


def test_the_json_summary_is_as_promised():
    rows = [{"answer": outcome} for outcome in ["pass"] * 7 + ["unsure"] * 2]
    [result] = saiten.grade(rows, outcome_of).to_dict()["results"]
    promised = {"model": None, "grader": "python", "total": 9, "pass": 7, "fail": 0}
    assert (promised | {"unsure": 2, "error": 0, "score": 1.0}).items() <= result.items()
    assert result["interval"] == pytest.approx([0.65, 1.0], abs=0.005)


def test_repeats_are_asked_apart_and_do_not_narrow_the_interval():
    once = saiten.run(cases(5), "exact", models=ScriptedModel("yes"))
    model = ScriptedModel("yes")
    [result] = saiten.run(cases(5), "exact", models=model, repeats=4).results
    assert len(model.requests) == 15  # The first repeat was stored.
    assert result.interval == pytest.approx(once.results[0].interval)
    assert result.reliability.pass_hat_k.worst == 1


def test_refusals_fail_and_cut_off_or_failed_calls_are_errors():
    cut, refused = Reply(Answer("ye"), "length"), Reply(Answer("yes"), "refusal")
    model = ScriptedModel("yes", refused, cut, CallError("Timed out."), "yes")
    summary = saiten.run(cases(4), "exact", models=model, concurrency=1)
    reasons = [trial.verdict.explanation for trial in summary.trials()]
    assert counts(summary) == [(1, 1, 0, 2)]
    assert "refused" in reasons[1] and "cut off" in reasons[2] and reasons[3] == "Timed out."
    # Only the failed call is made again.
    assert counts(saiten.run(cases(4), "exact", models=model)) == [(2, 1, 0, 1)]
    assert len(model.requests) == 5


def test_another_grader_costs_no_new_answers_but_fresh_asks_again():
    model = ScriptedModel("yes")
    saiten.run(cases(3), "exact", models=model)
    [spent] = saiten.run(cases(3), ["contains", "overlap"], models=model).spending
    assert (spent.asked, spent.reused, spent.input_tokens) == (0, 3, 30)
    saiten.run(cases(3), "exact", models=model, fresh=True)
    assert len(model.requests) == 6


def test_models_stand_side_by_side_and_share_no_reply():
    models = [ScriptedModel("yes", name="a"), ScriptedModel("no", name="b")]
    summary = saiten.run(cases(2, answer="yes", label="true"), "exact", models=models)
    assert [(r.model, r.score, r.agreement) for r in summary.results] == [
        ("a", 1.0, None),
        ("b", 0.0, None),
    ]


def test_a_judge_is_asked_once_per_repeat_and_never_again():
    judge = ScriptedModel(PASS)
    for _ in range(2):
        summary = saiten.grade(cases(2, answer="a"), "criterion:Good?", judge=judge, repeats=2)
    assert len(judge.requests) == 4
    assert [trial.judge_usage for trial in summary.trials()] == [Usage(10, 2)] * 4
    assert next(summary.trials()).verdict.exchanges[0].model == "scripted"


def test_a_judges_unusable_reply_is_an_error_now_and_asked_again_next_time():
    judge = ScriptedModel(PASS, FAIL, "Hard to say.", "Hard to say.", PASS)
    run = {"judge": judge, "concurrency": 1}
    assert counts(saiten.grade(cases(3, answer="a"), "criterion:Good?", **run)) == [(1, 1, 0, 1)]
    assert counts(saiten.grade(cases(3, answer="a"), "criterion:Good?", **run)) == [(2, 1, 0, 0)]
    assert len(judge.requests) == 5


def test_a_python_model_is_reused_only_to_finish_an_interrupted_run(write):
    code = (
        "import pathlib, saiten\n"
        "def app(prompt):\n"
        "    if prompt == 'q4' and pathlib.Path('stop').exists(): raise saiten.SetupError('x')\n"
        "    return 'yes'\n"
    )
    write("app.py", code)
    stop = write("stop", "")

    def asked():
        summary = saiten.run(cases(6), "exact", models="python:app.py:app", concurrency=1)
        assert counts(summary) == [(6, 0, 0, 0)]
        return summary.spending[0].asked

    def interrupt():
        stop.touch()
        with pytest.raises(SetupError):
            asked()
        stop.unlink()

    interrupt()
    assert [asked(), asked()] == [2, 6]
    interrupt()
    write("app.py", code + "# edited\n")
    assert asked() == 6


def test_costly_verdicts_survive_an_interruption():
    class Slow(Grader):
        costly, seen = True, ()

        async def grade(self, case, answer):
            self.seen += (case.input,)
            if self.seen == ("q0", "q1", "q2"):
                raise SetupError("Stop.")
            return Verdict("pass")

    grader = Slow()
    with pytest.raises(SetupError):
        saiten.grade(cases(3, answer="a"), grader, concurrency=1)
    assert counts(saiten.grade(cases(3, answer="a"), grader)) == [(3, 0, 0, 0)]
    assert grader.seen == ("q0", "q1", "q2", "q2")


def test_a_bad_row_is_found_before_any_call():
    model = ScriptedModel("yes")
    with pytest.raises(saiten.DataError, match=r"case 3: .*needs a reference"):
        saiten.run([*cases(2), {"input": "q", "reference": " "}], "exact", models=model)
    assert model.requests == []


def test_a_grader_that_breaks_gives_an_error_and_no_score():
    class Broken(Grader):
        async def grade(self, case, answer):
            return {"a": Verdict("pass"), "b": True}[answer.text]

    summary = saiten.grade([{"answer": text} for text in "abc"], Broken())
    assert (counts(summary), summary.results[0].score) == ([(1, 0, 0, 2)], 1.0)


def test_replies_outside_the_declared_shape_fail(write):
    schema = "{type: object, properties: {n: {type: integer, maximum: 5}}}"
    head = "cases: [{input: a}, {input: b}, {input: c}]\n"
    suite = write("a.yaml", f"{head}output: {schema}")
    model = ScriptedModel({"n": 5}, {"n": 6}, "five")
    assert counts(saiten.run(suite, lambda c, a: True, models=model)) == [(1, 2, 0, 0)]
    suite = write("b.yaml", f"{head}tools: [{{name: f, parameters: {schema}}}]")
    calls = (ToolCall("f", {"n": 5}), ToolCall("f", {"n": 6}), ToolCall("g"))
    model = ScriptedModel(*(Reply(Answer(tool_calls=(call,))) for call in calls))
    assert counts(saiten.run(suite, lambda c, a: True, models=model)) == [(1, 2, 0, 0)]


def test_slices_samples_and_metrics():
    rows = [{"answer": str(n), "Half": n // 10} for n in range(20)]

    def grader(case, answer):
        return Verdict.scored(int(answer) < 10, metrics={"size": int(answer)})

    [result] = saiten.grade(rows, grader, by="half").results
    assert {key: part.score for key, part in result.slices["half"].items()} == {"0": 1, "1": 0}
    assert result.metrics == {"size": 9.5}
    assert [example.answer for example in result.examples] == ["10", "11", "12"]

    def drawn(**options):
        return [trial.row.id for trial in saiten.grade(rows, grader, **options).trials()]

    assert drawn(limit=3) == ["1", "2", "3"] != drawn(limit=3, seed=1)
    assert set(drawn(limit=3, seed=1)) < set(drawn(limit=6, seed=1))


async def test_it_works_inside_a_running_event_loop():
    async def app(prompt):
        await asyncio.sleep(0)
        return "yes"

    assert saiten.run(cases(2), "exact", models=app).results[0].passed == 2
    assert saiten.mark("十八度", "number", reference=18).passed


@pytest.mark.parametrize(
    "details",
    [{"value": float("nan")}, {"value": {(1, 2): 3}}, {"metrics": {"m": "x"}}, {"findings": ["x"]}],
)
def test_a_verdict_that_could_not_be_stored_is_an_error(details):
    summary = saiten.grade([{"answer": "a"}], lambda case, answer: Verdict("pass", **details))
    assert counts(summary) == [(0, 0, 0, 1)]


def test_a_users_grader_that_hangs_times_out():
    async def stuck(case, answer):
        await asyncio.Event().wait()

    [trial] = saiten.grade([{"answer": "a"}], stuck, timeout=0.01).trials()
    assert (trial.verdict.outcome, "timed out" in trial.verdict.explanation) == ("error", True)
