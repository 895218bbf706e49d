"""A link as a QR code."""

LONGEST_LINK = 2953  # In bytes: the largest code, with the least error correction.


def qr_picture(url: str) -> str | None:
    """The `data:` address of an SVG picture, or None if no code can hold this link."""
    import segno  # The page loads it when a deck is first shared.

    if len(url.encode()) > LONGEST_LINK:
        return None
    # Trying the eight masks takes twenty times as long, and compressed data is even under any.
    return segno.make_qr(url, error="L", mask=2).svg_data_uri(light="#fff", omitsize=True)
