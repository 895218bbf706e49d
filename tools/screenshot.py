"""Remakes the README's picture: `python run.py tool screenshot`."""

import io

from PIL import Image

from tapis.host.site import tuned_site
from tools.browser import ROOT, chromium, hosting

WIDTH, HEIGHT = 900, 620
# Each page, what to click on it, and what to wait for.
SCENES = [
    (
        "memory.html?deal=2026-12-25",
        [f"#tapis img >> nth={card}" for card in (0, 15, 1, 4, 2, 19)],
        "#tapis[data-pair]",
    ),
    ("blackjack.html?rules=vegas&coach=1&cards=40,6,20,9", [], "[data-action=hit][data-ev]"),
]


def main() -> None:
    sheet = Image.new("RGB", (WIDTH * len(SCENES), HEIGHT))
    with chromium() as browser, hosting(tuned_site(ROOT)) as host:
        for place, (path, clicks, sign) in enumerate(SCENES):
            page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT})
            page.goto(host.url + path)
            page.wait_for_selector("html[data-state=ready]")
            for target in clicks:
                page.click(target)
            page.wait_for_selector(sign)
            shot = Image.open(io.BytesIO(page.screenshot(animations="disabled")))
            sheet.paste(shot, (place * WIDTH, 0))
    sheet.save(ROOT / "docs/screenshot.jpg", quality=88)


if __name__ == "__main__":
    main()
