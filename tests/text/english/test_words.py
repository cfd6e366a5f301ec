import pytest

from saiten.text.english.words import takes_an


@pytest.mark.parametrize("word", ["apple", "hour", "Honest", "unimportant", "usher", "utter", "18"])
def test_a_vowel_sound_takes_an(word):
    assert takes_an(word)


@pytest.mark.parametrize("word", ["pear", "university", "useful", "European", "honeymoon", "one"])
def test_any_other_takes_a(word):
    assert not takes_an(word)
