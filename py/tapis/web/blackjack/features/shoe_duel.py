"""A shoe's duel in the page: who sent it, the true verdict, and the link to send."""

from functools import partial

from tapis import duel_words
from tapis.blackjack.daily.names import score_name
from tapis.blackjack.daily.rivalry import ShoeRivalry
from tapis.blackjack.daily.session import ShoeSession
from tapis.texts import Text
from tapis.web import addresses, messages, shell
from tapis.web.blackjack.views import controls
from tapis.web.events import on_action
from tapis.web.view import view

_COSTS = Text(
    "{name} a fait {score}. En mises, ses erreurs coûtent {theirs:.2f}, et les vôtres {mine:.2f}.",
    "{name} got {score}. In stakes, their mistakes cost {theirs:.2f}, and yours {mine:.2f}.",
)


def bind(session: ShoeSession) -> None:
    on_action("challenge", partial(_send, session))
    on_action("next-deal", partial(_next_deal, session), destroys=True)
    rivalry = session.rivalry
    if session.has_damaged_duel:
        messages.notify(duel_words.DAMAGED)
    elif session.is_own_link:
        messages.notify(duel_words.OWN_LINK)
    elif rivalry and rivalry.rival and rivalry.rival.score and not session.report:
        messages.notify(duel_words.challenge(rivalry.duel, score_name(rivalry.rival.score)))


async def _send(session: ShoeSession) -> None:
    await shell.share(addresses.address(f"{session.challenge()}&lang={Text.language}"))


def _next_deal(session: ShoeSession) -> None:
    session.next_deal()
    controls.focus_next(session.scene)


def draw_rival(rivalry: ShoeRivalry | None) -> None:
    view("#rival").mark("hidden", not rivalry)
    if rivalry:
        for picture in (view("#rival"), view("#duel img")):
            picture.mark("src", rivalry.duel.picture)
            picture.mark("alt", duel_words.rival(rivalry.duel))


def draw_result(rivalry: ShoeRivalry | None) -> tuple[str, str | None]:
    """Gives the verdict in words, and its outcome."""
    rival, is_reply = rivalry and rivalry.rival, bool(rivalry and rivalry.is_reply)
    challenge = view("[data-action=challenge]")
    challenge.write(duel_words.button(rivalry))
    challenge.mark("hidden", is_reply)
    challenge.mark("class", rivalry and "primary")
    view("[data-action=shoe-next]").mark("class", not rivalry and "primary")
    view("[data-action=next-deal]").mark("hidden", not is_reply)
    view("#duel").mark("hidden", not rival)
    if not (rivalry and rival and (theirs := rival.score) and (mine := rivalry.mine.score)):
        return "", None
    name, verdict = duel_words.rival(rivalry.duel), duel_words.verdict(rivalry)
    score = duel_words.score(rivalry.standing)
    view("#duel h3").write(verdict)
    view("#duel-score").write(score)
    view("#duel-costs").write(
        _COSTS(name=name, score=score_name(theirs), theirs=theirs.cost, mine=mine.cost)
    )
    view("#duel-seen").write(duel_words.who_saw(rivalry))
    return f"{verdict} {score}", duel_words.OUTCOMES[rivalry.point]
