"""The settings dialog: a new game waits for « Jouer », and preferences act at once."""

from pyscript import window

from tapis.memory.opponent import LEVELS
from tapis.memory.request import Request
from tapis.memory.session import Session
from tapis.memory.settings import Settings
from tapis.web.dom import Element, find, find_all, read_form, write_form
from tapis.web.events import listen, on_action
from tapis.web.features import load_feature
from tapis.web.memory.features import results
from tapis.web.settings_dialog import SettingsDialog
from tapis.web.view import view


def mount(session: Session) -> None:
    _Settings(session)
    results.mount(session)


class _Settings:
    def __init__(self, session: Session) -> None:
        self._session, self._dialog = session, SettingsDialog("#new-game", self._after_reset)
        self._seed = ""  # Of the game that « Jouer » deals, which can be shared beforehand.
        on_action("settings", self._open)
        on_action("start", self._start, destroys=True)
        on_action("daily", self._daily, destroys=True)
        listen(find("#new-game [data-action=share]"), "click", self._share)
        listen(find("#options"), "input", lambda event: self._set_option(event.target))

    def _open(self) -> None:
        session = self._session
        settings, deck, self._seed = session.game.settings, session.deck, session.visit.new_seed()
        # A size that came from a link, and a deck in play, each get a choice of their own.
        form, other_size = find("#new-game"), view("#other-size")
        offered = form.querySelector(f':not(#other-size) > [name=pairs][value="{settings.pairs}"]')
        other_size.mark("hidden", bool(offered))
        other_size.part("input").mark("value", "" if offered else settings.pairs)
        other_size.part("span").write(settings.pairs)
        view("#own-deck").mark("hidden", deck is None)
        view("#own-deck span").write(deck.name if deck else "")
        theme, rivals = "deck" if deck else settings.theme, settings.computer or settings.players
        write_form(form, {"pairs": settings.pairs, "theme": theme, "rivals": rivals})
        self._show_options()
        self._dialog.open()

    def _show_options(self) -> None:
        names = {f"name{seat}": name for seat, name in enumerate(self._session.names)}
        write_form(find("#options"), self._session.options._asdict() | names)
        self._session.refresh()

    def _after_reset(self) -> None:
        self._session.read_names()
        for field in find_all("#result-name"):
            field.value = ""
        self._show_options()

    def _chosen(self) -> tuple[Settings, bool]:
        """The form's settings, and whether they keep the deck in play."""
        form = read_form(find("#new-game"))
        with_deck, rivals = form["theme"] == "deck", form["rivals"]
        settings = Settings(
            pairs=int(form["pairs"]),
            theme=self._session.game.settings.theme if with_deck else form["theme"],
            players=1 if rivals in LEVELS else int(rivals),
            computer=rivals if rivals in LEVELS else None,
        )
        return settings, with_deck

    async def _start(self) -> None:
        await self._session.start(*self._chosen(), self._seed)
        self._back_to_table()

    async def _daily(self) -> None:
        now = window.Date.new()
        today = f"{now.getFullYear()}-{now.getMonth() + 1:02}-{now.getDate():02}"
        await self._session.open(Request(deal=today))
        self._back_to_table()

    def _back_to_table(self) -> None:
        self._dialog.confirm()
        find('#tapis [tabindex="0"]').focus()

    async def _share(self, event: Element) -> None:
        """With choices that wait, the link is to the game that they will deal."""
        if self._dialog.has_changes:
            event.stopPropagation()
            settings, with_deck = self._chosen()
            deck = await self._session.latest_deck() if with_deck else None
            share = await load_feature("tapis.web.memory.features.share", self._session)
            await share.share_request(Request(self._seed, settings, deck))

    def _set_option(self, field: Element) -> None:
        if field.type == "text":
            self._session.rename(int(field.name.removeprefix("name")), field.value)
        else:
            value = int(field.value) if field.type == "radio" else field.checked
            self._session.choose(**{field.name: value})
