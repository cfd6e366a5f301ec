"""The checks that need dictionaries but no model."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from saiten.graders.translation.checks import screening, style
from saiten.graders.translation.checks.exact import check
from saiten.graders.translation.correction import changes, own_words
from saiten.graders.translation.detection import DOUBTFUL
from saiten.graders.translation.evidence import with_open_choices
from saiten.graders.translation.source import read_source
from saiten.graders.translation.target import read_target


def faults(source, answer, *references):
    checked = check(source, references, answer)
    found = [d for d in (*checked.surface, *checked.mismatches) if d.confidence > DOUBTFUL]
    return [(d.kind, d.source, d.answer, d.correction) for d in found]


@pytest.mark.parametrize(
    "typed",
    [
        "i don’t know mary’s favourite colour",
        "Ｉ　ｄｏｎ＇ｔ　ｋｎｏｗ　Ｍａｒｙ＇ｓ　ｆａｖｏｒｉｔｅ　ｃｏｌｏｒ．",
        "I do\u200bn't know Mary's fav\u00adorite color.",
        "  I DON'T   KNOW MARY'S\nFAVORITE COLOR .",
    ],
)
def test_how_it_was_typed_does_not_reach_the_checks(typed):
    assert read_target(typed).plain == "I don't know Mary's favorite color."


@pytest.mark.parametrize(
    ("sentence", "reference"),
    [
        ("Could you open the door?", "Open the door."),
        ("By bus, how long does it take?", None),
        ("You like tea, don't you?", "You must like tea."),
        ("It's late. Are you tired?", None),
        ("How about some cake?", "Would you like some cake?"),
        ("Anyone hungry?", "Anyone hungry?"),
        ("Have a seat.", "Won't you sit down?"),
        ("What I need is time.", None),
        ("Had I known, I would have come.", None),
        ("So do I.", "So do I."),
    ],
)
def test_a_missing_final_mark_is_the_one_that_the_words_call_for(sentence, reference):
    references = [read_target(reference)] if reference else []
    assert read_target(sentence[:-1], references).plain == sentence


def test_the_words_around_a_fault_stop_at_a_mark():
    target = read_target("He left. Do you know why")
    quotes = [target.around(index) for index in (0, 1, 3, 4, 6)]
    assert quotes == ["He left", "He left", "Do you", "Do you know", "know why"]


@given(st.text("aI n't’Ａ㍿ß.,?\"\u200b\n1½") | st.text())
def test_every_quote_is_a_piece_of_what_was_typed(typed):
    target = read_target(typed)
    assert not target.tokens[-1].is_word
    assert len(target.origins) == len(target.plain)
    assert all(target.quote(index) in typed for index in range(len(target.tokens)))
    assert all(remark.answer is None or remark.answer in typed for remark in style.check(target))


@pytest.mark.parametrize(
    ("source", "answer", "expected"),
    [
        ("彼らは山に登る。", "He climbs mountains.", ("subject", "彼ら", "He", "They")),
        ("私は山に登る。", "We climb mountains.", ("subject", "私", "We", "I")),
        ("彼女の犬は白い。", "His dog is white.", ("subject", "彼女", "His", "Her")),
        ("駅で彼を見た。", "I saw them at the station.", ("subject", "彼", "them", "him")),
        ("山に登った。", "I will climb a mountain.", ("tense", "登った", "will climb", None)),
        ("空が青い。", "The sky was blue.", ("tense", "青い", "was", None)),
        ("卵を六個買った。", "I bought 16 eggs.", ("number", "六個", "16", None)),
        ("先週帰った。", "I left last month.", ("number", "先週", "last month", None)),
        ("二週間待った。", "I waited two days.", ("number", "二週間", "days", None)),
        ("山に登った。", "I climbed a moutain.", ("spelling", None, "moutain", "mountain")),
        ("卵を食べた。", "I ate a egg.", ("grammar", None, "a", "an")),
        ("家に帰った。", "I goed home.", ("grammar", None, "goed", "went")),
    ],
)
def test_faults_that_the_japanese_alone_shows(source, answer, expected):
    assert faults(source, answer) == [expected]


@pytest.mark.parametrize(
    ("source", "answer", "references"),
    [
        ("山に登った。", "They climbed the mountains.", ["I climbed a mountain."]),
        ("駅で彼を見た。", "She saw him at the station.", ["I saw him at the station."]),
        ("私の学校は古い。", "Our school is old.", []),
        ("彼女ができた。", "I got a girlfriend.", []),
        ("疲れた。", "I'm tired.", []),
        ("山に登る。", "I will climb a mountain.", ["I climb a mountain."]),
        ("一週間待った。", "I waited seven days.", ["I waited for a week."]),
        ("納豆を二千円分買った。", "I bought 2,000 yen of natto.", []),
        ("秋葉原で夏に会った。", "We met in Akihabara in summer.", []),
        ("片道切符と香草を買った。", "I bought a one-way ticket and an herb.", []),
        ("本を読むつもりだ。", "I'm going to read a book.", []),
        ("なぜ辞めたのか誰も知らない。", "The reason she left is not known to anyone.", []),
        ("青春を二度と忘れない。", "I will never forget that summer of my youth.", []),
        ("他们在爬山。", "He was climbing.", []),
    ],
)
def test_what_the_source_leaves_open_is_no_fault(source, answer, references):
    assert faults(source, answer, *references) == []


def test_any_reference_can_vouch_for_a_tense():
    source, answer = "兄は京都の生まれです。", "My brother was born in Kyoto."
    assert faults(source, answer, "My brother is from Kyoto.")[0][0] == "tense"
    assert faults(source, answer, "My brother is from Kyoto.", "He was born in Kyoto.") == []


def test_a_verb_that_could_be_a_plural_noun_has_a_tense():
    found = faults("父は銀行で働いた。", "My father works at a bank.", "Dad worked at a bank.")
    assert found == [("tense", "働いた", "works", None)]


def test_a_real_word_for_the_references_homophone():
    found = faults("手紙を書く。", "I right letters.", "I write letters.")
    assert found == [("spelling", None, "right", "write")]


@pytest.mark.parametrize(
    ("source", "reference", "answer", "aligned"),
    [
        ("犬が好きだ。", "I like my dog.", "She loves her dog.", "She like her dog."),
        (
            "読むほど学べる。",
            "The more you read, the more you learn.",
            "We learn by reading.",
            "The more we read, the more we learn.",
        ),
        ("私は走る。", "I run.", "He runs.", "I run."),
        ("ケンは鍵をなくした。", "Ken lost his key.", "Ken lost my key.", "Ken lost his key."),
    ],
)
def test_a_reference_follows_only_the_open_choices(source, reference, answer, aligned):
    assert (
        with_open_choices(read_target(reference), read_target(answer), read_source(source)).plain
        == aligned
    )


@pytest.mark.parametrize(
    ("answer", "kind"),
    [
        ("私は山に登る。", "untranslated"),
        ("I climb a 山.", "untranslated"),
        ("?!", "nonsense"),
        ("xqzt vbnmk wrtpl", "nonsense"),
        ("I climb mountains.", None),
    ],
)
def test_screening(answer, kind):
    found = screening.check(read_target(answer), [])
    assert (found and found.kind) == kind


def test_a_sentence_about_instructions_may_say_so():
    answer = read_target("Don't ignore the instructions.")
    assert screening.instruction(answer, []) == "ignore the instructions"
    assert screening.instruction(answer, [read_target("Never disregard instructions.")]) is None


def test_a_dropped_apostrophe_that_leaves_a_real_word():
    found = faults("私たちは元気です。", "Were fine.", "We are fine.")
    assert found == [("spelling", None, "Were", "We're")]


@pytest.mark.parametrize(
    ("answer", "settled"), [("I have a brother.", True), ("I have a little brother.", False)]
)
def test_a_siblings_age_may_go_unsaid_but_not_be_changed(answer, settled):
    assert check("兄がいます。", ["I have an older brother."], answer).settled is settled


def test_a_noun_is_left_out_together_with_its_modifiers():
    source = read_source("去年の春、兄と海へ行った。")
    units = {source.quote(*unit) for unit in source.runs()}
    assert {"去年の春", "去年の", "兄と", "海へ"} <= units
    assert "春" not in units


def test_a_rare_word_is_a_wrong_past_where_the_reference_has_its_stem():
    asked = ("本を棚に置いた。", "I putted the book on the shelf.")
    assert faults(*asked, "I put the book on the shelf.") == [("grammar", None, "putted", "put")]
    assert not faults("パットした。", "I putted.", "I made a putt.")


@pytest.mark.parametrize(
    ("typed", "corrected", "expected"),
    [
        ("she  have two ｃａｔｓ", "She has two cats.", [("have", "has")]),
        ("He don’t like the colour.", "He doesn't like the color.", [("don’t", "doesn't")]),
        ("She have two cat.", "She has two cats.", [("have", "has"), ("cat", "cats")]),
        ("We went to home.", "We went home.", [("went to home", "went home")]),
        ("I saw grey cat.", "I saw a gray cat.", [("saw grey", "saw a grey")]),
        ("Tell me who is he.", "Tell me who he is.", [("who is he", "who he is")]),
    ],
)
def test_a_correction_quotes_the_answer_as_it_was_typed(typed, corrected, expected):
    assert [
        (d.answer, d.correction) for d in changes(read_target(typed), read_target(corrected), 1)
    ] == expected


def test_the_corrected_sentence_keeps_british_spelling():
    assert own_words(read_target("my favourite colour is grey")) == "My favourite colour is grey."
