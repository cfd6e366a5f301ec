from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from saiten.text.numbers import find_numbers, to_kanji, to_ordinal_words, to_words

FORMS = {
    "1260": ["$1,260.00.", "1{,}260", "1.260,00", "1\u202f260", "千二百六十", "一千二百六十元"],
    "12000": ["1万2千円", "1.2万", "1万2,000", "12k", "twelve thousand", "一萬二千", "1.2e4"],
    "205": ["兩百零五", "二百五円", "二〇五", "two hundred and five", "２０５"],
    "-5": ["−5", "-$5", "$-5", "minus five", "氷点下5度", "零下五度", "5 degrees below zero"],
    "3/4": ["3/4", "¾", r"\frac{3}{4}", "three quarters", "4分の3", "四分之三", ".75", "零点七五"],
    "3/2": [
        "1 1/2",
        "1½",
        "one and a half",
        "1時間30分",
        "1時間半",
        "一个半小时",
        "one point five",
    ],
    "50": ["50%", "fifty per cent", "百分之五十", "五割", "伍拾元"],
    "300000000": ["3×10^8", r"3 \times 10^{8}", "3×10⁸", "3億", "$300M", "0.3 billion"],
}


@pytest.mark.parametrize(("value", "text"), [(v, t) for v in FORMS for t in FORMS[v]])
def test_each_form_is_one_exact_number(value, text):
    assert [quantity.value for quantity in find_numbers(text)] == [Fraction(value)]


@pytest.mark.parametrize(
    "text",
    [
        "one of them, no one else, and the other one",
        "First, wait a second.",
        "Do it in these steps:\n" + "\n" * 16 + "First, wait.",
        "万一に備えて一緒に十分な準備を",
        "九州と四国と千葉と六本木",
        "我们一起去，千万不要迟到，星期三见",
        "参加大陸的统一考试",
    ],
)
def test_idioms_and_names_are_not_numbers(text):
    assert find_numbers(text) == []


@pytest.mark.parametrize(
    ("text", "roles"),
    [
        ("2030年3月5日", ["date"] * 3),
        ("March 5, 2030", ["date"] * 2),
        ("10:30 or 5 pm", ["clock"] * 3),
        ("第三章, 21st", ["ordinal"] * 2),
        ("GPT-4 v1.2.3", ["name"] * 4),
        ("十几个，数百人，两三天", ["vague"] * 3),
        ("9" * 5000, ["vague"]),
        ("9^999999999", ["vague"]),
        ("1/0", ["vague"]),
    ],
    ids=lambda given: given[:12] if isinstance(given, str) else "",
)
def test_a_number_has_its_role(text, roles):
    assert [quantity.role for quantity in find_numbers(text)] == roles


def test_a_dash_after_a_number_is_no_sign():
    assert [q.value for q in find_numbers("3-5, 18度-22度, 10 - 4")] == [3, 5, 18, 22, 10, 4]


def test_the_language_settles_a_clipped_numeral():
    assert [find_numbers("二百五", lang)[0].value for lang in ("ja", "zh-Hans")] == [205, 250]


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("1200萬像素", "12MP", True),
        ("2420萬", "24.2MP", True),
        ("$899.99", "899.99元", True),
        ("1.5 km", "1500メートル", True),
        ("100°C", "212°F", True),
        ("50%", "0.5", True),
        ("1300萬像素", "12MP", False),
        ("5 kg", "5 km", False),
        ("$5", "5円", False),
    ],
)
def test_figures_are_compared_across_units(one, other, same):
    (first,), (second,) = find_numbers(one), find_numbers(other)
    assert first.same_as(second) is second.same_as(first) is same


@given(st.integers(-(10**13), 10**13), st.sampled_from(["en", "ja", "zh-Hant", "zh-Hans"]))
def test_a_written_number_reads_back(number, lang):
    text = to_words(number) if lang == "en" else to_kanji(number, lang) + "円"
    assert [quantity.value for quantity in find_numbers(text, lang)] == [number]


def test_decimals_and_ordinals_are_written():
    assert to_words(Fraction("2.05")) == "two point zero five"
    assert [to_ordinal_words(n) for n in (12, 40, 21)] == ["twelfth", "fortieth", "twenty-first"]


@given(
    st.lists(st.sampled_from([*"0159０.,/-$%^ 一二十百万分之の点度半½", "one ", "e"]), max_size=14)
)
def test_spans_are_in_order_and_quote_the_text(pieces):
    text, reach = "".join(pieces), 0
    for quantity in find_numbers(text):
        assert reach <= quantity.start <= quantity.numeral[0] < quantity.numeral[1] <= quantity.end
        assert quantity.text == text[quantity.start : quantity.end]
        reach = quantity.end
