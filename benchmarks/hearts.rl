# One hand of Hearts with no passing, in Rulebook, for `benchmarks.peers`. The rules are those of configs/hearts.
# A card is 13 times its suit plus its rank. Clubs are suit 0, spades 2 and hearts 3.
import collections.vector
import rng

const TWO_OF_CLUBS = 0
const QUEEN_OF_SPADES = 36
const HEARTS = 3

fun suit_of(Int card) -> Int:
    return card / 13

fun penalty_of(Int card) -> Int:
    if card == QUEEN_OF_SPADES:
        return 13
    return int(suit_of(card) == HEARTS)

cls Hand:
    BoundedVector<Int, 13> cards
    Int[4] by_suit
    Int penalty_cards

    fun add(Int card):
        self.cards.append(card)
        self.by_suit[suit_of(card)] = self.by_suit[suit_of(card)] + 1
        self.penalty_cards = self.penalty_cards + int(penalty_of(card) > 0)

    fun take(Int place) -> Int:
        let card = self.cards[place]
        self.cards[place] = self.cards.back()
        self.cards.pop()
        self.by_suit[suit_of(card)] = self.by_suit[suit_of(card)] - 1
        self.penalty_cards = self.penalty_cards - int(penalty_of(card) > 0)
        return card

cls Table:
    Hand[4] hands
    Int[4] points
    Int seat
    Int tricks
    Int played
    Int led_suit
    Bool hearts_are_broken

    fun allows(Int place) -> Bool:
        ref hand = self.hands[self.seat]
        let card = hand.cards[place]
        if self.played == 0:
            if self.tricks == 0:
                return card == TWO_OF_CLUBS
            return self.hearts_are_broken or suit_of(card) != HEARTS or hand.by_suit[HEARTS] == hand.cards.size()
        if hand.by_suit[self.led_suit] > 0:
            return suit_of(card) == self.led_suit
        return self.tricks > 0 or penalty_of(card) == 0 or hand.penalty_cards == hand.cards.size()

act hearts(ctx RNG rng) -> Game:
    frm table : Table
    let deck : Int[52]
    let dealt = 0
    while dealt < 52:
        let other = rng.randint(0, dealt + 1)
        deck[dealt] = deck[other]
        deck[other] = dealt
        dealt = dealt + 1
    while dealt > 0:
        dealt = dealt - 1
        table.hands[dealt % 4].add(deck[dealt])
        if deck[dealt] == TWO_OF_CLUBS:
            table.seat = dealt % 4

    while table.tricks < 13:
        frm best = 0
        frm winner = 0
        frm penalty = 0
        table.played = 0
        while table.played < 4:
            act play(Int place) {place >= 0, place < table.hands[table.seat].cards.size(), table.allows(place)}
            let card = table.hands[table.seat].take(place)
            if table.played == 0:
                table.led_suit = suit_of(card)
            if table.played == 0 or (suit_of(card) == table.led_suit and card > best):
                best = card
                winner = table.seat
            penalty = penalty + penalty_of(card)
            table.seat = (table.seat + 1) % 4
            table.played = table.played + 1
        table.hearts_are_broken = table.hearts_are_broken or penalty > 0
        table.points[winner] = table.points[winner] + penalty
        table.seat = winner
        table.tricks = table.tricks + 1

    let seat = 0
    while seat < 4:
        if table.points[seat] == 26:
            let other = 0
            while other < 4:
                table.points[other] = 26 * int(other != seat)
                other = other + 1
            return
        seat = seat + 1

# Returns the points of all seats in all the games, so that the caller can check them.
fun play_at_random(Int games, Int seed) -> Int:
    let rng = make_rng(seed)
    let legal : Int[13]
    let points = 0
    let number = 0
    while number < games:
        let game = hearts(rng)
        while !game.is_done():
            let found = 0
            let place = 0
            while place < game.table.hands[game.table.seat].cards.size():
                if can game.play(rng, place):
                    legal[found] = place
                    found = found + 1
                place = place + 1
            game.play(rng, legal[rng.randint(0, found)])
        points = points + game.table.points[0] + game.table.points[1] + game.table.points[2] + game.table.points[3]
        number = number + 1
    return points
