"""A page of the site: the Python that it runs, and its exported form."""

import json
import posixpath
from textwrap import dedent
from urllib.parse import unquote, urlsplit

from tapis.host.markup import Markup, Tag
from tapis.host.runtime import SetupError


class Page:
    def __init__(self, name: str, source: dict[str, bytes]) -> None:
        self.name, self._source = name, source
        self._markup = Markup(source[name].decode("utf-8-sig"))
        self._scripts = [tag for tag in self._markup.tags if tag.name == "script"]
        self._python = [tag for tag in self._scripts if tag.attributes.get("type") == "py"]
        # The scripts that it names, apart from the runtime's.
        self.files = {path for tag in self._scripts if (path := self._file(tag, "src"))}
        self.inlined = {self._file(tag, "src") for tag in self._scripts if self._can_inline(tag)}
        links = [tag.attributes for tag in self._markup.tags if "data-page" in tag.attributes]
        self.leads_to = {link.get("href", "").removesuffix(".html") for link in links}
        self.has_loader = "js/loader.js" in self.files

    def python(self) -> dict[str, str]:
        """Each script by its place. Blank lines give an inline one the line numbers of the page."""
        scripts = {}
        for tag in self._python:
            if path := self._file(tag, "src"):
                scripts[path] = self._source[path].decode("utf-8-sig")
            else:
                scripts[f"{self.name}#{tag.span.start}"] = "\n" * (tag.line - 1) + dedent(tag.text)
        return scripts

    def exported(self, runtime: str, first: str, config: dict[str, object]) -> bytes:
        """Styles and scripts go inside the page, so it paints at once and can explain a failure.

        `runtime` is the runtime's folder. `first` is markup for the head of a page with scripts.
        """
        root = "../" * self.name.count("/")
        new: dict[Tag, str] = {}
        for tag in self._markup.tags:
            if tag.attributes.get("rel") == "stylesheet" and (path := self._file(tag, "href")):
                css = self._source[path].decode().replace("../runtime/", f"{root}{runtime}/")
                style = Tag("style", tag.attributes, tag.line, tag.span)
                css = css.replace("../images/", f"{root}images/")
                new[tag] = f"{style.written(rel=None, href=None)}{css}</style>"
            elif tag in self._scripts and self._can_inline(tag):
                new[tag] = tag.written(src=None) + self._source[self._file(tag, "src")].decode()
            elif tag in self._python and self.has_loader:
                if self._file(tag, "config") not in ("", "pyscript.toml"):
                    raise SetupError(f"{self.name}, line {tag.line}: config must be pyscript.toml")
                new[tag] = tag.written(config=json.dumps(config))
            elif tag in self._scripts or tag.name == "link":  # An example's `onerror` asks a CDN.
                new[tag] = tag.written(onerror=None).replace("runtime/", f"{runtime}/")
        if self._scripts:
            tag = next(tag for tag in self._markup.tags if tag.name in ("link", "script", "title"))
            new[tag] = first + new.get(tag, tag.written())
        return self._markup.replacing(new).encode()

    def _can_inline(self, tag: Tag) -> bool:
        """A module, a deferred script or a Python file would not run alike inside the page."""
        path = self._file(tag, "src")
        plain = tag.attributes.get("type", "") in ("", "text/javascript")
        waits = tag.attributes.keys() & {"async", "defer"}
        return bool(path and plain and not waits and b"</script" not in self._source[path].lower())

    def _file(self, tag: Tag, attribute: str) -> str:
        """The file of ours that an attribute names, if it does."""
        value = tag.attributes.get(attribute, "").strip()
        address = urlsplit(value)
        path = posixpath.normpath(posixpath.join(self.name, "..", unquote(address.path)))
        if not value or address.scheme or address.netloc or path.startswith("runtime/"):
            return ""
        if path not in self._source:
            raise SetupError(f"{self.name}, line {tag.line}: {value} is not a file of the site")
        return path
