"""The two pages, in a real browser."""

import contextlib
import re

import httpx
import pytest
from browsers import PHONE, browser, page, served, visiting  # noqa: F401
from playwright.sync_api import expect
from quizzes import DECK, RAIN, SOFA, TEA, TOKEN, command, deck_of, quiz, results, send, write_deck

from saiten.core import Finding, Verdict

pytestmark = pytest.mark.browser
expect.set_options(timeout=20_000)

COUCH = "I bought a couch yesterday."


@contextlib.contextmanager
def running(*args, **settings):
    """An API client of a served quiz."""
    with quiz(*args, **settings) as app, served(app) as url, httpx.Client(base_url=url) as client:
        yield client


@pytest.fixture
def api(tmp_path):
    with running(tmp_path) as client:
        yield client


def join(page, url, name="Aoi"):
    page.goto(str(url))
    page.locator("#nickname").fill(name)
    page.keyboard.press("Enter")
    expect(page.locator("#answer")).to_be_focused()


def answer(page, text):
    page.get_by_label("Your answer").fill(text)
    page.keyboard.press("Enter")
    expect(page.locator(".verdict")).to_be_visible()
    return page.locator(".verdict .symbol").text_content()


def teach(page, url, token=TOKEN):
    teacher = page.context.new_page()
    teacher.goto(f"{url}teacher?token={token}")
    expect(teacher.locator("#tabs a")).to_have_count(5)
    return teacher


def dispute_and_win(page, url, token, text):
    assert answer(page, text) == "×"
    expect(page.locator("#sentence mark")).to_have_text("毎朝")
    expect(page.locator(".references")).to_contain_text(DECK[TEA][0])
    page.get_by_role("button", name="I think my answer is right").click()
    expect(page.locator(".verdict")).to_contain_text("Sent to your teacher")

    teacher = teach(page, url, token)
    assert "token" not in teacher.url
    expect(teacher.locator("article")).to_contain_text(text)
    teacher.keyboard.press("o")
    expect(teacher.get_by_text("Nothing to check")).to_be_visible()

    page.reload()
    expect(page.locator(".verdict")).to_contain_text("Your teacher accepted this answer.")
    page.locator("#learner").click()
    page.locator("#nickname").fill("Ren")
    page.keyboard.press("Enter")
    assert answer(page, text) == "◯"
    expect(page.locator("#sentence mark")).to_have_count(0)
    expect(page.locator(".references")).to_contain_text(text)


def test_answer_see_the_omission_dispute_and_have_it_accepted(page, api):
    join(page, api.base_url)
    dispute_and_win(page, api.base_url, TOKEN, "I drink tea.")


@pytest.mark.local
@pytest.mark.slow
def test_the_same_with_the_command_and_the_real_grader(page, tmp_path):
    with command(write_deck(tmp_path / "deck.xlsx")) as process:
        join(page, process.url)
        dispute_and_win(page, process.url, process.token, "I drink tea.")
        page.get_by_role("button", name="Next").click()
        assert answer(page, COUCH) == "◯"
        page.get_by_role("button", name="Try again").click()
        assert answer(page, "I sold a sofa yesterday.") == "×"


def test_a_whole_quiz_and_its_review_by_keyboard_on_a_phone(browser, api):
    with visiting(browser, viewport=PHONE) as page:
        join(page, api.base_url)
        assert answer(page, DECK[TEA][0]) == "◯"
        page.keyboard.press("Enter")
        expect(page.locator("#position")).to_have_text("Question 2 of 3")

        assert answer(page, "I buyed a sofa yesterday.") == "×"
        expect(page.locator(".given mark")).to_have_text("buyed")
        expect(page.locator("#result ins")).to_have_text("bought")
        expect(page.get_by_role("status")).to_contain_text(re.compile("Not quite.*Check this verb"))
        page.keyboard.press("Enter")
        expect(page.locator("#answer")).to_have_value("I buyed a sofa yesterday.")
        expect(page.get_by_text(DECK[SOFA][0])).to_have_count(0)
        assert answer(page, DECK[SOFA][0]) == "◯"
        page.keyboard.press("Enter")

        assert answer(page, "boom") == "△"
        page.keyboard.press("Enter")
        expect(page.get_by_role("heading", name="You have answered every")).to_be_focused()
        expect(page.locator(".tally")).to_have_text(["◯1×1△1", "◯2×0△1"])
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        expect(page.locator("#position")).to_have_text("Review 1 of 1")
        expect(page.locator("#sentence")).to_have_text(SOFA)
        expect(page.locator("#answer")).to_have_value("")

        page.get_by_role("button", name="日本語").click()
        expect(page.locator("#submit")).to_have_text("採点する")
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_enter_does_not_submit_while_an_ime_is_composing(page, api):
    join(page, api.base_url)
    ime = page.context.new_cdp_session(page)
    ime.send("Input.imeSetComposition", {"text": "こう", "selectionStart": 2, "selectionEnd": 2})
    ime.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter"})
    ime.send("Input.insertText", {"text": "紅茶"})
    # Safari's way: the composition is over, and its Enter comes with the key code 229.
    key = {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229}
    ime.send("Input.dispatchKeyEvent", key)
    expect(page.locator("#answer")).to_have_value("紅茶")
    answer(page, DECK[TEA][0])
    assert (results(api)["first"]["pass"], results(api)["retries"]["total"]) == (1, 0)


def test_a_reload_or_a_lost_connection_loses_nothing(page, api):
    join(page, api.base_url)
    page.keyboard.type("I drink")
    page.reload()
    expect(page.locator("#answer")).to_have_value("I drink")

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    page.route("**/api/answers", lose_the_reply)
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("No connection")
    expect(page.locator("#answer")).to_have_value("I drink")
    page.unroute_all(behavior="wait")
    page.reload()
    expect(page.locator(".given")).to_have_text("I drink")

    page.get_by_role("button", name="Next").click()
    page.context.set_offline(True)
    page.keyboard.type(DECK[SOFA][0])
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("No connection")
    page.context.set_offline(False)
    expect(page.locator(".verdict")).to_contain_text("Correct")
    assert (results(api)["first"]["total"], results(api)["retries"]["total"]) == (2, 0)


def test_a_ruling_reaches_a_waiting_learner_and_can_be_undone(page, api):
    send(api, "It is maybe raining.", "3", "Ren")
    join(page, api.base_url)
    assert answer(page, "I maybe drink tea.") == "△"
    teacher = teach(page, api.base_url)
    expect(teacher.locator("article")).to_contain_text(RAIN)
    teacher.keyboard.press("o")
    expect(teacher.locator("#undo")).to_be_visible()
    expect(teacher.locator("article")).to_contain_text(TEA)
    teacher.keyboard.press("u")
    expect(teacher.locator("#undo")).to_have_count(0)
    expect(teacher.locator("article")).to_contain_text(RAIN)
    teacher.keyboard.press("j")
    teacher.keyboard.press("x")
    expect(page.locator(".verdict")).to_contain_text("Your teacher marked this answer wrong.")
    assert [item["input"] for item in results(api)["queue"]] == [RAIN]


def test_the_teacher_signs_in_exports_and_deletes(page, tmp_path):
    with running(tmp_path, addresses=["http://192.0.2.7:8000/"]) as api:
        send(api, "I drink tea.", learner="Aoi")
        send(api, DECK[TEA][0], learner="Ren")
        page.goto(f"{api.base_url}teacher?token=wrong")
        expect(page.get_by_role("alert")).to_have_text("That is not the current token.")
        page.get_by_label("Token").fill(TOKEN)
        page.keyboard.press("Enter")

        page.get_by_role("link", name="Learners").click()
        expect(page.locator("tbody th")).to_have_text(["Aoi", "Ren"])
        with page.expect_download() as download:
            page.get_by_role("link", name="Export to Excel").click()
        assert download.value.suggested_filename == "week 1-results.xlsx"
        page.get_by_role("button", name="Delete Aoi").click()
        page.get_by_role("dialog").get_by_role("button", name="Delete").click()
        expect(page.locator("tbody th")).to_have_text(["Ren"])

        page.get_by_role("button", name="Invite learners").click()
        expect(page.get_by_role("dialog")).to_contain_text("http://192.0.2.7:8000/")
        page.locator("img.code").evaluate("image => image.decode()")


def test_text_stays_text_on_every_page(page, tmp_path):
    text = "=1+1{{7*7}}<script>x</script><b id=made>"

    def judge(case, answer):
        findings = [Finding(text, text, "<script>", "<b id=made>", text)] if answer == text else []
        return Verdict("fail" if findings else "unsure", explanation=text, findings=findings)

    def check(tab, times):
        literally = re.compile(f"(?:{re.escape(text)}.*){{{times}}}", re.DOTALL)
        expect(tab.locator("body")).to_contain_text(literally, use_inner_text=True)
        expect(tab.locator("#made, body script")).to_have_count(0)

    with running(tmp_path, deck_of({text: [text]}, title=text), [judge]) as api:
        join(page, api.base_url, text)
        answer(page, text)
        check(page, 8)  # Title, nickname, sentence, answer, kind, message, correction, reference.
        page.get_by_role("button", name="Try again").click()
        answer(page, f"{text} again")
        expect(page.locator(".explanation")).to_have_text(text)
        page.get_by_role("button", name="See results").click()
        check(page, 4)

        teacher = teach(page, api.base_url)
        check(teacher, 7)
        teacher.keyboard.press("o")
        expect(teacher.locator("#undo")).to_be_visible()
        for tab in ("Learners", "Questions", "Faults"):
            teacher.locator("#tabs").get_by_role("link", name=tab).click()
            teacher.locator("tbody").get_by_role("link", name=text).click()
            expect(teacher.locator("h2.sentence")).to_have_text(text)
            check(teacher, 7)
        teacher.get_by_role("link", name="Rulings").click()
        expect(teacher.get_by_role("link", name="Export rulings")).to_be_visible()
        check(teacher, 4)


def test_the_api_docs_need_no_other_site(page, api):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(f"{api.base_url}docs")
    page.get_by_text("/api/questions").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.get_by_text(TEA)).to_be_visible()
    assert all(url.startswith((str(api.base_url), "data:", "blob:")) for url in asked)
