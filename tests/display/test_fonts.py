import io
import warnings

import pytest
from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.ft2font import FT2Font

from svmir.display.fonts import with_fonts


def drawn(figure):
    with warnings.catch_warnings(action="error"):
        figure.savefig(io.BytesIO(), dpi=30)


def named():
    figure = Figure()
    axes = figure.subplots()
    axes.set_yticks([0, 1], ["面积", "駅からの距離"])
    axes.set_xlabel("価格 (Köln)")
    return figure


def test_chinese_and_japanese_names_are_drawn():
    if not any(FT2Font(path).get_char_index(ord("积")) for path in font_manager.findSystemFonts()):
        pytest.skip("no installed font has Chinese letters")
    with pytest.warns(UserWarning, match="Glyph"):
        named().savefig(io.BytesIO(), dpi=30)
    drawn(with_fonts(named()))
