import gettext
import re
from pathlib import Path
from string import Formatter

from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po
from rich.cells import cell_len

import advisor
from advisor.words.language import LOCALE
from tests.helpers import OPENING

SOURCE = Path(advisor.__file__).parent


def fields(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def test_every_message_is_translated_and_compiled():
    used = {message for _, _, message, _, _ in extract_from_dir(SOURCE, keywords={"Message": None, "say": None})}
    with (LOCALE / "ja" / "LC_MESSAGES" / "advisor.po").open("rb") as file:
        translated = {message.id: message.string for message in read_po(file) if message.id and message.string}
    assert translated.keys() == used, "run 'make messages', and translate what is new"
    compiled = gettext.translation("advisor", LOCALE, ["ja"])
    for english, japanese in translated.items():
        assert fields(japanese) == fields(english)
        assert compiled.gettext(english) == japanese


def test_the_locale_picks_japanese_and_json_keeps_its_names(run, monkeypatch):
    english = run("hint", OPENING, "--json").json
    monkeypatch.setenv("LANGUAGE", "ja_JP.UTF-8")
    japanese = run("hint", OPENING, "--json").json
    assert (japanese.keys(), japanese["status"]) == (english.keys(), "playable")
    assert japanese["suggestions"][0]["line"] == ["7D-2"]
    assert not any(re.search("[a-z]{3}", tip["reason"]) for tip in japanese["suggestions"][0]["tips"])
    assert "場札6" in run("hint", OPENING.replace("JH", "JX")).err


def test_wide_labels_stand_over_their_piles(run):
    labels, piles = run("show", "deal:1", "--lang", "ja").out.splitlines()[2:4]
    assert cell_len(labels.partition("組札")[0]) == cell_len(piles.partition("[ ♣ ]")[0])
