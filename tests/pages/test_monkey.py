"""A seeded monkey on every page. `--monkey=5000` makes it long; `--seed` picks another.

After each action the page must have reported no error, and have something left to press. A game is
also compared with its save, replayed here through the rules.
"""

import json
from random import Random

import pytest

from tapis.blackjack.casino_table import FRESH_STACK, CasinoTable
from tapis.blackjack.journal import KEPT
from tapis.blackjack.judging import judge_waiting
from tapis.blackjack.moves import Move
from tapis.blackjack.options import read_options
from tapis.blackjack.rules import label
from tapis.blackjack.stored import Stored
from tapis.blackjack.table import Table
from tapis.chance import Chance
from tapis.decks.link import write_fragment
from tapis.memory.saved_games import read_games
from tapis.names import alphabetical
from tapis.players.session import FEW
from tapis.roster import Roster, read_roster
from tapis.slots import Storage
from tests.lessons.support import deck_of
from tests.pages.support import HELD_TIMERS, SCREENS, press, reload, ring

# The second half of a double click can land on a link, and some buttons lead to another page.
NO_LINKS = """addEventListener("click", (e) => e.target.closest("a") && e.preventDefault(), true);
navigation.onnavigate = (e) => {
  if (e.navigationType === "push" && !e.destination.sameDocument) e.preventDefault();
};"""
FIELDS = "#player-name, #answer"
WORDS = write_fragment(deck_of([(f"mot {n}", f"word {n}") for n in range(3)]))
LOOK = """(FIELDS) => {
  const all = (selector, scope = document) => [...scope.querySelectorAll(selector)];
  const dialog = all("dialog[open]").pop();
  const sources = (selector) => all(selector).map((image) => image.getAttribute("src"));
  const pressable = "button, summary, #tapis img, input[type=radio], input[type=checkbox]";
  window.targets = all(pressable, dialog).filter((e) =>
    e.checkVisibility() && !/print|export|save|who-other/.test(e.dataset.action)
    && !e.closest("[inert]"));
  return {
    state: document.documentElement.dataset.state, tab: history.state,
    storage: { ...localStorage },
    targets: targets.map((e) => e.dataset.action ?? e.localName), timers: held.size,
    data: Object.assign({}, ...all("main, #tapis, #message").map((e) => e.dataset)),
    states: all("#tapis img").map((image) => +image.dataset.etat), faces: sources("#tapis img"),
    player: sources("#player img"), bank: sources("#bank img"),
    legal: all("#controls [data-action]:not([aria-disabled=true], [hidden])")
      .map((e) => e.dataset.action),
    players: all("#players button").map((e) => [e.dataset.player, e.ariaPressed]),
    fields: !dialog && all(FIELDS).some((e) => e.checkVisibility()),
    chips: document.querySelector("#chips")?.textContent
      .replace(/[.,](?=\\d\\d?$)/, "_").replace(/[^\\d_]/g, "").replace("_", "."),
  };
}"""
AIM = """n => {
  targets[n].scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = targets[n].getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}"""
# Python's live objects, the JavaScript objects that it holds, and its proxies held by JavaScript.
CENSUS = """tapis.pyodide.then((python) => ({
  objects: python.runPython(`
    import gc, sys
    if advice := sys.modules.get("tapis.blackjack.odds.advice"):
        assert len(advice._answers) <= advice.REMEMBERED
        advice._answers.clear()
    gc.collect()
    len(gc.get_objects())`),
  references: python._module._hiwire_num_refs(),
  proxies: (python._module.enable_pyproxy_allocation_tracing(),
    python._module.pyproxy_alloc_map.size),
}))"""
SETTLING_CYCLES, CYCLES_A_COUNT = 60, 60  # The first ones fill the page's bounded caches.
CYCLES = """async ([actions, times]) => {
  while (times--) {
    for (const [n, action] of actions.entries()) {
      const target = action === "img" ? "#tapis img" : `[data-action=${action}]`;
      document.querySelectorAll(target)[action === "img" ? n : 0].click();
      for (let turn = 0; turn < 9; turn++)
        for (const [id, step] of [...held]) held.delete(id) && step();
    }
    await new Promise((next) => setTimeout(next));
  }
}"""
KEYS = [
    "Tab",
    "Enter",
    "Space",
    "Escape",
    "ArrowLeft",
    "ArrowRight",
    "ArrowDown",
    "End",
    *"hsdpnoa13",
]
PLAYING = {"img", "deal", "start", "close", *Move}


def saved(view, name):
    return json.loads(view["storage"][f"tapis-vert.{name}"])


def check_memory(view, _):
    (game,) = [e.game for e in read_games(saved(view, "memory.games")) if e.tab == view["tab"]]
    previewing = game.helped and not game.turned and set(view["states"]) == {1}
    assert previewing or view["states"] == game.rules.etats_cartes
    assert [face == "images/fondcarte.png" for face in view["faces"]] == [
        s == 0 for s in view["states"]
    ]
    assert (view["data"]["moves"], view["data"].get("outcome")) == (
        str(game.rules.moves),
        game.outcome,
    )
    assert (view["data"]["turn"] == "computer") >= game.computer_to_play
    if game.computer_to_play and not game.rules.is_paused():
        assert view["timers"], "the computer will never play"


def check_blackjack(view, stacks):
    phase = view["data"]["phase"]
    assert view["timers"] if phase == "bank" else view["legal"], "nothing can happen next"
    options = view["storage"].get("tapis-vert.blackjack.options")
    rules = read_options(json.loads(options)).rules if options else None
    name = f"blackjack.table.{label(rules)}"
    on_show = phase != "empty" and "practice" not in view["data"]
    if f"tapis-vert.{name}" not in view["storage"]:  # A deal that is only looked at is not saved.
        assert not on_show or (rules, phase, len(view["player"])) == (None, "player", 1)
        return
    table = (CasinoTable(rules) if rules else Table()).read(saved(view, name))
    if rules:  # Also behind a practice round, which may have opened just after a round ended.
        number = sum(table.earlier.values())  # Each round starts with what the one before left.
        assert table.stack == stacks.get((rules, number), None if number else FRESH_STACK)
        if not table.legal_moves:
            stacks[rules, number + 1] = table.next_stack
    if not on_show:
        return
    pictures = [f"images/{card}.png" for card in table.round.face_up]
    shown = [face for face in view["player"] + view["bank"] if "fondcarte" not in face]
    assert shown == (pictures[: len(shown)] if phase == "bank" else pictures)
    assert set(view["legal"]) & set(Move) == set(table.legal_moves)
    assert view["data"].get("outcome") == (table.round.outcome if phase == "over" else None)
    if rules and phase != "bank":
        assert float(view["chips"]) == table.chips


def check_players(view, _):
    stored = view["storage"].get("tapis-vert.players")
    roster = read_roster(json.loads(stored)) if stored else Roster()
    players = roster.players
    if len(players) > FEW:
        players = sorted(players, key=lambda each: (not each.is_first, alphabetical(each.name)))
    shown = [(roster.find(id.removeprefix("first")), pressed) for id, pressed in view["players"]]
    assert shown == [(each, str(each == roster.playing).lower()) for each in players]


def check_nothing_more(view, _):
    assert view["targets"]


def act(page, view, chance):
    """Do one thing, and say what it was."""
    roll = chance.random()
    if roll < 0.01:
        reload(page)
        return "reload"
    if roll < 0.02:
        page.set_viewport_size(chance.choice(SCREENS))
        return "resize"
    if roll < 0.25 and view["timers"]:
        ring(page)
        return "timers"
    if roll < 0.35 and view["fields"]:
        field = page.locator(FIELDS).locator("visible=true").last
        field.fill(chance.choice(["Léa", "<b>", "mot 1", "-3", " "]))
        field.press("Enter")
        return "typing"
    if roll < 0.4:
        key = chance.choice(KEYS)
        leaves = "document.activeElement.matches('a, [type=file], [data-action^=deck-]')"
        page.keyboard.press("Escape" if page.evaluate(leaves) else key)
        return key
    weights = [6 if name in PLAYING else 1 for name in view["targets"]]
    (target,) = chance.choices(range(len(weights)), weights)
    clicks = chance.choice([1, 1, 1, 2])
    page.mouse.click(*page.evaluate(AIM, target), click_count=clicks)
    return f"{view['targets'][target]} x{clicks}"


def full_journal():
    """A script that stores one, so that each new round replaces an old one from the start."""
    storage = Storage()
    stored, table = Stored(None, storage), Table()
    for number in range(KEPT):
        table.deal(Chance(str(number)))
        table.play(Move.STAND)
        stored.keep(table)
    list(judge_waiting(stored))
    key = "blackjack.journal.classic"
    return f"localStorage['tapis-vert.{key}'] = {json.dumps(storage.get(key))};"


def census(page):
    devtools = page.context.new_cdp_session(page)
    devtools.send("HeapProfiler.collectGarbage")
    counts = devtools.send("Memory.getDOMCounters")
    return page.evaluate(CENSUS) | {
        "listeners": counts["jsEventListeners"],
        "nodes": counts["nodes"],
    }


@pytest.mark.parametrize(
    ("path", "check"),
    [
        ("memory.html", check_memory),
        ("blackjack.html?rules=vegas", check_blackjack),
        ("players.html", check_players),
        ("training.html?rules=vegas", check_nothing_more),
        (f"lesson.html?steps=list,match,memory,write{WORDS}", check_nothing_more),
        ("workshop.html", check_nothing_more),
        (f"teacher.html?view=assignments{WORDS}", check_nothing_more),
    ],
    ids=["memory", "blackjack", "players", "training", "lesson", "workshop", "desk"],
)
def test_the_monkey_breaks_nothing(visitor, pytestconfig, seed, path, check):
    page = visitor.open(path, before=HELD_TIMERS + NO_LINKS)
    actions = pytestconfig.getoption("monkey") // (
        1 if check in (check_memory, check_blackjack) else 3
    )
    chance, stacks, trail = Random(seed), {}, []
    for step in range(actions):
        try:
            view = page.evaluate(LOOK, FIELDS)
            assert (view["state"], visitor.problems) == ("ready", [])
            check(view, stacks)
        except Exception as failure:
            failure.add_note("\n".join(trail[-10:]))
            raise
        done = act(page, view, chance)
        trail.append(f"{step}: {view['data']}, then {done}")


@pytest.mark.parametrize(
    ("path", "cycle"),
    [
        ("memory.html?pairs=6", "again img img img help close settings close hood hood"),
        ("blackjack.html", "hit stand again help close settings close hood hood"),
    ],
    ids=["memory", "blackjack"],
)
def test_playing_on_leaks_nothing(visitor, path, cycle):
    """One proxy, listener or element that is lost in each cycle is enough to fail."""
    visitor.profile()  # A process of its own, since the counts are the whole process's.
    page = visitor.open(path, before=HELD_TIMERS + (full_journal() if "blackjack" in path else ""))
    for action, panel in [("hood", "#hood"), ("settings", "#settings")]:
        press(page, action)
        page.wait_for_selector(panel)
    counts = []
    for cycles in (SETTLING_CYCLES, CYCLES_A_COUNT):
        page.evaluate(CYCLES, [cycle.split(), cycles])
        counts.append(census(page))
    growth = {name: count - counts[0][name] for name, count in counts[1].items()}
    assert {name: n for name, n in growth.items() if n >= CYCLES_A_COUNT} == {}
