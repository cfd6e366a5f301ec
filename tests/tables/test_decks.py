import pytest

from saiten.core import DataError
from saiten.tables.decks import MAX_SENTENCE, Deck, open_deck


def read(tmp_path, text):
    path = tmp_path / "deck.csv"
    path.write_text(text, "utf-8")
    return Deck("deck", open_deck(path))


def contents(deck):
    return [(row.id, row.case.input, row.case.references) for row in deck.questions]


def test_a_column_of_japanese_is_enough(tmp_path):
    assert contents(read(tmp_path, "日本語\n雨です。\n")) == [("1", "雨です。", ())]


def test_the_answer_column_is_the_reference_where_there_is_no_other(tmp_path):
    deck = read(tmp_path, "問題,回答\n雨です。,It is raining.\n")
    assert contents(deck) == [("1", "雨です。", ("It is raining.",))]


def test_rows_with_one_sentence_pool_their_references(tmp_path):
    deck = read(
        tmp_path,
        "id,Japanese,English\na,雨です。,Rain.\nb,雪です。,\nc, 雨です。 ,It rains.\n",
    )
    assert contents(deck) == [("a", "雨です。", ("Rain.", "It rains.")), ("b", "雪です。", ())]
    assert deck.by_id("c") is deck.by_sentence("雨です。　") is deck.questions[0]
    assert deck.by_id("d") is None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("雨です。\n雪です。\n", "no input column.*日本語"),
        ("Japanese,English,answer\n雨です。,Rain.,\n,Snow.,x\n", "line 3: no sentence"),
        (f"Japanese\n{'あ' * (MAX_SENTENCE + 1)}\n", "line 2: the sentence is over"),
    ],
    ids=["no header", "no sentence", "too long"],
)
def test_a_deck_that_cannot_be_used_says_why(tmp_path, text, message):
    with pytest.raises(DataError, match=message):
        read(tmp_path, text)
