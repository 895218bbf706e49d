"""The one way to say no."""

from tapis.texts import Text


class Refusal(Exception):
    """Something that cannot be done now. The player is told why, and the game goes on."""

    def __init__(self, reason: Text) -> None:
        super().__init__(reason.en)
        self.reason = reason
