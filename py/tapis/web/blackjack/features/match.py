"""A match in the page: each seat's face, stars and cards, what is said, and the winners."""

from functools import partial

from tapis import duel_words
from tapis.blackjack.moves import Outcome
from tapis.blackjack.scene import Phase, Scene
from tapis.blackjack.together.match import WINS, Match
from tapis.blackjack.together.rules import SharedRound
from tapis.blackjack.together.session import MatchSession as MatchSession
from tapis.card_names import card_name
from tapis.seats import Seat
from tapis.texts import Text, listed
from tapis.web import messages, pictures
from tapis.web.blackjack.views import board, casino_narration, controls, narration
from tapis.web.dom import find
from tapis.web.features import fetch_part
from tapis.web.view import View, view

RAINDROPS = 24

_GOAL = Text("Le premier à {n} étoiles gagne.", "First to {n} stars wins.")
_STARS = Text("{n:étoile|étoiles} sur {all}", "{n:star|stars} out of {all}")
_HAS = Text("{turn} Vous avez {total}.", "{turn} You have {total}.")
_GETS = Text("{name} : {cards}, soit {total}.", "{name}: {cards}, for {total}.")
_BUSTS = Text("{name} dépasse 21.", "{name} busts.")
_ALL_BUST = Text("Tout le monde dépasse 21.", "Everyone busts.")
_BANK_BUSTS = Text(
    "La banque saute à {bank}. Victoire pour {names} !",
    "The bank busts with {bank}. A win for {names}!",
)
_TIE = Text("La banque a {bank}. Égalité pour {names}.", "The bank has {bank}. A tie for {names}.")
_BANK_WINS = Text("La banque gagne avec {bank}.", "The bank wins with {bank}.")
_ALL_WIN = Text("{names} gagnent !", "{names} win!")
_NEXT, _NEW = Text("Manche suivante", "Next round"), Text("Nouveau match", "New match")


async def mount(session: MatchSession) -> None:
    await fetch_part("blackjack-match")
    find(".stage").append(find("#match-ending"), find("#hands"), find("#rain"))
    find("[data-action=leave]").before(find("#match-seats"))
    session.watchers.append(partial(_draw, session))
    session.refresh()


def _draw(session: MatchSession) -> None:
    match, scene, seats = session.match, session.scene, session.seats
    is_over = scene.phase is Phase.OVER
    winners = match.winners if match and is_over else []
    _draw_ending(session, winners)
    view("#match-seats").mark("hidden", not match)
    holders = view("#hands").fill("match-seat", len(seats))
    round = match.round if match else None
    turn = round.active + 1 if round and round.legal_moves else None
    view("main").mark("data-player", turn or (len(winners) == 1 and winners[0] + 1))
    view("main").mark("data-match", match and ("link" if match.link else len(seats)))
    if not (match and round):
        return
    view("main").mark("data-turn", turn)
    view("#shoe-progress").write("" if match.link else _GOAL(n=WINS))
    for number, holder in enumerate(holders):
        _draw_seat(holder, session, match, number)
        holder.mark("aria-current", number + 1 == turn and "true")
    again = controls.AGAIN_IN_PRACTICE["link"] if match.link else _NEW if winners else _NEXT
    controls.button("again").write(again())
    spoken = f"{_news(session, round)} {view('#match-ending h2').element.textContent}".strip()
    messages.say(_line(scene, round, seats), spoken, round.outcome if is_over else None)


def _draw_seat(holder: View, session: MatchSession, match: Match, number: int) -> None:
    assert match.round
    scene, seat, cards = session.scene, session.seats[number], match.round.hands[number].cards
    is_over, total = scene.phase is Phase.OVER, scene.total(cards)
    _draw_portrait(holder, seat, number)
    holder.mark("data-seat", number + 1)
    holder.mark("data-total", total)
    holder.mark("data-outcome", is_over and match.round.outcomes[number])
    holder.mark("data-bust", total > 21)
    holder.mark("aria-label", seat.name)
    holder.part(".name").write(seat.name)
    holder.part(".total").write(total)
    wins = (match.wins if is_over else match.won_before)[number]
    holder.part(".stars").mark("aria-label", _STARS(n=wins, all=WINS))
    holder.part(".stars").mark("data-wins", wins)
    for place, star in enumerate(holder.part(".stars").fill("star", WINS)):
        is_new = match.won_before[number] == place
        star.mark("data-won", place < wins and ("now" if is_new else "before"))
    board.lay_cards(holder.part(".cards"), [*cards], key=match.round)


def _draw_portrait(holder: View, seat: Seat, number: int) -> None:
    """A seat's only <img> are its cards, so its face is a background."""
    holder.mark("data-player", number + 1)
    holder.part(".portrait").mark("style", f"background-image: url({seat.player.picture})")


def _draw_ending(session: MatchSession, winners: list[int]) -> None:
    view("#match-ending").mark("hidden", not winners)
    champions = view("#champions").fill("champion", len(winners))
    for holder, number in zip(champions, winners, strict=True):
        _draw_portrait(holder, session.seats[number], number)
    names = [session.seats[number].name for number in winners]
    text = duel_words.WINS if len(names) == 1 else _ALL_WIN
    view("#match-ending h2").write(text(name=names[0], names=listed(names)) if names else "")
    cards = [card for number in winners for card in session.scene.hands[number].cards]
    drops = view("#rain").fill("card", RAINDROPS if cards else 0)
    view("#rain").mark("style", f"--count: {RAINDROPS}; --shape: {5 / 7}")
    for number, drop in enumerate(drops):
        picture = board.picture(cards[number % len(cards)])
        drop.mark("src", picture)
        drop.mark("srcset", pictures.in_language(picture))
        drop.mark("style", f"--n: {number}")


def _news(session: MatchSession, round: SharedRound) -> str:
    """The cards that have just appeared, for those who cannot see them."""
    (drawn, bank), said = session.news, []
    for seat, hand in zip(session.seats, round.hands, strict=True):
        if cards := [card_name(card) for card in hand.cards if card in drawn]:
            names, total = listed(cards, is_closed=False), round.total(hand.cards)
            said.append(_GETS(name=seat.name, cards=names, total=total))
            said += [_BUSTS(name=seat.subject)] * (total > 21)
    return " ".join([*said, narration.news(session.scene, [], bank)]).strip()


def _line(scene: Scene, round: SharedRound, seats: list[Seat]) -> str:
    if scene.phase is Phase.PLAYER:
        return _HAS(turn=seats[round.active].turn, total=round.total(round.hand.cards))
    if scene.phase is Phase.BANK:
        return casino_narration.BANK_TURN()
    bank = round.total(round.bank)
    outcomes = zip(seats, round.outcomes, strict=True)
    spared = [seat.name for seat, outcome in outcomes if outcome is not Outcome.LOSS]
    if spared:
        return (_BANK_BUSTS if bank > 21 else _TIE)(bank=bank, names=listed(spared))
    is_standing = any(round.total(hand.cards) <= 21 for hand in round.hands)
    return _BANK_WINS(bank=bank) if is_standing else _ALL_BUST()
