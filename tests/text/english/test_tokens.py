import pytest
from hypothesis import given
from hypothesis import strategies as st

from saiten.text.english import inflect, lemmas, tokenize
from saiten.text.english.clauses import negatives
from saiten.text.english.contractions import contract, expand


@given(st.text("aeIns't’ .,?0Ａ１語\n") | st.text())
def test_tokens_are_the_text_without_its_spaces(text):
    tokens = tokenize(text)
    assert all(text[token.start : token.end] == token.text != "" for token in tokens)
    assert "".join("".join(token.text for token in tokens).split()) == "".join(text.split())


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("I won’t go", "i will not go"),
        ("She's been ill", "she has been ill"),
        ("It's Aya's", "it is aya 's"),
        ("He'd left; he'd go", "he had left ; he would go"),
        ("Let's", "let us"),
        ("Ｗｅ cannot", "we can not"),
        ("Mr. Ito paid 1,250.50 at 7:30", "mr. ito paid 1,250.50 at 7:30"),
    ],
)
def test_words_are_plain_and_spelt_out(text, words):
    assert " ".join(token.word for token in tokenize(text)) == words


@pytest.mark.parametrize(
    ("text", "word", "tag"),
    [
        ("They work late.", "work", "VBP"),
        ("The work is hard.", "work", "NN"),
        ("Did you study it?", "study", "VB"),
        ("I have walked.", "walked", "VBN"),
        ("I like tea.", "like", "VBP"),
        ("I know her.", "her", "PRP"),
        ("Her watch stopped.", "her", "PRP$"),
        ("He has no regrets.", "regrets", "NNS"),
        ("She often gets lost.", "lost", "VBN"),
        ("Open the box.", "open", "VB"),
    ],
)
def test_neighbours_settle_a_tag(text, word, tag):
    assert {token.word: token.tag for token in tokenize(text)}[word] == tag


def test_contractions_go_both_ways_where_it_is_safe():
    long, short = "I am sure she will not come.", "I'm sure she won't come."
    assert (contract(long), expand(short)) == (short, long)
    assert contract("Yes, I am.") == "Yes, I am."
    assert expand("Don't you like Aya's cat?") == "Don't you like Aya's cat?"


def test_inflection():
    assert [inflect("went", "VBZ"), inflect("child", "NNS")] == ["goes", "children"]
    assert inflect("blorf", "VBD") is None
    assert lemmas("Saw") == {"see", "saw"}


@pytest.mark.parametrize(
    ("text", "count"),
    [("I never said it wasn't.", 2), ("It's cold, isn't it?", 0), ("Not only I but he knew.", 0)],
)
def test_negatives(text, count):
    assert len(negatives(tokenize(text))) == count
