"""The card on which a pupil writes, and their own list of lessons."""

from playwright.sync_api import expect

from tapis.decks.link import write_fragment
from tests.lessons.support import deck_of
from tests.pages.support import SMALL_PHONE, assert_accessible, assert_fits, press

ANSWERS = {"dog": "der Hund, -e", "thanks": "ありがとうございました", "stone": "Stein, Fels"}
LINK = f"lesson.html?steps=write{write_fragment(deck_of(ANSWERS.items(), 'Mots'))}"


def write(page, typed):
    page.fill("#answer", typed)
    page.keyboard.press("Enter")


def test_a_correction_stays_and_a_pupil_alone_finishes_saves_and_drops_the_lesson(visitor):
    page = visitor.open(LINK, viewport=SMALL_PHONE)
    for _ in ANSWERS:
        asked = page.text_content("#prompt span")
        if asked == "stone":
            write(page, "Fels")
        elif asked == "dog":
            page.fill("#answer", "Hund")
            page.dblclick("#writing [type=submit]")
            expect(page.locator("#said")).to_contain_text("il manque l’article")
            expect(page.locator("#expected")).to_have_text("der Hund")
            assert_accessible(page)
            page.locator("[data-action=was-right]").press("Enter")
        else:
            expect(page.locator("#letters button")).to_have_count(0)
            page.locator("[data-action=give-up]").press("Enter")
            assert_fits(page, "#letters, #answer, #said")
            page.locator("#answer").press("Enter")
    for letter in ANSWERS["thanks"]:
        page.click(f"#letters >> text={letter}")
    page.keyboard.press("Enter")
    expect(page.locator("#score[data-right='2'][data-asked='3']")).to_be_visible()
    expect(page.locator("#backup-offer")).to_contain_text("peut effacer")
    page.evaluate("localStorage['tapis-vert.device.marks.x'] = 'marks of a class'")
    with page.expect_download() as download:
        press(page, "backup-save")
    content = download.value.path().read_text()
    assert ("der Hund" in content, "marks of a class" in content) == (True, False)
    expect(page.locator("#backup-offer")).to_be_hidden()

    page = visitor.open("lesson.html")
    page.dblclick("#my-lessons li button")
    expect(page.locator("#my-lessons li span")).to_have_text("retirée")
    page.keyboard.press("Enter")
    expect(page.locator("#my-lessons li span")).to_have_text("terminée")
