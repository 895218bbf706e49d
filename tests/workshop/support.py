"""The workshop on CPython: the tests' own programs run in this Python, with no sandbox."""

import asyncio
from pathlib import Path

from tapis.links import Link
from tapis.workshop.checking.checks import check
from tapis.workshop.running.remote import Remote, SamePython, Stopped
from tapis.workshop.session import WorkshopSession
from tapis.workshop.steps import STEPS
from tests.visits import done

ROOT = Path(__file__).parent.parent.parent


async def fetch(path):
    return (ROOT / path).read_bytes()


def judge(step, code, show=lambda text: None, others=None):
    done((sandbox := SamePython()).renew(show))
    return done(check(STEPS[step], {**(others or {}), step: code}, Remote(sandbox), fetch))


def said(verdict):
    return " ".join(text() for text in [verdict.message, *verdict.notes]).replace("\xa0", " ")


class Sandbox(SamePython):
    """Notes what it is sent. Code that says HANG waits until it is stopped."""

    def __init__(self):
        self.requests, self.waiting = [], None

    async def ask(self, request):
        self.requests.append(request)
        if "HANG" in request:
            self.waiting = asyncio.get_running_loop().create_future()
            await self.waiting
        return await super().ask(request)

    def stop(self):
        self.waiting.set_exception(Stopped("person"))


def tab(browser, query="", fragment="", player=None):
    visit = browser.visit(player=player)
    session = WorkshopSession(visit, Sandbox(), fetch, lambda action: done(action()))
    session.timer = visit.timer
    done(session.open(Link(query), fragment))
    return session


def write(session, id, code):
    done(session.go(session.steps[id]))
    session.type(code)


def run(session, id, code):
    write(session, id, code)
    done(session.run())
    return session.verdict


def clear_the_table(session, cards_a_move=2):
    motifs = session.bench.table.variables["motifs_cartes"]
    for place, card in enumerate(sorted(range(len(motifs)), key=motifs.__getitem__), 1):
        done(session.press(card))
        if place % cards_a_move == 0:
            session.timer.ring()
