"""What the tests of decks share."""

import io
import struct
import zipfile


def zipped(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def xlsb(last_row=0):
    """The least that makes a binary workbook, with one row."""

    def record(kind, data=b""):
        return (
            bytes([kind] if kind < 128 else [kind & 127 | 128, kind >> 7])
            + bytes([len(data)])
            + data
        )

    def text(words):
        return struct.pack("<I", len(words)) + words.encode("utf-16-le")

    cells = [record(6, struct.pack("<II", n, 0) + text(w)) for n, w in enumerate(["été", "summer"])]
    size = record(0x94, struct.pack("<4I", 0, last_row, 0, 2))
    sheet = [record(0x81), size, record(0x91), record(0, bytes(17)), *cells, record(0x92)]
    book = [record(0x9C, bytes(8) + text("r") + text("Mots")), record(0x90), record(0x9D)]
    link = '<Relationships><Relationship Id="r" Target="worksheets/sheet1.bin"/></Relationships>'
    files = {"workbook.bin": b"".join(book), "worksheets/sheet1.bin": b"".join(sheet)}
    return zipped(
        {f"xl/{n}": data for n, data in (files | {"_rels/workbook.bin.rels": link}).items()}
    )
