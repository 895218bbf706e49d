"""A shoe's duel in the page: who sent it, the true verdict, and the link to send."""

from functools import partial

from tapis.blackjack.daily.names import score_name
from tapis.blackjack.daily.rivalry import Rivalry
from tapis.blackjack.daily.session import ShoeSession
from tapis.texts import Text
from tapis.web import addresses, messages, shell
from tapis.web.blackjack.views import controls
from tapis.web.events import on_action
from tapis.web.view import view

_DAMAGED = Text(
    "Ce défi est abîmé ou incomplet : voici le sabot seul.",
    "This challenge is damaged or cut off: here is the plain shoe.",
)
_CHALLENGES = Text("{name} vous défie, avec {score}.", "{name} challenges you, with {score}.")
_VERDICTS = {
    1: Text("Défi gagné !", "You win!"),
    0: Text("Égalité !", "A draw!"),
    -1: Text("{name} gagne.", "{name} wins."),
}
_OUTCOMES = {1: "win", 0: "tie", -1: "loss"}
_VOID = Text("Pas de point : cartes déjà vues.", "No point: cards already seen.")
_COSTS = Text(
    "{name} a fait {score}. En mises, ses erreurs coûtent {theirs:.2f}, et les vôtres {mine:.2f}.",
    "{name} got {score}. In stakes, their mistakes cost {theirs:.2f}, and yours {mine:.2f}.",
)
_THEY_SAW = Text("{name} avait vu les cartes.", "{name} had seen the cards.")
_CHALLENGE, _SEND = Text("Lancer un défi", "Challenge a friend"), Text("Envoyer", "Send it")
_REPLY = Text("Répondre", "Reply")


def bind(session: ShoeSession) -> None:
    on_action("challenge", partial(_send, session))
    on_action("next-deal", partial(_next_deal, session), destroys=True)
    rivalry = session.rivalry
    if session.has_damaged_duel:
        messages.notify(_DAMAGED)
    elif rivalry and rivalry.rival and rivalry.rival.score and not session.report:
        score = score_name(rivalry.rival.score)
        messages.notify(_CHALLENGES.filled(name=rivalry.duel.rival, score=score))


async def _send(session: ShoeSession) -> None:
    await shell.share(addresses.address(f"{session.challenge()}&lang={Text.language}"))


def _next_deal(session: ShoeSession) -> None:
    session.next_deal()
    controls.focus_next(session.scene)


def draw_rival(rivalry: Rivalry | None) -> None:
    view("#rival").mark("hidden", not rivalry)
    if rivalry:
        for picture in (view("#rival"), view("#duel img")):
            picture.mark("src", rivalry.duel.picture)
            picture.mark("alt", rivalry.duel.rival)


def draw_result(rivalry: Rivalry | None) -> tuple[str, str | None]:
    """Gives the verdict in words, and its outcome."""
    rival, is_reply = rivalry and rivalry.rival, bool(rivalry and rivalry.is_reply)
    challenge = view("[data-action=challenge]")
    challenge.write((_REPLY if rival else _SEND if rivalry else _CHALLENGE)())
    challenge.mark("hidden", is_reply)
    challenge.mark("class", rivalry and "primary")
    view("[data-action=shoe-next]").mark("class", not rivalry and "primary")
    view("[data-action=next-deal]").mark("hidden", not is_reply)
    view("#duel").mark("hidden", not rival)
    if not (rivalry and rival and (theirs := rival.score) and (mine := rivalry.mine.score)):
        return "", None
    name = rivalry.duel.rival
    verdict = (_VERDICTS[rivalry.point] if rivalry.point == rivalry.lead else _VOID)(name=name)
    view("#duel h3").write(verdict)
    view("#duel-score").write(rivalry.standing.score)
    view("#duel-costs").write(
        _COSTS(name=name, score=score_name(theirs), theirs=theirs.cost, mine=mine.cost)
    )
    view("#duel-seen").write(_THEY_SAW(name=name) if rival.number > 1 else "")
    return f"{verdict} {rivalry.standing.score}", _OUTCOMES[rivalry.point]
