"""The player's own part of the page: records, stars and the album."""

from tapis.memory.themes import THEMES
from tapis.players.session import PlayersSession
from tapis.texts import Text
from tapis.web import pictures
from tapis.web.view import view

STARS = Text("{n:étoile|étoiles} sur 3", "{n:star|stars} out of 3")
UNNAMED = Text("Leçon sans titre", "Untitled lesson")
UNDER_WAY, FINISHED = Text("en cours", "under way"), Text("terminée", "finished")
SHARE = Text("{n} sur {total}", "{n} of {total}")


def bind(session: PlayersSession) -> None:
    session.watchers.append(lambda: _draw(session))


def _draw(session: PlayersSession) -> None:
    view("#home-title").write(session.player.label)
    view("#home > header img").mark("src", session.player.picture)
    _draw_lessons(session)
    _draw_records(session)
    album = session.collection.album
    view("#no-album").mark("hidden", bool(album))
    for theme, motifs in THEMES.items():
        page = view(f"#album [data-theme={theme}]")
        won = [motif for n, motif in enumerate(motifs, start=1) if (theme, n) in album]
        page.mark("hidden", not album)
        page.part("h4 small").write(SHARE(n=len(won), total=len(motifs)))
        for picture, motif in zip(page.part("p").fill("picture", len(won)), won, strict=True):
            picture.mark("src", pictures.in_language(motif.picture) or motif.picture)
            picture.mark("alt", motif.name())


def _draw_lessons(session: PlayersSession) -> None:
    lessons = session.lessons
    view("#lessons").mark("hidden", not lessons)
    rows = view("#lessons ul").fill("lesson", len(lessons))
    for row, lesson in zip(rows, lessons, strict=True):
        row.part("a").mark("href", lesson.address)
        row.part("a").write(lesson.title or UNNAMED())
        row.part("small").write((UNDER_WAY if lesson.under_way else FINISHED)())


def _draw_records(session: PlayersSession) -> None:
    best, stars = session.records.best, session.collection.stars
    view("#no-records").mark("hidden", bool(best))
    view("#best").mark("hidden", not best)
    for row, score in zip(view("#best tbody").fill("best-row", len(best)), best, strict=True):
        row.part("th").write(score.pairs)
        row.part("td").write(score.moves)
        for theme in THEMES:
            count, cell = stars.get((theme, score.pairs), 0), row.part(f"[data-theme={theme}]")
            cell.write("★" * count)
            cell.mark("aria-label", STARS(n=count))
