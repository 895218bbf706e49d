"""The one place that takes any hand-in, and says what became of each."""

from collections.abc import Iterator

from tapis.lessons.codes import find_results
from tapis.refusal import Refusal
from tapis.school.filing import Filing, lacks_list, name_lists
from tapis.school.session import DeskSession
from tapis.school.wording import title_of
from tapis.texts import Text
from tapis.web.dom import Element, find
from tapis.web.events import Event, listen
from tapis.web.features import load_feature, load_library
from tapis.web.files import chosen_files
from tapis.web.view import view

READ = Text("{n:résultat lu|résultats lus}.", "{n:result|results} read.")
ELSEWHERE = Text("Dont {n} pour un autre devoir.", "{n} of them for another assignment.")
OTHER_CLASS = Text(
    "Dont {n} dans une autre classe, ou dans « Sans classe ».",
    "{n} of them in another class, or in “No class”.",
)
UPDATED = Text("Le devoir « {title} » est à jour.", "The assignment “{title}” is up to date.")
KNOWN = Text(
    "C'est un lien à donner aux élèves, pas un résultat : aucune note n'a changé.",
    "That is a link for pupils, not a result: no mark has changed.",
)
NO_CODE = Text(
    "Aucun code ni lien dans ce texte. Un code commence par « TV3- ».",
    "There is no code or link in this text. A code starts with “TV3-”.",
)
DAMAGED = Text(
    "{n:code coupé ou abîmé|codes coupés ou abîmés} : à redemander.",
    "{n:code is|codes are} cut off or damaged: ask again.",
)
NEWER = Text(
    "{n:code vient|codes viennent} d'une version plus récente : rechargez la page en ligne.",
    "{n:code comes|codes come} from a newer version: reload the page while online.",
)
REFUSED = Text("Ceci n'a pas pu être lu :", "This could not be read:")
SET_ASIDE = Text(
    "{n:résultat abîmé a été mis|résultats abîmés ont été mis} de côté.",
    "{n:damaged result was|damaged results were} set aside.",
)


class Inbox:
    def __init__(self, session: DeskSession) -> None:
        self._session, self._field = session, find("#codes")
        self._refusal: Text | None = None
        self._left = ""  # In the box, by the last paste that was filed.
        listen(self._field, "input", lambda _: self._read(self._field.value))
        listen(find("#hand-in-files"), "change", lambda event: self._open(chosen_files(event)))
        listen(find("#results"), "dragover", lambda event: event.preventDefault())
        listen(find("#results"), "drop", self._dropped)

    async def _dropped(self, event: Event) -> None:
        if self._session.view != "classes":
            event.preventDefault()
            self._session.view = "marks"
            files = [*event.dataTransfer.files]
            await (self._open(files) if files else self._read(event.dataTransfer.getData("text")))

    async def _read(self, text: str) -> None:
        """The box empties itself, or the next paste would file all of it again."""
        last = None if self._refusal else self._session.filing
        if last and last.filed and text.strip() == self._left.strip():  # Enter after a paste.
            return
        filing, self._refusal = Filing(self._session.book), None
        try:
            filing.read_text(text)
            self._session.file(filing)
        except Refusal as refusal:
            self._refusal = refusal.reason
        if filing.filed or (
            filing.found > filing.damaged + len(filing.refused) and not self._refusal
        ):
            self._field.value = self._left = _damaged_lines(text, filing.damaged)
        if not text.strip():
            self._session.filing = None
        self._session.refresh()
        await name_unknown_lists(self._session)

    async def _open(self, files: list[Element]) -> None:
        if not all(file.name.lower().endswith(".py") for file in files):
            await load_library("chardet")
        reader = await load_feature("tapis.web.teacher.features.hand_in_files", None)
        self._refusal = None
        self._session.file(await reader.read(self._session.book, files))
        await name_unknown_lists(self._session)

    def draw(self) -> None:
        filing = None if self._refusal else self._session.filing
        status, refused = view("#codes-status"), filing.refused if filing else []
        status.part("p").write(" ".join(self._status(filing)))
        status.part("p").mark("data-alarm", bool(self._refusal))
        for item, reason in zip(status.part("ul").fill("item", len(refused)), refused, strict=True):
            item.write(reason())

    def _status(self, filing: Filing | None) -> Iterator[str]:
        session, shown = self._session, self._session.shown
        if self._refusal:
            yield self._refusal()
        if damaged := session.unreadable + sum(len(c.damaged) for c in session.school.columns):
            yield SET_ASIDE(n=damaged)
        if filing:
            read, here = (
                sum(map(len, filing.filed.values())),
                {*filing.filed.get(shown.id if shown else "", ())},
            )
            seen = {
                a.id
                for r in session.sheet.rows
                for a in r.attempts.get(shown.id if shown else "", ())
            }
            counts = {READ: read, ELSEWHERE: read - len(here), OTHER_CLASS: len(here - seen)}
            counts |= {DAMAGED: filing.damaged, NEWER: filing.newer}
            lines = [line(n=n) for line, n in counts.items() if n]
            lines += [UPDATED(title=title_of(session.book.column(id))) for id in filing.updated]
            lines += [REFUSED()] * bool(filing.refused)
            yield from lines or [(KNOWN if filing.found else NO_CODE)()]


def _damaged_lines(text: str, count: int) -> str:
    """They say whom to ask again. None is left if one also holds a code, or part of a good one."""
    lines = ((line, find_results(line)) for line in text.splitlines() if count)
    left = [line for line, found in lines if found.damaged and not found.results]
    return "".join(f"{line}\n" for line in left) if len(left) == count else ""


async def name_unknown_lists(session: DeskSession) -> None:
    """Results of a list that was no assignment take their words from this device's decks."""
    if any(map(lacks_list, session.book.columns)):
        library = await load_feature("tapis.web.decks.open_deck", None)
        name_lists(session.book, await library.all_decks())
        session.follow_other_tabs()
