from hypothesis import given
from hypothesis import strategies as st

from saiten.text.chinese import simplified, traditional, words


def test_words_of_traditional_text_come_back_simplified_with_their_places():
    text = "我們喜歡圖書館。"
    found = [(word.text, text[word.start : word.end]) for word in words(text)]
    assert found[:3] == [("我们", "我們"), ("喜欢", "喜歡"), ("图书馆", "圖書館")]


def test_traditional_chooses_the_character_by_its_word():
    assert traditional("头发和发现") == "頭髮和發現"


@given(st.text("看著頭髮裡ａ1 \n\0。𠮷é", max_size=20))
def test_offsets_survive(text):
    assert len(simplified(text)) == len(text)
    assert "".join(word.text for word in words(text)) == simplified(text)
