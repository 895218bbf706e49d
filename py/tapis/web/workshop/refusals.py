"""What the page says when the workshop refuses a file, a link or a code."""

from collections.abc import Iterator
from contextlib import contextmanager

from tapis.web.events import Refusal
from tapis.workshop.work import Refused


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise Refusal(refusal.reason) from refusal
