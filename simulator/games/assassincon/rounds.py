"""Round setup, the end of a round, and the end of the game."""

from evenhand import kit
from evenhand.kit import NONE, Pile, Result, World, inline_rule, rule, say, scratch

from .records import COLOURS, LETTERS, Breakdown, Content, Counter, Ending, Phase, PointsFrom, Role, Six, State, Table
from .ring import clockwise, show_colour, take_target_card
from .words import tell


@rule
def setup(game: State, content: Content, world: World) -> None:
    start_round(game, content, world)
    if has_lead(content):
        kit.role(world, 0, Role.FIRST_LEAD)
    # Only the first round's room is rated: how many more a player is dealt depends on how the game goes.
    for seat in range(content.players):
        kit.dealt(world, seat, starting_room(game, seat))


@inline_rule
def has_lead(content: Content) -> bool:
    """The Lead only picks among calls and orders eliminations, so the Introductory Scenario has none."""
    return content.rules.strikes_in_order or (content.rules.guards and content.rules.lead_picks_call)


@inline_rule
def starting_room(game: State, seat: int) -> int:
    return game.table.trail[0].pawns[game.seats[seat].colour].room


@rule
def start_round(game: State, content: Content, world: World) -> None:
    table = game.table
    table.round += 1
    table.turn = table.hunt_count = 0
    table.phase = Phase.PLANNING
    table.remaining = content.players
    game.hidden.asked = 0
    say("# Round {number}", number=table.round)
    if has_lead(content):
        say("{seat} is the Lead Assassin.", table.lead)
    place_pawns(table, content, world)
    deal_colours(game, content, world)
    to_the_right = table.round & 1 == 1 or not content.rules.direction_flips
    for seat in range(content.players):
        target = clockwise(seat, content.players - 1 if to_the_right else 1, content.players)
        take_target_card(game, seat, target)
        colour = game.seats[seat].colour
        room = starting_room(game, seat)
        tell("{seat} is {colour}, starts in {room} and hunts {other}.", seat, colour, target, room)
        if content.rules.open_colours:
            show_colour(game, content, seat)
    kit.show_board()


@inline_rule
def place_pawns(table: Table, content: Content, world: World) -> None:
    rooms = scratch(Six).pile
    if table.round == 1:
        kit.shuffle_new_deck(rooms, content.stars, world)
    else:
        kit.copy_into(rooms, content.stars)
        kit.shuffle(rooms, world.deck)
    for colour in range(COLOURS):
        pawn = table.trail[0].pawns[colour]
        pawn.on_board = True
        pawn.room = rooms.cards[colour]
        pawn.letter = NONE
        for letter in range(LETTERS):
            pawn.cards[letter] = content.hand[letter]


@inline_rule
def deal_colours(game: State, content: Content, world: World) -> None:
    colours = scratch(Six).pile
    for colour in range(COLOURS):
        kit.add(colours, colour)
    kit.shuffle(colours, world.deck)
    for seat in range(content.players):
        mine = game.seats[seat]
        place = game.table.places[seat]
        for other in range(COLOURS):
            mine.seen[other] = NONE
        mine.colour = mine.seen[seat] = colours.cards[seat]
        mine.letter = mine.call = place.call = NONE
        place.active = True
    deal_spare_colours(game, content, world, colours)


@inline_rule
def deal_spare_colours(game: State, content: Content, world: World, colours: Pile) -> None:
    for spare in range(COLOURS - content.players):
        colour = colours.cards[content.players + spare]
        pawn = game.table.trail[0].pawns[colour]
        dummy = game.hidden.dummies[spare]
        if content.dummies:
            dummy.colour = colour
            kit.copy_into(dummy.deck, content.deck)
            kit.shuffle(dummy.deck, world.deck)
            tell("{colour} is a Dummy, and starts in {room}.", colour=colour, room=pawn.room)
        else:
            pawn.on_board = False


@inline_rule
def too_few_left(content: Content, remaining: int) -> bool:
    counted = remaining + content.dummies if content.rules.dummies_count else remaining
    return counted <= content.rules.last_standing or remaining < 2


@inline_rule
def wins(content: Content, best: int, second: int) -> bool:
    """Whether the best score wins the game, given the next best."""
    return (best >= content.rules.winning_score) & (best - second >= content.rules.win_by)


@inline_rule
def top_two(table: Table, content: Content) -> tuple[int, int]:
    """The two best scores, round points included."""
    best = second = 0
    for seat in range(content.players):
        points = table.places[seat].banked + table.places[seat].round_points
        best, second = max(best, points), max(second, min(best, points))
    return best, second


@inline_rule
def bank(game: State, content: Content, world: World, seat: int, source: int, points: int) -> None:
    """Give a seat points that it cannot lose."""
    place = game.table.places[seat]
    place.banked += points
    place.earned[source] += points
    kit.count_at(world, Breakdown.POINTS_BY_START, content.rooms[starting_room(game, seat)].star, points)


@rule
def end_round(game: State, content: Content, world: World, ending: int) -> None:
    table = game.table
    table.ending = ending  # type: ignore[assignment]
    kit.count(world, Counter.TURNS, table.turn)
    kit.count_at(world, Breakdown.ENDINGS, ending)
    for seat in range(content.players):
        place = table.places[seat]
        bank(game, content, world, seat, PointsFrom.KILLS, place.round_points)
        place.round_points = 0
        kit.count_at(world, Breakdown.STARTS, content.rooms[starting_room(game, seat)].star)
        kit.standing(world, seat, place.banked)
        say("{seat} has {number}.", seat, number=place.banked)
    kit.checkpoint(world)
    best, second = top_two(table, content)
    if wins(content, best, second) or table.round == content.rules.max_rounds:
        table.phase = Phase.OVER
        return
    if best >= content.rules.winning_score:
        table.overtime = True
        say("There is no clear winner, so play goes on.")
    if content.rules.lead_passes:
        table.lead = clockwise(table.lead, 1, content.players)
    start_round(game, content, world)


@rule
def end_turn(game: State, content: Content, world: World) -> None:
    table = game.table
    best, second = top_two(table, content)
    if too_few_left(content, table.remaining):
        say("The round ends with {number} left.", number=table.remaining)
        end_round(game, content, world, Ending.FEW_LEFT)
    elif table.turn == content.deck.size:
        say("The round ends, as hands are empty.")
        end_round(game, content, world, Ending.NO_CARDS)
    elif content.rules.win_at_once and wins(content, best, second):
        end_round(game, content, world, Ending.SCORE_REACHED)
    else:
        table.phase = Phase.PLANNING
        game.hidden.asked = next_planner(table, content, 0)


@inline_rule
def next_planner(table: Table, content: Content, seat: int) -> int:
    """The first seat from this one on that has a pawn to move. Plans are secret, so their order cannot matter."""
    while seat < content.players and not (table.places[seat].active or content.rules.eliminated_pawns_stay):
        seat += 1
    return seat if seat < content.players else NONE


@rule
def finish(game: State, content: Content, world: World, result: Result) -> None:
    """In mid-round, as a search bot asks, round points count, and of two level players the one still in is ahead."""
    table = game.table
    best, second = top_two(table, content)
    result.length = table.round
    result.cause = table.ending
    result.unfinished = not wins(content, best, second)
    kit.count(world, Counter.ROUNDS, table.round)
    kit.count(world, Counter.OVERTIME, table.overtime)
    for seat in range(content.players):
        place = table.places[seat]
        result.scores[seat] = place.banked + place.round_points
        result.tiebreaks[seat] = place.active and table.phase != Phase.OVER
        kit.count(world, Counter.POINTS, place.banked)
        kit.count(world, Counter.KILL_POINTS, place.earned[PointsFrom.KILLS.value])
        kit.count(world, Counter.CALL_POINTS, place.banked - place.earned[PointsFrom.KILLS.value])
        for source in range(len(place.earned)):
            kit.count_at(world, Breakdown.POINTS_BY_SOURCE, source, place.earned[source])
