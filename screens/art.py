"""Fonts, photos and ready-made decks from this machine's Debian packages. None of that art is kept in the project."""

from __future__ import annotations

import io
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

from PIL import Image

from advisor.game.cards import DECK, SUITS, Card

WIDTH = 112  # Of every card, before a screen is scaled.
_GNOME, _KDE, _FONTS = Path("/usr/share/aisleriot/cards"), Path("/usr/share/carddecks"), Path("/usr/share/fonts")
_PHOTOS = Path("/usr/share/backgrounds/mate/nature")
_SUIT_NAMES = dict(zip(SUITS, ("club", "diamond", "heart", "spade"), strict=True))
_COURTS = {11: "jack", 12: "queen", 13: "king"}
# These have other suits or no index, or repeat a deck that is held out.
_UNUSED = {"lattmann", "orell", "swiss-xvii", "tarocco", "svg-xskat-german", "Атласные", "svg-dondorf", "svg-future"}
HELD_OUT = {"dondorf", "bellot", "plastic", "svg-konqi-modern", "svg-penguins", "svg-xskat-french"}
_FAMILIES = (
    "DejaVu", "Liberation", "Roboto", "NotoSans-", "NotoSerif-", "NotoSansDisplay-", "NotoSerifDisplay-", "Free",
    "C059", "Nimbus", "P052", "URW", "OpenSans", "Lato", "ComicNeue", "Carlito", "Caladea", "Oxygen", "Cantarell",
    "Quicksand", "Inter-", "LeagueSpartan", "LinLibertine_R.", "LinLibertine_RB.", "LinBiolinum_RB",
)  # fmt: skip
_ODD_FAMILIES = (
    "Vollkorn-", "EBGaramond12-Regular.", "unifont.", "OCRB.", "Comfortaa", "Dosis", "Play-", "Jura", "B612", "Yanone",
    "Cabin", "OldStandard", "Hack", "3270-",
)  # fmt: skip
_WITH_SUITS = (
    "DejaVuSans.ttf", "DejaVuSerif.ttf", "DejaVuSansMono.ttf", "FreeSans.ttf", "FreeSerif.ttf", "FreeMono.ttf",
    "LiberationSans-Regular.ttf", "NotoSansSymbols2-Regular.ttf", "Symbola_hint.ttf", "C059-Roman.otf",
    "NimbusSans-Regular.otf", "NotoSansCJK-Regular.ttc", "DejaVuMathTeXGyre.ttf",
)  # fmt: skip

Pictures = dict[Card | None, Image.Image]  # None is the back.


@dataclass(frozen=True)
class Art:
    """With nothing in it, cards are drawn from Pillow's own font and from curves."""

    fonts: list[str] = field(default_factory=list)
    suit_fonts: list[str] = field(default_factory=list)
    decks: list[Pictures] = field(default_factory=list)
    odd_fonts: list[str] = field(default_factory=list)
    photos: list[Image.Image] = field(default_factory=list)


def installed(cache: Path, held_out: bool = False) -> Art:
    """The decks for training, or else those kept out of it. Each is drawn once, into `cache`."""
    files = sorted(path for path in _FONTS.rglob("*") if path.suffix in (".ttf", ".otf", ".ttc"))
    upright = [path for path in files if not any(word in path.name for word in ("Ital", "Obli", "Thin", "Hair", "Ita"))]
    sources = {path.stem: path for path in sorted(_GNOME.glob("*.svgz"))}
    sources |= {path.parent.name: path for path in sorted(_KDE.glob("*/*.svgz"))}
    names = [name for name in sources if name not in _UNUSED and (name in HELD_OUT) == held_out]
    return Art(
        [str(path) for path in upright if path.name.startswith(_FAMILIES)],
        [str(path) for path in files if path.name in _WITH_SUITS],
        [_deck(sources[name], cache / f"{name}.png") for name in names],
        [str(path) for path in files if path.name.startswith(_ODD_FAMILIES)],
        [Image.open(path).reduce(2) for path in sorted(_PHOTOS.glob("*.jpg"))],
    )


def _deck(source: Path, saved: Path) -> Pictures:
    if not saved.exists():
        saved.parent.mkdir(parents=True, exist_ok=True)
        (_gnome_sheet if source.parent == _GNOME else _kde_sheet)(source).save(saved)
    sheet = Image.open(saved).convert("RGBA")
    width, height = sheet.width / 13, sheet.height / 5
    places = {card: (card.rank - 1, SUITS.index(card.suit)) for card in DECK} | {None: (2, 4)}
    size = WIDTH, round(WIDTH * height / width)
    return {
        card: sheet.resize(size, Image.Resampling.LANCZOS, (x * width, y * height, (x + 1) * width, (y + 1) * height))
        for card, (x, y) in places.items()
    }


def _gnome_sheet(source: Path) -> Image.Image:
    drawn = subprocess.run(["rsvg-convert", "-w", str(13 * WIDTH), source], capture_output=True, check=True)
    return Image.open(io.BytesIO(drawn.stdout))


def _kde_sheet(source: Path) -> Image.Image:
    """KDE's decks name their cards, in any layout. This puts them in GNOME's."""
    from PIL import ImageQt
    from PySide6.QtCore import QRectF
    from PySide6.QtGui import QGuiApplication, QImage, QPainter
    from PySide6.QtSvg import QSvgRenderer

    _ = QGuiApplication.instance() or QGuiApplication(["", "-platform", "offscreen"])
    deck = QSvgRenderer(str(source))
    bounds = deck.boundsOnElement("back")
    height = round(WIDTH * bounds.height() / bounds.width())
    sheet = QImage(13 * WIDTH, 5 * height, QImage.Format.Format_ARGB32)
    sheet.fill(0)
    painter = QPainter(sheet)
    deck.render(painter, "back", QRectF(2 * WIDTH, 4 * height, WIDTH, height))
    for rank, suit in DECK:
        place = QRectF((rank - 1) * WIDTH, SUITS.index(suit) * height, WIDTH, height)
        deck.render(painter, f"{_COURTS.get(rank, rank)}_{_SUIT_NAMES[suit]}", place)
    painter.end()
    return ImageQt.fromqimage(sheet)
