"""Ties the lesson's screens to its session: presses go in, and each change is drawn."""

from pyscript import document

from tapis.memory.lesson.progress import Step
from tapis.memory.lesson.session import Session
from tapis.texts import Text
from tapis.web import messages
from tapis.web.decks import picture_store, speech
from tapis.web.decks.send_result import Sender
from tapis.web.events import on_action
from tapis.web.lesson.table.boards import Table
from tapis.web.lesson.table.word_list import WordList
from tapis.web.view import view

UNNAMED = Text("Les mots de la leçon", "The words of the lesson")
COUNTS = {
    Step.LIST: Text("{total:paire|paires} à apprendre", "{total:pair|pairs} to learn"),
    Step.MATCH: Text("Paires associées : {n} sur {total}", "Pairs matched: {n} of {total}"),
    Step.MEMORY: Text("Paires sues : {n} sur {total}", "Pairs known: {n} of {total}"),
    Step.END: Text("Paires sues : {n} sur {total}", "Pairs known: {n} of {total}"),
}
START, GO_ON = Text("Commencer", "Start"), Text("Continuer", "Go on")
READ = Text("Lisez bien la liste.", "Read the list carefully.")
FINISHED = Text("Bravo, la leçon est terminée !", "Well done, the lesson is finished!")
FLAWLESS = Text("Aucune erreur : rien à revoir", "No mistake: nothing to look at again")
TO_REVIEW = Text("{n:paire|paires} à revoir", "{n:pair|pairs} to look at again")


async def bind(session: Session) -> None:
    deck = session.words.deck
    await speech.prepare(deck)
    await picture_store.find_pictures(deck.pictures)
    table, words = Table(session), WordList(session.words, session.refresh)
    sender = Sender()
    # Each of these puts another button, or a card, under the finger.
    on_action("start", session.leave_list, destroys=True)
    on_action("list", session.show_list, destroys=True)
    on_action("again", session.start_again, destroys=True)
    on_action("undo", session.undo, destroys=True)
    on_action("send-result", lambda: sender.offer(session.result))
    await table.load()
    session.watchers.append(lambda: _draw(session, table, words))
    session.refresh()


def _draw(session: Session, table: Table, words: WordList) -> None:
    main, screen, step = view("main"), session.screen, session.progress.step
    arrives = main.marks.get("data-screen", screen) != screen
    main.mark("data-screen", screen)
    _draw_progress(session)
    view("[data-action=start]").write((START if step is Step.LIST else GO_ON)())
    view("[data-action=again]").mark("hidden", step is Step.LIST)
    view("[data-action=undo]").mark("hidden", not session.given_up)
    title = view("#sheet h2")
    if screen is Step.LIST:
        title.write(session.words.deck.name or UNNAMED())
        words.draw(list(session.words.pairs))
        messages.say(READ())
    elif screen is Step.END:
        title.write(TO_REVIEW(n=len(session.to_review)) if session.to_review else FLAWLESS())
        words.draw(session.to_review)
        messages.say(FINISHED(), outcome="win")
    else:
        table.draw(take_focus=arrives)
    if arrives and screen in (Step.LIST, Step.END) and document.hasFocus():
        view("#sheet").element.scrollTop = 0
        title.element.focus()


def _draw_progress(session: Session) -> None:
    step, total = session.progress.step, len(session.words.pairs)
    done, place = session.progress.done(session.words), list(Step).index(step)
    for number, each in enumerate((Step.LIST, Step.MATCH, Step.MEMORY)):
        item = view(f"#steps [data-step={each}]")
        item.mark("aria-current", "step" if each is step else None)
        share = 1 if number < place else done / total if each is step and place else 0
        item.mark("style", f"--done: {share:.3f}")
    view("#count").write(COUNTS[step](n=done, total=total))
