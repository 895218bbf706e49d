"""The teacher's screen: pasted codes go in, and the class's table comes out."""

from pyscript import window

from tapis.memory.deck import Deck
from tapis.memory.decks.deck_file import file_name
from tapis.memory.decks.lettering import with_soft_hyphens
from tapis.memory.lesson.codes import Found
from tapis.memory.lesson.inbox import Inbox
from tapis.memory.lesson.report import Report, cells
from tapis.sessions import BaseSession
from tapis.texts import Text
from tapis.web import files, shell
from tapis.web.events import listen, on_action
from tapis.web.view import view

LONGEST_PASTE = 2_000_000
MOST_WORDS = 20

TITLE = Text("Résultats", "Results")
UNNAMED = Text("Liste sans nom", "Unnamed list")
UNKNOWN = Text("Liste absente de ce navigateur", "A list that is not in this browser")
CHOICE = Text("{name} · {n:résultat|résultats}", "{name} · {n:result|results}")
FINISHED = Text("Qui a terminé ({n})", "Who finished ({n})")
SHARE = Text("{n} sur {total}", "{n} of {total}")
READ = Text("{n:résultat lu|résultats lus}.", "{n:result|results} read.")
ELSEWHERE = Text(
    "Dont {n} pour une autre liste, à choisir ci-dessous.",
    "{n} of them for another list, which you can choose below.",
)
NO_CODE = Text(
    "Aucun code dans ce texte. Un code commence par « TV1- ».",
    "There is no code in this text. A code starts with “TV1-”.",
)
DAMAGED = Text(
    "{n:code coupé ou abîmé|codes coupés ou abîmés} : à redemander.",
    "{n:code is|codes are} cut off or damaged: ask again.",
)
NEWER = Text(
    "{n:code vient|codes viennent} d'une version plus récente : rechargez la page en ligne.",
    "{n:code comes|codes come} from a newer version: reload the page while online.",
)
TOO_LONG = Text(
    "Ce texte dépasse 2 millions de caractères : collez-le en plusieurs fois.",
    "This text is over 2 million characters: paste it in several parts.",
)


class Results(BaseSession):
    def __init__(self, deck: Deck | None) -> None:
        super().__init__()
        self.watchers.append(self.draw)
        self._inbox = Inbox(shell.visit().device, deck)
        self._found: Found | Text | None = None
        field, choice = view("#codes").element, view("#list-choice select").element
        listen(field, "input", lambda _: self._read(field.value))
        listen(choice, "change", lambda _: self._show(int(choice.value)))
        on_action("save-results", self._save)
        on_action("erase-results", self._erase, destroys=True)
        on_action("undo-erase", self._undo, destroys=True)
        view("main").mark("data-screen", "results")
        is_result = window.location.hash.startswith("#result")
        self._read(window.location.hash if is_result else "")
        if is_result and self._found and not isinstance(self._found, Text):
            shell.show_address("?results=1")  # Or a reload would bring back an erased result.

    def draw(self) -> None:
        reports = self._inbox.reports
        shown = self._inbox.shown(reports)
        report = Report(None, []) if shown is None else reports[shown]
        view(".rail h1").write(TITLE())
        view("#codes-status").write(self._status(report))
        view("#list-choice").mark("hidden", not reports)
        choice = view("#list-choice select")
        for option, tag in zip(choice.fill("option", len(reports)), reports, strict=True):
            option.mark("value", tag)
            option.write(CHOICE(name=_name(reports[tag]), n=len(reports[tag].results)))
        choice.element.value = str(shown)
        view("#report").mark("hidden", not report.results)
        view("[data-action=undo-erase]").mark("hidden", not self._inbox.erased)
        _draw_report(report)

    def _status(self, report: Report) -> str:
        if self._found is None or isinstance(self._found, Text):
            return self._found() if self._found else ""
        results, damaged, newer = self._found
        elsewhere = len(set(results) - set(report.results))
        counts = {READ: len(results), ELSEWHERE: elsewhere, DAMAGED: damaged, NEWER: newer}
        return " ".join(line(n=n) for line, n in counts.items() if n) or NO_CODE()

    def _read(self, text: str) -> None:
        if len(text) > LONGEST_PASTE:
            self._found = TOO_LONG
        else:
            self._found = self._inbox.add(text) if text.strip() else None
        self.draw()

    def _show(self, list_tag: int) -> None:
        self._inbox.show(list_tag)
        self.draw()

    def _erase(self) -> None:
        self._inbox.erase()
        view("#codes").element.value = ""
        self._read("")
        view("[data-action=undo-erase]").element.focus()

    def _undo(self) -> None:
        self._inbox.undo()
        self.draw()
        view("#list-choice select").element.focus()

    def _save(self) -> None:
        reports = self._inbox.reports
        if (shown := self._inbox.shown(reports)) is not None:
            report = reports[shown]
            name = f"{TITLE()} {report.words.deck.name if report.words else ''}".strip()
            files.download_csv(file_name(name, ".csv"), report.as_csv())


def _name(report: Report) -> str:
    return (report.words.deck.name or UNNAMED()) if report.words else UNKNOWN()


def _draw_report(report: Report) -> None:
    total, missed = len(report.results), report.missed[:MOST_WORDS]
    view("#pupils caption").write(FINISHED(n=total))
    for row, result in zip(view("#pupils tbody").fill("pupil", total), report.by_name, strict=True):
        for number, text in enumerate(cells(result), start=1):
            row.part(f":nth-child({number})").write(text)
    rows = view("#missed tbody").fill("missed-word", len(missed))
    for row, (tag, count) in zip(rows, missed, strict=True):
        row.part("th").write(with_soft_hyphens(report.words.written(tag)) if report.words else "")
        row.part("td").write(SHARE(n=count, total=total))
        row.mark("style", f"--share: {count / total:.3f}")
    view("#missed").mark("hidden", not missed)
    has_misses = any(result.missed for result in report.results)
    view("#nothing-missed").mark("hidden", has_misses)
    view("#list-unknown").mark("hidden", bool(missed) or not has_misses)
