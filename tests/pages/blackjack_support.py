"""What the Blackjack page tests share."""

from tapis.slots import Storage
from tests.blackjack.tables import table_version_1
from tests.pages.support import press

QUICK_BANK = "{ const set = setTimeout; setTimeout = (f, ms) => set(f, ms === 600 ? 0 : ms); }"
HELD_BANK = """{
  const set = setTimeout;
  setTimeout = (f, ms) => (ms === 600 ? ((window.nextBankCard = f), 0) : set(f, ms));
}"""
TIMID_PLAYER = """() => {
  const legal = "#controls :not([hidden], [aria-disabled])";
  const actions = "[data-action=decline], [data-action=stand], [data-action=again]";
  document.querySelector(`${legal}:is(${actions})`)?.click();
  return document.querySelector("#shoe-result[data-right]");
}"""


def saved_table(name, *table, **more):
    """A script that leaves a casino table in storage."""
    save = table_version_1(*table, **more)
    return f"localStorage['tapis-vert.blackjack.table.{name}'] ??= '{save}';"


def cards(page, seat):
    names = page.eval_on_selector_all(f"#{seat} img", "all => all.map(i => i.getAttribute('src'))")
    stems = [name.removeprefix("images/").removesuffix(".png") for name in names]
    return [int(stem) if stem.isdigit() else stem for stem in stems]


def legal(page):
    buttons = "#controls button:not([aria-disabled=true], .icon):visible"
    return page.eval_on_selector_all(buttons, "all => all.map(button => button.dataset.action)")


def focused(page):
    return page.evaluate("document.activeElement.dataset.action")


def play(page, actions):
    for action in actions.split():
        press(page, action)


def ending(page):
    message = page.wait_for_selector("#message[data-outcome]")
    return message.get_attribute("data-outcome"), message.get_attribute("data-net")


def finish_round(page):
    while "hit" in legal(page):
        low = int(page.get_attribute("#player", "data-total")) < 15
        press(page, "hit" if low else "stand")
    return ending(page)[0]


def storage_of(page):
    storage = Storage()
    for key, value in page.evaluate("({...localStorage})").items():
        storage.put(key.removeprefix("tapis-vert."), value)
    return storage
