import json

import pytest

from saiten.api.sounds import sounds_like

WORDS = ["牛蒡", "いるか", "西瓜", "ラーメン", "qzx"]


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("w.txt", "\n".join(WORDS), "utf-8"),
        ("w.txt", "\r\n\r\n".join(WORDS), "utf-16"),
        ("w.csv", ", ".join(f'"{word}"' for word in WORDS), "utf-8-sig"),
        ("w.json", json.dumps({"words": WORDS}), "utf-8"),
    ],
)
def test_lists_the_nearest_words(cli, write, name, text, encoding):
    result = cli("sounds-like", "鶴賀", "--words", write(name, text, encoding), "--json")
    found = json.loads(result.stdout)
    assert (found["reading"], found["skipped"], len(found["nearest"])) == ("ツルガ", 1, 4)
    assert (found["nearest"][0]["word"], found["nearest"][0]["reading"]) == ("いるか", "イルカ")


def test_prints_readings_and_what_was_left_out(cli, write):
    result = cli("sounds-like", "すいか", "--words", write("w.txt", "\n".join(WORDS)), "--limit", 1)
    assert result.stdout.splitlines()[2].split() == ["西瓜", "スイカ", "0.00"]
    assert "'qzx'" in result.stdout


@pytest.mark.parametrize(
    ("word", "text", "message"),
    [
        ("qzx", "ネコ", "no Japanese reading"),
        ("ネコ", "\n", "no words"),
        ("ネコ", "qzx", "no word in"),
    ],
)
def test_bad_input_exits_2(cli, write, word, text, message):
    result = cli("sounds-like", word, "--words", write("w.txt", text))
    assert (result.exit_code, message in result.stderr) == (2, True)


def test_from_python():
    assert sounds_like("スイカ", WORDS, limit=1) == [("西瓜", 0)]
