"""The libraries from PyPI that pages load at first use, pinned by version and hash."""

from typing import NamedTuple


class Library(NamedTuple):
    wheel: str
    sha256: str
    # What it takes from the standard library with no import statement. `*` stands for any name.
    also: tuple[str, ...] = ()

    @property
    def path(self) -> str:
        """Where set-up puts it in a checkout."""
        return f"libraries/{self.wheel}"

    @property
    def is_compiled(self) -> bool:
        return not self.wheel.endswith("-any.whl")


LIBRARIES = {
    "charset_normalizer": Library(
        "charset_normalizer-3.5.3-py3-none-any.whl",
        "96e268b0cbda016ac519513294fcd17032264085b600abaac58b93049477e132",
        ("encodings.*",),
    ),
    "python_calamine": Library(
        "python_calamine-0.11.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl",
        "8cb9411f6507e603e0591ee763bd2fc7450e3ebd4f679bec089d89cdefad7e59",
        ("datetime", "encodings.cp437", "tarfile"),  # For its cells, and for unpacking the wheel.
    ),
    "segno": Library(
        "segno-1.6.6-py3-none-any.whl",
        "28c7d081ed0cf935e0411293a465efd4d500704072cdb039778a2ab8736190c7",
        ("encodings.latin_1", "encodings.shift_jis"),
    ),
}
