"""Every style sheet keeps to the scale of css/table.css, and names neither left nor right."""

import re
from pathlib import Path

import pytest

CSS = Path(__file__).parents[2] / "css"
DOWNLOADED = {"workshop-memory.css", "workshop-blackjack.css"}  # They leave with a pupil's game.
SHEETS = {
    path.name: re.sub(r'(?s)/\*.*?\*/|url\(".*?"\)', "", path.read_text("utf-8"))
    for path in sorted(CSS.glob("*.css"))
    if path.name not in DOWNLOADED
}
SCALE = re.search(r"::backdrop \{(.*?)\}", SHEETS["table.css"], re.DOTALL)[1]
COLOUR = r"#[0-9a-fA-F]{3,8}\b|\b(?:rgba?|hsla?|oklch|color-mix)\("

# What @media and @container may ask, alone or combined.
THRESHOLDS = {
    "width": {"19rem", "22rem", "34rem", "46rem", "60rem", "68rem"},
    "height": {"22rem", "30rem", "35rem", "46rem", "56rem"},
    "aspect-ratio": {"5 / 6", "4 / 3", "8 / 5", "5 / 2"},
    "hover": {"hover"},
    "pointer": {"coarse"},
    "forced-colors": {"active"},
    "prefers-reduced-motion": {"reduce"},
}
LARGEST_GAP = {"rem": 1.5, "em": 1.5, "px": 24}  # More than that is room kept for something.


def faults(name, value):
    """Sizes in per cent, in points for paper, or worked out from a card's size are free."""
    lengths = re.findall(r"([\d.]+)(rem|em|px)\b", value)
    if re.search(COLOUR, value):
        yield "colour"
    if name in ("font", "font-size") and re.search(r"\d(r?em|px|v|cq)", value.split("/")[0]):
        yield "font size"
    if name.endswith("radius") and lengths:
        yield "radius"
    if re.fullmatch(r"(row-|column-)?gap|(margin|padding)[-a-z]*", name) and any(
        0 < float(size) <= LARGEST_GAP[unit] for size, unit in lengths
    ):
        yield "gap"
    sides = re.findall(r"[^ (]+(?:\(.*?\)+)?", value)
    uneven = len(sides) == 4 and sides[1] != sides[3] != "50%"  # 50% is the middle either way.
    if name in ("margin", "padding", "inset") and uneven:
        yield "side"
    if not name.startswith("--") and {"left", "right"} & {*name.split("-"), value}:
        yield "side"


@pytest.mark.parametrize("sheet", SHEETS)
def test_a_sheet_takes_its_values_from_the_scale(sheet):
    declarations = re.findall(r"([-a-z]+):\s+([^;{}]+);", SHEETS[sheet].replace(SCALE, ""))
    assert declarations
    assert [(fault, *rule) for rule in declarations for fault in faults(*rule)] == []


@pytest.mark.parametrize("sheet", SHEETS)
def test_a_sheet_asks_only_about_the_usual_thresholds(sheet):
    queries = " ".join(re.findall(r"@(?:media|container) (.*) \{", SHEETS[sheet]))
    asked = re.findall(r"\(([-a-z]+)(?::| [<>]=?) ([^()]+)\)", queries)
    assert [(what, size) for what, size in asked if size not in THRESHOLDS.get(what, ())] == []


def test_the_scale_stays_small():
    most = {COLOUR: 41, "--font-": 6, "--fluid-": 7, "--radius-": 4, "--gap-": 11}
    assert {kind: len(re.findall(kind, SCALE)) for kind in most} == most


def test_every_step_that_is_named_exists():
    named = re.findall(r"var\((--(?:font|fluid|radius|gap)-[-\w]+)", "".join(SHEETS.values()))
    assert {name for name in named if f"{name}:" not in SCALE} == set()


@pytest.mark.parametrize(
    ("declaration", "fault"),
    [
        ("color: #123", "colour"),
        ("font: 600 1.1rem / 1 serif", "font size"),
        ("border-radius: 7px", "radius"),
        ("gap: 0 0.3rem", "gap"),
        ("margin-left: 0", "side"),
        ("inset: 0 auto auto 0", "side"),
        ("padding: 0 var(--gap-1) 0 var(--gap-2)", "side"),
        ("text-align: left", "side"),
    ],
)
def test_a_stray_value_is_seen(declaration, fault):
    assert list(faults(*declaration.split(": "))) == [fault]
