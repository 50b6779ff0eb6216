"""A game's own names for descriptions, sums, conditions and melds."""

import re
from contextlib import suppress
from typing import Any

from lark import Tree

from simulator.errors import InputError, Problems
from simulator.language.reading.hints import Reader
from simulator.language.reading.lines import Line, Sentence
from simulator.language.reading.names import Definition, Vocabulary
from simulator.language.reading.words import spelling_of

# How a definition's head can read. For each sort, what its meaning may be parsed as, and the terminal that it then is.
_HEADS = {
    "card if": r"(?:an?|each) (?:card|die) is (?:an? )?(?P<name>.+) if",
    "if": r"(?:a player is |you are )?(?P<name>.+) if",
    "card's": r"(?:an?|each) (?:card|die)'s (?P<name>.+) (?:is|are)",
    "a": r"an? (?P<name>.+) (?:is|are)",
    "the": r"(?:the |your |a player's )?(?P<name>.+) (?:is|are)",
}
_DEFINED_AS = {
    "card if": {"condition": "KIND"},
    "if": {"condition": "CONDITION"},
    "card's": {"formula": "COLUMN"},
    "a": {"players": "PLAYERS", "melds": "MELD", "cards": "KIND"},
    "the": {"formula": "NUMBER", "players": "PLAYERS", "cards": "GROUP"},
}


def add_definition(known: list[Definition], vocabulary: Vocabulary, line: Line, head: str, sentence: Sentence) -> None:
    """Until it is parsed, its `terminal` holds its sort."""
    is_personal = head.startswith(("your ", "a player's "))
    heads = {"the": _HEADS["the"]} if is_personal and not head.endswith(" if") else _HEADS
    sort, name = next((sort, said["name"]) for sort, form in heads.items() if (said := re.fullmatch(form, head)))
    if sort == "if":
        name = re.sub("^(an?|the|your) ", "", name)
    owner, is_owned, thing = name.partition("'s ")
    if is_owned and sort == "a" and vocabulary.find(owner, "COLUMN"):
        fix = f'Write "your {thing} is: ...", say "cards of that {owner}" in it, and use it under "for each {owner}".'
        raise line.error(f"a definition can be a card's or a player's, and not a {owner}'s. {fix}")
    if "(" in name:
        fix = 'Make it an action, such as "to lay (a card) on (a pile):", whose first line is "only if ...".'
        raise line.error(f"a definition takes no inputs. {fix}")
    if not sentence.text or not spelling_of(name):
        raise line.error('a definition reads "a NAME is: ..." or "the NAME is: ...", with its meaning after the colon.')
    if any(spelling_of(other.name) == spelling_of(name) for other in known):
        raise line.error(f'"{name}" is defined twice. Rename one.')
    if any(spelling_of(meaning.thing.name) == spelling_of(name) for meaning in vocabulary.phrases.look_up(name)):
        raise line.error(f'"{name}" is already the name of something in this game. Choose another.')
    known.append(Definition(name, sentence, sort, is_personal))


def parse_definitions(definitions: list[Definition], reader: Reader, problems: Problems) -> None:
    """Each may use the others, in any order, but never in a circle."""
    waiting = list(definitions)
    while waiting:
        count = len(waiting)
        for definition in list(waiting):
            with suppress(InputError):  # which is raised again below
                if _parse(definition, reader):
                    waiting.remove(definition)
        if len(waiting) == count:
            break
    for definition in waiting:  # so that the sentences which use one are not blamed too
        for terminal in _DEFINED_AS[definition.terminal].values():
            reader.vocabulary.add(definition.name, terminal, definition)
    found = len(problems.found)
    for definition in waiting:
        with problems.gather():
            reader.parse(definition.sentence, *_likely_sorts(definition))
        definition.sentence.tree = None
    if waiting and len(problems.found) == found:
        problems.keep(waiting[0].sentence.error(f'"{waiting[0].name}" depends on itself, and so has no meaning.'))


def _likely_sorts(definition: Definition) -> list[str]:
    """Any number could be the start of a meld, so a fault is put down to one only if it speaks of a set or a run."""
    is_like_a_meld = re.search(r"\b(one|same|run|row|sequence|consecutive)\b", definition.sentence.text)
    return [sort for sort in _DEFINED_AS[definition.terminal] if sort != "melds" or is_like_a_meld]


def _parse(definition: Definition, reader: Reader) -> bool:
    sentence = definition.sentence
    sorts = _DEFINED_AS[definition.terminal]
    start = next((start for start in sorts if reader.fits(sentence, start)), None)
    if start is None:
        return False
    if start == "formula" and sentence.tree.data == "count_cards" and "cards" in sorts and not _counts(sentence):
        start = "cards" if reader.fits(sentence, "cards") else start
    if definition.terminal == "card if":
        card_or_die: Tree[Any] = Tree("kinds", [Tree("noun", [Tree("anything", [])])])
        sentence.tree = Tree("described", [card_or_die, Tree("where", [sentence.tree])])
    definition.terminal = sorts[start]
    reader.vocabulary.add(definition.name, definition.terminal, definition)
    return True


def _counts(sentence: Sentence) -> bool:
    """Without "the number of", "your units in field" are the cards themselves."""
    return "number" in spelling_of(sentence.text)[:2]
