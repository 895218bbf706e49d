"""A bet as a stack of chips. The style sheet draws it, and slides what is won or lost."""

from math import ceil

from tapis.blackjack.rounds import STAKE, outcome_of
from tapis.blackjack.scene import Scene
from tapis.texts import figure
from tapis.web.view import View

DISCS_A_STAKE = 3


def signed(amount: float) -> str:
    return figure(amount, "+,") if amount else "0"


def draw(holder: View, scene: Scene, stake: int, net: int | None = None, amount: int = 0) -> None:
    """`stake` and `net` are in tenths of the first stake. `net` is None until it is settled.

    `amount` names a bet that is not placed yet.
    """
    kept, moving = (
        ceil(n * DISCS_A_STAKE / STAKE) for n in (stake + min(0, net or 0), abs(net or 0))
    )
    holder.mark("data-result", None if net is None else outcome_of(net))
    holder.part(".bet").mark("style", f"--kept: {kept}; --moving: {moving}")
    holder.part(".bet").mark("hidden", not stake)
    holder.part(".kept").mark("hidden", not kept)
    label = figure(amount or scene.amount(stake), ",") if net is None else signed(scene.amount(net))
    holder.part(".stake").write(label if stake else "")
