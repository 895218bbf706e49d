"""The training in the page: make the session, bind the table, name the features."""

from pyscript import window

from tapis.blackjack.training.session import Session
from tapis.links import Link
from tapis.web import shell
from tapis.web.features import offer_feature
from tapis.web.training.table import binding

_DAY_MS = 86_400_000


class Training(shell.Page):
    async def open(self, link: Link) -> None:
        session = Session(shell.visit(), link, _today)
        shell.attach(session)
        binding.bind(session)
        offer_feature("tapis.web.training.features.chart", session, "strategy")


def _today() -> int:
    now = window.Date.new()
    return int((now.getTime() - 60_000 * now.getTimezoneOffset()) // _DAY_MS)
