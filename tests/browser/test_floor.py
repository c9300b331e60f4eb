"""Scripts, styles and markup use nothing that the oldest supported browsers lack."""

import pytest

from tests.support import floor
from tests.support.server import ROOT

ONLY_POLISH = {
    *("-moz-progress-bar", "-webkit-inner-spin-button", "-webkit-meter-optimum-value"),
    *("-webkit-progress-bar", "-webkit-progress-value", "selection", "scrollbar-color", "scrollbar-width"),
    *("cursor", "resize", "field-sizing", "mask-image", "overflow-anchor", "page", "print-color-adjust"),
    *("imageSmoothingQuality", "autocapitalize", "autocorrect"),
    "notification",  # Of a tap on one. Without it, an iPhone opens the app and not the table.
}
ASKED_FOR_FIRST = {"share", "moveBefore", "vibrate", "wakeLock"}
OUR_OWN_NAMES = {"bytes", "command", "image"}


def test_nothing_needs_a_newer_browser():
    files = [each for folder in ("static", "templates") for each in (ROOT / folder).rglob("*")]
    found = {
        (str(file.relative_to(ROOT)), name)
        for file in files
        if file.suffix in floor.patterns()
        for name in floor.too_new(file.read_text(), file.suffix)
        if name.partition(":")[0] not in ONLY_POLISH | ASKED_FOR_FIRST | OUR_OWN_NAMES
    }
    assert sorted(found) == []


@pytest.mark.parametrize(
    ("suffix", "text", "name"),
    [
        (".html", "<div popover>Help</div>", "popover"),
        (".js", "if (box.checkVisibility()) box.focus();", "checkVisibility"),
        (".js", "Object.groupBy(rolls, seatOf);", "groupBy"),
        (".js", 'page.querySelector("p:popover-open");', "popover-open"),
        (".css", "a { color: light-dark(red, blue); }", "light-dark"),
        (".css", "@starting-style { a { color: red; } }", "starting-style"),
        (".css", "a { & b { color: red; } }", "&"),
    ],
)
def test_what_came_after_safari_16_4_is_caught(suffix, text, name):
    assert floor.too_new(text, suffix) == {name}


def test_the_notice_of_a_browser_too_old_goes_at_the_stated_versions():
    css = floor.data()["css"]
    asked = [
        css["types"]["length"]["lh"],
        css["properties"]["grid-template-rows"]["subgrid"],
        css["selectors"]["has"],
    ]
    assert "(height: 1lh) and (grid-template-rows: subgrid) and selector(:has(*))" in (
        ROOT / "static/css/base.css"
    ).read_text(encoding="utf-8")
    for browser, oldest in floor.FLOOR.items():
        assert max((floor.first_version(each, browser) for each in asked), key=floor.version) == oldest
        assert oldest in (ROOT / "templates/shell.html").read_text(encoding="utf-8")
