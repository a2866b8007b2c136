"""Cards and piles as people type them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator

from advisor.game.arguments import checked
from advisor.game.cards import DECK, RANKS, Card, Pile
from advisor.game.errors import Message, PositionError, quoted

_RANK_WORDS = "ACE TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN JACK QUEEN KING".split()  # noqa: SIM905
_RANKS = {
    **{word: rank for rank, word in enumerate(_RANK_WORDS, 1)},
    "エース": 1,
    "10": 10,
    "ジャック": 11,
    "クイーン": 12,
    "キング": 13,
    **{letter: rank for rank, letter in enumerate(RANKS, 1)},
}
_SUIT_NAMES = {
    "C": "CLUBS CLUB クラブ クローバー ♣ ♧ C",
    "D": "DIAMONDS DIAMOND ダイヤモンド ダイヤ ダイア ♦ ♢ ◆ ◇ D",
    "H": "HEARTS HEART ハート ♥ ♡ ❤ H",
    "S": "SPADES SPADE スペード ♠ ♤ S",
}
_SUITS = {name: suit for suit, names in _SUIT_NAMES.items() for name in names.split()}
_RANK, _SUIT = "|".join(_RANKS), "|".join(_SUITS)
_JOIN = r"(?:[ -]OF[ -]| ?の ?|[ -])?"
CARD_PATTERN = rf"(?:{_RANK}){_JOIN}(?:{_SUIT})|(?:{_SUIT}){_JOIN}(?:{_RANK})"
_RANK_FIRST = re.compile(rf"({_RANK}){_JOIN}({_SUIT})")
_SUIT_FIRST = re.compile(rf"({_SUIT}){_JOIN}({_RANK})")
_PLAIN = {str(card): card for card in DECK}
_DOWN = "FACE[ -]?DOWN|DOWN|HIDDEN|COVERED|UNKNOWN|UNSEEN"
# A count of cards that cannot be seen, in words: "2 face down", "(hidden x2)", "裏2枚".
_BACKS = re.compile(
    rf"\(?(?:[0-9]{{1,2}} ?X? ?(?:CARDS? )?(?:{_DOWN})(?: CARDS?)?|(?:{_DOWN}) ?[X×] ?[0-9]{{1,2}}"
    r"|(?:裏|伏せ)(?:向き|札)?が? ?[0-9]{1,2} ?枚|[0-9]{1,2} ?枚 ?(?:裏|伏せ)(?:向き)?)\)?(?: ?\+)?"
)
_NOTHING = re.compile(r"\(?(?:EMPTY|NONE|NOTHING|空|なし|無し)\)?|-+")
_COUNT = re.compile(r"(?:残り ?)?\(?([0-9]{1,3}) ?(?:CARDS?|枚)?(?: ?(?:LEFT|REMAINING))?\)?")
_TOKEN = re.compile(rf"[ ,、・*|\"']+|(\? ?[X×] ?[0-9]+|\?+|\.{{3,}}|[\[\]<>]|-+|{CARD_PATTERN})")
_CANONICAL = re.compile(r"(?: (?:[2-9TJQKA][CDHS]|\?)){0,52}")  # What programs send, read without the scanner.
_FENCE = re.compile(r"(?i)\s*```\s*(?:[a-z]{3,12}|sh|md)?\s*")
_CARDS = re.compile(CARD_PATTERN)
_MARK = re.compile(r"\*+|-+|\[ ?\]|< ?>|(?:[|・] ?){2,}")
_NO_CARDS = re.compile(r"-+|\[ ?\]")
_PLAINER = str.maketrans(
    {
        **dict.fromkeys("\ufe0e\ufe0f\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u00ad"),
        **dict.fromkeys("‐‑‒–—―−", "-"),
    }
    | {**dict.fromkeys("“”„", '"'), **dict.fromkeys("‘’", "'")}
)


def plain(text: str) -> str:
    """Text without the differences that keyboards and word processors add: width, invisible marks, dashes."""
    return text if text.isascii() else unicodedata.normalize("NFKC", text).translate(_PLAINER)


def tidy(text: str) -> str:
    """Plain, upper-case text with single spaces: the form that the patterns here expect."""
    return " ".join(plain(text).upper().split())


def split_comment(line: str) -> tuple[str, str]:
    """A line's content, and its comment exactly as typed. A fence, pasted along from a chat, holds neither."""
    if _FENCE.fullmatch(line):
        return "", ""
    content, *comment = re.split("[#＃]", line, maxsplit=1)
    return content.replace("`", ""), "".join(comment).strip()


def as_card(token: str) -> Card | None:
    """The card that tidy text names, if it names one."""
    if card := _PLAIN.get(token):
        return card
    if match := _RANK_FIRST.fullmatch(token):
        return Card(_RANKS[match[1]], _SUITS[match[2]])
    if match := _SUIT_FIRST.fullmatch(token):
        return Card(_RANKS[match[2]], _SUITS[match[1]])
    return None


def not_a_card(text: str) -> PositionError:
    return PositionError(
        Message(
            "{text} is not a card. Type a rank (A, 2 to 10, J, Q, K) and a suit (C, D, H, S), such as QS or 10H, or "
            "? for a card that you cannot see.",
            text=quoted(text),
        )
    )


@checked
def parse_card(text: str) -> Card:
    """A card in any typed form: QS, 10h, ♠Q, "queen of spades", スペードのQ."""
    if card := as_card(tidy(text)):
        return card
    raise not_a_card(text)


def tokens(text: str) -> Iterator[str]:
    """The cards and marks of a pile."""
    text = _BACKS.sub(lambda words: f" ?X{re.sub('[^0-9]', '', words[0])} ", tidy(text))
    at = 0
    while at < len(text):
        match = _TOKEN.match(text, at)
        if not match:
            start = max(text.rfind(" ", 0, at), text.rfind(",", 0, at)) + 1
            raise not_a_card(re.split("[ ,]", text[start:], maxsplit=1)[0])
        if match[1]:
            yield match[1]
        at = match.end()


def is_nothing(text: str) -> bool:
    return bool(_NOTHING.fullmatch(tidy(text)))


def count_in(text: str) -> int | None:
    """The number of cards, if that is all that the text gives: "24", "24 cards", "残り24枚"."""
    return int(match[1]) if (match := _COUNT.fullmatch(tidy(text))) else None


def looks_like_cards(text: str) -> bool:
    try:
        return any(token[0] == "?" or as_card(token) for token in list(tokens(text[:2000])))
    except PositionError:
        return False


def expand(token: str) -> Pile:
    """The cards that one token stands for."""
    if token[0] != "?":
        return (as_card(token) or parse_card(token),)
    digits = token.lstrip("?X× ")
    if len(digits) > 2 or len(token) > len(DECK):
        raise PositionError(Message("{text} is more cards than a deck holds.", text=quoted(token)))
    return (None,) * (int(digits) if digits else len(token))


def pile_tokens(text: str) -> list[str]:
    """A pile's tokens, without the dashes that mark an empty place."""
    if _CANONICAL.fullmatch(text):
        return text.split()
    if is_nothing(text):
        return []
    found: list[str] = []
    for token in tokens(text.replace("[]", " ")):
        found.append(token)
        if len(found) > 4 * len(DECK):
            raise PositionError(Message("{text} is more cards than a deck holds.", text=quoted(text)))
    if found.count("??") > 1:
        raise PositionError(
            Message("?? ?? is ambiguous: each ?? could be one card or two. Type one ? for each card, or ?x3.")
        )
    if re.search(r"(?:^| )-[0-9TJQKA]", tidy(text)):
        raise top_card_first()
    return [token for token in found if token[0] != "-"]


def stray_marks(text: str, in_column: bool) -> Iterator[tuple[str, bool]]:
    """The marks that `pile_tokens` passes over, each with whether it stands where a hidden card could."""
    if _CANONICAL.fullmatch(text) or _NO_CARDS.fullmatch(outline := _CARDS.sub("C", _BACKS.sub("?", tidy(text)))):
        return
    for mark in _MARK.finditer(outline):
        before = outline[: mark.start()]
        yield mark[0].strip(), not (before.endswith(("C", "?")) or (in_column and "C" in before))


def top_card_first() -> PositionError:
    return PositionError(
        Message(
            "this seems to be listed top card first. List the deepest card first, with the face-down cards in "
            "front, such as '3: ? ? 3D' or '3: [7S QC] 3D'."
        )
    )


def parse_pile(text: str) -> Pile:
    return tuple(card for token in pile_tokens(text) for card in expand(token))


def parse_target(text: str) -> tuple[Card, ...]:
    """Cards to send home, such as "AC 2H". A bare rank, such as "A" or "aces", stands for all four."""
    cards: list[Card] = []
    for word in re.split("[ ,、]+", tidy(text)):
        rank = _RANKS.get(word) or next(
            (rank for name, rank in _RANKS.items() if name[2:] and word in (f"{name}S", f"{name}ES")), None
        )
        if not (rank or as_card(word)):
            problem = Message(
                "{text} is neither a card nor a rank. Give the target as A, or as 'AC 2H'.", text=quoted(word)
            )
            raise PositionError(problem).at("--target")
        cards += [card for card in DECK if card.rank == rank] if rank else [parse_card(word)]
    return tuple(dict.fromkeys(cards))
