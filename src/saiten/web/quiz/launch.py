"""Starts a quiz from a deck, or from its store, and the command's options."""

import gc
import os
import re
import secrets
import socket
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack, closing
from dataclasses import dataclass
from pathlib import Path

from saiten.api.options import CheckedOptions
from saiten.core import DataError, SetupError
from saiten.engine.sampling import Sample
from saiten.store import store_folder
from saiten.store.quiz import Lesson, QuizStore
from saiten.suite.plan import Plan
from saiten.tables.deck_files import DeckFile, open_deck
from saiten.tables.decks import Deck
from saiten.web.quiz.app import quiz_app
from saiten.web.quiz.classroom import Classroom
from saiten.web.quiz.lessons import last_opened, lesson_of
from saiten.web.quiz.marker import QuizMarker
from saiten.web.quiz.records import ClassRecords
from saiten.web.serving import listen, local_url, network_urls, serve

STARTER_DECK = Path(__file__).with_name("starter.csv")
TOKEN_VARIABLE = "SAITEN_QUIZ_TOKEN"


@dataclass(frozen=True)
class Address:
    """Where to listen. `names` are further host names to answer to."""

    host: str
    port: int
    names: Sequence[str] = ()


@dataclass(frozen=True)
class Opened:
    """A quiz that is being served. `network` is empty if only this computer can reach it."""

    room: Classroom
    source: DeckFile | None
    local: str
    network: list[str]
    token: str
    store: Path


async def run_quiz(
    path: Path | None,
    graders: Sequence[str],
    address: Address,
    options: CheckedOptions,
    ready: Callable[[Opened], None],
) -> None:
    """Check everything, load the models, and serve until Ctrl-C.

    With no `path`, it goes on with the lesson that was open, or else with the starter deck.
    """
    plan = options.over(Plan("quiz", ()), graders or "translation")
    token = _token()
    async with AsyncExitStack() as stack:
        listener = stack.enter_context(listen(address.host, address.port))
        marker = QuizMarker(plan, stack.enter_context(options.controls()))
        source = _checked(path, marker, options) if path else None
        store = stack.enter_context(QuizStore(store_folder(options.store)))
        lesson: Lesson | None = None if path else last_opened(store.lessons())
        if lesson is None:
            source = source or _checked(STARTER_DECK, marker, options)
            name = " ".join(filter(None, [path.stem, options.worksheet])) if path else "saiten"
            lesson = lesson_of(name, source, store.lessons())
        records = stack.enter_context(closing(ClassRecords(store)))
        settings = options.model_dump(include={"limit", "seed", "concurrency"})
        room = Classroom(records, marker, lesson, **settings)
        await stack.enter_async_context(room.running())
        # The models and old answers live until exit, and a full GC pass over them stalls pages.
        gc.freeze()

        bound = listener.getsockname()[:2]
        opened = Opened(room, source, local_url(bound), network_urls(bound), token, store.path)
        app = quiz_app(
            room,
            token,
            lang=plan.lang if options.lang else None,
            hosts=[address.host, *address.names, *(_own_names() if opened.network else ())],
            addresses=opened.network,
        )
        await serve(app, listener, lambda: ready(opened))


def _checked(path: Path, marker: QuizMarker, options: CheckedOptions) -> DeckFile:
    """The deck, unless it has a question that could not be asked or marked."""
    source = open_deck(path, options.columns, header=options.header, worksheet=options.worksheet)
    questions = Deck(path.stem, source).questions
    for question in Sample(questions, options.limit or len(questions), options.seed):
        try:
            marker.check(question.case)
        except DataError as error:
            raise DataError(f"{question.place}: {error}") from None
    return source


def _token() -> str:
    token = os.environ.get(TOKEN_VARIABLE) or secrets.token_hex(12)
    if not re.fullmatch(r"[A-Za-z0-9_-]{16,200}", token):
        raise SetupError(f"{TOKEN_VARIABLE} must be 16 to 200 letters, digits, - or _.")
    return token


def _own_names() -> tuple[str, str]:
    name = socket.gethostname()
    return name, f"{name.partition('.')[0]}.local"
