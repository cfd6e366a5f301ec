import pytest

from saiten.core import Answer, Case
from saiten.graders.factuality import Factuality

pytestmark = pytest.mark.local

PHONE = Case("這支手機的相機和價格？", ("這支手機的相機有1200萬像素，售價899.99元。",))
CAPITAL = Case("What is the capital of Portugal?", ("Lisbon",))
EARBUDS = Case(references=("AirBeat 耳機支援主動降噪，價格 3290 元。",))


@pytest.mark.parametrize(
    ("case", "answer", "relation"),
    [
        (PHONE, "相機是12MP，售價$899.99。", "same"),
        (PHONE, "這支手機的相機有12MP，非常出色，售價$899.99。", "immaterial"),
        (
            PHONE,
            "這款手機配備12MP相機，價格是$899.99，另外還有128GB儲存空間和一年保固。",
            "superset",
        ),
        (PHONE, "這款手機配備12MP相機，價格是$999.99，另外還有128GB儲存空間。", "disagree"),
        (PHONE, "售價899.99元。", "subset"),
        (EARBUDS, "AirBeat 耳機沒有主動降噪，價格 3,290 元。", "disagree"),
        (CAPITAL, "The capital of Portugal is Lisbon.", "same"),
        (CAPITAL, "Porto", "disagree"),
    ],
)
async def test_the_relation(case, answer, relation):
    assert (await Factuality().grade(case, Answer(answer))).value == relation


async def test_a_disagreement_quotes_both_sides():
    verdict = await Factuality().grade(PHONE, Answer("這支手機的相機有12MP，售價$799。"))
    assert [(f.kind, f.source_text, f.answer_text) for f in verdict.findings] == [
        ("contradiction", "售價899.99元", "售價$799")
    ]
