import pytest
from hypothesis import given
from hypothesis import strategies as st

from saiten.graders.meaning.claims import claims
from saiten.graders.meaning.source import MAX_PASSAGE_WEIGHT, Source
from saiten.graders.meaning.statements import read_statements, weight


def owners(text):
    """Each price in a text, with the thing that it belongs to."""
    return {
        int(figure.value): clause.subject
        for clause in Source(text).clauses
        for figure in clause.figures
        if figure.value >= 100
    }


@pytest.mark.parametrize(
    ("text", "first", "second"),
    [
        (
            "Arc One is a lamp. It costs $100. Arc Two is a fan. It costs $200.",
            "Arc One",
            "Arc Two",
        ),
        ("Arc One costs $100, and Halo Max costs $200.", "Arc One", "Halo Max"),
        ("# Arc One\n\n- Price: $100\n\n# Arc Two\n\n- Price: $200", "Arc One", "Arc Two"),
        ('[{"name": "Arc", "price": 100}, {"name": "Halo", "price": 200}]', "Arc", "Halo"),
        ('{"Arc": {"price": 100}}\n{"Halo": {"price": 200}}', "Arc", "Halo"),
        ("晨光檯燈售價100元；海風電扇售價200元。", "晨光檯燈", "海風電扇"),
        ("品名：晨光檯燈\n價格：100元\n\n品名：海風電扇\n價格：200元", "晨光檯燈", "海風電扇"),
        ("| 方案 | 月费 |\n|---|---|\n| 基础版 | 100元 |\n| 专业版 | 200元 |", "基础版", "专业版"),
        ("ソラケトルは100円です。ウミポットは200円です。", "ソラケトル", "ウミポット"),
    ],
)
def test_a_price_belongs_to_its_product(text, first, second):
    assert owners(text) == {100: first, 200: second}


def test_a_policy_belongs_to_no_product():
    assert owners("Arc One costs $100.\n\nShipping is $200.")[200] is None


def test_a_japanese_topic_stays_with_what_is_said_of_it():
    clauses = Source("まず、この薬は、痛みを和らげ、熱を下げます。").clauses
    assert [clause.text for clause in clauses] == ["まず、この薬は、痛みを和らげ", "熱を下げます"]


@pytest.mark.parametrize("opening", ["その結果", "加えて", "通常", "火山の噴火によって"])
def test_a_japanese_connective_is_no_claim_of_its_own(opening):
    [clause] = Source(f"{opening}、島が生まれました。").clauses
    assert clause.text.startswith(opening)


def test_a_denial_keeps_its_list_and_a_thousand_its_comma():
    clauses = Source("不含充電器、耳機和保護殼，售價6,990元。").clauses
    assert [clause.text for clause in clauses] == ["不含充電器、耳機和保護殼", "售價6,990元"]


@pytest.mark.parametrize(
    ("answer", "claimed"),
    [
        ("Thanks for asking about our lamps! Is there anything else?", []),
        ("No. 歡迎選購！", []),
        ("それ以下の日は凍ります。", ["それ以下の日は凍ります"]),
        ("以下に理由を示します。", []),
        ("室温は五度以下に保ちます。", ["室温は五度以下に保ちます"]),
        ("您好，以下是檯燈的介紹：\n- 三段調光\n希望對您有幫助！", ["三段調光"]),
        ("お問い合わせありがとうございます。資料に記載がありません。", []),
        ("Sure, shipping is free.", ["shipping is free"]),
        ("它能防水，要我幫您下單嗎？", ["它能防水"]),
        ("當然支援調光。", ["當然支援調光"]),
        ("Thanks for choosing the solar model.", ["Thanks for choosing the solar model"]),
        ("I don't know the colour, but it is $5.", ["it is $5"]),
    ],
)
def test_courtesy_is_no_claim_and_hides_none(answer, claimed):
    source = Source("Our lamps dim. Shipping is $5. 檯燈不支援調光。")
    found = claims(read_statements(answer, source.subjects), source, "")
    assert [clause.text for statement in found for clause in statement.clauses] == claimed


PIECES = [
    *'。，、：\n -*#|.?{}[]"',
    "Arc One",
    "晨光檯燈",
    "售價",
    "100元",
    "not ",
    " and ",
    "謝謝",
    "x" * 450,
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=25).map("".join))
def test_quotes_are_verbatim_and_passages_fit_the_model(text):
    source = Source(text)
    for statement in claims(read_statements(text, source.subjects), source, ""):
        assert statement.text in text
        assert all(clause.text in text for clause in statement.clauses)
        for passage in source.passages(statement.clauses):
            assert weight(passage.text) < MAX_PASSAGE_WEIGHT + 200
