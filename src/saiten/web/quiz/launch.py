"""Starts a quiz from a deck and the command's options."""

import os
import re
import secrets
import socket
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass
from pathlib import Path

from saiten.api.options import Checked
from saiten.core import Lang, Model, SetupError
from saiten.engine.sampling import Sample
from saiten.graders.base import Setting
from saiten.store import store_folder
from saiten.store.quiz import QuizStore
from saiten.suite.graders import build_graders
from saiten.suite.plan import Plan
from saiten.tables.cases import CaseFile
from saiten.tables.decks import Deck, open_deck
from saiten.web.quiz.app import quiz_app
from saiten.web.quiz.classroom import Classroom
from saiten.web.quiz.marker import Marker
from saiten.web.serving import listen, local_url, network_urls, serve

STARTER_DECK = Path(__file__).with_name("starter.csv")
TOKEN_VARIABLE = "SAITEN_QUIZ_TOKEN"

_PAGE_LANGS: tuple[Lang, ...] = ("en", "ja")


@dataclass(frozen=True)
class Address:
    """Where to listen. `names` are further host names to answer to."""

    host: str
    port: int
    names: Sequence[str] = ()


@dataclass(frozen=True)
class Opened:
    """A quiz that is being served. `network` is empty if only this computer can reach it."""

    deck: Deck
    source: CaseFile
    local: str
    network: list[str]
    token: str
    store: Path


async def run_quiz(
    path: Path | None,
    graders: Sequence[str],
    address: Address,
    options: Checked,
    ready: Callable[[Opened], None],
) -> None:
    """Check everything, load the models, and serve until Ctrl-C. None is the starter deck."""
    source = open_deck(path or STARTER_DECK, options.columns)
    rows = Sample(source, options.limit, options.seed) if options.limit else source
    deck = Deck(path.stem if path else "saiten", rows)
    plan = options.over(Plan(deck.title, ()), graders or "translation")
    token = _token()
    async with AsyncExitStack() as stack:
        listener = stack.enter_context(listen(address.host, address.port))
        judges: list[Model] = []
        for choice in plan.judges:
            limits = options.model_dump(include={"concurrency", "timeout"})
            judges.append(choice.load(judge=True, **limits))
            stack.push_async_callback(judges[-1].aclose)
        marker = _marker(plan, tuple(judges), options)
        marker.check(deck)
        store = stack.enter_context(QuizStore(store_folder(options.store)))
        await marker.warm_up()

        bound = listener.getsockname()[:2]
        opened = Opened(deck, source, local_url(bound), network_urls(bound), token, store.path)
        app = quiz_app(
            Classroom(deck, marker, store),
            token,
            lang=plan.lang if options.lang else None,
            hosts=[address.host, *address.names, *(_own_names() if opened.network else ())],
            addresses=opened.network,
        )
        await serve(app, listener, lambda: ready(opened))


def _marker(plan: Plan, judges: tuple[Model, ...], options: Checked) -> Marker:
    # Feedback follows each learner's page, unless the teacher chose a language that it lacks.
    langs = dict.fromkeys([plan.lang, *(_PAGE_LANGS if plan.lang in _PAGE_LANGS else ())])
    graders = {
        lang: list(build_graders(plan.graders, Setting(judges, lang)).values()) for lang in langs
    }
    return Marker(graders, options.concurrency, options.timeout)


def _token() -> str:
    token = os.environ.get(TOKEN_VARIABLE) or secrets.token_hex(12)
    if not re.fullmatch(r"[A-Za-z0-9_-]{16,200}", token):
        raise SetupError(f"{TOKEN_VARIABLE} must be 16 to 200 letters, digits, - or _.")
    return token


def _own_names() -> tuple[str, str]:
    name = socket.gethostname()
    return name, f"{name.partition('.')[0]}.local"
