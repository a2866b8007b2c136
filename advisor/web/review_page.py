"""A review as HTML: the part that the page shows, and the one file that holds it all."""

from __future__ import annotations

import re
from dataclasses import asdict
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from advisor.advice.review import narration
from advisor.advice.review.grades import Review
from advisor.game.arguments import checked
from advisor.web.review_stops import stops_of
from advisor.web.wording import ON_THE_PAGE, STATIC, words_for
from advisor.words.language import Language, current_language, reworded, say, speaking
from advisor.words.move_words import paragraph, rules_words

CHART_WIDTH, CHART_HEIGHT = 1000, 200
SCRIPTS = [STATIC / f"{name}.js" for name in ("dom", "cards", "layout", "arrows", "board", "dragging", "review")]
STYLES = [STATIC / f"{name}.css" for name in ("base", "review")]


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("advisor.web"), autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    templates.globals |= {"say": say, "narration": narration, "paragraph": paragraph}
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return templates


def review_body(review: Review) -> str:
    chances = review.chances
    step = CHART_WIDTH / max(len(chances) - 1, 1)
    curve = [(round(index * step, 1), round(CHART_HEIGHT * (1 - chance), 1)) for index, chance in enumerate(chances)]
    template = _templates().get_template("review_body.html")
    return template.render(review=review, curve=curve, width=CHART_WIDTH, height=CHART_HEIGHT)


@checked
def review_page(review: Review, *, lang: Language | None = None) -> str:
    """One HTML page that needs no network and no other file. `lang` should be the one that the review was made in."""
    # The page's own modules are joined into one, since a browser loads none from a file.
    script = "\n".join(re.sub(r"(?m)^import .*\n", "", path.read_text("utf-8")) for path in SCRIPTS)
    with speaking(lang or review.lang), reworded(ON_THE_PAGE):
        return (
            _templates()
            .get_template("review.html")
            .render(
                review=review,
                rules=rules_words(review.record.start.rules),
                language=current_language(),
                body=Markup(review_body(review)),
                style=Markup("\n".join(path.read_text("utf-8") for path in STYLES)),
                script=Markup(script),
                words=words_for(SCRIPTS),
                stops=list(map(asdict, stops_of(review))),
            )
        )
