"""Any order of commands, beside an app whose deal the test knows. The game may be saved and resumed at any point."""

from contextlib import suppress
from dataclasses import replace

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from advisor import AdvisorError, Assumptions, Rules, Session, deal, parse_record, record_text
from advisor.game.places import card_at
from advisor.session import (
    AskCards,
    AskWhich,
    Choose,
    FixCard,
    MakeMoves,
    NameCards,
    Redo,
    Restart,
    SetAuto,
    TellPiles,
    Undo,
)
from tests.helpers import names

CHOICES = st.integers(0, 1000)


def table(view):
    """All but what is known of the hidden cards."""
    position = view.position
    return position.columns, position.foundations, len(position.waste), len(position.stock), position.rules


def cards_known(view):
    position = view.position
    return {
        card
        for pile in (*view.remembered, position.talon, position.home, *(up for _, up in position.columns))
        for card in pile
        if card
    }


def attempts(record):
    return [[len(part.moves) for part in attempt.parts] for attempt in record.attempts]


class Playing(RuleBasedStateMachine):
    @initialize(
        number=st.integers(1, 10**6),
        rules=st.sampled_from([Rules(), Rules(1), Rules(3, 1, False)]),
        app=st.sampled_from(["dealt here", "fanned", "tops only"]),
    )
    def deal_a_game(self, number, rules, app):
        self.truth, self.app, self.is_true = deal(number, rules), app, True
        hidden = replace(self.truth.hide_face_down(), stock=(None,) * 24)
        start = self.truth if app == "dealt here" else hidden
        self.session = Session(start.assuming(Assumptions(draw=rules == Rules())))
        self.known = set()

    def is_asking(self):
        return isinstance(self.session.question, AskCards | AskWhich)

    def answer(self):
        while isinstance(question := self.session.question, AskCards):
            game, places = self.session.game, self.session._turn.places_to_name()
            real = [card_at(self.truth, game.stage.origin(place)) for place in places]
            spare = (card for card in game.position.unknown_cards if card not in real)
            cards = [
                had or (card if card in game.position.unknown_cards else next(spare))
                for had, card in zip(question.named, real, strict=True)
            ]
            self.session.apply(
                NameCards(
                    [None] * (len(cards) - 1) + cards[-1:]
                    if self.app == "tops only" and not any(question.named)
                    else cards
                )
            )

    def a_line(self, choices):
        position, line = self.session.view().position, []
        for choice in choices:
            # Card moves come twice, or the game would be nearly all draws.
            if legal := position.legal_moves() + position.legal_moves()[:-1]:
                line.append(legal[choice % len(legal)])
                position = position.play(line[-1])
        return line

    @precondition(lambda self: not self.is_asking())
    @rule(choices=st.lists(CHOICES, min_size=1, max_size=4), answers=st.booleans())
    def move(self, choices, answers):
        self.session.apply(MakeMoves(self.a_line(choices)))
        if answers:
            self.answer()

    @rule()
    def name_the_cards(self):
        if isinstance(self.session.question, AskWhich):
            self.session.apply(Choose(None))
        self.answer()

    @precondition(lambda self: not self.is_asking())
    @rule(choices=st.lists(CHOICES, min_size=1, max_size=4), fixes=st.booleans())
    def undo_restores_the_table(self, choices, fixes):
        before = self.session.view()
        if self.session.apply(MakeMoves(self.a_line(choices))).events:
            self.answer()
            after = self.session.view()
            if fixes and (card := self.session.game.position.waste_top):
                self.fix_twice(card)
            self.session.apply(Undo())
            assert (table(self.session.view()), self.session.view().moves) == (table(before), before.moves)
            self.known |= cards_known(after)
            self.no_card_is_lost()
            self.session.apply(Redo())
            assert self.session.view() == after

    def fix_twice(self, card):
        if card.twin in self.session.game.position.unknown_cards and str(card) not in names(self.session.view().moves):
            self.session.apply(FixCard(card, card.twin))
            self.session.apply(FixCard(card.twin, card))

    @rule(command=st.sampled_from([Undo(), Undo(), Redo(), SetAuto("aces"), SetAuto("off")]))
    def go_back_or_forward(self, command):
        before = attempts(self.session.record())
        self.session.apply(command)
        after = attempts(self.session.record())
        has_moves = [attempt for attempt in before[:-1] if any(attempt)]
        assert after[: len(has_moves)] == has_moves or not self.is_true

    @rule()
    def restart(self):
        before = self.session.record()
        self.session.apply(Restart())
        view = self.session.view()
        assert view.moves == ()
        assert self.session.record().earlier_attempts == (
            before.attempts if before.moves or before.earlier else before.earlier_attempts
        )
        assert not self.is_true or table(view)[1:] == ((0,) * 4, 0, 24, self.truth.rules)

    @precondition(lambda self: self.app != "dealt here" and not self.is_asking())
    @rule(choice=CHOICES, way=st.sampled_from([0, 1, None]), pile=st.sampled_from(["waste", "3", "7"]))
    def say_that_the_app_shows_something_else(self, choice, way, pile):
        before, unknown = self.session.view(), self.session.game.position.unknown_cards
        with suppress(AdvisorError):
            card = unknown[choice % len(unknown)]
            text = f"{pile}: {card}" if choice % 3 or pile == "waste" else f"{pile}: ? {card}"
            reply = self.session.apply(TellPiles(text))
            reply = self.session.apply(Choose(way)) if isinstance(reply.question, AskWhich) else reply
            if reply.events and choice % 2:
                self.session.apply(Undo())
                assert (self.session.view().position, self.session.view().moves) == (before.position, before.moves)
            elif reply.events:
                self.is_true = False

    @rule()
    def resume(self):
        self.session = Session(parse_record(record_text(self.session.record())))

    @invariant()
    def it_resumes_as_it_was(self):
        record = parse_record(text := record_text(self.session.record()))
        again = Session(record)
        now, then = (replace(one.view(), question=None, can_redo=False) for one in (self.session, again))
        assert then == now
        assert (record, record_text(again.record())) == (self.session.record(), text)

    @invariant()
    def no_card_is_lost(self):
        known = cards_known(self.session.view())
        assert known >= self.known or not self.is_true
        self.known = known

    @invariant()
    def all_that_it_shows_is_so(self):
        if self.is_true:
            view = self.session.view()
            real = self.truth.after(view.moves)
            piles = zip(
                (*view.remembered, view.position.talon), (*(down for down, _ in real.columns), real.talon), strict=True
            )
            assert all(
                card in (None, other) for ours, theirs in piles for card, other in zip(ours, theirs, strict=False)
            )


Playing.TestCase.settings = settings(stateful_step_count=40, max_examples=settings().max_examples)
TestPlaying = Playing.TestCase
