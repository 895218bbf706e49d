"""Where you stand: today's session, the mastery map, and the path to counting."""

from functools import partial

from tapis.blackjack.odds.chart import COLUMNS
from tapis.blackjack.request import write_request
from tapis.blackjack.rules import PRESETS
from tapis.blackjack.training import wording
from tapis.blackjack.training.mastery import Level, cells_of
from tapis.blackjack.training.session import PARTS, PATH, TrainingSession
from tapis.texts import Text
from tapis.web.dom import find
from tapis.web.events import Event, is_second_tap, listen, on_action
from tapis.web.training.views import names
from tapis.web.view import View, view

_MINE = Text("Vos règles", "Your rules")
_FROM_LINK = Text("Ces règles", "These rules")
_STREAK = Text("{n:jour|jours} de suite", "{n:day|days} in a row")
_START, _GO_ON = Text("Commencer", "Start"), Text("Continuer", "Continue")
_MORE = Text("Encore une série", "One more set")
_DONE = Text("(fait)", "(done)")
_KNOWN = Text("{n:case sue|cases sues} sur {all}", "{n} of {all} cells known")
_SEEN = Text("{n}/{all} vues", "{n}/{all} seen")
_SHORT = {"hard": Text("Dures", "Hard"), "soft": Text("Souples", "Soft")}
_HINTS = {
    "values": Text("+1, 0 ou −1", "+1, 0 or −1"),
    "running": Text("Additionner sans se perdre", "Add them up and keep track"),
    "true": Text("Diviser par les jeux restants", "Divide by the decks left"),
    "departures": Text("Quand le compte change le coup", "When the count changes the move"),
    "table": Text("Compter, miser et jouer", "Count, bet and play"),
}
_PAUSED = Text("En pause : reprendre", "Paused: resume")


def bind(session: TrainingSession) -> None:
    on_action("today", lambda: session.open(session.next_in_plan or "chart"), destroys=True)
    listen(find("#home"), "click", partial(_click, session))


def _click(session: TrainingSession, event: Event) -> None:
    if button := event.target.closest("[data-table]"):
        session.choose_table(session.tables[int(button.dataset.table)])
    elif (button := event.target.closest("[data-exercise]")) and not is_second_tap(event):
        session.open(button.dataset.exercise)


def draw(session: TrainingSession) -> str:
    _draw_tables(session)
    _draw_today(session)
    _draw_map(session)
    for stage, exercise in zip(view("#path").fill("stage", len(PATH)), PATH, strict=True):
        scores = session.scores(exercise)
        stage.mark("data-passed", session.is_passed(exercise))
        stage.part("button").mark("data-exercise", exercise)
        stage.part("b").write(names.NAMES[exercise]())
        hint = names.best(scores) if scores else _HINTS[exercise]()
        shoe = session.shoes.saved if exercise == "table" else None
        stage.part("small").write(_PAUSED() if shoe and not shoe.is_over else hint)
        names.draw_bars(stage.part(".bars"), scores)
    return ""


def _draw_tables(session: TrainingSession) -> None:
    buttons = view("#tables").fill("button", len(session.tables))
    for number, (button, rules) in enumerate(zip(buttons, session.tables, strict=True)):
        changed = _MINE if rules == session.own_rules else _FROM_LINK
        button.write((wording.table_name(rules) if rules in PRESETS.values() else changed)())
        button.mark("data-table", number)
        button.mark("title", wording.rules_in_full(rules)())
        button.mark("aria-pressed", "true" if rules == session.rules else "false")
    view("#table-rules").write(wording.rules_in_full(session.rules)())
    view("#table-rules").mark("hidden", bool(session.rules) and session.rules in PRESETS.values())
    view("#to-table").mark("href", f"blackjack.html{write_request(session.rules)}")


def _draw_today(session: TrainingSession) -> None:
    plan, streak = session.plan, session.results.streak_on(session.today())
    view("#streak").write(_STREAK(n=streak) if streak > 1 else "")
    for item, exercise in zip(view("#plan").fill("plan-item", len(plan)), plan, strict=True):
        item.mark("data-done", plan[exercise])
        item.part("span").write(names.NAMES[exercise]())
        item.part(".unseen").write(f" {_DONE()}" if plan[exercise] else "")
    label = _MORE if all(plan.values()) else _GO_ON if any(plan.values()) else _START
    view("[data-action=today]").write(label())


def _draw_map(session: TrainingSession) -> None:
    levels = session.mastery.levels(cells_of(session.rules))
    view("#known").write(_KNOWN(n=levels[Level.KNOWN], all=levels.total()))
    parts = PARTS if session.rules else ("chart",)
    view("#chart-part .buttons [data-exercise]").mark("hidden", not session.rules)
    for tile, part in zip(view("#parts").fill("part", len(parts)), parts, strict=True):
        _draw_part(session, tile, part)


def _draw_part(session: TrainingSession, tile: View, part: str) -> None:
    """A square for each cell, in one path for each level. The classic chart lies on its side."""
    mastery, cells = session.mastery, cells_of(session.rules, part if session.rules else "")
    squares: dict[Level, list[str]] = {level: [] for level in Level}
    for place, cell in enumerate(cells):
        y, x = divmod(place, len(COLUMNS))[:: 1 if session.rules else -1]
        squares[mastery.level(cell)].append(f"M{x} {y}h.84v.84h-.84z")
    for level, path in squares.items():
        tile.part(f"[data-level={level}]").mark("d", "".join(path))
    tile.part("svg").mark("viewBox", "0 0 9.84 15" if session.rules else "0 0 19.84 10")
    tile.mark("data-exercise", part)
    tile.part("b").write(_SHORT.get(part, names.NAMES[part])())
    tile.part("small").write(_SEEN(n=len(cells) - len(squares[Level.NEW]), all=len(cells)))
