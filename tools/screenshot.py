"""Remakes the README's picture: `python run.py tool screenshot`."""

import io

from PIL import Image

from tapis.host.site import tuned_site
from tools.browser import ROOT, chromium, hosting

HEIGHT, PHONE = 700, 360
# Each page, its width, what to click on it, and what to wait for.
SCENES = [
    ("index.html", PHONE, [], ".doors"),
    (
        "memory.html?deal=2026-12-25&players=2",
        PHONE,
        [f"#tapis img >> nth={card}" for card in (0, 15, 1, 4, 2, 19)],
        "#tapis[data-pair]",
    ),
    ("blackjack.html?rules=vegas&coach=1&cards=40,6,20,9", PHONE, [], "[data-best]"),
    ("workshop.html?step=memory-turn", 1180, [], ".cm-editor"),
]


def main() -> None:
    sheet, left = Image.new("RGB", (sum(width for _, width, *_ in SCENES), HEIGHT)), 0
    with chromium() as browser, hosting(tuned_site(ROOT)) as host:
        for path, width, clicks, sign in SCENES:
            page = browser.new_page(viewport={"width": width, "height": HEIGHT}, locale="fr-FR")
            page.goto(host.url + path)
            page.wait_for_selector("html:not([data-state=loading])")
            for target in clicks:
                page.click(target)
            page.wait_for_selector(sign)
            sheet.paste(Image.open(io.BytesIO(page.screenshot(animations="disabled"))), (left, 0))
            left += width
    sheet.save(ROOT / "docs/screenshot.jpg", quality=88)


if __name__ == "__main__":
    main()
