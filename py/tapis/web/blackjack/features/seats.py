"""« À deux », over the Blackjack table."""

from pyscript import window

from tapis.blackjack.session import BlackjackSession
from tapis.seats import Seating
from tapis.web import addresses
from tapis.web.seat_picker import SeatPicker


async def mount(session: BlackjackSession) -> None:
    def start() -> None:
        count = len(Seating(session.visit).chosen)
        window.location.assign(addresses.with_language(f"blackjack.html?players={count}"))

    await SeatPicker("blackjack", lambda: session.seats, start).mount()
