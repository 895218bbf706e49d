"""For a file or a link that names someone else: make this page theirs."""

from pyscript import window

from tapis.players.members import Members
from tapis.web import shell, tab


def become(name: str) -> None:
    """Load this address again as the player of that name, who is added if there is none."""
    members = Members(shell.visit())
    known = (p for p in members.roster.players if p.name.casefold() == name.strip().casefold())
    player = next(known, None) or members.add(name)
    members.choose(player)
    tab.seat(player)
    window.location.reload()
