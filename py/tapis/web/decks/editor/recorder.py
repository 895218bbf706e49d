"""The dialog that adds a sound to a deck, from the microphone or from files."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from pyodide.ffi import JsException
from pyscript import window
from pyscript.ffi import to_js

from tapis.decks.wav import RATE, mono_wav
from tapis.texts import Text
from tapis.web import shell
from tapis.web.decks.editor.media_import import LONGEST_SOUND_S
from tapis.web.dom import Element, find
from tapis.web.events import Timer, listen, next_event, on_action
from tapis.web.files import chosen_files
from tapis.web.view import view

RECORD, STOP = Text("S'enregistrer", "Record"), Text("Terminer", "Finish")
ASKING = Text("Autorisez le micro pour commencer.", "Allow the microphone to begin.")
RECORDING = Text("Le micro écoute : parlez.", "The microphone is on: speak.")
NO_MICROPHONE = Text(
    "Aucun micro n'est disponible. Branchez-en un, ou choisissez un fichier.",
    "No microphone is available. Plug one in, or choose a file.",
)
REFUSED = Text(
    "Le micro a été refusé. Autorisez-le dans les réglages du site, près de son adresse, ou "
    "choisissez un fichier.",
    "The microphone was refused. Allow it in the site's settings, beside its address, or choose "
    "a file.",
)
NOT_OFFERED = Text(
    "Ce navigateur n'offre pas le micro ici : il faut une adresse en https. Choisissez un fichier.",
    "This browser offers no microphone here: it takes an https address. Choose a file.",
)


class Recorder:
    def __init__(self, add: Callable[[list[Element]], Awaitable[None]]) -> None:
        self._add, self._dialog = add, find("#deck-sound")
        self._recorder: Element = None
        self._busy = False
        self._limit = Timer()
        on_action("deck-sound", self._open)
        on_action("deck-record", self._press, destroys=True)
        listen(self._dialog, "close", lambda _: self._stop())
        listen(find("#deck-sounds"), "change", lambda event: self._take(chosen_files(event)))

    def _open(self) -> None:
        self._draw(None)
        shell.open_dialog("#deck-sound")

    async def _press(self) -> None:
        if self._busy:
            self._stop()
            return
        self._busy = True
        try:
            sound = await self._record()
        except AttributeError:
            self._draw(NOT_OFFERED)
        except JsException as error:
            refused = getattr(error, "name", "") in ("NotAllowedError", "SecurityError")
            self._draw(REFUSED if refused else NO_MICROPHONE)
        else:
            if self._dialog.open:  # Closing the dialog throws the recording away.
                await self._take([await _as_wav(sound)])
        finally:
            self._busy = False

    async def _record(self) -> Element:
        self._draw(ASKING)
        stream = await window.navigator.mediaDevices.getUserMedia(to_js({"audio": True}))
        try:
            self._recorder = window.MediaRecorder.new(stream)
            self._recorder.start()
            self._draw(RECORDING)
            self._limit.start(1000 * LONGEST_SOUND_S - 700 if self._dialog.open else 0, self._stop)
            return (await next_event(self._recorder, "dataavailable")).data
        finally:
            self._recorder = None
            self._limit.cancel()
            for track in stream.getTracks():
                track.stop()

    def _stop(self) -> None:
        if self._recorder and self._recorder.state == "recording":
            self._recorder.stop()

    async def _take(self, files: list[Element]) -> None:
        self._dialog.close()
        await self._add(files)

    def _draw(self, line: Text | None) -> None:
        view("#deck-sound").mark("data-recording", bool(self._recorder))
        view("[data-action=deck-record]").write((STOP if self._recorder else RECORD)())
        view("#deck-sound-status").write(line() if line else "")


async def _as_wav(recording: Element) -> Element:
    """Browsers record in Opus, which iPads cannot play before iOS 18.4."""
    decoder = window.OfflineAudioContext.new(1, 1, RATE)
    with suppress(JsException):  # Too short to hold a sound: it is then refused as unreadable.
        sound = await decoder.decodeAudioData(await recording.arrayBuffer())
        recording = to_js(mono_wav(sound.getChannelData(0).to_py()))
    return window.File.new(window.Array.of(recording), "audio", type="audio/wav")
