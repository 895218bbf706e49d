"""The two tables beside the editor. A press calls the functions that are loaded, bugs included."""

from abc import ABC, abstractmethod

from tapis.blackjack.cards import DECK
from tapis.chance import Chance
from tapis.texts import Text
from tapis.workshop.checking.cases import shown
from tapis.workshop.program import PAIRS, Codes, Game
from tapis.workshop.running.remote import Call, Loading, Odd, Remote, Trial, Variables
from tapis.workshop.running.verdicts import Failed, Verdict, raised
from tapis.workshop.sandbox.errors import OURS
from tapis.workshop.steps import VARIABLES, game_functions

MOST_CARDS = 64
TOO_MANY = Text(
    "Trop de cartes : la table en montre {cards} au plus, soit {pairs} paires.",
    "Too many cards: the table shows {cards} at most, which is {pairs} pairs.",
).filled(cards=MOST_CARDS, pairs=MOST_CARDS // 2)

# Deals « Mon Blackjack » from what its program leaves in the table's variables, which may be too
# long to leave the sandbox. The download does the same, in parts/workshop-blackjack.py.
_DEALER = """\
def melanger_et_donner(*, usual=USUAL, written={}):
    import random
    for name in ("paquet", "main_joueur", "main_banque"):
        written.setdefault(name, [*globals()[name]])
    hands = {n: [*cards] for n, cards in written.items() if n != "paquet" and cards != usual[n]}
    deck = [*written["paquet"]]
    if deck == usual["paquet"]:
        deck = [card for card in range(1, 53) if not any(card in hand for hand in hands.values())]
    random.shuffle(deck)
    for name in ("main_joueur", "main_banque"):
        globals()[name] = hands[name] if name in hands else [deck.pop(0)]
    globals().update(paquet=deck, manche_finie=False)
    if callable(globals().get("distribuer")):
        distribuer()
""".replace("USUAL", repr(VARIABLES["blackjack"]))


class Table(ABC):
    course: str
    helper = ""  # Our code that goes before « Mon jeu ».

    def __init__(self, remote: Remote, is_free: bool = False) -> None:
        self._remote, self.is_free = remote, is_free
        self._pressed_at = 0  # Where the last press starts, among all the calls.
        self.yours: set[str] = set()  # The pupil's functions among those in play.
        self.left_out: list[Verdict] = []  # Why ours stand in for steps that have been written.
        self.variables: dict[str, object] = {}
        self.calls: list[str] = []  # What the last press called.
        self.ending: object = None  # What `partie_finie` has said, or in a list what `gagnant` has.
        self.trouble: Verdict | None = None

    @property
    def is_paused(self) -> bool:
        """Whether it waits for the press "resume", which a timer gives."""
        return False

    @property
    def steps_left_out(self) -> list[str]:
        return [verdict.error.step for verdict in self.left_out if verdict.error]

    async def load(self, codes: Codes, seed: str) -> None:
        """Ours stands in for a step that cannot be loaded. Nothing does for « Mon jeu »."""
        while True:
            kept = {id: code for id, code in codes.items() if id not in self.steps_left_out}
            if self.is_free and kept:
                sources = [(OURS, self.helper), *kept.items()]
                self.yours = {*game_functions(self.course)}
            else:
                game = Game(self.course, kept)
                unreadable = [(step.id, kept[step.id]) for step in game.unreadable]
                sources, self.yours = unreadable + game.sources, game.yours
            error = await self._remote.load(Loading(sources, VARIABLES[self.course], seed))
            if error is None:
                return
            trouble = raised(error)
            trouble.codes, trouble.trial = dict(codes), self._remote.trial()
            if self.is_free or error.step not in kept:
                raise Failed(trouble)
            self.left_out.append(trouble)

    @property
    def last_press(self) -> Trial | None:
        history, start = self._remote.history, self._pressed_at
        calls = [*history[start:], *self._remote.waiting]
        return Trial(self._remote.loading, history[:start], calls) if calls else None

    def begin_press(self, keep_history: bool) -> None:
        if not keep_history:
            self._remote.history.clear()
        self.calls, self.trouble, self._pressed_at = [], None, len(self._remote.history)

    @abstractmethod
    async def deal(self, seed: str) -> None: ...

    @abstractmethod
    async def press(self, what: int | str) -> None: ...

    async def _call(self, name: str, *arguments: object, given: Variables | None = None) -> object:
        call = Call(name, arguments, given or {})
        (outcome,) = await self._remote.call([call], [*VARIABLES[self.course]])
        self.variables |= outcome.variables
        if outcome.error:
            raise Failed(raised(outcome.error, call))
        if name != "total":  # It is called at every press, and its result is on the table.
            self.calls.append(
                f"{call}" + f" → {shown(outcome.value)}" * (outcome.value is not None)
            )
        return outcome.value


class MemoryTable(Table):
    course = "memory"

    @property
    def is_paused(self) -> bool:
        turned = self.variables.get("cartes_retournees")
        return isinstance(turned, list) and len(turned) >= self._setting("CARTES_PAR_COUP", 2)

    async def deal(self, seed: str) -> None:
        self.ending = None
        await self._call("nouvelle_partie", self._setting("NB_PAIRES", PAIRS))
        cards = self.variables["motifs_cartes"]
        is_too_long_to_send = isinstance(cards, Odd) and cards.shown.startswith("[")
        if self.is_free and (is_too_long_to_send or (type(cards) is list and cards[MOST_CARDS:])):
            self.variables = {}
            raise Failed(Verdict("fail", TOO_MANY))

    def _setting(self, name: str, usual: int) -> int:
        value = self._remote.settings.get(name) if self.is_free else None
        return value if type(value) is int else usual

    async def press(self, what: int | str) -> None:
        if self.ending:
            return
        if what != "resume":
            await self._call("retourner", what)
        elif self.is_paused:
            if await self._call("comparer"):
                await self._call("compter_paire")
            self.ending = bool(await self._call("partie_finie"))


class BlackjackTable(Table):
    course, helper = "blackjack", _DEALER

    async def deal(self, seed: str) -> None:
        if self.is_free and self.yours:
            await self._call("melanger_et_donner")
            await self._count({})
            return
        player, bank, *deck = Chance(seed).shuffled(DECK)
        hands = {"main_joueur": [player], "main_banque": [bank]}
        await self._count({"paquet": deck, "manche_finie": False, **hands})

    async def press(self, what: int | str) -> None:
        if not self.variables.get("manche_finie"):
            await self._call(str(what))
            await self._count({})

    async def _count(self, given: Variables) -> None:
        self.ending = None
        self.variables |= {**given, "total_joueur": Odd("?"), "total_banque": Odd("?")}
        totals = []
        for seat in ("joueur", "banque"):
            hand = self.variables[f"main_{seat}"]
            totals.append(await self._call("total", hand, given=given))
            self.variables[f"total_{seat}"] = totals[-1]
        if self.variables["manche_finie"]:
            self.ending = [await self._call("gagnant", *totals)]


TABLES: dict[str, type[Table]] = {"memory": MemoryTable, "blackjack": BlackjackTable}
