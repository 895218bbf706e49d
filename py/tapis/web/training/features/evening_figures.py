"""The planner's answer in words: a sentence, then each figure on its own line."""

from tapis.blackjack.evening.amounts import HANDS_AN_HOUR
from tapis.blackjack.evening.forecast import USUAL_SHARE, Forecast
from tapis.blackjack.evening.planner import ENOUGH_ROUNDS, Answer, Planner
from tapis.texts import Text, figure
from tapis.web.view import view

_COSTS = Text(
    "Même sans erreur, jouer {hands:main|mains} coûte en moyenne {mean}.",
    "Even with no mistake, playing {hands:hand|hands} costs {mean} on average.",
)
_EARNS = Text(
    "À ces règles d'exception, jouer {hands:main|mains} sans erreur rapporte en moyenne {mean}.",
    "Under these exceptional rules, playing {hands:hand|hands} with no mistake earns {mean} on "
    "average.",
)
_RAMP_EARNS = Text(
    "En comptant sans erreur, jouer {hands:main|mains} rapporte en moyenne {mean}.",
    "Counting with no mistake, playing {hands:hand|hands} earns {mean} on average.",
)
_RAMP_COSTS = Text(
    "Même en comptant sans erreur, jouer {hands:main|mains} coûte en moyenne {mean}.",
    "Even counting with no mistake, playing {hands:hand|hands} costs {mean} on average.",
)
_STILL_LOSES = Text(
    "À cette table, cette échelle perd encore : plus vous jouez, plus vous perdez.",
    "At this table, this ramp still loses: the longer you play, the more you lose.",
)
_LONG_RUN = Text(
    "Il faut environ {hours:heure|heures} de jeu, sans jamais finir à sec, pour que l'adresse "
    "l'emporte sur le hasard : vous êtes alors en gain cinq fois sur six.",
    "It takes about {hours:hour|hours} of play, without ever going broke, for skill to outweigh "
    "luck: by then you are ahead five times in six.",
)
_RANGE, _BROKE = Text("de {low} à {high}", "{low} to {high}"), Text("à sec", "broke")
_RARELY, _NEARLY_ALL = Text("moins de 1 %", "under 1%"), Text("plus de 99 %", "over 99%")
_MISTAKES = Text(
    "Vos erreurs coûteraient {cost} de plus, d'après vos {rounds:manche jugée|manches jugées}.",
    "Your mistakes would cost {cost} more, going by your {rounds:judged round|judged rounds}.",
)
_NO_MISTAKES = Text(
    "Vous n'avez fait aucune erreur en {rounds:manche jugée|manches jugées}.",
    "You have made no mistake in {rounds:judged round|judged rounds}.",
)
_TOO_FEW = Text(
    "Le coût de vos propres erreurs s'ajoutera ici après {rounds:autre manche|autres manches}.",
    "The cost of your own mistakes will be added here after {rounds:more round|more rounds}.",
)


def mark(answer: Answer | None) -> None:
    for name in ("mean", "sd", "ruin", "expected"):
        view("#plan-result").mark(f"data-{name}", answer and getattr(answer.chosen, name))


def draw(planner: Planner, answer: Answer) -> str:
    hands, chosen, counted = answer.amounts.hands, answer.chosen, answer.counted
    earns, costs = (_RAMP_EARNS, _RAMP_COSTS) if counted else (_EARNS, _COSTS)
    sentence = (earns if chosen.expected > 0 else costs)(
        hands=hands, mean=money(abs(chosen.expected))
    )
    view("#plan-sentence").write(sentence)
    view("#plan-figures").mark("data-counted", bool(counted))
    for column, evening in (("flat", answer.flat), ("counted", counted)):
        for row, text in _figures(evening, hands).items() if evening else ():
            view(f"#plan-{row} .{column}").write(text)
    view("#plan-long-run").write(_long_run(counted, hands) if counted else "")
    rounds, cost = planner.mistakes
    if planner.cost_of_mistakes is None:
        view("#plan-mistakes").write(_TOO_FEW(rounds=ENOUGH_ROUNDS - rounds))
    else:
        added = money(max(0, planner.cost_of_mistakes))
        view("#plan-mistakes").write(
            (_MISTAKES if cost else _NO_MISTAKES)(cost=added, rounds=rounds)
        )
    return sentence


def _figures(evening: Forecast, hands: int) -> dict[str, str]:
    usual = _RANGE(low=gain(evening.low), high=gain(evening.high))
    return {
        "hour": gain(evening.expected / hands * HANDS_AN_HOUR),
        "range": _BROKE() if evening.ruin >= USUAL_SHARE else usual,
        "ahead": chance(evening.ahead),
        "ruin": chance(evening.ruin),
        "needed": money(evening.needed),
    }


def _long_run(evening: Forecast, hands: int) -> str:
    """Until the mean gain is one standard deviation. Two digits of that are all that is known."""
    if evening.mean <= 0:
        return _STILL_LOSES()
    hours = (evening.sd / evening.mean) ** 2 * hands / HANDS_AN_HOUR
    return _LONG_RUN(hours=int(float(f"{hours:.2g}")))


def money(amount: float) -> str:
    """Cents show only where they matter."""
    return figure(amount, "z,.0f" if abs(amount) >= 10 or round(amount, 2) % 1 == 0 else "z,.2f")


def gain(amount: float) -> str:
    return "+" * (round(amount, 2) > 0) + money(amount)


def chance(share: float) -> str:
    return _RARELY() if share < 0.01 else _NEARLY_ALL() if share > 0.99 else figure(share, ".0%")
