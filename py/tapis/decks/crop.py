"""Which square of a photo goes on its card."""

from typing import NamedTuple

MOST_ZOOM = 5


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float


class Crop(NamedTuple):
    width: float
    height: float
    zoom: float = 1  # At 1 the whole photo fits on the card.
    x: float = 0.5  # From 0, where the left of the photo shows, to 1.
    y: float = 0.5

    def filling(self) -> "Crop":
        """The least zoom that leaves no margin."""
        sides = self.width, self.height
        return self._replace(zoom=min(MOST_ZOOM, max(sides) / min(sides)))

    def box(self) -> Box:
        """Where the photo lies, on a card whose side is 1.

        >>> Crop(800, 400).box()
        Box(left=0.0, top=0.25, width=1.0, height=0.5)
        >>> Crop(800, 400, x=1).filling().box()
        Box(left=-1.0, top=0.0, width=2.0, height=1.0)
        """
        sides = self.width, self.height
        width, height = (self.zoom * side / max(sides) for side in sides)
        return Box(_start(width, self.x), _start(height, self.y), width, height)

    def dragged(self, right: float, down: float) -> "Crop":
        """Moved by so many card sides, as far as its edges allow.

        >>> crop = Crop(800, 400, zoom=2)
        >>> crop.dragged(0.25, 0.25).x, crop.dragged(0.25, 0.25).y, crop.dragged(9, 0).x
        (0.25, 0.5, 0)
        """
        box = self.box()
        return self._replace(x=_moved(self.x, right, box.width), y=_moved(self.y, down, box.height))


def _start(length: float, place: float) -> float:
    return (1 - length) * (place if length > 1 else 0.5)


def _moved(place: float, by: float, length: float) -> float:
    return min(1, max(0, place - by / (length - 1))) if length > 1 else place
