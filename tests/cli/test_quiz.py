import itertools
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from quizzes import GRADER, TEA, command, send, write_deck
from typer.testing import CliRunner

from saiten.cli.app import app
from saiten.web.serving import LOOPBACK, listen

JUDGE = """
import json

def judge(prompt):
    with open(__file__ + ".calls", "a") as file:
        file.write("call\\n")
    return json.dumps({"explanation": "<b>Fine.</b>", "verdict": "pass"})
"""


@pytest.mark.slow
def test_every_acknowledged_answer_survives_a_kill(tmp_path):
    deck = write_deck(tmp_path / "deck.csv")
    acknowledged, enough = [], threading.Event()

    def answer_until_it_dies(learner):
        for number in itertools.count():
            try:
                acknowledged.append(send(client, f"Tea {number}.", learner=learner))
            except httpx.TransportError:
                return
            if len(acknowledged) >= 40:
                enough.set()

    with (
        command(deck, "-g", GRADER) as first,
        httpx.Client(base_url=first.url, timeout=60) as client,
        ThreadPoolExecutor(8) as pool,
    ):
        pool.map(answer_until_it_dies, "ABCDEFGH")
        reached = enough.wait(60)
        first.kill()
    assert reached

    with command(deck, "-g", GRADER) as second, httpx.Client(base_url=second.url) as client:
        for reply in acknowledged:
            assert client.get("/api/answers", params={"attempt": reply["attempt"]}).json() == [
                reply
            ]
        assert client.get("/teacher", params={"token": first.token}).status_code == 401
        second.send_signal(signal.SIGINT)
        assert second.wait(30) == 0


@pytest.mark.slow
def test_the_starter_deck_with_a_judge_and_a_fixed_token(tmp_path, monkeypatch):
    monkeypatch.setenv("SAITEN_QUIZ_TOKEN", "the-same-every-week")
    judge = tmp_path / "judge.py"
    judge.write_text(JUDGE)
    flags = ["-g", "criterion:Is it a faithful translation?", "--judge", f"python:{judge}:judge"]
    with (
        command(*flags, "--allow-host", "quiz.example") as quiz,
        httpx.Client(base_url=quiz.url) as client,
    ):
        assert quiz.url.startswith("http://127.0.0.1:")
        assert quiz.token == "the-same-every-week"
        assert len(client.get("/api/questions", headers={"Host": "quiz.example"}).json()) == 60
        for learner in ("Aoi", "Ren"):
            reply = send(client, "I drink tea.", learner=learner)
            assert (reply["outcome"], reply["explanation"]) == ("pass", "<b>Fine.</b>")
        assert (tmp_path / "judge.py.calls").read_text() == "call\n"
        blank = [send(client, " ", lang=lang)["findings"][0]["message"] for lang in ("en", "ja")]
        assert blank == ["The answer is empty.", "解答が空です。"]


def refusal(*arguments):
    result = CliRunner().invoke(app, ["quiz", "-g", "exact", "--port", "0", *map(str, arguments)])
    assert result.exit_code == 2
    return result.stderr


def test_what_stops_a_start_is_said_in_one_line(tmp_path, monkeypatch):
    assert "absent.xlsx" in refusal(tmp_path / "absent.xlsx")
    bare = write_deck(tmp_path / "bare.csv", {TEA: []})
    assert "line 2: grader 'exact' needs a reference" in refusal(bare)
    with listen(LOOPBACK, 0) as taken:
        assert "is in use" in refusal("--port", taken.getsockname()[1])
    monkeypatch.setenv("SAITEN_QUIZ_TOKEN", "short")
    assert "SAITEN_QUIZ_TOKEN must be" in refusal()
