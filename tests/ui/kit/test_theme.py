import pytest
from PySide6.QtGui import QTextDocument

from soak_desktop.bundled import resource
from soak_desktop.ui.kit.buttons import icon_button
from soak_desktop.ui.kit.colours import DARK, LIGHT
from soak_desktop.ui.kit.icons import pixmap
from soak_desktop.ui.kit.text import heading, label, tip
from soak_desktop.ui.kit.theme import colours, theme


def luminance(colour):
    red, green, blue = (
        each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in colour.getRgbF()[:3]
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one, other):
    darker, lighter = sorted((luminance(one), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def ink(picture):
    image = picture.toImage()
    pixels = (image.pixelColor(x, y) for x in range(image.width()) for y in range(image.height()))
    return {pixel.name() for pixel in pixels if pixel.alpha() == 255}


@pytest.mark.parametrize("scheme", [LIGHT, DARK], ids=["light", "dark"])
@pytest.mark.parametrize("tone", ["text", "muted", "accent", "good", "warn", "danger", "soaked"])
def test_text_has_wcag_aa_contrast_wherever_it_is_set(scheme, tone):
    colour = scheme.tone(tone)
    for ground in (scheme.window, scheme.surface, scheme.selection, scheme.wash(colour), scheme.on_accent):
        assert contrast(colour, ground) >= 4.5


def test_every_icon_draws_in_the_colour_asked_for(qapp):
    names = [path.stem for path in resource("icons").glob("*.svg") if path.stem != "soak"]
    assert names
    for name in names:
        assert ink(pixmap(name, DARK.accent, 32)), name
    assert DARK.accent.name() in ink(pixmap("plus", DARK.accent, 48))


def test_an_icon_follows_the_theme(qtbot):
    shown = icon_button("plus", "Add")
    qtbot.addWidget(shown)
    theme.apply("dark", 200)
    assert colours() is DARK
    assert DARK.muted.name() in ink(shown.icon().pixmap(32))


def test_headings_grow_with_the_text_size(qtbot):
    title = heading("Werewolf")
    qtbot.addWidget(title)
    before = title.sizeHint().width()
    theme.apply(text_size=200)
    assert title.sizeHint().width() > 1.8 * before


def test_markup_in_a_name_is_shown_as_typed(qtbot):
    name = "<b>Orc</b> &amp; <img src=x>\n  2d+1"
    document = QTextDocument()
    document.setHtml(tip(name))
    assert document.toPlainText() == name
    marked, bare = label("<b>Orc</b>"), label("Orc")
    assert marked.sizeHint().width() > 2 * bare.sizeHint().width()
