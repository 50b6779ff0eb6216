"""A whole game, parsed: every sentence of its rules and its cards, with every name known."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from simulator.errors import InputError, Place, Problems
from simulator.interface.source import Source
from simulator.language.reading.deck import Deck, read_deck
from simulator.language.reading.declarations import Declarations, head_of, read_declarations
from simulator.language.reading.definitions import add_definition, parse_definitions
from simulator.language.reading.hints import Reader
from simulator.language.reading.lines import Line, Sentence, sentences_of
from simulator.language.reading.names import (
    Action,
    Column,
    Definition,
    Facing,
    Holds,
    Input,
    Pile,
    Vocabulary,
    Whose,
)
from simulator.language.reading.words import are_alike, plain, spelling_of
from simulator.names import closest

CARD_EVENTS = ("play", "take", "discard", "draw")
_INPUTS = {"number": Input.NUMBER, "player": Input.PLAYER, "card": Input.CARD, "die": Input.CARD, "pile": Input.PILE}
_PARTICIPLES = {
    "take": "taken", "draw": "drawn", "buy": "bought", "sell": "sold", "build": "built", "give": "given",
    "steal": "stolen", "spend": "spent", "win": "won", "lose": "lost", "pay": "paid", "lay": "laid", "hide": "hidden",
    "throw": "thrown", "fight": "fought", "catch": "caught", "make": "made", "find": "found", "keep": "kept",
}  # fmt: skip
_SECTIONS = ("setup", "play", "winner")
_HEADS = (
    *_SECTIONS,
    "game",
    "players",
    "cards",
    "dice",
    "assumed",
    "the table has",
    "each player has",
    "each card has",
)


@dataclass
class Example:
    title: str
    players: int
    line: Line
    steps: list[Sentence]
    answers: list[str]


@dataclass
class Script:
    declared: Declarations
    deck: Deck
    vocabulary: Vocabulary
    reader: Reader
    box: Pile
    file: str
    sections: dict[str, list[Sentence]] = field(default_factory=dict)
    definitions: list[Definition] = field(default_factory=list)
    actions: list[Action] = field(default_factory=list)
    triggers: list[Sentence] = field(default_factory=list)
    examples: list[Example] = field(default_factory=list)
    own_texts: dict[Any, Column] = field(default_factory=dict)  # by event: a verb, or an action
    lasting: list[tuple[Column, Pile]] = field(default_factory=list)

    def of_rules(self) -> Iterator[Sentence]:
        """Every sentence of the rules file that a game can run."""
        blocks = (*self.sections.values(), self.triggers, *(action.body for action in self.actions))
        for block in blocks:
            for sentence in block:
                yield from sentence.walk()

    def of_cards(self) -> Iterator[tuple[int, Column, Sentence]]:
        for column in self.deck.columns.values():
            for kind, block in column.sentences.items():
                yield from ((kind, column, inner) for sentence in block for inner in sentence.walk())

    def trees(self, with_examples: bool = True) -> Iterator[Any]:
        """Every node of every sentence."""
        sentences = [*self.of_rules(), *(sentence for _, _, sentence in self.of_cards())]
        sentences += [definition.sentence for definition in self.definitions]
        if with_examples:
            sentences += [inner for example in self.examples for step in example.steps for inner in step.walk()]
        for tree in {id(sentence.tree): sentence.tree for sentence in sentences if sentence.tree}.values():
            yield from tree.iter_subtrees()


def read_script(source: Source, problems: Problems) -> Script:
    """A sentence that cannot be parsed has no tree, and adds to the problems."""
    file = str(Path(source.file).with_name(source.code))
    declared = read_declarations(source.text, file, problems)
    vocabulary = Vocabulary()
    box = Pile("the box", Whose.TABLE, Facing.UP)
    _teach_declared(vocabulary, declared, box)
    script = Script(declared, read_deck(source.sheets, vocabulary, problems), vocabulary, Reader(vocabulary), box, file)
    for counter, name, line in declared.word_counters:
        counter.column = vocabulary.find(name, "COLUMN")
        if not isinstance(counter.column, Column) or counter.column.holds not in (Holds.WORDS, Holds.NAMES):
            counter.column = None
            problems.keep(line.error(f'no column of words is called "{name}". For a number, write "from 0".'))
    if declared.cooperative and declared.team_size:
        problems.add(Place.in_file(file), "players who work together cannot also be in teams.")
    for line in declared.others:
        with problems.gather():
            _sort_line(script, line)
    if "play" not in script.sections:
        problems.add(
            Place.in_file(file), 'there is no "play:" block. Add one, with the game\'s turns or rounds under it.'
        )
    _teach_abilities(script)
    parse_definitions(script.definitions, script.reader, problems)
    for name, block in script.sections.items():
        _parse_block(script, block, problems, "criterion" if name == "winner" else "step")
    for block in (*(action.body for action in script.actions), *(example.steps for example in script.examples)):
        _parse_block(script, block, problems)
    _parse_block(script, script.triggers, problems, head="trigger")
    for column in script.deck.columns.values():
        with problems.gather():
            _parse_column(script, column, problems)
    return script


def _teach_declared(vocabulary: Vocabulary, declared: Declarations, box: Pile) -> None:
    for pile in (box, *declared.piles):
        vocabulary.add(pile.name, "PILE", pile)
    for setting in declared.settings:
        vocabulary.add(setting.name, "FLAG" if setting.is_flag else "SETTING", setting)
    for counter in declared.counters:
        if counter.whose is Whose.CARD and counter.is_flag:
            vocabulary.add(counter.name, "CARD_FLAG", counter)
            for prefix in ("un", "un ", "not ", "non "):
                vocabulary.add(prefix + counter.name, "NOT_CARD_FLAG", counter)
        elif counter.whose is Whose.CARD:
            vocabulary.add(counter.name, "COLUMN", counter)
        elif counter.holds_player:
            vocabulary.add(counter.name, "PLAYER_COUNTER", counter)
        else:
            vocabulary.add(counter.name, "FLAG" if counter.is_flag else "COUNTER", counter)


def _teach_abilities(script: Script) -> None:
    """A card with text under "when scrapped" has "a scrap ability", unless the game has its own use for that word."""
    nouns = [noun for noun in ("ability", "effect") if not script.vocabulary.phrases.look_up(noun)]
    for column in script.deck.columns.values():
        if column.holds is Holds.TEXT and column.cells and not column.name.startswith("while"):
            with suppress(InputError):  # which is raised again when its cells are read
                event = _event_of(script, column)
                for name in (f"{getattr(event, 'verb', event)} {noun}" for noun in nouns):
                    if not script.vocabulary.phrases.look_up(name):
                        script.vocabulary.add(name, "ABILITY", column)


def _body(script: Script, line: Line) -> list[Sentence]:
    rest = head_of(line)[1]
    lines = [Line(rest, line.place, under=line.under)] if rest else line.under
    if rest and not rest.endswith(":"):
        lines = [Line(rest, line.place), *line.under]
    if not lines:
        raise line.error("there is nothing under this. Indent its lines, or delete it.")
    return sentences_of(lines, script.vocabulary.phrases)


def _sort_line(script: Script, line: Line) -> None:
    head, rest = head_of(line)
    if line.is_in_doubt:
        script.sections.setdefault(head.rstrip("."), [])
        return
    if ":" not in line.text:
        guess = closest(head, _HEADS, 0.8)
        fix = f'Did you mean "{guess}:"?' if guess else 'Indent it under "setup:" or "play:", or start a note with #.'
        raise line.error(f"a line at the margin needs a colon. {fix}")
    if head in _SECTIONS:
        if head in script.sections:
            raise line.error(f'there are two "{head}:" blocks. Join them.')
        script.sections[head] = []
        script.sections[head] = _body(script, line)
    elif head.startswith("to "):
        _add_action(script, line, head.removeprefix("to "))
    elif re.match(r"(when|whenever|after|at) ", head):
        script.triggers += sentences_of([line], script.vocabulary.phrases)
    elif said := re.fullmatch(r"example(?: (?:with|for) ([1-8]) players?)?", head):
        script.examples.append(_example(script, line, rest, said[1]))
    elif re.fullmatch(r".+ (if|is|are)", head):
        text = " ".join([rest, *(under.text for under in line.under)]).strip().rstrip(".")
        add_definition(script.definitions, script.vocabulary, line, head, Sentence(text, line.place))
    else:
        guess = closest(head, _HEADS, 0.7)
        others = (
            'It may be "setup:", "play:", "winner:", "to ACTION:", "when ...:", "at the end of the game:", '
            '"a NAME is:" or "example:".'
        )
        raise line.error("this cannot stand at the margin. " + (f'Did you mean "{guess}:"?' if guess else others))


def _add_action(script: Script, line: Line, words: str) -> None:
    parts = re.split(r"\(([^()]*)\)", words)
    chunks = [spelling_of(part) for part in parts[::2]]
    typed = [re.sub(r"^(an?|the|some) ", "", part.strip()) for part in parts[1::2]]
    tags = {name: script.vocabulary.find(name, "TAG") for name in typed if name.removesuffix("s") not in _INPUTS}
    inputs = [Input.CARD if name in tags else _INPUTS[name.removesuffix("s")] for name in typed]
    if not chunks[0] or not all(word.isalnum() for chunk in chunks for word in chunk):
        raise line.error('an action\'s name starts with a word, as in "to buy (a card):", and has no marks in it.')
    action = Action(" ".join(word for chunk in chunks for word in chunk), chunks, inputs, line)
    action.tag = next(iter(tags.values()), None)
    if action.name in (*CARD_EVENTS, "move", "put", "give", "choose", "stop", "pay", "shuffle", "roll", "name"):
        raise line.error(f'"{action.name}" already means something in every game. Choose another word.')
    if any(other.name == action.name for other in script.actions):
        raise line.error(f'there is already an action called "{action.name}". Rename one.')
    script.actions.append(action)
    script.vocabulary.add(action.verb, "ACTION", action)
    if None in tags.values() or len(set(inputs)) < len(inputs):  # its name is known now, so its uses are not blamed
        raise line.error(
            "an action's inputs are (a number), (a player), (a pile) and (a card), each at most once. For the last, a "
            "tag will do, as in (a spell). For a second card, have the action choose one as its first step."
        )
    action.body = _body(script, line)


def _example(script: Script, line: Line, title: str, players: str | None) -> Example:
    counts = script.declared.players
    usual = next((count for count in counts if count > 1), 1)
    if players and int(players) not in counts:
        raise line.error(f"the game is not for {players} players.")
    if not line.under:
        raise line.error('put its steps under "example:", and end them with a line such as "expect your points is 5".')
    answers = [entry for entry in line.under if head_of(entry)[0] == "answers"]
    steps = sentences_of([entry for entry in line.under if entry not in answers], script.vocabulary.phrases)
    typed = [answer.strip() for entry in answers for answer in head_of(entry)[1].split(";") if answer.strip()]
    return Example(title or line.comment, int(players or usual), line, steps, typed)


def _parse_block(
    script: Script, block: Sequence[Sentence], problems: Problems, step: str = "step", head: str = "head"
) -> None:
    for sentence in block:
        with problems.gather():
            if sentence.body == []:
                raise sentence.error("nothing follows this colon. Indent the lines that belong to it.")
            if not sentence.is_in_doubt:
                script.reader.parse(sentence, step if sentence.body is None else head)
        _parse_block(script, sentence.body or (), problems)


def _parse_column(script: Script, column: Column, problems: Problems) -> None:
    if column.holds not in (Holds.TEXT, Holds.FORMULAS) or not column.cells:
        return
    starts = ("formula", "head")
    if column.holds is Holds.TEXT and column.name.startswith("while"):
        script.lasting.append((column, _pile_of(script, column)))
        starts = ("lasting_boost", "trigger")
    elif column.holds is Holds.TEXT:
        script.own_texts[_event_of(script, column)] = column
        starts = ("step", "head")
    for kind, (text, place) in column.cells.items():
        with problems.gather():
            column.sentences[kind] = sentences_of([Line(plain(text), place)], script.vocabulary.phrases)
            _parse_block(script, column.sentences[kind], problems, *starts)


def _header_error(column: Column, words: str) -> Exception:
    place = next(iter(column.cells.values()))[1]
    return Line(column.name, place).error(words, ' If the column is only a note, start its header with "#".')


def _pile_of(script: Script, column: Column) -> Pile:
    words = column.name.removeprefix("while ").removeprefix("this is ")
    for name in (words, re.sub(r"^(in|on) (your |the |a )?", "", words)):
        if pile := script.vocabulary.find(name, "PILE"):
            return pile  # type: ignore[no-any-return]
    piles = ", ".join(pile.name for pile in script.declared.piles)
    raise _header_error(column, f'this header must name a pile, as in "while in hand". The piles are: {piles}.')


def _participles(verb: str) -> list[str]:
    usual = verb + "d" if verb.endswith("e") else re.sub("(?<=[^aeiou])y$", "i", verb) + "ed"
    return [_PARTICIPLES.get(verb, usual), verb + verb[-1] + "ed", verb]


def _event_of(script: Script, column: Column) -> Any:
    """The verb or the action after which a column such as "when played" is carried out."""
    events: dict[Any, tuple[str, ...]] = {verb: (verb,) for verb in CARD_EVENTS}
    events |= {action: action.chunks[0] for action in script.actions if Input.CARD in action.inputs}
    typed = spelling_of(re.sub(r"^when (this is |it is )?", "", column.name))
    for event, words in events.items():
        if any(are_alike(typed, (participle, *words[1:])) for participle in _participles(words[0])):
            if event in script.own_texts:
                raise _header_error(column, f'"{script.own_texts[event].name}" means the same. Join the two columns.')
            return event
    headers = [" ".join(("when", _participles(words[0])[0], *words[1:])) for words in events.values()]
    words_ = f'nothing in the rules does this to a card. Choose from: {", ".join(headers)}; or add "to VERB (a card):".'
    raise _header_error(column, words_)
