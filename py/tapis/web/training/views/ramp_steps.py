"""A ramp in chips: each bet under its true count."""

from tapis.blackjack.evening.ramp import Ramp
from tapis.texts import Text, figure
from tapis.web.view import View

_ANY = Text("toujours", "always")
_UP_TO, _FROM = Text("jusqu'à {n:+}", "up to {n:+}"), Text("dès {n:+}", "from {n:+}")


def draw(steps: View, ramp: Ramp, stake: float) -> None:
    for count, step in enumerate(steps.fill("fact", len(ramp)), start=1):
        ends = {len(ramp): _FROM, 1: _UP_TO if len(ramp) > 1 else _ANY}
        step.part("dt").write(ends[count](n=count) if count in ends else f"+{count}")
        step.part("dd").write(money(stake * ramp[count - 1]))


def money(amount: float) -> str:
    """Cents show only where they matter."""
    is_whole = round(amount, 2) % 1 == 0
    return figure(amount, "z,.0f" if is_whole else "z,.2f")
