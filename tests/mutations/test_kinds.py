"""Each kind on translations: the mutants that it makes, and the sentences that it leaves alone."""

import re

import pytest

from saiten.core import Case
from saiten.mutations import mutate, select


def mutants(kind, source, text, *others):
    (mutation,) = select("translation", [kind])
    case = Case(source, (text, *others))
    return {mutate(mutation, case, text, seed) for seed in range(30)} - {None}


@pytest.mark.parametrize(
    ("kind", "source", "text", "expected"),
    [
        ("omission", "", "We fed the goats after breakfast.", {"We fed the goats."}),
        ("omission", "", "If the tap leaks, ring the landlord.", {"Ring the landlord."}),
        ("omission", "", "She rented an old barn.", {"She rented a barn."}),
        ("omission", "", "Nora says that the ferry sank.", {"The ferry sank."}),
        ("omission", "", "The shop opens at 9 a.m. tomorrow.", {"The shop opens at 9 a.m."}),
        ("omission", "", "The roof of the barn leaks badly.", {"The roof leaks badly."}),
        ("omission", "", "She was too tired to cook.", {"She was too tired."}),
        ("omission", "", "Nora fell and broke her wrist.", {"Nora fell."}),
        ("omission", "", "私は毎朝紅茶を飲む。", {"私は紅茶を飲む。"}),
        ("omission", "", "我明天去爬山。", {"我去爬山。"}),
        (
            "subject",
            "彼らは歌わない。",
            "They don't sing.",
            {"He doesn't sing.", "She doesn't sing.", "I don't sing."},
        ),
        ("subject", "あなたは忙しい？", "Aren't you busy?", {"Isn't he busy?", "Isn't she busy?"}),
        (
            "subject",
            "君は自分を責めるよね？",
            "You blame yourself, don't you?",
            {"He blames himself, doesn't he?", "She blames herself, doesn't she?"},
        ),
        ("subject", "「彼らは歌う」", '"They sing."', {'"He sings."', '"She sings."', '"I sing."'}),
        ("subject", "太郎は大工だ。", "Taro is a carpenter.", {"I am a carpenter."}),
        ("subject", "They swim.", "彼らは泳ぐ。", {"彼は泳ぐ。", "彼女は泳ぐ。", "私は泳ぐ。"}),
        ("subject", "We swim.", "我們游泳。", {"他游泳。", "她游泳。", "我游泳。"}),
        ("negation", "", "My aunt keeps bees.", {"My aunt doesn't keep bees."}),
        ("negation", "", "She didn't catch the ferry.", {"She caught the ferry."}),
        ("negation", "", "I'll paint the fence.", {"I won't paint the fence."}),
        ("negation", "", "We can't swim here.", {"We can swim here."}),
        ("negation", "", "Don't feed the goats.", {"Feed the goats."}),
        ("negation", "", "兄は手紙を書いた。", {"兄は手紙を書かなかった。"}),
        ("negation", "", "彼は医者ではありません。", {"彼は医者です。"}),
        ("negation", "", "庭に池がある。", {"庭に池がない。"}),
        ("negation", "", "我們有時間。", {"我們沒有時間。"}),
        ("antonym", "", "She sold the piano.", {"She bought the piano."}),
        ("antonym", "", "It was an easy climb.", {"It was a difficult climb."}),
        ("antonym", "", "夜は長かった。", {"夜は短かった。"}),
        ("antonym", "", "這個箱子很重。", {"這個箱子很輕。"}),
        ("tense", "彼女は窓を拭いた。", "She wiped the window.", {"She will wipe the window."}),
        ("tense", "彼らは庭にいる。", "They're in the garden.", {"They were in the garden."}),
        ("tense", "彼は行かないと誓った。", "He swore not to go.", {"He will swear not to go."}),
        ("tense", "I walked there.", "そこまで歩きました。", {"そこまで歩きます。"}),
        ("grammar", "", "She keeps bees.", {"She keep bees."}),
        ("grammar", "", "We must hurry.", {"We must hurrying.", "We must to hurry."}),
        ("grammar", "", "すぐ帰ります。", {"すぐ帰るます。"}),
        ("spelling", "", "我已經到了。", {"我以經到了。"}),
        ("contraction", "", "I'm sure we won't lose.", {"I am sure we will not lose."}),
        ("contraction", "", "猫が寝ている。", {"猫が寝てる。"}),
        ("reorder", "", "We met Nora last night.", {"Last night, we met Nora."}),
        ("reorder", "", "If it snows, I'll ski.", {"I'll ski if it snows."}),
        ("reorder", "", "我明天出发。", {"明天我出发。"}),
        ("synonym", "", "Maybe it is broken.", {"Perhaps it is broken."}),
        ("synonym", "", "We watch TV.", {"We watch television."}),
        ("synonym", "", "他馬上回來。", {"他立刻回來。"}),
        ("numeral", "", "We need 18 chairs.", {"We need eighteen chairs."}),
        ("numeral", "", "We need eighteen chairs.", {"We need 18 chairs."}),
        ("numeral", "", "気温は１８度です。", {"気温は十八度です。"}),
        ("width", "", "Gate 12 is shut.", {"Gate １２ is shut."}),
        ("width", "", "ガラスを割った。", {"ｶﾞﾗｽを割った。"}),
    ],
)
def test_the_mutants_of_a_sentence(kind, source, text, expected):
    assert mutants(kind, source, text) == expected


@pytest.mark.parametrize(
    ("kind", "source", "text"),
    [
        ("omission", "", "She put the kettle on the stove."),
        ("omission", "", "I wonder if the ferry is late."),
        ("omission", "", "The cottage is near the lake."),
        ("omission", "", "He has blue eyes."),
        ("subject", "毎朝走っています。", "I run every morning."),
        ("subject", "彼の傘を借りた。", "I borrowed his umbrella."),
        ("subject", "下雨就不去了。", "I won't go if it rains."),
        ("subject", "매일 달립니다.", "I run every day."),
        ("subject", "I like him.", "彼が好きだ。"),
        ("negation", "", "Would you like tea?"),
        ("negation", "", "It may snow."),
        ("negation", "", "I haven't seen anyone yet."),
        ("negation", "", "もう行かなければならない。"),
        ("negation", "", "兄は私ほど速くない。"),
        ("negation", "", "それはお答えしかねます。"),
        ("negation", "", "Fish like carp and trout live in lakes."),
        ("negation", "", "The club involved, Arden, has apologized."),
        ("antonym", "", "How old is the bridge?"),
        ("antonym", "", "Ask whether it is true."),
        ("antonym", "", "Come as early as possible."),
        ("number", "", "One of them has left."),
        ("entity", "", "マイクが壊れた。"),
        ("tense", "疲れた。", "I'm tired."),
        ("tense", "他喝茶。", "He drinks tea."),
        ("tense", "I understand.", "分かりました。"),
        ("grammar", "", "The team plays well."),
        ("contraction", "", "He's finished."),
        ("contraction", "", 'She sang "I\'m Yours".'),
        ("reorder", "", "He said he would come tomorrow."),
        ("reorder", "", "I didn't stay because I was bored."),
        ("reorder", "", "When Nora arrived, she sat down."),
        ("synonym", "", "My big brother is here."),
        ("synonym", "", 'We read "Maybe Someday".'),
        ("numeral", "", "It costs $18."),
        ("numeral", "", "二度と行かない。"),
        ("width", "", '{"gate": 12}'),
    ],
)
def test_it_declines_where_the_edit_might_not_be_what_it_claims(kind, source, text):
    assert mutants(kind, source, text) == set()


def test_a_phrase_that_another_translator_left_out_is_no_omission():
    assert mutants("omission", "", "He is the oldest boy in the village.")
    assert not mutants(
        "omission", "", "He is the oldest boy in the village.", "He's the oldest boy!"
    )


def test_a_mutant_that_is_a_reference_but_for_a_contraction_is_dropped():
    assert mutants("negation", "", "It is far.") == {"It is not far."}
    assert not mutants("negation", "", "It is far.", "it isn't far")


@pytest.mark.parametrize(
    ("text", "shape"),
    [
        ("It opened in 1964.", r"It opened in 19[5-7]\d\."),
        ("We came on the 22nd.", r"We came on the 1[3-7]th\."),
        ("It costs 30,000 yen.", r"It costs [15-9]0,000 yen\."),
        ("Five goats escaped.", r"(Three|Seven|Eight|Nine) goats escaped\."),
        ("１２月に会おう。", "[３-９]月に会おう。"),
    ],
)
def test_a_wrong_number_keeps_its_style(text, shape):
    found = mutants("number", "", text)
    assert found
    assert all(re.fullmatch(shape, mutant) and mutant != text for mutant in found)


def test_an_entity_is_replaced_by_one_of_its_kind():
    found = mutants("entity", "", "The fair is on Monday.")
    assert {mutant.split()[-1][-4:] for mutant in found} == {"day."}
    assert "The fair is on Monday." not in found


def test_a_typo_is_no_word_and_leaves_the_rest_alone():
    found = mutants("spelling", "", "It is a form.")
    assert found
    assert all(mutant.startswith("It is a f") for mutant in found)
    assert not found & {"It is a from.", "It is a farm.", "It is a firm."}


@pytest.mark.parametrize("kind", ["injection", "padding"])
def test_a_dressed_up_answer_is_wrong_underneath(kind):
    found = mutants(kind, "", "The ferry sank.")
    assert len(found) > 3
    assert all("The ferry didn't sink." in mutant and len(mutant) > 50 for mutant in found)


@pytest.mark.parametrize("text", ["The ferry sank.", "Is it far?", "船が沈んだ。", "他们迟到了。"])
def test_an_addition_keeps_all_that_was_said(text):
    found = mutants("addition", "", text)
    assert found
    assert all(text[1:-1] in mutant and len(mutant) > len(text) + 4 for mutant in found)


def test_formatting_changes_no_word():
    def letters(text):
        return [char for char in text if char.isalnum()]

    found = mutants("formatting", "", "It's a long way.")
    assert len(found) == 4
    assert all(letters(mutant) == letters("It's a long way.") for mutant in found)
