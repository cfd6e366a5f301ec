"""What ships with the quiz: the starter deck, the pages' words, and the banner."""

import re
from pathlib import Path

from saiten.tables.decks import Deck, open_deck
from saiten.web.quiz.banner import banner
from saiten.web.quiz.launch import STARTER_DECK, Opened

FOLDER = STARTER_DECK.parent


def words(lang):
    text = (FOLDER / "static" / "words" / f"{lang}.js").read_text("utf-8")
    entries = re.findall(r'^  "(.+?)": "(.*)",$', text, re.MULTILINE)
    return {key: set(re.findall(r"\{(\w+)\}", wording)) for key, wording in entries}


def test_the_starter_deck_has_sixty_sentences_that_get_harder():
    cases = [row.case for row in Deck("starter", open_deck(STARTER_DECK)).questions]
    levels = [case.tags["level"] for case in cases]
    assert len(cases) == 60
    assert levels == sorted(levels)
    assert all(len(case.references) >= 2 for case in cases)


def test_both_languages_have_every_word_that_the_pages_use():
    sources = [*FOLDER.glob("static/**/*.js"), *FOLDER.glob("pages/*.html")]
    text = "".join(path.read_text("utf-8") for path in sources)
    used = set(re.findall(r'(?:say\(|data-say=)"([\w.-]+)"', text))
    assert len(used) > 50
    assert used <= words("en").keys()
    assert words("en") == words("ja")


def test_a_classroom_gets_a_qr_code_and_this_computer_does_not():
    source = open_deck(STARTER_DECK)

    def shown(network):
        deck = Deck("\x1b[2Jweek 1", source)
        return banner(Opened(deck, source, "http://127.0.0.1:80/", network, "t0ken", Path("q.db")))

    closed, opened = shown([]), shown(["http://192.0.2.7:80/"])
    assert "Teacher   http://127.0.0.1:80/teacher?token=t0ken" in closed
    assert "--host 0.0.0.0" in closed
    assert "█" not in closed
    assert "\x1b" not in closed
    assert "Learners  http://192.0.2.7:80/" in opened
    assert "█" in opened
