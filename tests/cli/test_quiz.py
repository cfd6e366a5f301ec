import itertools
import re
import signal
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from fake_servers import FakeServer
from quizzes import DECK, GRADER, NEXT_WEEK, TEA, TOKEN, command, give, results, send, write_deck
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
BROKEN_CHECK = """
from saiten import BaseGrader, Verdict

class Levelled(BaseGrader):
    kind = "levelled"

    def check(self, case):
        raise KeyError("level")

    async def mark(self, case, answer):
        return Verdict("pass")
"""


def test_a_users_check_that_breaks_is_reported_with_its_row(write, cli):
    write("own.py", BROKEN_CHECK)
    result = cli("quiz", write_deck(write("deck.csv", "")), "-g", "python:own.py:Levelled")
    message = " ".join(result.stderr.split())
    assert result.exit_code == 2
    assert "deck.csv" in message and "the check of grader" in message and "KeyError" in message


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


@pytest.mark.slow
def test_a_served_judge_is_paid_once_and_within_the_budget(tmp_path, monkeypatch):
    monkeypatch.setenv("SAITEN_QUIZ_TOKEN", TOKEN)
    monkeypatch.setenv("OPENAI_API_KEY", "a-key-for-the-tests")
    flags = [write_deck(tmp_path / "deck.csv"), "-g", "criterion:Is it a faithful translation?"]
    flags += ["--judge", "openai/gpt-4o-mini", "--max-cost", "0.000001"]
    with FakeServer({"explanation": "Fine.", "verdict": "pass"}) as judge:
        monkeypatch.setenv("OPENAI_BASE_URL", judge.url)
        with command(*flags) as quiz, httpx.Client(base_url=quiz.url, timeout=60) as client:
            outcomes = [send(client, text)["outcome"] for text in ("One.", "Two.", "One.")]
            assert (outcomes, len(judge.requests)) == (["pass", "error", "pass"], 1)
            [waiting] = results(client)["queue"]
            assert "--max-cost" in waiting["explanation"]
        with command(*flags) as quiz, httpx.Client(base_url=quiz.url, timeout=60) as client:
            outcomes = [send(client, text, learner="Ren")["outcome"] for text in ("One.", "Two.")]
            assert (outcomes, len(judge.requests)) == (["pass", "pass"], 2)


def english_in(text):
    """The words that are left once flags, file names, addresses and such are taken out."""
    names = r"-[-\w]+|\S*[./=:]\w\S*|[A-Z_]{2,}|Ctrl-C|Excel|Anki|saiten|quiz|exact"
    return re.findall(r"[A-Za-z]{3,}", re.sub(names, "", text, flags=re.ASCII))


@pytest.mark.slow
def test_two_weeks_on_a_japanese_system(tmp_path, monkeypatch):
    monkeypatch.setenv("SAITEN_QUIZ_TOKEN", TOKEN)
    monkeypatch.setenv("LANGUAGE", "ja_JP")
    deck = tmp_path / "第1回.csv"
    deck.write_text(f"和文,英文\n{TEA},{DECK[TEA][0]}\n雪です。,\n", "cp932")
    with (
        command(deck, "-g", GRADER, stderr=subprocess.PIPE) as first,
        httpx.Client(base_url=first.url, timeout=60) as client,
    ):
        assert "第1回, 問題数: 2" in first.banner
        assert "█" not in first.banner
        give(client, title="\x1b[2J第2回")
        send(client, "There is a dog.")
        first.send_signal(signal.SIGINT)
        said = first.stderr.read()
    assert "クイズを終了しました" in said
    assert english_in(first.banner + said) == []
    with command("-g", GRADER) as second, httpx.Client(base_url=second.url) as client:
        assert [each["input"] for each in client.get("/api/questions").json()] == list(NEXT_WEEK)
        assert "このレッスンの解答数: 1" in second.banner
        assert "\x1b" not in second.banner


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


@pytest.mark.parametrize(
    ("deck", "flags"),
    [
        (None, []),
        ("", []),
        ("氏名,点\n1,2\n", ["--column", "input=問題"]),
        ("1,2\n3,4\n", []),
        ("日本語,英語\n雨です。,\n", []),
        ('日本語,英語\n雨です。,"Rain.\n', []),
        ("日本語,英語\n雨です。,Yes, rain.\n", []),
        (f"日本語\n{'あ' * 2001}\n", []),
        ("日本語\n雨です。\n", ["--worksheet", "二"]),
        ("日本語,英語\n雨です。,Rain.\n", ["--store", "問題.csv"]),
        (None, ["--prot", "1"]),
        (None, ["--port", "八"]),
        (None, ["--limit", "0"]),
        (None, ["二つめ.csv"]),
        (None, ["--host", "192.0.2.7"]),
    ],
)
def test_and_in_japanese_with_lang_ja(write, deck, flags):
    if deck is not None:
        write("問題.csv", deck)
    message = refusal("問題.csv", "--lang", "ja", *flags)
    assert message.startswith("エラー: ")
    assert english_in(message) == []


def test_the_help_is_in_japanese_too(cli, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "ja")
    left = set(english_in(cli("quiz", "--help").stdout))
    assert left <= {"root", "deck", "path", "input", "translation", "large", "small"}
    assert "Serve a translation quiz" in cli("quiz", "--lang=en", "--help").stdout


def test_a_form_is_marked_in_japanese_too(cli, write):
    write("問題.csv", "和文,英文\n雨です。,Rain.\n雪です。,Snow.\n")
    write("回答.csv", "氏名,雨です。\n葵,Rain.\n蓮,Sun.\n")
    flags = ["--deck", "問題.csv", "-g", "exact", "--lang", "ja"]
    done, refused = cli("grade", "回答.csv", *flags), cli("grade", "ない.csv", *flags)
    assert "正答率（%） 50.0  ◯ 正解 1  × 不正解 1" in done.stdout
    assert (done.exit_code, refused.exit_code) == (0, 2)
    assert english_in(done.output + refused.output) == []
