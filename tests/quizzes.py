"""A small deck, a quick grader for it, and ways to run a quiz on them."""

import contextlib
import re
import signal
import subprocess
import sys
from pathlib import Path

from saiten.core import Case, Finding, Row, Verdict

TOKEN = "a-token-for-the-tests"
TEACHER = {"Authorization": f"Bearer {TOKEN}"}
TEA, SOFA, RAIN = "私は毎朝紅茶を飲みます。", "昨日ソファを買いました。", "雨が降っています。"
DECK = {
    TEA: ["I drink tea every morning."],
    SOFA: ["I bought a sofa yesterday.", "Yesterday I bought a sofa."],
    RAIN: ["It is raining."],
}
GRADER = f"python:{__file__}:mark"

_PHRASES = {"毎朝": "every morning", "昨日": "yesterday"}


def mark(case, answer):
    """Passes a reference. `maybe` makes it unsure, and `boom` breaks it."""
    if "boom" in answer:
        raise RuntimeError("the key at secret.example ran out")
    if "maybe" in answer:
        return Verdict("unsure", explanation="Hard to say.")
    if answer in case.references:
        return Verdict("pass")
    findings = [
        Finding("omission", f"「{phrase}」 is missing.", source_text=phrase)
        for phrase, english in _PHRASES.items()
        if phrase in case.input and english not in answer.lower()
    ]
    if "buyed" in answer:
        findings.append(Finding("grammar", "Check this verb.", None, "buyed", "bought"))
    return Verdict("fail", findings=findings)


def deck_of(questions=DECK, title="week 1"):
    from saiten.tables.decks import Deck

    numbered = enumerate(questions.items(), 1)
    return Deck(title, [Row(str(n), Case(text, references)) for n, (text, references) in numbered])


def write_deck(path, questions=DECK):
    from saiten.tables.writing import write_records

    records = [
        {"Japanese": text, **{f"English {n}": each for n, each in enumerate(references, 1)}}
        for text, references in questions.items()
    ]
    write_records(path, ["Japanese", "English 1", "English 2"], records)
    return path


@contextlib.contextmanager
def quiz(folder, deck=None, graders=(mark,), timeout=None, **settings):
    """The quiz's app, with its store in `folder`."""
    from saiten.graders.base import Setting
    from saiten.store.quiz import QuizStore
    from saiten.suite.graders import build_graders, grader_specs
    from saiten.web.quiz.app import quiz_app
    from saiten.web.quiz.classroom import Classroom
    from saiten.web.quiz.marker import Marker

    panel = list(build_graders(grader_specs(graders), Setting()).values())
    with QuizStore(Path(folder)) as store:
        room = Classroom(deck or deck_of(), Marker({"en": panel}, timeout=timeout), store)
        yield quiz_app(room, TOKEN, **settings)


@contextlib.contextmanager
def client_of(*args, **settings):
    """A client of `quiz`, which needs no socket."""
    from starlette.testclient import TestClient

    with quiz(*args, **settings) as app, TestClient(app, "http://localhost") as client:
        yield client


def send(client, answer, question="1", learner="Aoi", **more):
    """Submit an answer, and return its mark."""
    body = {"question": question, "answer": answer, "learner": learner, **more}
    return client.post("/api/answers", json=body).raise_for_status().json()


def rule(client, sentence, answer, outcome):
    body = {"input": sentence, "answer": answer, "outcome": outcome}
    client.put("/api/teacher/rulings", json=body, headers=TEACHER).raise_for_status()


def results(client):
    return client.get("/api/teacher/results", headers=TEACHER).raise_for_status().json()


@contextlib.contextmanager
def command(*arguments):
    """`saiten quiz` as a process, with `url`, `token` and `banner` read from what it printed."""
    program = [sys.executable, "-m", "saiten", "quiz", "--port", "0", *map(str, arguments)]
    with subprocess.Popen(program, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            process.banner = ""
            while "Ctrl-C" not in process.banner:
                line = process.stdout.readline()
                assert line, "the quiz did not start"
                process.banner += line
            found = re.search(r"(http://\S+/)teacher\?token=(\S+)", process.banner)
            process.url, process.token = found.groups()
            yield process
        finally:
            process.send_signal(signal.SIGINT)
