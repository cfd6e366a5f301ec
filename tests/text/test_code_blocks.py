import pytest

from saiten.text.code_blocks import unfenced


@pytest.mark.parametrize("text", ["```json\n[1]\n```", " ```JSON[1]``` ", "```\n[1]```", "[1]\n"])
def test_one_block_is_opened(text):
    assert unfenced(text) == "[1]"


@pytest.mark.parametrize("text", ["Here:\n```\n[1]\n```", "```json\n[1]", "`[1]`"])
def test_any_other_text_stays(text):
    assert unfenced(text) == text
