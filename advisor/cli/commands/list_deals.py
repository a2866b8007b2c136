"""`advisor deals`."""

from __future__ import annotations

from itertools import islice
from typing import Annotated

from typer import Argument, Exit, Option

from advisor.advice.limits import MOST_DEALS, within
from advisor.advice.solve.winnable import Level, winnable_deals
from advisor.cli import options
from advisor.cli.help import Help
from advisor.cli.main import INTERRUPTED
from advisor.cli.output import print_json
from advisor.cli.views.deals_view import print_deal, print_deals_title
from advisor.words.language import later

HELP = {
    "deals": Help(
        later("List deals that can be won, and how hard each is."),
        ["advisor deals", "advisor deals hard --count 3 --draw 1", "advisor deals easy --vegas --first 1000"],
    ),
}


def deals(
    *,
    level: Annotated[Level | None, Argument(help=later("Only deals of this level."), show_default=False)] = None,
    count: Annotated[int, Option(help=later("How many deals to list."))] = 10,
    first: Annotated[int, Option(help=later("The deal number at which to start looking."))] = 1,
    as_json: options.Json = False,
    house: options.VegasOptions,
) -> None:
    within("--count", count, 1, MOST_DEALS)
    rules, listed = house.rules, []
    found = islice(winnable_deals(level, rules, first=first), count)
    if not as_json:
        print_deals_title(rules)
    try:
        for deal in found:
            listed.append(deal.to_json())
            if not as_json:
                print_deal(deal)
    except KeyboardInterrupt:
        raise Exit(INTERRUPTED) from None
    finally:
        if as_json:
            print_json({"draw": rules.draw, "redeals": rules.redeals, "takeback": rules.takeback, "deals": listed})
