"""« Pas à pas »: a run is replayed apart and recorded once, then walked both ways."""

from typing import NamedTuple

from tapis import saves
from tapis.workshop.checking.memory_player import DEALS_AT_ONCE, MOST_MOVES
from tapis.workshop.program import Codes
from tapis.workshop.running.remote import (
    Error,
    Remote,
    Trial,
    Variables,
    distrust,
    read_error,
    read_value,
)
from tapis.workshop.sandbox.recorder import MOST_MOMENTS, MOST_RETURNS
from tapis.workshop.steps import VARIABLES, Step


class Variable(NamedTuple):
    name: str
    text: str  # Its `repr`, cut short.
    value: object
    before: "Variable | None" = None  # If it has just changed.
    is_new: bool = False

    @property
    def has_changed(self) -> bool:
        return self.is_new or self.before is not None

    def has_changed_at(self, place: int) -> bool:
        old = self.before.value if self.before else None
        if not isinstance(old, list) or not isinstance(self.value, list):
            return self.has_changed
        if self.value == old[len(old) - len(self.value) :]:  # Its first items have been taken.
            return False
        return repr(old[place : place + 1]) != repr(self.value[place : place + 1])


Scope = dict[str, Variable]


class Moment(NamedTuple):
    step: str
    line: int  # About to run. 0 once the call has ended.
    calls: list[str]  # Those under way, the outermost first.
    locals: Scope
    globals: Scope
    returns: list[str]  # The calls that have just ended, each with its result.
    printed: str  # Since the start.
    outermost: Scope  # The locals of the first of `calls`.


class Walk:
    def __init__(self, step: Step, trial: Trial, codes: Codes, told: saves.Data) -> None:
        self.step, self.trial, self.codes = step, trial, codes
        self.error: Error | None = read_error(told["error"]) if "error" in told else None
        self.is_cut = saves.flag(told.get("cut"))
        self.named = {*map(saves.text, saves.items(told.get("named")))}
        self.moments = _moments(told)
        self.place = 0

    @property
    def moment(self) -> Moment:
        return self.moments[self.place]

    @property
    def is_at_end(self) -> bool:
        return self.place == len(self.moments) - 1

    @property
    def place_in_code(self) -> tuple[str, int | None, str]:
        """The step whose code to show, the line to light there, and why."""
        if self.error and self.error.step and self.is_at_end:
            return self.error.step, self.error.line, "faulty"
        return self.moment.step or self.step.id, self.moment.line or None, "about-to-run"

    def go(self, place: int) -> None:
        self.place = max(0, min(place, len(self.moments) - 1))

    @property
    def shared(self) -> list[Variable]:
        """The globals that the code which ran has anything to do with."""
        table = VARIABLES.get(self.step.course, {})
        variables = self.moment.globals.values()
        return [each for each in variables if each.name in self.named or each.name not in table]

    @property
    def scene(self) -> Variables:
        """The table at this moment. A function that has no table of its own gets one made."""
        moment, course = self.moment, self.step.course
        table = {name: each.value for name, each in moment.globals.items()}
        called = self.trial.calls[-1] if self.trial.calls else None
        lists = [each.value for each in moment.outermost.values() if isinstance(each.value, list)]
        if called and called.name in ("creer_motifs", "melanger"):
            return {"motifs_cartes": lists[-1] if lists else []}
        if called and called.name == "choisir":
            calls = [*self.trial.before, *self.trial.calls]
            motifs = {c.arguments[0]: c.arguments[1] for c in calls if c.name == "voir"}
            states = called.arguments[0]
            return {"motifs_cartes": [motifs.get(n) for n in range(20)], "etats_cartes": states}
        if called and len(self.trial.calls) == 1 and called.name in ("valeur", "total"):
            return {"main_joueur": lists[0] if lists else [*called.arguments]}
        if called and len(self.trial.calls) == 1 and called.name == "gagnant":
            return dict(zip(("total_joueur", "total_banque"), called.arguments, strict=True))
        return {name: table[name] for name in VARIABLES.get(course, ()) if name in table}

    @property
    def lit(self) -> list[int]:
        """The Memory cards whose state has just changed."""
        states = self.moment.globals.get("etats_cartes")
        if not (states and states.before and isinstance(states.value, list)):
            return []
        return [card for card in range(len(states.value)) if states.has_changed_at(card)]


async def record(step: Step, trial: Trial, codes: Codes, remote: Remote) -> Walk:
    """`remote` is one that works aside."""
    sources = [*trial.loading.sources]
    last = sources[-1] if trial.calls else sources.pop()
    await remote.load(trial.loading._replace(sources=sources))
    piles = trial.piles
    while piles and (games := await remote.play(piles[:DEALS_AT_ONCE], MOST_MOVES)).turned:
        piles = piles[len(games.turned) :]
    before = trial.before
    while before:  # On the table, calls go on after one that has raised.
        before = before[len(await remote.call(before)) :]
    with distrust():
        told = await remote.ask(do="record", calls=trial.calls, source=last, seek=trial.seek)
        return Walk(step, trial, codes, told)


def _moments(told: saves.Data) -> list[Moment]:
    stacks: list[list[int]] = []
    texts = []
    for call in saves.items(told.get("calls")):
        text, caller = [*saves.items(call, 2), None, None][:2]
        above = [] if caller is None else stacks[saves.integer(caller, 0, len(stacks) - 1)]
        stacks.append([*above, len(stacks)])
        texts.append(saves.text(text))
    moments: list[Moment] = []
    scopes: dict[int, Scope] = {}
    shared: Scope = {}
    printed = ""
    for data in map(saves.record, saves.items(told.get("moments"), 2 * MOST_MOMENTS)):
        shared = _changed(shared, data.get("globals"), is_first=not moments)
        printed = (printed + saves.text(data.get("printed")))[-1000:]
        stack = stacks[saves.integer(data["call"], 0, len(stacks) - 1)] if "call" in data else []
        for call in stack[-1:]:
            scopes[call] = _changed(scopes.get(call, {}), data.get("locals"), call not in scopes)
        own, outermost = (scopes.get(stack[n], {}) if stack else {} for n in (-1, 0))
        returns = [*map(saves.text, saves.items(data.get("returns"), MOST_RETURNS))]
        step, line = saves.text(data.get("step", "")), saves.integer(data.get("line"), 0, 10**6)
        calls = [texts[call] for call in stack if texts[call]]
        moments.append(Moment(step, line, calls, own, shared, returns, printed, outermost))
    saves.require(moments, "a moment")
    return moments


def _changed(scope: Scope, changes: object, is_first: bool) -> Scope:
    now = {name: Variable(*old[:3]) if old.has_changed else old for name, old in scope.items()}
    for name, told in saves.record(changes).items():
        if told is None:
            now.pop(name, None)
        else:
            text, value = [*saves.items(told, 2), None, None][:2]
            is_new = not (is_first or name in now)
            now[name] = Variable(
                saves.text(name, 20_000), saves.text(text), read_value(value), now.get(name), is_new
            )
    return now
