import pytest
from hypothesis import given
from hypothesis import strategies as st

from saiten.text.japanese import clauses, morphemes, phrases
from saiten.text.japanese.morphemes import has_words


@given(st.text("私は猫がをしたい、。 ｱ㍿1Ａ…😀\n"))
def test_offsets_point_into_the_text(text):
    assert all(text[m.start : m.end] == m.text for m in (*morphemes(text), *phrases(text)))


def test_a_text_longer_than_sudachi_takes():
    text = "猫が寝た。" * 4000
    assert "".join(morpheme.text for morpheme in morphemes(text)) == text


def test_phrases_hold_their_particles_and_endings():
    found = phrases("弟は昨日、授業中に三冊の本を読んでいなかった。")
    expected = ["弟は", "昨日", "授業中に", "三冊の", "本を", "読んでいなかった"]
    assert [phrase.text for phrase in found] == expected
    assert [phrase.is_predicate for phrase in found[-2:]] == [False, True]


@pytest.mark.parametrize(
    ("text", "subject", "pronoun"),
    [
        ("彼は走る。", "彼", "he"),
        ("彼らは走る。", "彼ら", "they"),
        ("彼女たちも走る。", "彼女たち", "they"),
        ("我々は走る。", "我々", "we"),
        ("あなた方は走る。", "あなた方", "you"),
        ("犬は走る。", "犬", None),
        ("彼が来ると私は思う。", "私", "i"),
    ],
)
def test_the_stated_subject(text, subject, pronoun):
    who = clauses(text)[0].subjects[0]
    assert (who.phrase.stem_text, who.pronoun) == (subject, pronoun)


@pytest.mark.parametrize("text", ["彼の犬と公園を走った。", "彼が好きだ。"])
def test_an_unstated_subject(text):
    assert clauses(text)[0].subjects == ()


@pytest.mark.parametrize(
    ("text", "tense", "aspect", "negated"),
    [
        ("本を読んだ。", "past", "event", False),
        ("買った本を読んでいない。", "nonpast", "continuous", True),
        ("昨日は寒くなかった。", "past", "state", True),
        ("水が飲みたいな。", "nonpast", "event", False),
        ("ここで泳ぐな。", "nonpast", "event", True),
        ("窓を開けてください。", None, "event", False),
    ],
)
def test_the_predicate(text, tense, aspect, negated):
    (clause,) = clauses(text)
    assert (clause.tense, clause.aspect, clause.negated) == (tense, aspect, negated)


def test_each_sentence_has_its_own_adjuncts():
    found = clauses("兄は昨日、駅で本を買った。私も明日行く。")
    adjuncts = [[phrase.text for phrase in clause.adjuncts] for clause in found]
    assert adjuncts == [["昨日", "駅で"], ["明日"]]


def test_a_pattern_matches_only_whole_words():
    assert has_words("後", "後で行く。") and not has_words("後", "最後に行く。")


def test_romanising():
    spellings = [morphemes(word)[0].romaji for word in ("東京", "抹茶", "新宿")]
    assert spellings == [{"toukyou", "tokyo"}, {"matcha"}, {"shinjuku"}]
