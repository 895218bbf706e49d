"""Ties the lesson's screens to its session: presses go in, and each change is drawn."""

from pyscript import document, window

from tapis.backups import PLANS
from tapis.lessons.assignment import STEPS, Step
from tapis.lessons.session import LessonSession
from tapis.texts import Text
from tapis.web import messages
from tapis.web.backup_offer import BackupOffer
from tapis.web.decks import picture_store, speech
from tapis.web.events import listen, on_action
from tapis.web.lesson.views.boards import Table
from tapis.web.lesson.views.word_list import WordList
from tapis.web.lesson.views.writing import Writing, draw_score
from tapis.web.people.send_result import Sender
from tapis.web.people.who import note_signed
from tapis.web.speech import has_voice
from tapis.web.view import view

UNNAMED = Text("Les mots de la leçon", "The words of the lesson")
COUNTS = {
    Step.LIST: Text("{total:paire|paires} à apprendre", "{total:pair|pairs} to learn"),
    Step.MATCH: Text("Paires associées : {n} sur {total}", "Pairs matched: {n} of {total}"),
    Step.MEMORY: Text("Paires retrouvées : {n} sur {total}", "Pairs found: {n} of {total}"),
    Step.WRITE: Text("Mots écrits : {n} sur {total}", "Words written: {n} of {total}"),
    Step.END: Text("{total:paire travaillée|paires travaillées}", "{total:pair|pairs} worked on"),
}
LEFT = Text("Entraînement : {n:mot|mots} à écrire", "Practice: {n:word|words} to write")
PRACTISE, WRITE_ALL = (
    Text("S'entraîner", "Practise"),
    Text("Écrire les mots", "Write the words"),
)
START, GO_ON = Text("Commencer", "Start"), Text("Continuer", "Go on")
READ = Text("Lisez bien la liste.", "Read the list carefully.")
FINISHED = Text("Bravo, la leçon est terminée !", "Well done, the lesson is finished!")
FLAWLESS = Text("Aucune erreur : rien à revoir", "No mistake: nothing to look at again")
TO_REVIEW = Text("{n:paire|paires} à revoir", "{n:pair|pairs} to look at again")


async def bind(session: LessonSession) -> None:
    deck = session.words.deck
    await speech.prepare(deck)
    await picture_store.find_pictures(deck.pictures)
    table, words = Table(session), WordList(session.words, session.refresh)
    sender, writing = Sender(lambda: _signed(session)), Writing(session.answer, session.claim)
    offer = BackupOffer("#backup-offer", PLANS)
    if deck.heard is not None and not has_voice(deck.languages[deck.heard]):
        session.heard = None
    # Each of these puts another button, or a card, under the finger.
    on_action("start", session.leave_list, destroys=True)
    on_action("list", session.show_list, destroys=True)
    on_action("again", session.start_again, destroys=True)
    on_action("undo", session.undo, destroys=True)
    on_action("other-attempt", session.other_attempt, destroys=True)
    on_action("practise", session.practise, destroys=True)
    on_action("stop-practising", session.stop_practising, destroys=True)
    on_action("send-result", lambda: sender.offer(session.result))
    await table.load()
    session.watchers.append(lambda: _draw(session, table, words, writing))
    session.watchers.append(lambda: offer.draw(session.screen is Step.END))
    listen(window, "storage", lambda _: window.location.reload() if session.is_outdated else None)
    session.refresh()


def _signed(session: LessonSession) -> None:
    session.note_signed()
    note_signed()


def _draw(session: LessonSession, table: Table, words: WordList, writing: Writing) -> None:
    main, screen, step = view("main"), session.screen, session.progress.step
    arrives = main.marks.get("data-screen", screen) != screen
    main.mark("data-screen", screen)
    last = session.progress.practice or session.progress.written
    main.mark("data-verdict", last.verdict if last else None)
    _draw_progress(session)
    draw_score(session.progress.written if screen is Step.END else None)
    view("[data-action=list]").mark("hidden", Step.LIST not in session.steps)
    view("[data-action=stop-practising]").mark("hidden", step is not Step.END)
    view("[data-action=start]").write((START if step is Step.LIST else GO_ON)())
    view("[data-action=again]").mark("hidden", step is Step.LIST)
    view("[data-action=undo]").mark("hidden", not session.given_up)
    view("[data-action=other-attempt]").mark("hidden", not session.progress.others)
    title = view("#sheet h2")
    if screen is Step.LIST:
        title.write(session.lesson.name or UNNAMED())
        words.draw(list(session.words.pairs))
        messages.say(READ())
    elif screen is Step.END:
        title.write(TO_REVIEW(n=len(session.to_review)) if session.to_review else FLAWLESS())
        words.draw(session.to_review)
        view("[data-action=practise]").mark("hidden", not session.to_practise)
        view("[data-action=practise]").write((PRACTISE if session.to_review else WRITE_ALL)())
        messages.say(FINISHED(), outcome="win")
    elif session.drill:
        writing.draw(session.drill, session.questions, session.is_alone)
    else:
        table.draw(take_focus=arrives)
    if arrives and screen in (Step.LIST, Step.END) and document.hasFocus():
        view("#sheet").element.scrollTop = 0
        title.element.focus()


def _draw_progress(session: LessonSession) -> None:
    step, total = session.progress.step, len(session.words.pairs)
    total = len(session.questions) if step is Step.WRITE else total
    done, place = session.progress.done(session.words), list(Step).index(step)
    for number, each in enumerate(STEPS):
        item = view(f"#steps [data-step={each}]")
        item.mark("hidden", each not in session.steps)
        item.mark("aria-current", "step" if each is step else None)
        share = 1 if number < place else done / total if each is step and place else 0
        item.mark("style", f"--done: {share:.3f}")
    if step is Step.END and session.drill:
        view("#count").write(LEFT(n=len(set(session.drill.waiting))))
    else:
        view("#count").write(COUNTS[step](n=done, total=total))
