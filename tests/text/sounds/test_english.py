import pytest

from saiten.text.sounds.lexicon import lexicon
from saiten.text.sounds.pronouncing import listed_transcriptions, transcribe
from saiten.text.sounds.rhymes import perfect_rhymes, rhymes
from saiten.text.sounds.syllables import count_syllables, count_vowel_letters


@pytest.mark.parametrize(
    ("word", "ipa"),
    [
        ("Church", "tʃɝtʃ"),
        ("sofa", "soʊfə"),
        ("ladder", "lædɚ"),
        ("bakery", "beɪkəɹi"),
        ("rabbit", "ɹæbɪt"),
        ("café", "kæfeɪ"),
        ("don’t", "doʊnt"),
    ],
)
def test_listed_words(word, ipa):
    assert transcribe(word) == ipa


@pytest.mark.parametrize(("word", "ipa"), [("blorping", "blɔɹpɪŋ"), ("snib-fish", "snɪbfɪʃ")])
def test_unlisted_words_are_guessed(word, ipa):
    assert word not in lexicon()
    assert transcribe(word) == ipa


@pytest.mark.parametrize("word", ["", "猫", "--", "'", "12", "a" * 5000, "\x00"])
def test_what_is_no_word_has_no_transcription(word):
    assert transcribe(word) == ""


def test_every_listed_variant_is_a_reference():
    assert set(listed_transcriptions("either")) == {"iðɚ", "aɪðɚ"}


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("The little boat didn’t sink.", 7),
        ("A naïve, well-meaning snarfblat!", 8),
        ("She was 17.", 5),
        ("It opened in 1984.", 9),
        ("The 1960s", 5),
        ("Her 2nd try cost 1,200.", 11),
        ("3.5% & up", 7),
        ("…", 0),
    ],
)
def test_syllables(text, count):
    assert count_syllables(text) == count


def test_vowel_letters():
    assert count_vowel_letters("A queue, café rhythm") == 7


def test_a_listed_cue_gets_perfect_rhymes():
    found = rhymes("Light")
    assert len(set(found)) == 5
    assert set(found) <= set(perfect_rhymes("light"))
    assert "night" in perfect_rhymes("light")
    assert not {"light", "late"} & set(perfect_rhymes("light"))


def test_an_unlisted_cue_borrows_its_ending():
    assert set(rhymes("zorblation")) <= set(perfect_rhymes("nation")) | {"nation"}


def test_near_rhymes_fill_the_list():
    assert perfect_rhymes("month") == []
    assert len(rhymes("month")) == 5


def test_a_cue_with_no_vowel_sound_has_no_rhymes():
    assert rhymes("猫") == []
