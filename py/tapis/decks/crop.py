"""Which square of a photo goes on its card."""

from typing import NamedTuple

MOST_ZOOM = 5


class Crop(NamedTuple):
    width: float
    height: float
    zoom: float = 1  # At 1 the whole photo fits on the card.
    x: float = 0.5  # From 0, where the left of the photo shows, to 1.
    y: float = 0.5

    def filling(self) -> "Crop":
        """The least zoom that leaves no margin."""
        return self._replace(zoom=min(MOST_ZOOM, max(self[:2]) / min(self[:2])))

    def box(self) -> tuple[float, float, float, float]:
        """The photo's left, top, width and height, on a card whose side is 1.

        >>> Crop(800, 400).box(), Crop(800, 400, x=1).filling().box()
        ((0.0, 0.25, 1.0, 0.5), (-1.0, 0.0, 2.0, 1.0))
        """
        width, height = (self.zoom * side / max(self[:2]) for side in self[:2])
        return _start(width, self.x), _start(height, self.y), width, height

    def dragged(self, right: float, down: float) -> "Crop":
        """Moved by so many card sides, as far as its edges allow.

        >>> Crop(800, 400, zoom=2).dragged(0.25, 0.25)[3:], Crop(800, 400, zoom=2).dragged(9, 0).x
        ((0.25, 0.5), 0)
        """
        _, _, width, height = self.box()
        return self._replace(x=_moved(self.x, right, width), y=_moved(self.y, down, height))


def _start(length: float, place: float) -> float:
    return (1 - length) * (place if length > 1 else 0.5)


def _moved(place: float, by: float, length: float) -> float:
    return min(1, max(0, place - by / (length - 1))) if length > 1 else place
