import unicodedata

from pypdf import PdfReader


def pages_of(path):
    """Each page's text, with its spacing evened out."""
    return [
        unicodedata.normalize("NFC", " ".join(page.extract_text().split())) for page in PdfReader(path).pages
    ]
