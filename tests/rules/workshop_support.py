"""The workshop on CPython: the tests' own programs run in this Python, with no sandbox."""

from pathlib import Path

from tapis.workshop.checks import check
from tapis.workshop.remote import Remote, SamePython
from tapis.workshop.steps import STEPS
from tests.visits import done

ROOT = Path(__file__).parent.parent.parent


async def fetch(path):
    return (ROOT / path).read_bytes()


def judge(step, code, show=lambda text: None):
    done((sandbox := SamePython()).renew(show))
    return done(check(STEPS[step], code, Remote(sandbox), fetch))


def said(verdict):
    return " ".join(text() for text in [verdict.message, *verdict.notes]).replace("\xa0", " ")
