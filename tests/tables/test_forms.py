import csv

import pytest
from quizzes import RAIN, SOFA, TEA, deck_of

from saiten.core import DataError
from saiten.tables.forms import read_form

SHORT, ASKING = "紅茶を飲みます。", "紅茶を飲みます？"
DECK = deck_of(dict.fromkeys([TEA, SOFA, RAIN, SHORT, ASKING, "寒いので、家にいます。"], ()))


def read(tmp_path, *rows, encoding="utf-8", **dialect):
    path = tmp_path / "responses.csv"
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, **dialect).writerows(rows)
    return read_form(path, DECK)


@pytest.mark.parametrize(
    ("header", "id"),
    [
        (TEA, "1"),
        (f"1. {TEA}", "1"),
        (f"Q7 次の文を英訳しなさい：{SOFA}（5点）", "2"),
        ("「雨が降っています」を英語に", "3"),
        ("英訳 雨が 降っています", "3"),
        (SHORT, "4"),
        ("紅茶を飲みます?", "5"),
        ("寒いので家にいます", "6"),
        ("2", "2"),
        ("Ｑ２", "2"),
        ("第3問", "3"),
    ],
)
def test_a_header_names_its_question(tmp_path, header, id):
    form = read(tmp_path, ["名前", header], ["葵", "Hi."])
    assert [question.id for question in form.questions] == [id]


@pytest.mark.parametrize("header", ["雨が降っていますか。", "今、雨が降っています。", "Q9", "2年"])
def test_another_sentence_is_not_taken_for_a_question(tmp_path, header):
    assert read(tmp_path, [TEA, header], ["a", "b"]).details == (header,)


def test_the_columns_that_a_quiz_form_adds_are_left_out(tmp_path):
    header = ["Timestamp", "Total score", TEA, f"{TEA} [Score]", f"{TEA} [フィードバック]"]
    form = read(tmp_path, [*header, "Q2", "Points - Q2"], ["t", "0", "Tea.", "0", "", "Sofa.", "0"])
    assert form.details == ("Timestamp", "Total score")
    assert form.responses[0].answers == ("Tea.", "Sofa.")


def test_a_file_from_excel_reads_like_a_clean_one(tmp_path):
    rows = [
        ["一学期の小テスト"],
        [],
        ["出席番号", RAIN, TEA],
        ["0042", "", "Tea; hot."],
        ["", "", ""],
    ]
    form = read(tmp_path, *rows, encoding="cp932", delimiter=";")
    [response] = form.responses
    assert [question.id for question in form.questions] == ["3", "1"]
    assert (response.line, response.details, response.answers) == (4, ("0042",), ("", "Tea; hot."))


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([["Name", "Essay"], ["Aoi", "Hi."]], "no column is a question"),
        ([[TEA, "Q1"], ["a", "b"]], "both hold question 1"),
        ([["Name", f"{TEA} {RAIN}"], ["a", "b"]], "could be question 1 or 3"),
        ([["Name", "紅茶を飲みます"], ["a", "b"]], "could be question 4 or 5"),
        ([["Name", TEA]], "no responses"),
    ],
)
def test_a_form_that_is_unclear_says_why(tmp_path, rows, message):
    with pytest.raises(DataError, match=message):
        read(tmp_path, *rows)
