import pytest
from hypothesis import given
from hypothesis import strategies as st

from saiten.text.sounds.ipa import equivalent, phones, variants

WORDS = st.lists(st.sampled_from([*"ptdʃlɹəɪʌɚɑeoʊɾ", "l̩"]), max_size=7)


def test_an_affricate_is_one_phone_and_a_diphthong_two():
    assert phones("/ˈtʃaɪ.nə/") == phones("t͡ʃ a ɪ̯ n ə") == ("tʃ", "a", "ɪ", "n", "ə")


def test_a_syllabic_mark_is_not_notation():
    assert phones("bʌtn̩") != phones("bʌtn")


def test_optional_sounds_give_each_form():
    assert variants("n(j)u") == [("n", "j", "u"), ("n", "u")]
    assert len(variants("(a)" * 50)) <= 16


@pytest.mark.parametrize(
    "pair",
    [
        "bɝd bɜɹd",
        "bɛtɚ bɛɾəɹ",
        "læɾɚ lædɚ",
        "bɑtl̩ bɑtəɫ",
        "kɔt kɑt",
        "ɹoʊzɪz ɹoʊzəz",
        "ʌbʌv əbʌv",
        "niɹ nɪɹ",
        "faɪɚ faɪɹ",
        "dejt deɪt",
        "bɔɪ bɔi",
    ],
)
def test_equivalent_transcriptions(pair):
    assert equivalent(*map(phones, pair.split()))


@pytest.mark.parametrize(
    "pair",
    [
        "pɪk pʌk",
        "bɪt bit",
        "lætɚ lædɚ",
        "fɑɹ fɔɹ",
        "bɛt beɪt",
        "hɪmsɛlf hʌmsɛlf",
        "beɪt bəɪt",
        "baɪt baət",
    ],
)
def test_different_words_stay_apart(pair):
    assert not equivalent(*map(phones, pair.split()))


@given(WORDS, WORDS)
def test_equivalence_is_reflexive_and_symmetric(first, second):
    first, second = phones("".join(first)), phones("".join(second))
    assert equivalent(first, first)
    assert equivalent(first, second) == equivalent(second, first)


@given(WORDS)
def test_spacing_and_stress_never_matter(word):
    assert phones("/ˈ" + ".".join(word) + "/") == phones(" ".join(word))
