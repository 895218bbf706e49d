"""Why a list, a link or a file is refused. The page has a sentence for each reason."""

from enum import Enum, auto


class Problem(Enum):
    WORKBOOK = auto()
    DOCUMENT = auto()
    PICTURE = auto()
    BINARY = auto()
    EMPTY = auto()
    LIST_TOO_LARGE = auto()
    LINE_TOO_LONG = auto()
    TOO_MANY_PAIRS = auto()
    TOO_FEW_PAIRS = auto()
    HAS_PICTURES = auto()
    LINK_CUT_OFF = auto()
    LINK_DAMAGED = auto()
    LINK_NEWER = auto()
    LINK_TOO_LARGE = auto()
    NOT_A_DECK_FILE = auto()
    FILE_DAMAGED = auto()
    FILE_NEWER = auto()
    FILE_TOO_LARGE = auto()
    TEXT_TOO_LONG = auto()
    MEDIA_TOO_LARGE = auto()
    WORKBOOK_PROTECTED = auto()
    WORKBOOK_DAMAGED = auto()
    WORKBOOK_TOO_LARGE = auto()
    WORKBOOK_TOO_WIDE = auto()
    ARCHIVE = auto()


class Refused(Exception):
    def __init__(self, problem: Problem) -> None:
        super().__init__(problem.name)
        self.problem = problem
