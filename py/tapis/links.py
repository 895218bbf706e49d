"""Link parameters: read the ones that make sense, and remember the ones that do not."""

from collections.abc import Callable, Mapping
from typing import TypeVar
from urllib.parse import parse_qsl, urlencode

T = TypeVar("T")
SWITCH = {"0": False, "1": True}


class Link:
    """The query of an address.

    >>> link = Link("?pairs=8&players=nine")
    >>> link.integer("pairs", 2, 32), link.integer("players", 1, 4), link.ignored
    (8, None, ['players=nine'])
    """

    def __init__(self, query: str) -> None:
        self.values = dict(parse_qsl(query.removeprefix("?"), keep_blank_values=True))
        self.ignored: list[str] = []

    def read(self, name: str, convert: Callable[[str], T]) -> T | None:
        """A parameter's value, or None if it is absent or `convert` refuses it."""
        if name not in self.values:
            return None
        try:
            return convert(self.values[name].strip())
        except (KeyError, ValueError):
            self.ignore(name)
            return None

    def choice(self, name: str, choices: Mapping[str, T]) -> T | None:
        return self.read(name, lambda value: choices[value.lower()])

    def integer(self, name: str, low: int, high: int) -> int | None:
        return self.choice(name, {str(number): number for number in range(low, high + 1)})

    def switch(self, name: str) -> bool | None:
        return self.choice(name, SWITCH)

    def ignore(self, name: str) -> None:
        value = self.values[name]
        self.ignored.append(f"{name}={value[:40]}{'…' if len(value) > 40 else ''}")


def query(values: Mapping[str, object]) -> str:
    """The query that `Link` reads back. None is left out.

    >>> query({"deal": "CM2 été", "coach": True, "theme": None})
    '?deal=CM2+%C3%A9t%C3%A9&coach=1'
    """
    given = {k: int(v) if isinstance(v, bool) else v for k, v in values.items() if v is not None}
    return "?" + urlencode(given, safe=",:")
