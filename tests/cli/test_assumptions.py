"""What was only assumed stays so, through every command and every file."""

from pathlib import Path

import pytest

import advisor
from advisor import Assumptions, Doubt, PositionError, Rules, export, parse_card, parse_position
from advisor.session import Guide
from tests.helpers import OPENING, names
from tests.vision.apps import plain_app

DEAD_WITH_3 = "foundations: 7C KD KH JS; 1:; 2:; 3:; 4:; 5: ?x4 TC; 6:; 7:; stock: QC 9C KS"
NO_WAY_SEEN = (
    "foundations: 8C 9D QH 3S; 1:; 2: 5S; 3: TS; 4: ? ? QC; 5: ? ? JC; 6: ? ? ? QS; 7: ? ? ? ? TC; waste: KH 9C 6S"
)


@pytest.mark.parametrize(
    "typed", ["KC 8C 5S 7D KD JH 3S\nn\n7D\n9S\n", "\nKC\n? 8C\n?? 5S\n??? 7D\n?x4 KD\n?x5 JH\n?x6 3S\n\n\nn\n"]
)
def test_a_game_is_saved_with_its_draw_assumed(run, typed):
    run("play", "--tips", stdin=typed)
    assert run("replay", "game-1.txt", "--json").json["draw_assumed"]
    reply = run("replay", "game-1.txt", "--draw", 1, "--json").json
    assert (reply["position"][:7], reply["draw_assumed"], reply["overruled"]) == ("draw: 1", False, [])


@pytest.mark.parametrize(("source", "typed"), [("deal:1", "d\n"), (OPENING, "n\nd\n3H 3D 6S\n")])
def test_a_draw_of_three_cards_settles_it_and_the_option_is_said_to_be_overruled(run, source, typed):
    run("play", source, "--tips", stdin=typed)
    assert "--draw was not used" in run("replay", "game-1.txt", "--draw", 1).words
    assert "--draw was not used" in run("play", "game-1.txt", "--tips", "--draw", 1).words


@pytest.mark.parametrize("command", ["hint", "show", "solve", "replay"])
def test_every_command_names_the_options_that_a_source_overrules(run, command):
    source = f"draw: 3; redeals: 2; takeback: no; {DEAD_WITH_3}"
    options = "--draw", 1, "--redeals", "unlimited", "--takeback"
    assert run(command, source, *options, "--json").json["overruled"] == ["--draw", "--redeals", "--takeback"]
    assert run(command, source, *options).words.count("was not used") == 3
    assert run(command, source, "--draw", 3, "--json").json["overruled"] == []


def test_text_to_edit_keeps_the_draw_open(run):
    Path("game.txt").write_text(run("show", "deal:7", "--as", "text").out, "utf-8")
    assert run("show", "game.txt", "--draw", 1, "--json").json["position"] == str(advisor.deal(7, Rules(1)))


@pytest.mark.parametrize(
    "assumptions",
    [
        Assumptions(),
        Assumptions(draw=True, waste="as typed"),
        Assumptions(True, "unknown", from_picture=True, is_mirrored=True),
        Assumptions(
            doubts=(Doubt("2", parse_card("8C"), parse_card("8S")), Doubt("3", face_down=0), Doubt("stock"), Doubt("7"))
        ),
    ],
)
@pytest.mark.parametrize("draw", [1, 3])
def test_text_reads_back_with_the_same_assumptions(assumptions, draw):
    position = parse_position(f"{OPENING}; waste: 9H", Rules(draw)).assuming(assumptions)
    again = parse_position(export(position, "text"))
    assert (again, again.assumptions) == (position, assumptions)


def test_a_doubt_lapses_once_its_card_is_edited_away():
    assert not parse_position(f"# [advisor: in doubt: 8S or 8C]\n{OPENING}").assumptions.doubts


def test_both_answers_are_given_where_the_draw_decides(run):
    for think in ([], ["--think"]):
        reply = run("hint", DEAD_WITH_3, *think, "--json").json
        assert (reply["status"], reply["with_draw_1"]) == ("dead", "playable")
    assert "With draw 1 the game goes on" in run("hint", DEAD_WITH_3, "--nudge", "--json").json["nudge"]
    assert "With draw 1 the game goes on" in " ".join(Guide(advisor.Session(DEAD_WITH_3)).hint().notes)
    assert "With draw 1 the verdict is not the same" in run("replay", DEAD_WITH_3).words
    reply = run("solve", "pysol:32004", "--json").json
    assert (reply["verdict"], reply["with_draw_1"]) == ("unwinnable", "winnable")
    assert "With draw 1 the game can be won" in run("solve", "pysol:32004").words
    assert advisor.hint(parse_position(DEAD_WITH_3)).with_draw_1 == "playable"


def test_and_only_there(run):
    for command, source in (("hint", DEAD_WITH_3), ("solve", "pysol:32004")):
        assert "with_draw_1" not in run(command, source, "--draw", 3, "--json").json
    assert "with_draw_1" not in run("hint", OPENING, "--json").json
    assert run("solve", "deal:6", "--json").json["with_draw_1"] == "unwinnable"
    assert "With draw 1" not in run("solve", "deal:6").words


def test_a_picture_proves_no_more_for_being_loaded_saved_or_written_out(run):
    plain_app().screenshot(parse_position(NO_WAY_SEEN)).save("shot.png")
    assert advisor.hint(advisor.load_position("shot.png")) == advisor.hint("shot.png")
    assert advisor.hint("shot.png").status == "stuck"
    shown = run("show", "shot.png", "--json").json
    assert run("hint", shown["text"], "--json").json["status"] == "stuck"
    assert run("show", shown["text"], "--json").json == {**shown, "format": "position"}
    assert run("hint", shown["position"], "--json").json["status"] == "dead"
    for source in ("shot.png", "game-1.txt"):
        words = run("play", source, "--tips", stdin="q\n" * len(shown["doubts"][:1])).words
        assert "not a proof" in words and "The game is dead" not in words
    assert run("replay", "game-1.txt", "--json").json["result"] != "lost"


@pytest.mark.parametrize(
    ("title", "rules"),
    [
        ("I turn the stock one at a time", Rules(1)),
        ("Flip the cards three at a time", Rules(3)),
        ("My app turns over one card", Rules(1)),
        ("Klondike (1 card)", Rules(1)),
        ("ドロー1", Rules(1)),
        ("I flip a single card", Rules(1)),
        ("Single card mode", Rules(1)),
        ("No recycling", Rules(redeals=0)),
        ("Cards cannot leave the foundations", Rules(takeback=False)),
        ("山札は1周のみ", Rules(redeals=0)),
        ("Only once through the deck", Rules(redeals=0)),
    ],
)
def test_a_rule_in_a_sentence_is_obeyed(title, rules):
    assert parse_position(f"{title}\n{OPENING}").rules == rules


@pytest.mark.parametrize("title", ["goal: score", "Playing for score", "Most cards home"])
def test_so_is_a_goal(run, title):
    assert run("hint", f"{title}\n{OPENING}", "--json").json["goal"] == "score"
    assert advisor.hint(run("show", f"{title}\n{OPENING}", "--as", "text").out).goal == "score"
    assert run("hint", f"{title}\n{OPENING}", "--goal", "win", "--json").json["overruled"] == ["--goal"]


@pytest.mark.parametrize(
    "title",
    [
        "My app flips just one",
        "The deck is dealt singly",
        "You may go through the stock twice",
        "Nothing comes back off the foundations",
        "Any card fills an empty column",
        "Only whole stacks can be moved",
        "I do not turn the stock one at a time",
        "Four aces up in 20 moves",
        "Playing for points",
        "Go through the pack twice",
        "No second go at the pack",
        "Cards come off the stock individually",
        "Foundation moves are one-way",
        "Maximize score",
        "I have been once through the stock",
        "Stock is not recycled",
        "No reshuffle",
        "one at a time",
        "めくるのは1枚",
        "Cards stay home once played",
        "I want the highest score",
        "Draw 1 would win this",
        "山札は3周できます",
        "組札からは戻せません",
        "20手以内",
    ],
)
def test_a_line_that_may_state_one_is_refused(title):
    with pytest.raises(PositionError, match="A # in front marks a line as only a title"):
        parse_position(f"{title}\n{OPENING}")
    assert parse_position(f"# {title}\n{OPENING}") == parse_position(OPENING)


@pytest.mark.parametrize(
    "title",
    [
        "Lucky draw",
        "Deal 3",
        "Round 2, new deck",
        "Target practice: day 3",
        "Which king for the empty column? Any ideas",
        "Should I move the 5 down from the foundation?",
        "今日の目標",
        "most cards home so far",
        "My aim is to get better",
        "Stuck with only the stock left",
        "Off to the foundation",
        "Deal one of the day",
        "Turn 1 of my game",
        "Tuesday's game on the train",
        "Lost with two cards on the foundations",
        "Won in 120 moves",
        "Stuck with 3 cards in the stock",
        "A deal I lost twice",
        "My turn",
        "Lost by one card",
        "Stuck with two cards",
        "Daily challenge",
        "Can I win this one?",
        "Deal 3 of the day",
        "What a waste",
        "火曜日のゲーム",
        "山札が残り3枚",
    ],
)
def test_an_ordinary_title_still_reads(title):
    assert parse_position(f"{title}\n{OPENING}") == parse_position(OPENING)


def test_a_restart_keeps_every_attempt(run):
    Path("saved.txt").write_text("deal:1\nmoves:\nAS-F # good\ndraw\n3C-1\n")
    run("play", "saved.txt", stdin="restart\nd\nrestart\nquit\nn\n")

    def replayed(*options):
        reply = run("replay", "saved.txt", *options, "--json").json
        return reply["attempt"], names(move["move"] + move["comment"] for move in reply["moves"])

    assert [replayed("--attempt", n) for n in (1, 2, 3)] == [(1, "AS-Fgood draw 3C-1"), (2, "draw"), (3, "")]
    assert replayed() == (2, "draw")
    assert "Attempt 2 of 3" in run("replay", "saved.txt").words
    assert "--attempt 1 to 3" in run("replay", "saved.txt", "--attempt", 4).err
    run("replay", "saved.txt", "--attempt", 1, "--out", "notes.txt")
    assert advisor.load_record("notes.txt") == advisor.load_record("saved.txt")


def test_vegas_redeals_follow_a_draw_that_was_only_assumed(run):
    run("play", OPENING, "--tips", "--vegas", "--save", "saved.txt", stdin="quit\n")
    assert advisor.load_record("saved.txt").start.rules == Rules(3, 2)
    assert advisor.load_record("saved.txt", advisor.Reading(Rules(1))).start.rules == Rules(1, 0)


def test_but_redeals_that_were_stated_stay(run):
    dead = "foundations: 7C KD KH JS; 1:; 2:; 3:; 4:; 5: ?x4 TC; 6:; 7:; waste: QC 9C KS; stock:"
    assert run("hint", f"redeals: 2; {dead}", "--vegas", "--json").json["with_draw_1"] == "playable"
    assert run("hint", dead, "--vegas", "--json").json["with_draw_1"] == "dead"


def test_a_review_is_not_written_over_a_record_in_another_encoding(run):
    Path("old.txt").write_bytes(saved := "# Партия во вторник\ndeal:1\nmoves:\nAS-F\n".encode("cp1251"))
    assert run("replay", "old.txt", "--out", "old.txt", "--force").code == 2
    assert Path("old.txt").read_bytes() == saved
