"""The learner's page, in a real browser."""

import re

import pytest
from browsers import browser, page, visiting  # noqa: F401
from playwright.sync_api import expect
from quiz_pages import NARROW, answer, api, come_back, join, misfits, running  # noqa: F401
from quizzes import (
    DECK,
    NEXT_WEEK,
    RAIN,
    SOFA,
    TEA,
    Gate,
    code_of,
    deck_of,
    give,
    lesson_body,
    results,
    rule,
    send,
    teacher,
)

pytestmark = pytest.mark.browser


def kept(page):
    return page.evaluate("JSON.stringify([localStorage, sessionStorage])") + page.content()


def totals(api):
    return results(api)["first"]["total"], results(api)["retries"]["total"]


def test_a_whole_quiz_by_keyboard(page, api):
    join(page, api.base_url)
    assert answer(page, DECK[TEA][0][:-1]) == "◯"
    expect(page.locator(".findings")).to_have_text("NoteEnd it with “.”")
    page.keyboard.press("Enter")
    expect(page.locator("#position")).to_have_text("Question 2 of 3")

    assert answer(page, "I buyed a sofa yesterday.") == "×"
    expect(page.locator(".given mark")).to_have_text("buyed")
    expect(page.locator(".mended .given")).to_have_text("I bought a sofa yesterday.")
    expect(page.get_by_role("status")).to_contain_text(re.compile("Not quite.*Check this verb"))
    page.keyboard.press("Enter")
    expect(page.locator("#answer")).to_have_value("I buyed a sofa yesterday.")
    expect(page.get_by_text(DECK[SOFA][0])).to_have_count(0)
    assert answer(page, DECK[SOFA][0]) == "◯"
    page.keyboard.press("Enter")

    expect(page.locator("#sentence")).to_have_text(RAIN)
    assert answer(page, "boom") == "△"
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="You have answered every")).to_be_focused()
    expect(page.locator(".tally")).to_have_text(["◯1×1△1", "◯2×0△1"])
    expect(page.locator("#review")).to_have_count(0)
    page.go_back()
    page.go_back()
    expect(page.locator("#position")).to_have_text("Question 2 of 3")
    page.get_by_role("button", name="日本語").click()
    expect(page.locator("#retry")).to_have_text("もう一度")
    page.go_back()
    page.go_back()
    expect(page.locator("#overview")).to_be_visible()


def test_the_review_asks_what_is_still_wrong_hides_nothing_and_can_be_left(page, api):
    for question, text in [(1, "Tea."), (2, "Sofa."), (3, "Rain."), (2, DECK[SOFA][0])]:
        send(api, text, question)
    come_back(page, api.base_url, code_of(api, "Aoi"))
    page.get_by_role("link", name="Review what is still wrong (2)").click()
    expect(page.locator("#answer")).to_have_value("")
    expect(page.locator(".earlier")).to_contain_text(re.compile("Not quite.*Tea.*is missing"))
    expect(page.locator("#dispute")).to_be_visible()
    assert answer(page, DECK[TEA][0]) == "◯"
    page.keyboard.press("Enter")
    expect(page.locator("#sentence")).to_have_text(RAIN)
    expect(page.locator("#position")).to_have_text("Review: 1 still wrong")
    expect(page.locator("#back")).to_be_disabled()
    page.get_by_role("button", name="End review").click()
    page.get_by_role("link", name=RAIN).click()
    expect(page.locator(".verdict")).to_contain_text("Not quite")


def test_two_digit_counts_and_a_long_name_fit_a_small_phone(browser, tmp_path):
    name = "とても長いニックネームの生徒" * 2
    deck = deck_of({f"文{n}。": ["Yes."] for n in range(45)})
    with running(tmp_path, deck) as api, visiting(browser, viewport=NARROW) as page:
        for number in range(45):
            send(api, ["Yes.", "No.", "maybe"][number % 3], number + 1, name)
        come_back(page, api.base_url, code_of(api, name))
        expect(page.locator(".tally")).to_have_text(["◯15×15△15"] * 2)
        for step in ("#language", "#review", "#language"):
            assert misfits(page) == []
            page.locator(step).click()
        assert misfits(page) == []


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


def test_a_lost_reply_and_one_more_character_make_one_attempt(page, api):
    join(page, api.base_url)
    page.keyboard.type("I drink")
    page.reload()
    expect(page.locator("#answer")).to_have_value("I drink")

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    page.route("**/api/answers?*", lose_the_reply)
    page.route("**/api/progress?*", lambda route: route.abort())
    page.wait_for_load_state("networkidle")  # A request already on its way would bring the mark.
    page.keyboard.press("Enter")
    expect(page.locator("#problem")).to_contain_text("No connection")
    page.keyboard.type("s")
    page.keyboard.press("Enter")
    page.unroute_all(behavior="wait")
    expect(page.locator(".given")).to_have_text("I drink")
    assert totals(api) == (1, 0)


def test_an_answer_that_waits_offline_is_sent_after_its_learner_has_left(page, api):
    join(page, api.base_url)
    page.context.set_offline(True)
    page.keyboard.type(DECK[TEA][0])
    page.keyboard.press("Enter")
    expect(page.locator("#problem")).to_contain_text("No connection")
    page.get_by_role("button", name="Leave").click()
    with page.expect_response("**/api/answers?*"):
        page.context.set_offline(False)
    join(page, name="Ren")
    expect(page.locator("#answer")).to_have_value("")
    assert [(row["learner"], row["solved"]) for row in results(api)["learners"]] == [("Aoi", 1)]


def test_a_learner_who_waits_sees_that_the_answer_is_in_hand(page, tmp_path):
    gate = Gate()
    with running(tmp_path, graders=[gate.mark]) as api:
        join(page, api.base_url)
        gate.shut.set()
        page.keyboard.type("I drink tea.")
        page.keyboard.press("Enter")
        expect(page.locator(".verdict")).to_contain_text("Answer received")
        page.reload()
        expect(page.locator(".verdict")).to_contain_text("Answer received")
        gate.shut.clear()
        expect(page.locator(".verdict")).to_contain_text("Not quite")
        expect(page.locator("#next")).to_be_focused()


def test_the_open_page_follows_rulings_edits_and_the_next_lesson(page, api):
    join(page, api.base_url)
    answer(page, "Tea.")
    page.keyboard.press("Enter")
    answer(page, "I drink tea.")
    for outcome, text in [
        ("pass", "accepted"),
        ("fail", "marked this answer wrong"),
        (None, "Have another"),
    ]:
        rule(api, TEA, "I drink tea.", outcome)
        expect(page.locator(".verdict")).to_contain_text(text)
    teacher(api, "PUT", "lessons/1", json=lesson_body({RAIN: [], TEA: ["I drink tea."]}, "t"))
    expect(page.locator(".verdict")).to_contain_text("Correct")
    expect(page.locator("#position")).to_have_text("Question 2 of 2")
    page.locator("#list").click()
    expect(page.locator(".tally")).to_have_text(["◯0×1△0", "◯1×0△0"])
    rule(api, TEA, "Tea.", "pass")
    expect(page.locator(".tally")).to_have_text(["◯1×0△0", "◯1×0△0"])
    give(api)
    expect(page.locator("#sentence")).to_have_text(next(iter(NEXT_WEEK)))
    expect(page.locator("#answered")).to_have_text("0 answered")


def test_a_shared_tablet_asks_who_is_there_and_a_code_brings_a_learner_back(browser, page, api):
    code = join(page, api.base_url, "山田　太郎")
    answer(page, "His own words.")
    page.goto("about:blank")
    page.goto(str(api.base_url))
    expect(page.locator("#nickname")).to_be_focused()
    page.keyboard.type("山田 太郎")
    page.keyboard.press("Enter")
    expect(page.locator("#refusal")).to_contain_text("That nickname is taken")
    assert "His own" not in kept(page)
    assert code not in kept(page)

    with visiting(browser) as phone:
        come_back(phone, api.base_url, "".join(chr(ord(c) + 0xFEE0) for c in code.lower()))
        expect(phone.locator("#answered")).to_have_text("1 answered")
        phone.keyboard.type("Half typed")
        phone.locator("#back").click()
        expect(phone.locator(".given")).to_have_text("His own words.")
        phone.get_by_role("button", name="Leave").click()
        phone.go_back()
        expect(phone.locator("#nickname")).to_be_visible()
        assert not [text for text in ("His own", "Half", "山田", code) if text in kept(phone)]


def test_a_shared_tablet_that_lies_idle_is_cleared(page, api):
    page.clock.install()
    join(page, api.base_url)
    page.clock.fast_forward("31:00")
    expect(page.locator("#refusal")).to_contain_text("No one used this device")


def test_a_learner_s_own_phone_remembers_them_through_another_quiz_on_that_port(page, tmp_path):
    with running(tmp_path / "ours") as api:
        join(page, api.base_url, own=True)
        answer(page, "I drink tea.")
    port = api.base_url.port
    with running(tmp_path / "theirs", port=port):
        expect(page.locator("#nickname")).to_be_visible()
        assert "I drink tea." not in page.content()
    with running(tmp_path / "ours", deck_of(title="renamed"), port=port):
        again = page.context.new_page()
        again.goto(str(api.base_url))
        again.get_by_role("button", name="Continue as Aoi").click()
        expect(again.locator("#answered")).to_have_text("1 answered")


def test_a_deleted_learner_s_answers_leave_the_tablet(page, api):
    join(page, api.base_url, own=True)
    answer(page, "Her own words.")
    page.keyboard.press("Enter")
    expect(page.locator("#answer")).to_have_value("Her own words.")
    teacher(api, "DELETE", "learners", params={"learner": "Aoi"})
    expect(page.locator("#refusal")).to_contain_text("has deleted that nickname")
    expect(page.locator("#answer")).to_have_value("")
    assert "Her own" not in kept(page)
