"""Small PDFs that take a parser very long, or much memory."""

import zlib

FONT = b"/Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >>"


def _pdf(*objects):
    numbered = b"".join(b"%d 0 obj\n%s\nendobj\n" % item for item in enumerate(objects, start=1))
    return b"%PDF-1.4\n" + numbered + b"trailer << /Root 1 0 R >>\n%%EOF\n"


def _pages(content, pages=1):
    packed = zlib.compress(content)
    return _pdf(
        b"<< /Type /Catalog /Pages 2 0 R >>",
        b"<< /Type /Pages /Count %d /Kids [%s] >>" % (pages, b"3 0 R " * pages),
        b"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents [%s] /Resources << %s >> >>"
        % (b"4 0 R", FONT),
        b"<< /Filter /FlateDecode /Length %d >>\nstream\n%s\nendstream" % (len(packed), packed),
    )


def many_pages():
    return _pages(b"", pages=100_000)


def eats_memory():
    """Twenty million shapes."""
    return _pages(b"0 0 1 1 re f\n" * 20_000_000)


def hangs():
    """Each page takes seconds, and keeps nothing."""
    return _pages(b"q Q " * 20_000_000, pages=12)
