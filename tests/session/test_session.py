"""A game through the session's commands, with no terminal."""

import pytest

import advisor
from advisor import DRAW, AdvisorError, PositionError, Session, parse_record, record_text
from advisor.session import (
    AskCards,
    AskLook,
    AskWhich,
    Choose,
    Confirm,
    FixCard,
    Guide,
    MakeMoves,
    NameCards,
    Quiz,
    Redo,
    Restart,
    SetAuto,
    TellPiles,
    Undo,
)
from tests.helpers import OPENING, names


def enter(session, moves, *answers):
    session.apply(MakeMoves(moves))
    for cards in answers:
        session.apply(NameCards(cards))


def resumed(session):
    return Session(parse_record(record_text(session.record())))


@pytest.fixture
def session():
    session = Session(OPENING)
    enter(session, "7D", "9S")
    enter(session, "draw", "3H 3D 6S")
    return session


def test_questions_come_out_as_data():
    session = Session(OPENING)
    assert isinstance(session.question, AskLook) and session.apply(Confirm(False)) == ((), None)
    (played,), question = session.apply(MakeMoves(["7D-2", "draw"]))
    assert (played.kind, names(played.moves)) == ("played", "7D-2")
    assert question == AskCards("The card turned up in column 4", "4", (None,)) == session.view().question
    assert session.apply(NameCards("9S")).question.named == (None, None, None)
    assert session.apply(NameCards("3H 3D 6S")).question is None
    assert isinstance(session.apply(TellPiles("waste: 6C")).question, AskWhich)
    assert session.apply(Choose(0)).events[0].words == ("6♠ is now 6♣.",)


@pytest.mark.parametrize(
    "command",
    [
        MakeMoves(["6S-2", "KC-5"]),
        MakeMoves("zz"),
        NameCards("AS"),
        TellPiles("hello"),
        TellPiles("1: 9H 8S"),
        Choose(0),
        Confirm(),
        FixCard("AS", "AC"),
        SetAuto("some"),
    ],
    ids=str,
)
def test_a_command_that_is_refused_changes_nothing(session, command):
    before = session.view(), session.record()
    with pytest.raises(AdvisorError):
        session.apply(command)
    assert (session.view(), session.record()) == before


def test_no_move_is_made_past_a_card_that_has_no_name():
    session = Session(OPENING)
    enter(session, "7D")
    for call in (lambda: enter(session, "draw"), Guide(session).hint):
        with pytest.raises(AdvisorError, match="Name it first"):
            call()


def test_a_card_once_named_is_never_asked_for_again_nor_used_while_face_down(session):
    session.apply(Restart())
    view = (session := resumed(session)).view()
    assert (names(view.position.columns[3].down), names(view.remembered[3])) == ("? ? ?", "? ? 9S")
    assert (names(view.position.stock[:4]), view.attempt) == ("3H 3D 6S ?", 2)
    assert session.apply(MakeMoves("7D")).question is None
    assert record_text(session.record()).endswith("moves:\n7D-2 9S\n")


def test_the_record_names_cards_where_they_were_learned(session):
    assert record_text(session.record()).endswith("stock: ?x24\nmoves:\n7D-2 9S\ndraw 3H 3D 6S\n")


def test_undo_and_redo(session):
    before = session.view()
    kinds = [session.apply(command).events[0].kind for command in [Undo()] * 3 + [Redo()] * 3]
    assert kinds == ["undone", "undone", "unchanged", "redone", "redone", "unchanged"]
    assert session.view() == before


def test_undo_takes_back_a_restart_and_keeps_what_was_seen_since(session):
    before = session.view().moves
    session.apply(Restart())
    enter(session, "d d", "9H 2D 8H")
    for _ in range(2):
        (session := resumed(session)).apply(Undo())
    session.apply(Undo())
    assert (session.view().attempt, session.view().moves) == (1, before)
    assert names(session.view().position.stock[:4]) == "9H 2D 8H ?"


def test_a_fix_keeps_undo_by_entry_and_reaches_every_attempt(session):
    session.apply(Restart())
    enter(session, "d d d", "9H 2D 8H", "QC 4S TD")
    session.apply(FixCard("3D", "4D"))
    assert session.apply(Undo()).events[0].undone == 3
    assert "3D" not in record_text(session.record())


def test_a_fix_keeps_the_moves_that_stay_legal_and_can_give_back_the_others(session):
    enter(session, "6S")
    assert session.apply(FixCard("6S", "6C")).events[0].undone == 0
    assert names(session.view().position.columns[1].up) == "8C 7D 6C"
    assert session.apply(FixCard("6C", "6H")).events[0].undone == 1
    assert session.view().moves[-1] == DRAW
    session.apply(Undo())
    assert names(session.view().position.columns[1].up) == "8C 7D 6C"
    with pytest.raises(PositionError, match="not been typed"):
        session.apply(FixCard("AS", "AC"))


def test_the_last_unknown_card_is_worked_out():
    session = Session("foundations: KC KD KH TS; 1:; 2:; 3: ? ? JS; 4:; 5:; 6:; 7:")
    enter(session, "JS", "QS")
    enter(session, "QS")
    assert names(session.view().position.columns[2].up) == "KS"


def test_a_move_is_graded_on_what_was_known_then():
    """The app shows only the top card. The one under it is learned later, and so are those of an undone draw."""
    session = Session(OPENING)
    enter(session, "draw", "? ? 7H")
    enter(session, "draw", "? ? 9C")
    enter(session, "draw", "AS AC AH")
    session.apply(Undo())
    session.apply(TellPiles("waste: 7H QC 2D 9C"))
    enter(session, "7D", "9S")
    review = advisor.review(parse_record(record_text(session.record())))
    known = [names(filter(None, move.before.talon)) for move in review.moves]
    assert known == ["", "7H", "7H QC 2D 9C AS AC AH"]


def test_a_dealt_game_remembers_a_draw_that_was_undone():
    session = Session("deal:1")
    enter(session, "draw")
    session.apply(Undo())
    assert names(resumed(session).view().position.stock[:4]) == "2D KH 3C ?"


def test_a_program_follows_a_whole_game_in_another_app():
    truth = advisor.deal(80)
    session = Session("; ".join(f"{n}: ?x{n - 1} {up[0]}" for n, (_, up) in enumerate(truth.columns, 1)))
    guide = Guide(session, think=False)
    reply = session.apply(Confirm())
    while not session.view().position.won:
        app = truth.after(session.view().moves)
        if question := reply.question:
            pile = app.waste if question.pile == "waste" else app.columns[int(question.pile) - 1].up
            reply = session.apply(NameCards(pile[-len(question.named) :]))
        else:
            reply = session.apply(MakeMoves(guide.guidance().line))
    assert advisor.review(session.record()).won


def test_each_session_has_its_own_language():
    japanese, english = Session(OPENING, lang="ja"), Session(OPENING)
    assert "山札" in japanese.question.words and english.question.words.isascii()
    assert "裏向きカード" in Guide(japanese, think=False).hint().suggestions[0].purpose


def test_a_quiz():
    quiz = Quiz({"sample": advisor.review("one-blunder")})
    assert (quiz.answer("QS-5").is_right, quiz.answered) == (False, 0)
    assert (quiz.answer("QC-5").is_right, quiz.found, quiz.answered) == (True, 1, 1)


def test_a_restart_goes_back_to_the_deal_after_a_correction_at_the_start_of_an_attempt(session):
    session.apply(Restart())
    session.apply(TellPiles("foundations: AC AD AH AS; 7: ?x2 3S"))
    session.apply(Restart())
    assert session.view().position.columns == advisor.parse_position(OPENING).columns
    assert (session.view().attempt, names(session.view().remembered[3][-1:])) == (3, "9S")


def test_moves_that_a_fix_spoils_cannot_be_redone():
    session = Session(OPENING)
    enter(session, "7D", "9S")
    session.apply(Undo())
    session.apply(FixCard("8C", "8H"))
    assert not session.view().can_redo


def test_a_fix_says_when_an_earlier_attempt_keeps_the_old_name(session):
    session.apply(Restart())
    assert session.apply(FixCard("8C", "8H")).events[0].words[1].startswith("Earlier moves that need 8♣")
    assert len(session.apply(FixCard("3S", "3C")).events[0].words) == 1


@pytest.mark.parametrize("command", [MakeMoves, TellPiles, advisor.session.ShowPicture])
def test_a_command_names_a_field_of_the_wrong_kind(command):
    with pytest.raises(TypeError, match="must be"):
        command(DRAW)
