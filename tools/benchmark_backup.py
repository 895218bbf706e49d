"""Times the opening of a backup: `python run.py tool benchmark_backup`.

The figures are the main thread's processor time, which a busy machine changes less.
"""

import base64
import random
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser

from tapis.host.site import tuned_site
from tapis.lessons.assignment import Assignment
from tapis.lessons.revision import schedule
from tapis.lessons.session import LessonSession
from tapis.player import OF_THE_DEVICE
from tapis.players.backup import backup_of, write_backup
from tapis.players.members import Members
from tapis.visit import Visit
from tools.benchmark_decks import Bench, wait
from tools.benchmark_lessons import assignment, last_month
from tools.browser import ROOT, chromium, hosting

DONE = "window.began ||= !document.querySelector('#backup-progress').hidden, window.began && "
DONE += "document.querySelector('#backup-progress').hidden"


def learn(visit: Visit, lessons: list[Assignment]) -> None:
    for lesson in lessons:
        session = LessonSession(visit, lesson.deck, lesson)
        while session.drill:
            session.answer(session.questions[session.drill.waiting[0]].answer.text)
        schedule(session)


def backup(players: int, weeks: int, megabytes: int = 0, later: int = 0) -> bytes:
    """Each player has done the same work. With `later`, as other attempts, so many days on."""
    one, device, chance = last_month(), last_month(), random.Random(1)
    then = one.clock() + later * 86_400
    one = one._replace(clock=lambda: then, new_seed=lambda: f"attempt{later}")
    learn(one, [*map(assignment, range(weeks))])
    for player in [Members(device).add(f"Élève {n}") for n in range(players)]:
        for key in one.storage.stored_keys():
            prefix = "" if key.startswith(OF_THE_DEVICE) else player.prefix
            device.storage.put(prefix + key, one.storage.get(key))
    file = backup_of(device.storage)
    for _ in range(5 * megabytes):
        picture = base64.b64encode(chance.randbytes(150_000)).decode()
        file.media[chance.randbytes(16).hex()] = f"data:image/jpeg;base64,{picture}"
    return write_backup(file)


def opening(browser: Browser, url: str, backups: dict[str, bytes]) -> None:
    """One after the other, on one device."""
    profile = browser.new_context(service_workers="block", reduced_motion="reduce")
    profile.add_init_script("window.scheduler = null")  # No warm-up in the background.
    page = profile.new_page()
    page.goto(f"{url}players.html")
    wait(page, "document.documentElement.dataset.state === 'ready'")
    with TemporaryDirectory() as folder:
        file = Path(folder, "backup.json")

        def load() -> None:
            page.evaluate("window.began = false")
            page.set_input_files("#backup-file", file)
            wait(page, DONE)

        for name, content in backups.items():
            file.write_bytes(content)
            tasks = Bench(browser, url).tasks(page, load)
            print(
                f"{name} ({len(content) / 1e6:.1f} MB): main thread {sum(tasks):.0f} ms;", end=" "
            )
            print(f"longest task {max(tasks):.0f} ms.", page.text_content("#backup-status"))
    profile.close()


def main() -> None:
    with chromium() as browser, hosting(tuned_site(ROOT)) as host:
        classes = {
            "20 players, 40 lessons each": backup(20, 40),
            "The same, with other results to join": backup(20, 40, later=1),
        }
        opening(browser, host.url, classes)
        opening(browser, host.url, {"Pictures": backup(1, 1, megabytes=96)})


if __name__ == "__main__":
    main()
