import pytest
from browsers import browser, page, served  # noqa: F401
from fakes import ScriptedModel
from playwright.sync_api import expect

import saiten
from saiten.store import Store
from saiten.web.viewer import viewer_app

pytestmark = pytest.mark.browser

HOSTILE = "</script><script>alert(1)</script><img src=x onerror=alert(2)> {{7*7}} =1+1"


def opened(page, run, tmp_path):
    saiten.write_report(run, tmp_path / "report.html")
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto((tmp_path / "report.html").as_uri())
    assert [url for url in fetched if not url.startswith(("file:", "data:"))] == []
    return page.locator(".trial")


def test_a_report_filters_searches_and_shows_the_judges_words_as_text(page, tmp_path):
    rows = [{"input": f"Q{n}", "reference": "a", "answer": "ab"[n % 2]} for n in range(120)]
    rows.append(
        {"id": HOSTILE, "input": HOSTILE, "reference": "a", "answer": HOSTILE, "t": HOSTILE}
    )
    judge = ScriptedModel({"explanation": HOSTILE, "verdict": "unsure"})
    run = saiten.grade(rows, ["exact", "criterion:Fine?"], judge=judge, by="t")
    listed, status = opened(page, run, tmp_path), page.get_by_role("status")
    expect(listed).to_have_count(50)
    page.get_by_role("button", name="Show more").click()
    expect(listed).to_have_count(100)
    page.get_by_label("outcome").select_option("fail")
    expect(status).to_have_text("61 of 242 verdicts")
    page.get_by_label("Search").fill("ｑ11")
    expect(status).to_have_text("6 of 242 verdicts")
    page.get_by_label("grader").select_option("criterion")
    expect(page.get_by_text("Nothing matches.")).to_be_visible()
    page.get_by_label("outcome").select_option("")
    page.get_by_label("Search").fill("q119")
    listed.locator("summary").click()
    page.get_by_text("Exchange with scripted").click()
    expect(listed.locator("pre").last).to_contain_text(HOSTILE)
    expect(page.get_by_role("rowheader", name=HOSTILE)).to_have_count(2)


def test_a_cell_of_the_heat_map_opens_onto_its_edits(page, tmp_path):
    rows = [{"input": "How many?", "reference": f"There are {n} cats."} for n in (3, 12)]
    graders = [lambda case, answer: "cats" in answer, "number"]
    run = saiten.audit(rows, graders, preset="qa", kinds="number,empty")
    listed = opened(page, run, tmp_path)
    page.locator(".heat [data-grader=python][data-kind=number]").click()
    expect(listed).to_have_count(2)
    expect(listed.first.locator("del")).to_have_text("3")
    expect(listed.first).to_contain_text("missed")


def test_the_viewer_compares_runs_and_takes_labels_by_keyboard(page):
    rows = [{"input": f"Q{n}", "reference": "good", "answer": "good"} for n in range(30)]
    saiten.grade(rows, "exact")
    run = saiten.grade([row | {"answer": "bad"} for row in rows[:10]] + rows[10:], "exact")
    with Store() as store, served(viewer_app(store)) as url:
        page.goto(url)
        for box in page.get_by_role("checkbox").all():
            box.check()
        page.get_by_role("button", name="Compare").click()
        expect(page.get_by_text("10 worse, 0 better")).to_be_visible()
        page.goto(f"{url}runs/{run.run}")
        page.get_by_role("link", name="Label a sample").click()
        status = page.get_by_role("status")
        for done in range(12):
            expect(status).to_have_text(f"{done} of 30 labelled")
            page.keyboard.press("n" if "bad" in page.locator(".quote").inner_text() else "y")
        expect(status).to_have_text("12 of 30 labelled")
        page.keyboard.press("u")
        expect(status).to_have_text("11 of 30 labelled")
        page.get_by_role("link", name="See the figures").click()
        expect(page.locator(".tile", has_text="Corrected pass rate")).to_be_visible()
        expect(
            page.get_by_text("11 labelled answers are a random sample of all 30")
        ).to_be_visible()
    labelled = [trial for trial in run.trials() if trial.row.label is not None]
    assert all(trial.row.label == trial.verdict.passed for trial in labelled)
    assert [trial.row.id for trial in labelled] != [str(n) for n in range(1, 12)]
