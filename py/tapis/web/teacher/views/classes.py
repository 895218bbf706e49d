"""The classes, and the preview of a roster that is to become one."""

import re

from tapis.names import tidy_name
from tapis.refusal import Refusal
from tapis.school.classes import LONGEST_GROUP, class_called
from tapis.school.giving import free_title
from tapis.school.session import DeskSession
from tapis.texts import Text
from tapis.web.decks.slow_list import SlowList
from tapis.web.dom import Element, find
from tapis.web.events import listen, on_action
from tapis.web.features import load_feature
from tapis.web.files import chosen_files
from tapis.web.teacher.views.lines import Lines
from tapis.web.view import View, view

PUPILS = Text("{n:élève|élèves}", "{n:pupil|pupils}")
FOUND = Text(
    "{n:élève|élèves} dans cette liste. Vérifiez-la.",
    "{n:pupil|pupils} in this list. Look it over.",
)
OF = Text("Classe de {name}", "{name}'s class")
ADD, UPDATE = (
    Text("Ajouter la classe", "Add the class"),
    Text("Mettre la classe à jour", "Update the class"),
)
ADDED = Text("La liste de « {name} » est enregistrée.", "The list of “{name}” is saved.")


class Classes:
    def __init__(self, session: DeskSession) -> None:
        self._session, self._lines = session, Lines("#classes", "class", self._press)
        self._roster: list[tuple[str, str]] = []
        self._said: Text | None = None
        self._is_refused, self._file_name = False, ""
        self._preview = SlowList("#class-preview tbody", "listed", 100)
        listen(find("#class-list"), "input", lambda _: self._read(None))
        listen(
            find("#class-file"), "change", lambda e: self._read(next(iter(chosen_files(e)), None))
        )
        listen(find("#class-name"), "input", lambda _: self.draw())
        on_action("class-add", self._add, destroys=True)

    @property
    def _group(self) -> str:
        typed = tidy_name(find("#class-name").value, LONGEST_GROUP)
        return class_called(typed, self._session.school.groups) if typed else self._proposed

    @property
    def _proposed(self) -> str:
        """Never that of another class, on this device or on the teacher's other one."""
        is_a_class = re.fullmatch(r"(?=.*\d).{1,10}", self._file_name)
        first = self._roster[0][0] if self._roster else ""
        name = tidy_name(self._file_name if is_a_class else OF(name=first), LONGEST_GROUP - 3)
        return free_title(name, self._session.school.groups)

    async def _read(self, file: Element) -> None:
        rosters = await load_feature("tapis.school.rosters", None)
        self._roster, self._said, self._is_refused = [], None, False
        self._file_name = file.name.rpartition(".")[0] if file else ""
        try:
            text = find("#class-list").value
            if file:
                text = await (await load_feature("tapis.web.decks.roster_file", None)).text_of(file)
                find("#class-list").value = ""
            if file or text.strip():
                self._roster = rosters.read_roster(text)
                self._said = FOUND.filled(n=len(self._roster))
        except Refusal as refusal:
            self._said, self._is_refused = refusal.reason, True
        self.draw()

    def _add(self) -> None:
        session, group = self._session, self._group
        if self._roster:
            session.add_class(group, self._roster)
            find("#class-list").value = find("#class-name").value = ""
            self._roster, self._said = (
                [],
                None if session.visit.device.unsaved else ADDED.filled(name=group),
            )
            session.show_group(group)
            find("#views [aria-current]").focus()

    def _press(self, group: str, button: str) -> None:
        session, self._said = self._session, self._said if self._roster else None
        if button == "remove":
            session.remove_rows("class", group, session.school.classes[group])
        else:
            session.view = "marks"
            session.show_group(group)
            find("#views [aria-current]").focus()

    def draw(self) -> None:
        school = self._session.school
        self._lines.draw([(g, g, PUPILS(n=len(school.classes[g]))) for g in school.groups])
        options = view("#class-names").fill("option", len(school.groups))
        for option, group in zip(options, school.groups, strict=True):
            option.mark("value", group)
        view("#class-said").write(self._said() if self._said else "")
        view("#class-said").mark("data-alarm", self._is_refused)
        view("#class-found").mark("hidden", not self._roster)
        view("#class-name").mark("placeholder", self._proposed)
        view("[data-action=class-add]").write((UPDATE if self._group in school.groups else ADD)())
        self._preview.draw(self._roster, _draw_pupil)


def _draw_pupil(row: View, _: int, pupil: tuple[str, str]) -> None:
    row.part("td").write(pupil[0])
    row.part("td + td").write(pupil[1])
