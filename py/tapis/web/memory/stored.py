"""What Memory keeps in the browser. docs/formats.md describes each format."""

from tapis.memory.deck import read_deck, write_deck
from tapis.memory.records import read_records, write_records
from tapis.memory.settings import Options, Settings, read_options, read_settings
from tapis.memory.shelf import read_shelf, write_shelf
from tapis.web.storage import Slot

GAMES = Slot("memory.games", 1, read_shelf, write_shelf)
DECK_IN_PLAY = Slot("memory.deck", 1, read_deck, write_deck)
SETTINGS = Slot("memory.settings", 1, read_settings, Settings._asdict)
OPTIONS = Slot("memory.options", 1, read_options, Options._asdict)
RECORDS = Slot("memory.records", 1, read_records, write_records)
