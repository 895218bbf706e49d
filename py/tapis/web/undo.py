"""« Annuler », right after a removal. players.html offers the same for 30 days."""

from tapis.web import storage
from tapis.web.features import load_feature
from tapis.web.tab import visit


async def bring_back(id: str) -> None:
    """`id` comes from `tapis.removed.Removed`. The page then reads storage again."""
    (await load_feature("tapis.players.bringing_back", None)).bring_back(visit(), id)
    storage.announce()
