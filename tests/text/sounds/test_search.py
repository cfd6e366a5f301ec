from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from saiten.core import DataError, SetupError
from saiten.text.sounds.alignment import fitted_weights
from saiten.text.sounds.features import beats, differences, omission
from saiten.text.sounds.morae import kana_order, morae, reading
from saiten.text.sounds.search import METHODS, SoundIndex

KANA = st.lists(
    st.sampled_from([*"アイウカキストナマヴンッー", "ショ", "キャ", "クァ", "ファ"]),
    min_size=1,
    max_size=9,
).map("".join)


def distance(query, word, method="features"):
    return SoundIndex([word], method).nearest(query)[0][1]


def textbook_distance(query, word):
    weights, heard, said = fitted_weights(), beats(morae(query)), beats(morae(word))

    @cache
    def cost(i, j):
        ways = [0] if i == j == 0 else []
        if i:
            ways.append(cost(i - 1, j) + weights[f"drop_{omission(heard[i - 1])}"])
        if j:
            ways.append(cost(i, j - 1) + weights[f"add_{omission(said[j - 1])}"])
        if i and j:
            swap = sum(weights[name] for name in differences(heard[i - 1], said[j - 1]))
            ways.append(cost(i - 1, j - 1) + swap)
        return min(ways)

    return round(cost(len(heard), len(said)), 2)


@given(KANA, st.lists(KANA, min_size=1, max_size=30, unique=True), st.integers(1, 5))
def test_the_fast_search_is_exact(query, words, count):
    expected = sorted(((w, textbook_distance(query, w)) for w in words), key=lambda pair: pair[1])
    assert SoundIndex(words).nearest(query, count) == expected[:count]


@pytest.mark.parametrize("method", METHODS)
@given(word=KANA)
def test_a_word_is_no_distance_from_itself(method, word):
    assert distance(word, word, method) == 0


@pytest.mark.parametrize(
    ("method", "expected"), [("mora", 2), ("phoneme", 3), ("vowel-consonant", 1.2)]
)
def test_the_plain_edit_distances(method, expected):
    assert distance("キャベツ", "ナベ", method) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("query", "near", "far"),
    [
        ("カキ", "ガキ", "マキ"),
        ("カキ", "マキ", "コキ"),
        ("コト", "コート", "コバト"),
        ("トウフ", "トーフ", "トンフ"),
    ],
)
def test_features_follow_the_ear(query, near, far):
    assert distance(query, near) < distance(query, far)


@pytest.mark.parametrize("word", ["東京", "とうきょう", "ﾄｳｷｮｳ", " トウ・キョウ "])
def test_readings(word):
    assert reading(word) == "トウキョウ"


def test_morae():
    assert [mora.kana for mora in morae("キャッァーン")] == ["キャ", "ッ", "ア", "ー", "ン"]


def test_kana_order_is_a_dictionarys():
    ordered = ["カード", "ガイ", "カキ", "カキネ", "カッパ", "カツラ"]
    assert sorted(set(ordered), key=kana_order) == ordered


def test_words_with_no_reading_are_set_aside():
    index = SoundIndex(["猫", "qzx", "", "ア" * 101, "猫"])
    assert (index.words, len(index.unreadable)) == (["猫"], 3)


def test_bad_input_is_named():
    with pytest.raises(DataError, match="no Japanese reading"):
        SoundIndex(["ネコ"]).nearest("qzx")
    with pytest.raises(DataError, match="no word in kana"):
        SoundIndex(["qzx"])
    with pytest.raises(SetupError, match="Did you mean 'mora'"):
        SoundIndex(["ネコ"], "morae")
