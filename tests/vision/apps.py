"""A plain made-up program, and positions to show in it."""

from random import Random

import advisor
from screens.art import Art
from screens.decks import MadeUpDeck, outline
from screens.programs import Program


def blue_back(deck):
    back = deck[None].copy()
    back.paste((250, 250, 250, 255), mask=outline(deck.height, deck.radius, 1))
    back.paste((40, 70, 170, 255), mask=outline(deck.height, deck.radius, 5))
    return back


def plain_app(deck_looks=(), **looks):
    deck = MadeUpDeck(Random(0), Art())
    vars(deck).update(
        paper=dict.fromkeys("CDHS", (255, 255, 255)),
        ink={"C": (0, 0, 0), "D": (210, 0, 0), "H": (210, 0, 0), "S": (0, 0, 0)},
        height=156,
        radius=7,
        edge=(60, 60, 60),
        edge_width=1,
        shading=0,
        stroke=1,
        ten="10",
        size=19,
        sign_size=18,
        inset=(6, 6),
        gap=6,
        sides=(0,),
        stretch=0.85,
        ten_squeeze=0.7,
        sign_place="both",
        middle="sign",
        has_courts=False,
        big_size=50,
        middle_y=0.55,
    )
    vars(deck).update(deck_looks)
    app = Program(Random(0), Art(), deck, scale=0.8)
    app.back = deck[None] = blue_back(deck)
    vars(app).update(_slot_colour=(255, 255, 255), _slot=(25, 130, 2), _slot_dashes=0, _slot_sign=None)
    vars(app).update(up_step=34, down_step=14, pitch=135, row_gap=40, fan=30, thickness=0, counts_stock=False)
    vars(app).update({"shows_empty_columns": True, "stock_is_right": False, **looks})
    return app


def good_game(number):
    """The positions of a deal played by the tips."""
    return [stage.position for stage in advisor.play_deal(number).stages()]


def played(number, moves):
    """A position about that far into a good game, with a card on the waste and some in the stock if there is one."""
    positions = good_game(number)[: moves + 1]
    return next((position for position in reversed(positions) if position.waste and position.stock[1:]), positions[-1])
