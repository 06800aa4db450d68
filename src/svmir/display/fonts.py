"""Letters that Matplotlib's font lacks, such as Chinese and Japanese, from an installed font."""

from contextlib import suppress
from functools import cache

from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text


def with_fonts(figure: Figure) -> Figure:
    """Give each text of a finished figure the fonts that its letters need."""
    for text in figure.findobj(Text):
        if not text.get_text().isascii():
            own = font_manager.findfont(text.get_fontproperties())
            lacking = _lacking(font_manager.get_font(own), frozenset(text.get_text()))
            text.set_fontfamily([*text.get_fontfamily(), *_families_with(lacking)])
    return figure


def _lacking(font: FT2Font, letters: frozenset[str]) -> frozenset[str]:
    return frozenset(c for c in letters if c.isprintable() and not font.get_char_index(ord(c)))


@cache
def _families_with(letters: frozenset[str]) -> list[str]:
    """The family that has most of `letters`, and then families for the rest."""
    if not letters or not _installed():
        return []
    font = min(map(FT2Font, _installed()), key=lambda font: len(_lacking(font, letters)))
    if (rest := _lacking(font, letters)) == letters:
        return []
    font_manager.fontManager.addfont(str(font.fname))
    return [font.family_name, *_families_with(rest)]


@cache
def _installed() -> list[str]:
    """Found anew, since Matplotlib's stored list misses a font that was installed after it."""
    is_regular = {}
    for path in sorted(font_manager.findSystemFonts()):
        with suppress(OSError, RuntimeError):
            font = FT2Font(path)
            # macOS's Last Resort has a placeholder for every letter.
            if font.scalable and "LastResort" not in font.family_name.replace(" ", ""):
                is_regular[path] = font.style_name in ("Regular", "Book")
    return sorted(is_regular, key=is_regular.__getitem__, reverse=True)
