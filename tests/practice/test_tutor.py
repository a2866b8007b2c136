from dataclasses import replace
from pathlib import Path

import pytest

import advisor
from advisor.session import AskTutor, Confirm, MakeMoves, SetTutor
from advisor.words.language import speaking
from tests.helpers import OPENING

GAME = advisor.load_record("one-blunder")
BEFORE, BLUNDER = replace(GAME, moves=GAME.moves[:21]), GAME.moves[21].move


def test_it_holds_a_blunder_back_until_the_player_insists():
    session = advisor.Session(BEFORE)
    session.apply(SetTutor())
    before = session.view().board
    question = session.apply(MakeMoves([BLUNDER])).question
    assert isinstance(question, AskTutor) and "blunder" in question.words and "Q♣" in question.why
    assert "Q♣" not in question.nudge + question.words
    with speaking("ja"):
        assert "悪手" in session.question.words
    assert session.apply(Confirm(False)).question is None and session.view().board == before
    session.apply(MakeMoves([BLUNDER]))
    session.apply(Confirm(True))
    assert session.view().moves[-1] == BLUNDER and session.record().hinted


def test_it_keeps_quiet_through_a_good_game():
    game = advisor.load_record("clean-win")
    session = advisor.Session(replace(game, moves=()))
    session.apply(SetTutor())
    assert not any(session.apply(MakeMoves([entry.move])).question for entry in game.moves)
    assert session.view().position.won and not session.record().hinted


def test_it_is_only_for_a_game_dealt_here():
    with pytest.raises(advisor.OptionError, match="dealt here"):
        advisor.Session(OPENING).apply(SetTutor())


def test_at_the_prompt(run):
    Path("game.txt").write_text(advisor.record_text(BEFORE), "utf-8")
    done = run("play", "game.txt", "--tutor", stdin=f"{BLUNDER}\nn\nw\n\nQC\nquit\nn\n")
    assert all(words in done.words for words in ("that is a blunder", "Look at column", "Better:"))
    assert [str(entry.move.card) for entry in advisor.load_record("game.txt").moves[21:]] == ["QC"]
