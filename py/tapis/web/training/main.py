"""The training in the page: make the session, bind the table, name the features."""

from tapis.blackjack.training.mastery import local_day
from tapis.blackjack.training.session import PATH, TrainingSession
from tapis.links import Link
from tapis.web import shell
from tapis.web.events import perform
from tapis.web.features import load_feature, offer_feature
from tapis.web.training.views import back_button, binding


class Training(shell.Page):
    async def open(self, link: Link) -> None:
        visit = shell.visit()
        session = TrainingSession(visit, link, lambda: local_day(visit.clock()))
        back_button.bind(session)
        shell.attach(session)
        binding.bind(session)
        offer_feature("tapis.web.training.features.chart", session, "strategy")
        offer_feature("tapis.web.training.features.evening", session, "plan")
        if link.switch("plan"):
            await load_feature("tapis.web.training.features.evening", session)
            perform("plan")
        elif exercise := link.choice("exercise", {name: name for name in PATH}):
            session.open(exercise)
