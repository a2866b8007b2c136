"""House rules and goals in words: those with one meaning, and the signs of one that we cannot read."""

from __future__ import annotations

import re

from advisor.formats.card_text import plain
from advisor.game.errors import Message, PositionError, quoted

COUNTS = {"ZERO": "0", "ONE": "1", "ONES": "1", "SINGLE": "1", "TWO": "2", "THREE": "3", "THREES": "3"}
COUNTS |= {"FOUR": "4", "FIVE": "5", "一": "1", "三": "3"}
YES = "YES", "TRUE", "ON", "ALLOWED", "あり"
NO = "NO", "FALSE", "OFF", "NONE", "WITHOUT", "なし"
NO_LIMIT = "UNLIMITED", "INFINITE", "無制限"
SETTINGS = (*YES, *NO, *NO_LIMIT)

_COUNT = rf"[0-9]{{1,3}}|{'|'.join(COUNTS)}"
_LIMIT = "|".join([_COUNT, *NO, *NO_LIMIT])
_IS, _REDEALS = "[ :=_-]{0,3}", "re-?(?:deals?|dealing|cycles?|cycling)(?: left| allowed)?"
_DRAW = rf"(?:draw|flip|turn(?!{_IS}[0-9][0-9]))(?: ?count| mode)?"  # "Turn 12" counts moves.
_TAKEBACK = r"(?:take|taking|worry|worrying)[ -]?backs?"
_STOCK = "(?:the )?(?:stock|deck|pack|talon)"
_TURNS = "(?:draw|turn|flip|deal)(?:s|n|t|p?ed|p?ing)?"
_CANNOT = "(?:can ?not|can't|may not|must not|never)"
# These patterns are left for `re` to compile when they are first used: most commands need none of them.
# Each phrase has one meaning. Its group is the rule's value, unless that stands beside it.
_PHRASES = [
    (rule, rf"(?i)(?<![a-z0-9])(?:{pattern})(?![a-z0-9]|[.,][0-9])", value)
    for rule, pattern, value in (
        ("draw", rf"{_DRAW}{_IS}({_COUNT})(?! of )(?: cards?)?(?: at a time)?", ""),
        ("draw", rf"({_COUNT})[ -]?cards?(?:[ -](?:draw|turn|flip|mode|at a time)|(?= klondike| solitaire))", ""),
        ("draw", rf"(?:^|(?<=klondike )|(?<=solitaire )|(?<=[,:-] )|(?<=\())({_COUNT})[ -]?cards?(?=\)|$)", ""),
        ("draw", rf"(?:{_TURNS} over|(?:draw|flip)s? a) ({_COUNT}) cards?(?: at a time)?$", ""),
        ("draw", rf"(?:I |we )?{_TURNS}(?: over)? (?:{_STOCK}|(?:the )?cards) ({_COUNT})(?: cards?)? at a time", ""),
        ("draw", "ドロー(?:数|枚数)?[ :=は]{0,3}([13一三])枚?", ""),
        ("draw", "deal[ -](one|three)(?! of )", ""),
        ("draw", "by (ones|threes)", ""),
        ("draw", rf"({_COUNT}) ?枚(?:めくり|引き|ずつ)", ""),
        ("redeals", rf"({_LIMIT})[ -]{_REDEALS}", ""),
        ("redeals", rf"(?:{_REDEALS}|再配布){_IS}({_LIMIT})(?: left)?", ""),
        ("redeals", "山札を戻せるのは残り([0-9]{1,3})回", ""),
        ("redeals", "(unlimited|infinite) passes", ""),
        ("redeals", "(?:one|single|1)[ -]pass", "0"),
        ("redeals", rf"(?:^|only )once through {_STOCK}(?: only)?", "0"),
        ("redeals", "山札は? ?[1一] ?[周巡](?:のみ|だけ|まで|限り)", "0"),
        ("takeback", rf"cards {_CANNOT} (?:leave|come (?:back )?(?:off|from)) the foundations?", "no"),
        ("takeback", rf"(no|without)[ -]{_TAKEBACK}", ""),
        ("goal", rf"(?:goal{_IS}|play(?:ing)? for (?:the )?)(win|score)", ""),
        ("goal", rf"(?:goal{_IS}|play(?:ing)? for |^)(?:the )?most cards home$|スコア狙い", "score"),
        ("takeback", rf"(?:{_TAKEBACK}|組札からの戻し){_IS}({'|'.join(YES + NO)})", ""),
    )
]
_OTHER_RULES = (
    rf"(?i)\b(?:{_REDEALS}|{_TAKEBACK}|pass(?:es)?|times? through|spaces?|gaps?|runs|build(?:ing)?|wrap\w*"
    r"|recycled|reshuffl\w+|(?:one|three|[13]) at a time|stays? (?:home|up)"
    r"|scoring|vegas|any card|kings? only|(?:same|any) (?:suit|colou?r)|(?:two|2) decks|thoughtful|empty \w+(?= ?[:=])"
    rf"|draws?(?= ?[:=]|\W.{{0,12}}\b(?:{_COUNT})\b)|(?:{_COUNT})[ -]draws?"
    r"|spider|free ?cell|yukon|canfield|(?:east|west)(?:haven|cliff)|whitehead|agnes|thumb and pouch)\b"
    r"|めく[りる]|枚引|再配布|周まで|ベガス|空き列|得点方式"
)
# A subject and a sign, anywhere in one line. Either alone is common in a title, as in "Lucky draw".
_SUBJECTS_AND_SIGNS = [
    (f"(?i){subject}", f"(?i){sign}")
    for subject, sign in (
        (
            r"\b(?:stock|deck|pack|talon|waste)\b",
            r"\b(?:once|twice|thrice|times|(?:second|third|another) (?:go|time|look)|through|limit\w*|unlimited|allowed"
            rf"|reset|reused?|back over|(?:{_COUNT}) (?:round|lap|cycle)s?|{_CANNOT} be)\b",
        ),
        (
            rf"\b(?:{_TURNS}|stock|deck|pack|talon)\b",
            r"\b(?:at (?:a time|once)|singly|individually|one by one|in (?:ones|threes)"
            r"|(?:per|each) (?:click|tap|time|draw|turn))\b",
        ),
        (
            rf"\b(?!deal [13]\b(?! cards?)){_TURNS}(?: over| up| only| just| by| of| is| a)*"
            r" (?:one|three|single|[13])\b",
            r"\b(?:one|three|single|[13])(?! of\b)\b",
        ),
        (
            r"\b(?:foundations?|(?:ace|suit|home) (?:piles?|stacks?))\b",
            r"\b(?:leaves?|back|off(?! to)|one.way|from|down|stays?|locked|final"
            r"|remov\w+|return\w*|allowed|fixed|permanent)\b",
        ),
        (
            r"\b(?:empty|vacant|open) (?:column|pile|slot|spot)s?\b",
            r"\b(?:any\w*|only|fill\w*|allowed|takes?|accepts?)\b",
        ),
        (r"\bmov(?:es?|ed|ing)\b", r"\b(?:(?:whole|entire|partial) (?:stack|sequence|pile)s?|at a time)\b"),
        (
            r"\b(?:goal|objective|aim|target)\b",
            r"(?:goal|objective|aim|target) ?[:=]|\b(?:points|score|money|cards|aces?|home|moves|minutes|win|clear)\b",
        ),
        (r"\bmaximi[sz]\w+|\bwant\b.*\b(?:highest|best|most)\b", r"\b(?:score|points|money|cards)\b"),
        (r"\b(?:win|finish|solve|clear|get|send|aces?|up|home)\b", r"\b(?:in|within|under) (?:under )?[0-9]+ moves\b"),
        (r"\bplay(?:ing)?\b|\bas many\b", r"\bfor (?:points|money|cash|time|speed)\b|\bas (?:possible|I can)\b"),
        ("山札|ストック|捨て札", "[0-9一二三] ?[周巡回]|ずつ|戻|のみ|だけ|制限"),
        ("組札", "戻|動か|下ろ|降ろ|取り出"),
        ("ドロー|ターン制|空いた列|空の列", "[0-9一二三]|枚|どの|何でも|だけ|のみ"),
        ("目標|手以内|得点|スコア", "目標[はが:]|手以内|重視|優先|狙"),
    )
]
_CHALLENGE = (
    r"(?i)(?:^|\b(?:get|send|play|move|put|challenge|goal|target)\b.*?|\b(?:four|all|4) (?:the )?)"
    r"\b(aces?|twos?|threes?|fours|fives?|sixes|sevens?|eights?|nines?|tens?|jacks?|queens?|kings?)\b(?: of \w+)?"
    r" (?:up|home|(?:to|on|onto) (?:the )?foundations?)\b(?=.*\bmoves\b|[ .!]*$)"
)
_DOUBT = (
    r"(?i)\b(?:not?|never|or|vs|versus|than|instead|if|without|would|could|might|wish|maybe)\b|n't|ではな|じゃな|または"
)
_FILLER = r"(?i)(?:klondike|solitaire|rules?|and|with|クロンダイク|ソリティア|[\s,.:()、。-])*"


def rules_in(text: str) -> tuple[list[tuple[str, str]], str]:
    """Each rule that the text states, with its value; and the rest of the text."""
    found, rest = [], " ".join(plain(text).split())
    for rule, phrase, value in _PHRASES:
        found += [(rule, value or match[1]) for match in re.finditer(phrase, rest)]
        rest = re.sub(phrase, "", rest)
    return found, "" if found and re.fullmatch(_FILLER, rest) else " ".join(rest.split())


def states_a_rule(text: str) -> bool:
    return bool(rules_in(text)[0])


def is_only_rules(text: str) -> bool:
    found, rest = rules_in(text)
    return bool(found) and not rest


def check_rules_are_ours(text: str) -> None:
    if challenge := re.search(_CHALLENGE, plain(text)):
        rank, moves = challenge[1].upper()[:1], re.search("([0-9]+) ?(?:moves|手)", plain(text))
        option = f"--target {rank if rank in 'AKQJ' else 'CARDS'}" + (f" --within {moves[1]}" if moves else "")
        problem = Message(
            "{text} sets a challenge. For that, leave it out and run: advisor solve {option}. A # in front marks a "
            "line as only a title.",
            text=quoted(text),
            option=option,
        )
        raise PositionError(problem)
    found, rest = rules_in(text)
    stated = rest.rpartition("?")[2]  # A question states no rule.
    signs = (re.search(sign, stated) for subject, sign in _SUBJECTS_AND_SIGNS if re.search(subject, stated))
    if other := re.search(_OTHER_RULES, rest) or (found and re.search(_DOUBT, rest)) or next(filter(None, signs), None):
        raise PositionError(
            Message(
                "{text} may state a rule or a goal ({word}) that the advisor lacks or cannot read. Type one as "
                "'draw: 1', 'redeals: 2', 'takeback: no' or 'goal: score'. A # in front marks a line as only a title.",
                text=quoted(text),
                word=quoted(other[0]),
            )
        )
