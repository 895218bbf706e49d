"""The settings dialog: a new game waits for « Jouer », and preferences act at once."""

from pyscript import window

from tapis.memory.collection import Collection
from tapis.memory.opponent import LEVELS
from tapis.memory.request import Request
from tapis.memory.session import MemorySession
from tapis.memory.settings import SIZES, Settings
from tapis.web.dom import Element, find, find_all, read_form, write_form
from tapis.web.events import listen, on_action, perform
from tapis.web.features import load_feature
from tapis.web.memory.features import results
from tapis.web.memory.views.ending import STARS
from tapis.web.settings_dialog import SettingsDialog
from tapis.web.view import view


def mount(session: MemorySession) -> None:
    _Settings(session)
    results.mount(session)


class _Settings:
    def __init__(self, session: MemorySession) -> None:
        self._session, self._dialog = session, SettingsDialog("#new-game", self._after_reset)
        self._seed = ""  # Of the game that « Jouer » deals, which can be shared beforehand.
        self._shared_table = False
        on_action("settings", self._open)
        on_action("start", self._start, destroys=True)
        on_action("daily", self._daily, destroys=True)
        listen(find("#new-game [data-action=share]"), "click", self._share)
        listen(find("#new-game [data-action=decks]"), "click", lambda _: find("#settings").close())
        listen(find("#new-game"), "change", lambda _: self._draw_stars())
        view("#vibrates").mark("hidden", not hasattr(window.navigator, "vibrate"))
        listen(find("#options"), "input", lambda event: self._set_option(event.target))

    def _open(self) -> None:
        self._show_game()
        self._dialog.open()

    def _show_game(self) -> None:
        session, self._shared_table = self._session, False
        settings, deck, self._seed = session.game.settings, session.deck, session.visit.new_seed()
        # A size that came from a link, and a deck in play, each get a choice of their own.
        form, other_size = find("#new-game"), view("#other-size")
        view("#child-size").mark("hidden", not session.setup.for_child)
        sizes = {int(n.value): n for n in find_all(".sizes > :not([hidden], #other-size) input")}
        other_size.mark("hidden", settings.pairs in sizes)
        other_size.part("input").mark("value", "" if settings.pairs in sizes else settings.pairs)
        below = max(size for size in sizes if size <= settings.pairs)
        sizes[below].parentElement.after(other_size.element)
        other_size.part("span").write(settings.pairs)
        view("#own-deck").mark("hidden", deck is None)
        view("#own-deck span").write(deck.name if deck else "")
        rivals = settings.computer or min(settings.players, 2)
        write_form(form, {"theme": "deck" if deck else settings.theme, "rivals": rivals})
        (sizes.get(settings.pairs) or other_size.part("input").element).checked = True
        self._draw_stars()
        write_form(find("#options"), session.setup.options._asdict())
        self._session.refresh()

    async def _after_reset(self) -> None:
        await self._session.read_again()
        self._show_game()
        self._dialog.accept()

    def _draw_stars(self) -> None:
        """Those won at each size, with the cards that are chosen."""
        won = self._session.stored.collection.load() or Collection({})
        theme = read_form(find("#new-game"))["theme"]
        for size in SIZES:
            stars = 0 if self._session.setup.for_child else won.stars.get((theme, size), 0)
            mark = view(f'.sizes [value="{size}"] + span i')
            mark.write("★" * stars)
            mark.mark("aria-label", STARS(n=stars))
            mark.mark("hidden", not stars)

    def _chosen(self) -> tuple[Settings, bool]:
        """The form's settings, and whether they keep the deck in play."""
        form = read_form(find("#new-game"))
        with_deck, rivals = form["theme"] == "deck", form["rivals"]
        now, chosen = self._session.game.settings.players, self._session.stored.seating.chosen
        seated = now if now > 1 else max(2, len(chosen))
        settings = Settings(
            pairs=int(form["pairs"]),
            theme=self._session.game.settings.theme if with_deck else form["theme"],
            players=seated if rivals == "2" else 1,
            computer=rivals if rivals in LEVELS else None,
        )
        return settings, with_deck

    async def _start(self) -> None:
        """Whoever has the link that was shared from here gets the cards that this deals."""
        game, keeps = self._session.game, self._shared_table and not self._dialog.has_changes
        if not keeps or game.rules.is_over():
            await self._session.start(*self._chosen(), game.seed if keeps else self._seed)
        self._back_to_table()
        # A child's table has no button for the seats.
        is_new = game.settings.players == 1 or self._session.setup.for_child
        if is_new and self._session.game.settings.players > 1:
            perform("seats")

    async def _daily(self) -> None:
        await self._session.open(Request(deal=self._session.visit.today))
        self._back_to_table()

    def _back_to_table(self) -> None:
        self._dialog.confirm()
        find('#tapis [tabindex="0"]').focus()

    async def _share(self, event: Element) -> None:
        """With choices that wait, the link is to the game that they will deal."""
        self._shared_table = not self._dialog.has_changes
        if self._dialog.has_changes:
            event.stopPropagation()
            settings, with_deck = self._chosen()
            deck = await self._session.latest_deck() if with_deck else None
            share = await load_feature("tapis.web.memory.features.share", self._session)
            await share.share_request(Request(self._seed, settings, deck))

    def _set_option(self, field: Element) -> None:
        value = int(field.value) if field.type == "radio" else field.checked
        self._session.choose(**{field.name: value})
