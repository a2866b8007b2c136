"""Weights files and presets, in YAML."""

from __future__ import annotations

import difflib
import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

import yaml

from advisor.formats.card_text import plain, split_comment
from advisor.formats.files import read_text, shipped_folder
from advisor.game.arguments import checked
from advisor.game.errors import AdvisorError, Message, WeightsError, quoted
from advisor.game.position import STANDARD, Rules
from advisor.tips.catalogue import TIP_NAMES, WEIGHTS
from advisor.tips.tip import KNOWN_STOCK, STOCKS, UNKNOWN_STOCK, WITH_FEW_REDEALS
from advisor.tips.weights import FIRST_TIPS, KEYS, Weights, check_value, no_such_tip
from advisor.words.language import phrase, say

VERSION = 3
LARGEST_FILE = 50_000
DEEPEST = 8
_TIPS = {f"tip{number}": number for number in TIP_NAMES}
_SWITCHES = {
    "weights_off": Message("single weights that are off, although their tip is on"),
    "weights_on": Message("single weights that are on, although their tip is off"),
}
_STOCK_NOTES = {
    KNOWN_STOCK: Message("Used when the order of the stock is known, or is being noted on a first pass."),
    UNKNOWN_STOCK: Message(
        "Used when it is not. A card passed over then is passed over every time, so more is played."
    ),
    WITH_FEW_REDEALS: Message(
        "Used instead of both when five redeals or fewer are left. Each draw is then a decision."
    ),
}
_PRESETS = shipped_folder("presets", "rules")


def presets() -> list[str]:
    return sorted(path.stem for path in _PRESETS.glob("*.yaml"))


@cache
def _preset(name: str) -> Weights:
    """A shipped set. A weight that it lacks takes the default in its tip's file."""
    defaults = Weights(name, {key: weight.defaults[key[0]] for key, weight in KEYS.items()})
    return _parse((_PRESETS / f"{name}.yaml").read_text("utf-8"), name, defaults)


@checked
def load_weights(source: str | Path | Weights | None = None, rules: Rules = STANDARD) -> Weights:
    """A preset by name, or a weights file. With no source, the preset that suits the house rules."""
    if isinstance(source, Weights):
        return source
    if source is None:
        return _preset("draw1" if rules.draw == 1 else "default")
    if source in presets():
        return _preset(str(source))
    if isinstance(source, str) and re.fullmatch(r"\w{0,40}", source) and not Path(source).is_file():
        raise _unknown(source, presets()).at("--weights")
    text = read_text(source)
    try:
        return parse_weights(text, str(source))
    except AdvisorError as error:
        raise error.at(str(source)) from None


@checked
def parse_weights(text: str, name: str = "weights") -> Weights:
    """Read a weights file's text. What it leaves out comes from its `base` preset, or else from `default`."""
    return _parse(text, name, None)


def _parse(text: str, name: str, fallback: Weights | None) -> Weights:
    top = dict(_entries(_compose(text), ["version", "base", "tips_off", *_SWITCHES, *STOCKS]))
    version = _number(top["version"], "version") if "version" in top else 1
    if version not in range(1, VERSION + 1):
        problem = Message("this advisor reads version {version} of the format. Upgrade it.", version=VERSION)
        raise _fault(top["version"], problem)
    values = {(stock, key): value for stock in STOCKS if stock in top for key, value in _read_stock(stock, top[stock])}
    if version < 3:  # Its two sets served with few redeals too.
        values = {(WITH_FEW_REDEALS, key): value for (_, key), value in values.items()} | values
    if "base" in top:
        if (preset := _word(top["base"]).lower()) not in presets():
            raise _unknown(preset, presets()).on_line(top["base"].start_mark.line + 1)
        fallback = _preset(preset)
    base = fallback or _preset("default")
    weights = replace(base, name=name, values={**base.values, **values})
    if "tips_off" in top:
        weights = Weights(name, weights.values, _tips_off(top["tips_off"]))
        weights = weights.as_first_filed() if version == 1 else weights
    off, on = (_weight_names(top[key]) if key in top else getattr(weights, key) for key in _SWITCHES)
    return replace(weights, weights_off=off, weights_on=on)


def _fault(node: yaml.Node, problem: Message) -> WeightsError:
    return WeightsError(problem).on_line(node.start_mark.line + 1)


def _compose(text: str) -> yaml.Node:
    """The file as a tree of nodes, which keeps line numbers and repeated keys, and never expands an alias."""
    if len(text) > LARGEST_FILE:
        raise WeightsError(Message("a weights file may hold {most} characters at most.", most=LARGEST_FILE))
    # Comments go first, since their text is free; then tabs and wide characters, which YAML would trip on.
    lines = (plain(split_comment(line)[0]).expandtabs(4) for line in text.splitlines())
    text = "\n".join(re.sub(r"^( *\w+) *:(?=\S)", r"\1: ", line) for line in lines)
    try:
        depth = 0
        for event in yaml.parse(text, yaml.SafeLoader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > DEEPEST:
                raise WeightsError(Message("this is nested far too deeply to be a deal or a set of weights."))
        root: yaml.Node | None = yaml.compose(text, yaml.SafeLoader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        problem = Message(
            "this is not valid YAML ({reason}). Check the indentation and the colons.",
            reason=getattr(error, "problem", None) or getattr(error, "reason", ""),
        )
        raise (WeightsError(problem).on_line(mark.line + 1) if mark else WeightsError(problem)) from None
    if root is None:
        raise WeightsError(Message("the file is empty. 'advisor rules --out FILE' writes one to edit."))
    return root


def _word(node: yaml.Node) -> str:
    return node.value.strip() if isinstance(node, yaml.ScalarNode) else "[…]"


def _unknown(name: str, known: Collection[str]) -> WeightsError:
    if close := difflib.get_close_matches(name.lower()[:60], known, 1):
        return WeightsError(Message("unknown name {name}. Did you mean '{close}'?", name=quoted(name), close=close[0]))
    return WeightsError(
        Message("unknown name {name}. Choose from: {known}.", name=quoted(name), known=", ".join(known))
    )


def _entries(node: yaml.Node, known: Collection[str]) -> Iterator[tuple[str, yaml.Node]]:
    if not _word(node):
        return
    if not isinstance(node, yaml.MappingNode):
        problem = Message("expected indented 'name: value' lines here. To turn a tip off, use 'tips_off: [4]'.")
        raise _fault(node, problem)
    seen = set()
    for key, value in node.value:
        name = re.sub(r"[ _-]+(?=\d)", "", _word(key).lower()).replace("-", "_").replace(" ", "_")
        if name not in known:
            homes = [f"{stock} > tip{w.tip}" for (stock, other), w in KEYS.items() if other == name]
            if homes:
                raise _fault(key, Message("{name} belongs under {place}.", name=name, place=" / ".join(homes)))
            raise _unknown(_word(key), known).on_line(key.start_mark.line + 1)
        if name in seen:
            raise _fault(key, Message("the key {key} is given twice. Keep one of them.", key=quoted(name)))
        seen.add(name)
        yield name, value


def _number(node: yaml.Node, name: str) -> float:
    if not re.fullmatch(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?", _word(node)[:100]):
        problem = Message("{name} must be a number such as -1.5, not {text}.", name=name, text=quoted(_word(node)))
        raise _fault(node, problem)
    return float(_word(node)[:100])


def _read_stock(stock: str, node: yaml.Node) -> Iterator[tuple[str, float]]:
    seen = set()
    for tip, group in _entries(node, _TIPS):
        filed = (weight for (home, _), weight in KEYS.items() if home == stock)
        names = [weight.name for weight in filed if _TIPS[tip] in (weight.tip, FIRST_TIPS.get(weight.name))]
        for name, value in _entries(group, names):
            if name in seen:
                raise _fault(value, Message("the key {key} is given twice. Keep one of them.", key=quoted(name)))
            seen.add(name)
            number = _number(value, name)
            try:
                yield name, check_value(KEYS[stock, name], number)
            except WeightsError as error:
                raise _fault(value, error.message) from None


def _items(node: yaml.Node) -> list[str]:
    items = [_word(item) for item in node.value] if isinstance(node, yaml.SequenceNode) else _word(node).split(",")
    return [item.strip() for item in items if item]


def _weight_names(node: yaml.Node) -> frozenset[str]:
    known = [weight.name for weight in WEIGHTS]
    for name in set(_items(node)).difference(known):
        raise _unknown(name, known).on_line(node.start_mark.line + 1)
    return frozenset(_items(node))


def _tips_off(node: yaml.Node) -> frozenset[int]:
    names = [item.removeprefix("tip") for item in _items(node)]
    for name in names:
        if f"tip{name}" not in _TIPS:
            raise _fault(node, no_such_tip(quoted(name)))
    return frozenset(map(int, names))


@checked
def weights_text(weights: Weights, heading: str = "") -> str:
    """A complete, commented file that reads back as these weights."""
    lines = [f"# {line}".rstrip() for line in heading.splitlines()]
    lines += [f"version: {VERSION}", f"tips_off: {sorted(weights.tips_off)}  # " + say("such as [4, 9]")]
    for switch, meaning in _SWITCHES.items():
        if names := sorted(getattr(weights, switch)):
            lines.append(f"{switch}: [{', '.join(names)}]  # {phrase(meaning)}")
    for stock in STOCKS:
        lines += ["", f"# {phrase(_STOCK_NOTES[stock])}", f"{stock}:"]
        for tip, title in TIP_NAMES.items():
            lines.append(f"  tip{tip}:  # {phrase(title)}")
            for key, weight in KEYS.items():
                if key[0] == stock and weight.tip == tip:
                    setting = f"{weight.name}: {weights.values[key]:.12g}"
                    span = say("({low} to {high})", low=f"{weight.low:g}", high=f"{weight.high:g}")
                    lines.append(f"    {setting:<26} # {phrase(weight.meaning)} {span}")
    return "\n".join(lines) + "\n"
