"""« Qui fait ce travail ? »: asked before anyone's work is shown."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from pyodide.ffi import JsException
from pyscript import document, window

from tapis.names import alphabetical, same_name
from tapis.player import LONGEST_NAME, Player
from tapis.players.members import Members
from tapis.players.who import TAKEN, HasWork, player_called, renamed
from tapis.refusal import Refusal
from tapis.texts import Text
from tapis.web import dialogs, shell, storage, tab
from tapis.web.dom import find, find_all
from tapis.web.events import Event, listen, on_action, perform
from tapis.web.features import fetch_part
from tapis.web.view import view

ANSWERED = storage.PREFIX + "answered"  # In sessionStorage: a visit, and who said they were there.

WHO = Text("Qui fait ce travail ?", "Who is doing this?")
IS_IT = Text("C'est toi, {name} ?", "Is that you, {name}?")
IS_IT_YOURS = Text(
    "Ce travail a été commencé ici, sans nom. C'est le tien ?",
    "This work was started here with no name. Is it yours?",
)
YOUR_NAME = Text("Comment t'appelles-tu ?", "What is your name?")
YES, I_AM = Text("Oui, c'est moi", "Yes, it is me"), Text("Je suis {theirs}", "I am {theirs}")

Start = Callable[[], Awaitable[None]]


class Who:
    def __init__(self, start: Start) -> None:
        """`start` shows the work of whoever has the tab, each time that they have said who."""
        self._show_work, self._has_shown_work = start, False
        self._title = self._name = ""
        self._asks = ""  # "whether" it is the one named, their "name", or "either".
        self._claims = False  # The name that is typed is that of the unnamed player.
        self._is_bound = self._is_needed = False
        self._has_work: HasWork = lambda _: False
        self._denied = ""  # The name of whom they have said they are not.
        on_action("who-other", self._someone_else, destroys=True)
        # The same link again, in this tab, loads nothing.
        listen(window, "popstate", lambda _: self._link_followed())

    async def before(self, title: str, has_work: HasWork, signed: str = "") -> None:
        """For work that has an owner. `signed` is the name on it, if its player has none."""
        self._title, self._has_work, self._is_needed, self._denied = title, has_work, True, ""
        if _answer_given() == _this_visit():
            return await self._start()
        self._name, self._claims = shell.visit().player.name or signed[:LONGEST_NAME], False
        is_started = has_work(shell.visit().storage)
        return await self._ask("whether" if is_started else "either" if self._name else "name")

    async def at_once(self) -> None:
        """For free work that nobody has signed."""
        self._title = self._asks = ""
        self._is_needed = False
        await self._start()
        self.draw()

    async def _start(self) -> None:
        self._has_shown_work = True
        await self._show_work()

    def _link_followed(self) -> None:
        if self._is_needed or _answer_given().startswith(shell.tab_id()):
            window.location.reload()

    async def _someone_else(self) -> None:
        dialogs.close_dialogs()
        self._claims = False
        forget_answer()
        if not self._asks:
            self._name = shell.visit().player.name
        if self._asks in ("", "whether"):  # The work on screen, or in question, is not theirs.
            self._denied = self._name
        await self._ask("either")

    async def _ask(self, what: str) -> None:
        await fetch_part("who")
        if not self._is_bound:
            self._is_bound = True
            find("main").prepend(find("#who"))
            listen(find("#who"), "submit", self._submitted)
            on_action("who-start", self._typed, destroys=True)
            on_action("who-me", self._agreed, destroys=True)
        self._asks, find("#who-name").value = what, ""
        view("#who-refused").write("")
        names = sorted((p.name for p in Members(shell.visit()).roster.players), key=alphabetical)
        names = [name for name in names if name]
        for option, name in zip(
            view("#who-known").fill("who-option", len(names)), names, strict=True
        ):
            option.mark("value", name)
        self.draw()
        find("#who-title" if what == "whether" else "#who-name").focus()

    def draw(self) -> None:
        if not self._is_bound:
            return
        asks, name, yes = self._asks, self._name, view("[data-action=who-me]")
        is_check = asks == "whether"
        view("html").mark("data-asking", asks or None)
        view("#who").mark("hidden", not asks)
        view("#who-work").write(self._title)
        check = IS_IT(name=name) if name else IS_IT_YOURS()
        view("#who-title").write(check if is_check else (YOUR_NAME if self._claims else WHO)())
        view("#who-naming").mark("hidden", is_check)
        yes.write(YES() if is_check else I_AM(theirs=name or shell.visit().player.label))
        yes.mark("hidden", asks == "name" or not (name or is_check or not self._is_needed))
        yes.mark("class", "primary" if is_check else None)
        view("#who-not").mark("hidden", not is_check)
        view("#who-not").mark("data-action", "who-other" if is_check else None)
        view("#player-link").mark("data-action", None if is_check else "who-other")

    def _submitted(self, event: Event) -> None:
        event.preventDefault()
        perform("who-start")

    async def _agreed(self) -> None:
        visit = shell.visit()
        if visit.player.name or not self._is_needed:
            await self._answer(lambda: visit.player)
        else:
            self._claims = True
            await self._ask("name")
            find("#who-name").value = self._name
            if self._name:
                await self._typed()

    async def _typed(self) -> None:
        visit, name = shell.visit(), find("#who-name").value
        if self._claims:
            await self._answer(lambda: renamed(visit, name))
        elif self._denied and same_name(name, self._denied):  # A namesake.
            view("#who-refused").write(TAKEN(name=self._denied))
        else:  # A full storage keeps nobody from an assignment.
            await self._answer(lambda: player_called(visit, name, self._is_needed, self._has_work))

    async def _answer(self, player: Callable[[], Player]) -> None:
        if not self._asks:
            return
        try:
            give_tab(player())
        except Refusal as refusal:
            view("#who-refused").write(refusal.reason())
            return
        self._asks = ""
        if not self._has_shown_work:  # Otherwise the last person's stays hidden until it has gone.
            self.draw()
        await self._start()
        self.draw()
        if not document.activeElement.offsetParent:
            for first in [e for e in find_all('main [tabindex="0"]') if e.offsetParent][:1]:
                first.focus()


def give_tab(player: Player) -> None:
    """To someone who has just said who they are."""
    Members(shell.visit()).choose(player)
    tab.seat(player)
    note_signed()


def note_signed() -> None:
    """The one who has the tab is there: a reload need not ask."""
    with suppress(JsException, AttributeError):
        window.sessionStorage.setItem(ANSWERED, _this_visit())


def forget_answer() -> None:
    with suppress(JsException, AttributeError):
        window.sessionStorage.removeItem(ANSWERED)


def _answer_given() -> str:
    with suppress(JsException, AttributeError):
        return window.sessionStorage.getItem(ANSWERED) or ""
    return ""


def _this_visit() -> str:
    visit = shell.visit()
    return f"{visit.tab}/{visit.player.id}"
