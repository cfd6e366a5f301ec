import pytest
from hypothesis import given
from hypothesis import strategies as st

from saiten.text.lists import list_items, wanted_items


@pytest.mark.parametrize(
    "text",
    [
        "goat, boat, coat",
        "goat boat coat",
        "goat\nboat\ncoat",
        "goat; boat; coat.",
        "goat, boat and coat",
        "goat, boat, or coat!",
        '["goat", "boat", "coat"]',
        "['goat', 'boat', 'coat']",
        '```json\n{"cue": "moat", "rhymes": ["goat", "boat", "coat"]}\n```',
        "Here:\n\n1. **goat** - a pet\n2) boat (/boʊt/)\n3. coat: clothing\n\nEnjoy, friend!",
        "- goat\n- boat\n- coat",
        "1. goat 2. boat 3. coat",
        "1. goat, 2. boat, 3. coat",
        "Sure, here are some:\ngoat\nboat\ncoat",
        'Three words that rhyme with "moat" are "goat," "boat," and "coat."',
        "Sure, words that rhyme with moat include goat, boat, and coat. Hope that helps!",
        "Rhymes for moat: goat, boat, coat",
        "Well, let me see.\n\ngoat, boat, coat\n\nTell me if you want more, or fewer.",
        "1. note\n2. vote\n\nFinal answer: goat, boat, coat",
        "ｇｏａｔ，ｂｏａｔ，ｃｏａｔ",
    ],
)
def test_reads_a_list_however_it_is_laid_out(text):
    assert list_items(text) == ["goat", "boat", "coat"]


@pytest.mark.parametrize(
    "text",
    [
        "イルカ、イクラ、スイカ",
        "イルカ イクラ スイカ",
        "1位: イルカ\n2位: イクラ\n3位: スイカ",
        "似ている順です。\n・イルカ\n・イクラ\n・スイカ",
        "似ている単語は「イルカ」、「イクラ」、「スイカ」です。",
        "答えはイルカ、イクラ、スイカです。",
    ],
)
def test_reads_japanese_lists(text):
    assert list_items(text) == ["イルカ", "イクラ", "スイカ"]


def test_phrases_and_repeats_are_kept():
    assert list_items("carry on, is, carry on, be mine") == [
        "carry on",
        "is",
        "carry on",
        "be mine",
    ]
    assert list_items("would be, bee, tree") == ["would be", "bee", "tree"]


@pytest.mark.parametrize(
    "text",
    [
        "I do not know",
        "Sorry, I can't think of any word that rhymes with it.",
        "No English word has the same ending as that one.",
        "わかりません。",
    ],
)
def test_a_sentence_is_no_list(text):
    assert list_items(text) == []


def test_one_reference_may_hold_the_whole_list():
    assert wanted_items(("goat, de facto",)) == ["goat", "de facto"]
    assert wanted_items(("['goat', 'boat']",)) == ["goat", "boat"]
    assert wanted_items(("Washington, D.C.", "Paris")) == ["Washington, D.C.", "Paris"]


@given(st.text('ab1.,:-*()[]{}" \nは、', max_size=40))
def test_no_item_is_blank(text):
    assert all(item.strip() for item in list_items(text))
