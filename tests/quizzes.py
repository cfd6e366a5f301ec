"""A small deck, a quick grader for it, and ways to run a quiz on them."""

import asyncio
import contextlib
import re
import signal
import subprocess
import sys
import threading
import time
from io import BytesIO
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
NEXT_WEEK = {"犬がいます。": ["There is a dog."], "昨日は寒かった。": ["It was cold yesterday."]}
LAST = object()
GRADER = f"python:{__file__}:mark"

_PHRASES = {"毎朝": "every morning", "昨日": "yesterday"}


def mark(case, answer):
    """Passes a reference, full stop or not. `maybe` makes it unsure, and `boom` breaks it."""
    if "boom" in answer:
        raise RuntimeError("the key at secret.example ran out")
    if answer in case.references:
        return Verdict("pass")
    if f"{answer}." in case.references:
        return Verdict("pass", findings=[Finding("note", "End it with “.”", correction=".")])
    if "maybe" in answer:
        return Verdict("unsure", explanation="Hard to say.")
    findings = [
        Finding("omission", f"「{phrase}」 is missing.", source_text=phrase)
        for phrase, english in _PHRASES.items()
        if phrase in case.input and english not in answer.lower()
    ]
    if "buyed" not in answer:
        return Verdict("fail", findings=findings)
    findings.append(Finding("grammar", "Check this verb.", None, "buyed", "bought"))
    mended = None if findings[1:] else {"corrected": answer.replace("buyed", "bought")}
    return Verdict("fail", value=mended, findings=findings)


class Gate:
    """`gate.mark` grades as `mark` does, but not while the gate is `shut`."""

    def __init__(self):
        self.shut, self.asked = threading.Event(), []

    async def mark(self, case, answer):
        self.asked.append(answer)
        while self.shut.is_set():
            await asyncio.sleep(0.01)
        return mark(case, answer)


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
def quiz(folder, deck=None, graders=(mark,), timeout=None, limit=None, **settings):
    """The quiz's app, with its store in `folder`. With `LAST` it is started with no deck."""
    from saiten.engine.session import Controls
    from saiten.store.quiz import QuizStore
    from saiten.suite.graders import grader_specs
    from saiten.suite.plan import Plan
    from saiten.web.quiz.app import quiz_app
    from saiten.web.quiz.classroom import Classroom
    from saiten.web.quiz.lessons import last_opened, lesson_of
    from saiten.web.quiz.marker import QuizMarker
    from saiten.web.quiz.records import ClassRecords

    marker = QuizMarker(Plan("quiz", (), grader_specs(graders)), Controls(folder, timeout=timeout))
    with QuizStore(Path(folder)) as store, contextlib.closing(ClassRecords(store)) as records:
        deck, stored = deck or deck_of(), store.lessons()
        first = (
            last_opened(stored) if deck is LAST else lesson_of(deck.title, deck.questions, stored)
        )
        room = Classroom(records, marker, first, limit=limit)
        app = quiz_app(room, TOKEN, **settings)
        app.router.lifespan_context = lambda _: room.running()
        yield app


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


def teacher(client, method, path, **request):
    """Call one of the teacher's routes, and return its JSON, if it has any."""
    reply = client.request(method, f"/api/teacher/{path}", headers=TEACHER, **request)
    reply.raise_for_status()
    return reply.json() if reply.content else None


def results(client, **query):
    return teacher(client, "GET", "results", params=query)


def settled(client, **query):
    """The results, once nothing is left to mark."""
    deadline = time.monotonic() + 30
    while (found := results(client, **query))["marking"]:
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def standing(client, attempt):
    return client.get("/api/answers", params={"attempt": attempt["attempt"]}).json()[0]


def counts(marks):
    return [marks[key] for key in ("pass", "fail", "unsure", "error")]


def code_of(client, learner):
    [code] = (e["code"] for e in teacher(client, "GET", "learners") if e["learner"] == learner)
    return code


def progress(client, code):
    return client.get("/api/progress", headers={"Learner-Code": code}).raise_for_status().json()


def lesson_body(questions, title):
    return {
        "title": title,
        "questions": [{"input": q, "references": r} for q, r in questions.items()],
    }


def give(client, questions=NEXT_WEEK, title="week 2"):
    """Make a lesson, open it to the class, and return its id."""
    id = teacher(client, "POST", "lessons", json=lesson_body(questions, title))["id"]
    teacher(client, "POST", f"lessons/{id}/open")
    return id


def workbook(client, name="results", **query):
    """An export, as each sheet's rows of values."""
    from openpyxl import load_workbook

    reply = client.get(f"/api/teacher/{name}.xlsx", params=query, headers=TEACHER)
    book = load_workbook(BytesIO(reply.raise_for_status().content))
    return {sheet.title: list(map(list, sheet.values)) for sheet in book}


@contextlib.contextmanager
def command(*arguments, within=(), **settings):
    """`saiten quiz` as a process, with `url`, `token` and `banner` read from what it printed.

    `within` is a command that runs it, and `settings` go to `Popen`.
    """
    program = [sys.executable, "-m", "saiten", "quiz", "--port", "0", *map(str, arguments)]
    settings |= {"stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([*within, *program], **settings) as process:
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
            try:
                process.wait(60)
            finally:
                process.kill()
