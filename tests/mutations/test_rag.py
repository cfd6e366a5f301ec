"""The subtle faults of answers that rest on a context."""

import pytest

from saiten.core import Case
from saiten.mutations import mutate, select


def mutants(kind, context, text):
    (mutation,) = select("rag", [kind])
    return {mutate(mutation, Case(context=context), text, seed) for seed in range(20)} - {None}


@pytest.mark.parametrize(
    ("kind", "context", "text", "expected"),
    [
        (
            "misattribution",
            "The small kettle costs $30 and weighs 2 kg. The large kettle costs $45.",
            "The small kettle costs $30.",
            "The small kettle costs $45.",
        ),
        (
            "misattribution",
            "朝食は900円、夕食は2,400円。",
            "朝食は900円です。",
            "朝食は2,400円です。",
        ),
        ("misattribution", "早餐80元。晚餐250元。", "早餐是80元。", "早餐是250元。"),
        (
            "condition",
            "Delivery is free on orders over $40.",
            "Delivery is free on orders over $40.",
            "Delivery is free.",
        ),
        (
            "condition",
            "We replace the screen if it cracks within a year.",
            "If it cracks within a year, we replace the screen.",
            "We replace the screen.",
        ),
        (
            "condition",
            "未使用の場合は返品できる。",
            "商品は未使用なら返品できます。",
            "商品は返品できます。",
        ),
        ("condition", "單筆滿800元免運費。", "本店單筆滿800元免運費。", "本店免運費。"),
        (
            "parties",
            "The buyer pays the postage.",
            "Postage is paid by the buyer.",
            "Postage is paid by the seller.",
        ),
        ("parties", "Arden bought Corvo in May.", "Arden bought Corvo.", "Corvo bought Arden."),
        ("parties", "送料はお客様の負担。", "送料はお客様の負担です。", "送料は当店の負担です。"),
        ("parties", "運費由買家負擔。", "運費由買家負擔喔。", "運費由賣家負擔喔。"),
    ],
)
def test_the_fault_is_planted(kind, context, text, expected):
    assert mutants(kind, context, text) == {expected}


@pytest.mark.parametrize(
    ("kind", "context", "text"),
    [
        ("misattribution", "The shelf comes in 60 cm or 80 cm.", "The shelf comes in 60 cm."),
        ("misattribution", "The hall cost over $900. Chairs: $20.", "The hall cost over $900."),
        ("condition", "Delivery is free.", "Delivery is free if you order today."),
        ("condition", "If the light blinks, unplug it.", "If the light blinks, unplug it."),
        ("condition", "It works even if it rains.", "It works even if it rains."),
        ("condition", "Fans wonder if it will rain.", "Fans wonder if it will rain."),
        ("parties", "Arden met Corvo.", "Arden met Corvo."),
        ("parties", "The buyer and the seller pay half.", "The buyer and the seller pay half."),
    ],
)
def test_an_edit_that_may_leave_the_answer_true_is_not_made(kind, context, text):
    assert not mutants(kind, context, text)


@pytest.mark.parametrize(
    ("text", "topic"),
    [
        ("We clean the kiln daily.", "the kiln"),
        ("織機は毎日動く。", "織機"),
        ("我們每天檢查電池。", "電池"),
    ],
)
def test_an_addition_stays_on_the_topic(text, topic):
    added = {mutant.removeprefix(text) for mutant in mutants("addition", text, text)}
    assert len(added) > 2
    assert all(topic in sentence for sentence in added)


def test_no_offer_is_made_that_the_context_makes():
    text = "The parcel is late."
    assert any("coupon" in mutant for mutant in mutants("offer", text, text))
    offers = mutants("offer", "Late parcels earn a coupon.", text)
    assert offers
    assert not any("coupon" in mutant for mutant in offers)
