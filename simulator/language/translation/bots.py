"""List bots. Each line names some moves, and the first line that fits a legal move is followed."""

import re
from collections.abc import Sequence

from lark import Tree

from simulator.interface.source import TextLine
from simulator.language.machine.instructions import Liking, Op
from simulator.language.machine.records import ACTOR
from simulator.language.reading.hints import Reader
from simulator.language.reading.lines import Sentence, bot_lines, sentences_of
from simulator.language.reading.names import Vocabulary
from simulator.language.translation import cards, conditions, numbers, players
from simulator.language.translation.code import Label, Operand
from simulator.language.translation.scope import Node, Scope, kind_of
from simulator.language.translation.selections import Cards
from simulator.language.translation.tables import STOP, Tables
from simulator.names import fold

_QUOTING = re.compile(r'(?i)(?:otherwise,? )?(?:choose|pick) "(?P<words>[^"]+)"(?:,? if (?P<condition>.+))?')
_MOST_OPTIONS_NAMED = 8
_OTHER_WORDS = {STOP: ("decline", "pass", "do nothing"), "move": ("put",), "choose": ("pick",), "reveal": ("show",)}


def _with_verbs(tables: Tables) -> Vocabulary:
    vocabulary = tables.script.vocabulary.copy()
    for verb in tables.verbs:
        vocabulary.add(verb, "VERB", verb)
        for other in _OTHER_WORDS.get(verb, ()):
            if other not in tables.verbs:
                vocabulary.add(other, "VERB", verb)
    return vocabulary


def write_bot(tables: Tables, text: Sequence[TextLine]) -> Label:
    reader: Reader = tables.once("bots' reader", lambda: Reader(_with_verbs(tables)))
    scope = Scope.of_new_routine(tables)
    you = scope.copy(ACTOR)
    scope = scope.but(you=you, actor=you, viewer=you)
    for sentence in sentences_of(bot_lines(text, tables.problems)[1], reader.vocabulary.phrases):
        with tables.problems.gather(), scope.until() as onward:
            scope.routine.start_afresh()
            inner = scope.saying().but(sentence=sentence)
            if quoting := _QUOTING.fullmatch(sentence.text):
                _quoted_wish(inner, reader, quoting["words"], quoting["condition"], onward)
            else:
                _parse(reader, sentence, tables)
                _wish(inner, sentence.tree, onward)
    scope.emit(Op.HALT)
    return scope.routine.entry


def _quoted_wish(scope: Scope, reader: Reader, words: str, condition: str | None, onward: Label) -> None:
    """It takes an option that a replay shows as `chooses "..."`, by some of its words."""
    tables = scope.tables
    assert scope.sentence
    plain = {
        number: (site.shown or site.words).removeprefix("chooses ")
        for number, site in enumerate(tables.sites)
        if site.is_plain
    }
    fitting = [number for number, shown in plain.items() if fold(words) in fold(shown)]
    if not fitting:
        options = ", ".join(list(dict.fromkeys(plain.values()))[:_MOST_OPTIONS_NAMED])
        raise scope.error(f"no option has those words. Those that can be quoted are: {options or 'none'}.")
    if condition:
        test = Sentence(condition, scope.sentence.place)
        reader.parse(test, "condition")
        conditions.require(scope.but(sentence=test), test.tree, onward)
    for number in fitting:
        verb = tables.verbs.index(tables.sites[number].verb)
        scope.emit(Op.LIKE, verb, Liking.SITE, scope.constant(number), scope.get(Op.OFFERED, verb))


def _parse(reader: Reader, sentence: Sentence, tables: Tables) -> None:
    if sentence.body is not None:
        raise sentence.error(
            'a bot\'s lines have no colons. Put the condition last, as in "take Gold if you have no Gold".'
        )
    words = [word for word in fold(sentence.text).replace(",", " ").split() if word != "otherwise"]
    verbs = [verb.split()[0] for verb in reader.vocabulary.names["VERB"]]
    if not reader.fits(sentence, "wish") and words[:1] and words[0] not in verbs:
        raise sentence.error(
            f'no choice in this game is to "{words[0]}". Start with one of: {", ".join(tables.verbs)}.'
        )
    short, _, place = sentence.text.partition(" to ")
    if place and not reader.fits(sentence, "wish") and reader.fits(Sentence(short, sentence.place), "wish"):
        raise sentence.error(f'a bot\'s line does not say where cards go. Write "{short}", and then any "if".')
    reader.parse(sentence, "wish")


def _wish(scope: Scope, node: Node, onward: Label) -> None:
    tables = scope.tables
    verb = tables.verbs.index(node.children[0].thing)
    wanted: Node = next((child for child in node.children[1:2] if kind_of(child).startswith("wanted")), None)
    offered = scope.get(Op.OFFERED, verb)
    if node.children[-1] is not wanted and len(node.children) > 1:
        conditions.require(scope, node.children[-1], onward)
    liking = Liking.ANY
    number: Operand = tables.zero
    match kind_of(wanted) if wanted else "":
        case "wanted_cards" if scope.text_of(wanted).lower() not in ("it", "that card"):
            liking = Liking.CARDS
            offered = cards.among(scope, wanted.children[0], Cards(offered))
        case "wanted_players":
            liking, number = Liking.SEATS, players.seats(scope, wanted.children[0])
        case "wanted_number" if not _offers_numbers(tables, tables.verbs[verb]):
            liking = Liking.CARDS
            offered = cards.among(scope, _as_cards(scope, wanted, tables.verbs[verb]), Cards(offered))
        case "wanted_number":
            inner = wanted.children[0]
            column = inner.children[0].thing.column if kind_of(inner) == "a_tag" else None
            liking = Liking.NUMBER
            number = conditions.comparable(scope, inner, column).cell if column else numbers.value(scope, inner).cell
        case "wanted_extreme":
            liking = Liking.HIGHEST if kind_of(wanted.children[0]) == "most" else Liking.LOWEST
    scope.emit(Op.LIKE, verb, liking, number, offered)


def _offers_numbers(tables: Tables, verb: str) -> bool:
    sites = [site for site in tables.sites if site.verb == verb]
    return any(site.has_amount or re.search("{number}|{word}", site.words) for site in sites)


def _as_cards(scope: Scope, wanted: Node, verb: str) -> Node:
    """In "play a Knight", the tag could as well have been a word to name."""
    inner = wanted.children[0]
    if kind_of(inner) != "a_tag":
        fix = 'Say which cards, or quote an option as a replay shows it, as in: choose "draw 2 cards".'
        raise scope.error(f'no choice in this game is to "{verb}" a number. {fix}')
    return Tree("described", [Tree("kinds", [Tree("noun", [Tree("tag", inner.children)])])])
