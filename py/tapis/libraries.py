"""The libraries from PyPI that pages load at first use, pinned by version and hash."""

from typing import NamedTuple


class Library(NamedTuple):
    wheel: str
    sha256: str
    # What it takes from the standard library with no import statement. `*` stands for any name.
    also: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()  # The other libraries that it imports.
    has_data: bool = False  # It reads files of its own.

    @property
    def path(self) -> str:
        """Where set-up puts it in a checkout."""
        return f"libraries/{self.wheel}"

    @property
    def is_compiled(self) -> bool:
        return not self.wheel.endswith("-any.whl")

    @property
    def stays_a_wheel(self) -> bool:
        """Even in an export, where the others become bundles."""
        return self.is_compiled or self.has_data


LIBRARIES = {
    "chardet": Library(
        "chardet-7.8.0-py3-none-any.whl",
        "e3cb7e2dd1522269dc1ac66be97f7c15275d302d08038e43d1cf605fbc63bd11",
        ("encodings.*", "importlib.readers", "importlib.resources.*", "tarfile"),
        has_data=True,
    ),
    "et_xmlfile": Library(
        "et_xmlfile-2.0.0-py3-none-any.whl",
        "7a91720bc756843502c3b7504c77b8fe44217c85c537d85037f0f536151b2caa",
    ),
    "fsrs": Library(
        "fsrs-6.3.4-py3-none-any.whl",
        "53c9f3fa971cbb7cc8e16e920b7cb83720e82e9139d0b622a3954cd2444e36b1",
        needs=("typing_extensions",),
    ),
    "markdown_it": Library(
        "markdown_it_py-4.4.0-py3-none-any.whl",
        "54aabf22be5c222fb6267aa11bed4c616658c7cee1ba0dc9bd87a1e3258395ad",
        ("encodings.punycode",),
        needs=("mdurl",),
    ),
    "mdurl": Library(
        "mdurl-0.1.2-py3-none-any.whl",
        "84008a41e51615a49fc9966191ff91509e3c40b939176e643fd50a5c2196b8f8",
    ),
    "openpyxl": Library(
        "openpyxl-3.1.5-py2.py3-none-any.whl",
        "5282c12b107bffeef825f4617dc029afaf41d0ea60823bbb665ef3079dc79de2",
        ("encodings.cp437",),
        needs=("et_xmlfile",),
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
    "typing_extensions": Library(
        "typing_extensions-4.16.0-py3-none-any.whl",
        "481caa481374e813c1b176ada14e97f1f67a4539ce9cfeb3f350d78d6370c2e8",
    ),
    "xlrd": Library(
        "xlrd-2.0.2-py2.py3-none-any.whl",
        "ea762c3d29f4cca48d82df517b6d89fbce4db3107f9d78713e48cd321d5c9aa9",
        ("encodings.*",),
    ),
}
