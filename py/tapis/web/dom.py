"""Find elements, copy templates, and read and write forms. `view` draws."""

from functools import cache
from typing import Any

from pyscript import document

# JavaScript objects have no Python types. `null` arrives as `jsnull`, which is false.
Element = Any


class MissingMarkup(LookupError):
    """The page has no element for this selector. The failure message names it."""


def find(selector: str, within: Element = document) -> Element:
    element = within.querySelector(selector)
    if not element:
        raise MissingMarkup(selector)
    return element


def find_all(selector: str, within: Element = document) -> list[Element]:
    return list(within.querySelectorAll(selector))


def clone(template: str) -> Element:
    """A new copy of the element in `<template id=...>`."""
    return document.importNode(_model(template), True)


@cache
def _model(template: str) -> Element:
    return find(f"template#{template}").content.firstElementChild


def fill(parent: Element, template: str, count: int) -> list[Element]:
    """Give `parent` exactly `count` children, keeping the ones it has, and return them."""
    for _ in range(count - parent.childElementCount):
        parent.append(clone(template))
    for _ in range(parent.childElementCount - count):
        parent.lastElementChild.remove()
    return list(parent.children)


def write(element: Element, text: object) -> None:
    if element.textContent != str(text):
        element.textContent = str(text)


def attribute_text(value: object) -> str | None:
    """None and False mean no attribute; True means an empty one, as `hidden` wants."""
    if value is None or value is False:
        return None
    return "" if value is True else str(value)


def mark(element: Element, name: str, value: object) -> None:
    """Set or remove an attribute: see `attribute_text`."""
    text = attribute_text(value)
    if text is None:
        element.removeAttribute(name)
    elif element.getAttribute(name) != text:
        element.setAttribute(name, text)


def read_form(form: Element) -> dict[str, str]:
    """A form's values by name, as a link would give them: a checkbox is "0" or "1"."""
    return {
        field.name: str(int(field.checked)) if field.type == "checkbox" else field.value
        for field in find_all("[name]", form)
        if field.type != "radio" or field.checked
    }


def write_form(form: Element, values: dict[str, object]) -> None:
    for field in find_all("[name]", form):
        if field.name in values:
            value = values[field.name]
            if field.type == "checkbox":
                field.checked = bool(value)
            elif field.type == "radio":
                field.checked = field.value == str(value)
            else:
                field.value = str(value)
