"""The text in GCA's XML."""

from xml.etree.ElementTree import Element


def text_at(element: Element, path: str) -> str:
    return (element.findtext(path) or "").strip()


def title_of(trait: Element) -> str:
    name, extension = text_at(trait, "name")[:200] or "Unnamed", text_at(trait, "nameext")[:200]
    return f"{name} ({extension})" if extension else name
