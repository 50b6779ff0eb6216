"""How large a game written as text may be. The interpreter's records are sized by these."""

from simulator.kit.events import MAX_CARDS

MAX_LINES = 1_000
MAX_LINE_LENGTH = 1_000  # characters, of a line or a cell
MAX_WORDS = 80  # in a sentence
MAX_NESTING = 12  # blocks in blocks, brackets in brackets, or named things that use each other
MAX_NUMBER = 1_000_000

MAX_KINDS = MAX_CARDS
MAX_COPIES = 2_000  # cards and dice in all
MAX_PILES = 120  # each player's counted apart
MAX_HIDDEN_PILES = 50
MAX_CARD_COUNTERS = 12
MAX_TIEBREAKS = 6
MAX_MELD_SHAPES = 4
MAX_CARDS_TO_MELD = 62
MAX_TOTAL = 1_000  # that cards may have to add up to
MAX_MELDS = 1_024  # that can be made from the cards at hand
MAX_VERBS = 63
MAX_SECRET_PICKS = 64  # by one player, in one `everyone at once`

MAX_INSTRUCTIONS = 32_000
MAX_DEPTH = 24  # triggers and card texts that set each other off
MAX_PASSES = 200_000  # through all loops, between two decisions
MAX_PASSES_A_GAME = 5_000_000
