import pytest

from saiten.text.figures import Figures


@pytest.mark.parametrize(
    ("source", "sentence"),
    [
        ("The gate shuts at 19:30.", "It shuts at 7:30 p.m."),
        ("The gate shuts at 19:30.", "午後7時半に閉まります。"),
        ("晚上七點半關門。", "It shuts at 19:30."),
        ("预计22点恢复。", "今晚10点恢复。"),
        ("Rooms are ready at midday.", "Come at 12:00."),
        ("Open 9 to 5.", "Open from 9 AM to 5 PM."),
        ("It is 12 km long.", "It is about 7.5 miles long."),
        ("相機有1200萬像素。", "It has 12MP."),
        ("返品は14日以内。", "You have two weeks [12]."),
        ("A cup is $14 and a pot $30.", "Together they cost $44."),
        ("Ann and Bo came.", "11. Two people came."),
    ],
)
def test_another_notation_is_the_same_figure(source, sentence):
    assert list(Figures(source).missing(sentence)) == []


@pytest.mark.parametrize(
    ("source", "sentence", "missing"),
    [
        ("The gate shuts at 19:30.", "It shuts at 8:30 PM.", ["8:30 PM"]),
        ("The gate shuts at 19:30.", "It shuts at 7:30 AM.", ["7:30 AM"]),
        ("It is 12 km long.", "It is 9 miles long, or 12 kg.", ["9 miles", "12 kg"]),
        ("It weighs 1.2 kg.", "It weighs 1,250 g.", ["1,250 g"]),
        ("It costs $249.", "It costs $250.", ["$250"]),
        ("It has a case.", "It is rated IP68.", ["68"]),
    ],
)
def test_another_figure_is_named(source, sentence, missing):
    assert list(Figures(source).missing(sentence)) == missing


@pytest.mark.parametrize(
    ("source", "sentence", "respelled"),
    [
        ("相機有1200萬像素。", "它有12MP的鏡頭[2]。", "它有1200萬像素的鏡頭。"),
        ("Open 09:00-19:30.", "Open 9 AM to 7:30 PM, not 8 PM.", "Open 09:00 to 19:30, not 8 PM."),
        (
            "Returns: 14 days.",
            "You have two weeks, not three weeks.",
            "You have 14 days, not three weeks.",
        ),
        ("It is 5 km away.", "It is 5 km (about 3.1 miles) away.", "It is 5 km away."),
        ("It is 5 km away.", "It is 15 km (3.1 miles) away.", "It is 15 km (5 km) away."),
        ("It costs 1,200円.", "It costs ¥1,200.", "It costs ¥1,200."),
    ],
)
def test_only_an_equal_figure_is_respelled(source, sentence, respelled):
    assert Figures(source).respelled(sentence) == respelled
