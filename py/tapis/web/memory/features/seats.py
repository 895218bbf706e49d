"""« À deux », over Memory's table."""

from tapis.memory.session import MemorySession
from tapis.seats import Seat
from tapis.web.dom import find
from tapis.web.seat_picker import SeatPicker


async def mount(session: MemorySession) -> None:
    def seated() -> list[Seat]:
        is_shared = session.play.entry.is_under_way and session.game.settings.players > 1
        return session.play.seats if is_shared else []

    async def start() -> None:
        await session.seat_chosen()
        find('#tapis [tabindex="0"]').focus()

    await SeatPicker("memory", seated, start).mount()
