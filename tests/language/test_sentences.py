"""What each sentence does, as worked examples of the reference's sample game, for three players."""

# ruff: noqa: E501 - a case reads best on one line

from tests.language.sample import CARDS, RULES, failed_examples, write_game
from tests.support import play

DECK = "put a Knight into deck; put an Archer into deck; put a Giant into deck; put a Tax into deck"
HAND = "put 2 Knights, an Archer and a Charm into your hand"
ROW = "put a Knight into market; put an Archer into market; put a Giant into market; put a Banner into market"
COINS = "gain 5 coins; seat 3 gains 2 coins; seat 2 gains 5 coins"

# Steps, any answers after "?", and what must then hold after "=>".
CASES = f"""
{DECK}; draw 2 cards => your hand has Tax and Giant and the number of cards in deck is 2
{DECK}; draw 1 card from the bottom of deck => your hand has Knight
{DECK}; draw 2 cards from the bottom of deck => your hand has Knight and Archer
{DECK}; draw a unit => your hand has Giant
{DECK}; deal 1 card to each player => your hand has Tax and their hand has Giant and seat 3's hand has Archer
put 2 Knights into discards; draw 1 card => discards is empty and deck has exactly 1 card
put a Knight into deck; put 2 Archers into discards; draw 2 cards => your hand has Knight and Archer
{DECK}; {HAND}; play Charm to discards => your hand has Tax
{DECK}; {HAND}; play Charm to discards; choose Charm in discards; play it again => deck has exactly 2 cards
{COINS}; put a Tax into your hand; they are shielded; play Tax to discards => their coins is 5 and seat 3's coins is 1
{HAND}; discard up to 3 cards ? Knight; Charm; stop => that many is 2 and your hand has Knight and Archer
{HAND}; discard any number of cards ? stop => discards is empty
{HAND}; discard all but 1 card ? Knight; Knight; Archer => your hand has only Charm
{HAND}; discard 2 cards of one colour ? Archer => your hand has only Knight
{HAND}; discard 2 cards of different colours ? Archer => your hand has Knight and Charm
{HAND}; play a card to market, a blue card if able, not a spell if able => market has Archer
{DECK}; {HAND}; play a card to market, a green card if able, not a unit if able => market has Charm
{HAND}; play Archer to market => whoever played the last card in market is you
{ROW}; take a bargain from market ? Banner => your hand has Banner
{ROW}; move the card at position 2 in market to your field => your field has Archer
{ROW}; choose Giant in market; move all cards in market before it to your field => your field has Knight and Archer and market has exactly 2 cards
{ROW}; choose Giant in market; move all cards in market after it to your field => your field has only Banner and your field has Banner
{ROW}; choose Giant in market; take the card with the highest cost among cards in market with a lower cost than it => your hand has Knight
{HAND}; put an Archer and a Banner into market; discard all cards with the same colour as a unit in market => discards has Archer and Charm and your hand has 2 or more Knights
put a Giant into market; put a Tax into market; put a Knight into market; for each card in market: move it to deck => the top card of deck is Knight and the bottom card of deck is Giant
{ROW}; choose Banner in market; take all cards in market with the same colour as it and cost (its cost + 1) => your hand has only Knight and your hand has Knight
{ROW}; take Giant from market; move it to their field; choose Giant in their field; that Giant's holder gains 2 coins => their coins is 2
set dealer to seat 2; set dealer to none => the number of players who are the dealer is 0
{ROW}; move the first card in market to your field => your field has Knight
{ROW}; move the last unit in market to your field => your field has Giant and its position is 1
{DECK}; move the top 2 cards of deck to market => market has Tax and Giant
{DECK}; move 2 cards from deck to market => the first card in market is Tax
{DECK}; {HAND}; put Charm from your hand under deck => the bottom card of deck is Charm
put 2 of each unit into market => market has exactly 8 cards and different names in market is 4
{HAND}; they take a random card from your hand => their hand has exactly 1 card
{HAND}; give Archer to the previous player => seat 3's hand has Archer
{HAND}; put a Giant into their hand; swap your hand with their hand => your hand has only Giant and their hand has Charm
{HAND}; {ROW}; swap Charm in your hand with Giant in market => your hand has Giant and market has Charm
{HAND}; pass hands left => their hand has Charm and your hand is empty
{HAND}; pass hands right => seat 3's hand has Charm
{ROW}; shuffle market into deck; remove 3 cards from deck => the number of cards in the game is 1
put a Giant into their field; put a Giant into your field; move all fields to market => market has exactly 2 Giants
{DECK}; look at the top 3 cards of deck; take 1 of those cards ? Giant => your hand has Giant
{DECK}; reveal the top card of deck => it is Tax
{DECK}; choose a unit in deck; take it ? Knight => your hand has Knight
put 3 plain dice into your cup; roll your cup => the number of dice in cup showing from 1 to 6 is 3
put 2 battle dice into your cup; roll your cup => hit faces in cup + the number of dice in cup showing miss is 2
put 2 battle dice into your cup; roll your cup => total face of cup is 0
put 2 plain dice showing 5 and 1 plain die showing 2 into your cup => your cup shows 5, 2 and 5 and not your cup shows 2, 2 and 5
put 1 battle die showing hit and 1 battle die showing miss into your cup => your cup shows miss and hit and not all dice in your cup show the same face
put 2 plain dice showing 5 into your cup; turn a die in your cup to 6; set it to 4 => total face of cup is 9
put 3 plain dice showing 4 into your cup => all dice in your cup show the same face and not your cup has 2 dice of one face and 1 of another
put 2 plain dice showing 3 and 1 plain die showing 6 into your cup => the most common face in your cup is 3 and your cup has 1 die of one face and 2 of another
put 2 plain dice showing 3 into your cup; for each face: gain (the number of dice in cup showing that face) x that face coins => your coins is 6
{HAND}; {ROW}; name a cost in market ? 5 => that cost is 5
put 2 Knights into your hand; put a Giant into your field; name a cost that you hold => that cost is 3
put an Archer into their field; name a colour in their field => their field has a card of that colour
{HAND}; name a cost, so that that cost is more than 4 => that cost is 5
{HAND}; you may name a colour in market; gain 1 coin => your coins is 1
{DECK}; choose a number from 2 to 4; draw 1 card ? 3 => that number is 3 and that many is 1
{HAND}; put a Tax into your hand => the number of cards with a play ability in hand is 2 and your hand has a card with a play effect
unless night, gain 2 coins => your coins is 2
{HAND} => your hand has 2 different colours and not your hand has 3 different colours and your hand has exactly 3 different names
set trump to red; set trump to none; gain 2 coins; set coins to nothing => trump is not red and your coins is 0
{COINS}; raid each other player for 2 => your coins is 9 and their coins is 3 and seat 3's coins is 0
they get +2 hand size => their hand size is your hand size + 2
{ROW}; take cards with total cost 5 from market ? Archer => your hand has Archer and Knight and that many is 2
{ROW}; take cards with total cost 5 from market ? Giant => your hand has only Giant
{ROW} => market has cards with total cost 12 and not market has cards with total cost 11 and you cannot take cards with total cost 1 from market
put 2 plain dice showing 5 and 1 plain die showing 2 into your cup; move dice that add up to 10 from your cup to market => your cup has exactly 1 die
{HAND} => your hand has a Knight, an Archer and a Charm and not your hand has a Knight, a Giant and a Charm
{COINS}; each player whose coins is 5 gains 1 point => your points is 1 and their points is 1 and seat 3's points is 0
{HAND}; for each cost in your hand: gain that cost coins => your coins is 6
{HAND}; name a cost; discard all cards of that cost from your hand ? cost 3 => discards has only Knight and discards has exactly 2 cards
{HAND}; put a Knight into discards; choose a Charm in your hand => not it has the same colour or cost as the top card of discards
{HAND}; put a Jester into discards; choose a Charm in your hand => it matches the top card of discards in colour or cost
{HAND}; put a Banner into hand; choose a Banner in your hand => the number of cards in hand with the same colour as it and a higher cost than it is 2
{HAND}; set trump to the most common colour in hand => trump is blue and (for each colour in hand, 3) is 6
{DECK}; draw 1 card, then if it is a spell, gain 1 coin; draw 1 card, then if it is a spell, gain 5 coins => your coins is 1
{ROW}; take the most expensive card from market; take the leftmost card from market; take the cheapest unit from market => your hand has Giant and Knight and Archer
{HAND}; pass 2 cards to the left; pass a card right ? Knight; Charm; Archer => their hand has Knight and Charm and seat 3's hand has Archer
{HAND} => your hand has 2 cards of one cost and not your hand has 3 cards of one cost
put a Tax into discards; put a Charm into your hand => Tax in discards is lower than it and not Tax in discards is higher than it
{COINS} => the total of all coins is 12 and total coins of each opponent is 7 and the lowest coins among the players is 2
{COINS}; set your coins to 0; choose coins from 0 to 1, so that the total of all coins is not 7 => your coins is 1
gain 2 coins if night, otherwise 1 coin; night; gain 20 coins if night, otherwise 10 coins => your coins is 21
gain 2 coins if night, otherwise gain 1 point; night; if night, gain 3 coins, otherwise gain 9 points => your coins is 3 and your points is 1
{COINS}; each other player, anticlockwise: set pot to 10 x pot + your coins. do nothing => pot is 25
{COINS}; reverse the direction of play; each other player, clockwise: set pot to 10 x pot + your coins. do nothing => pot is 52
the last player gains 1 coin; they are shielded => seat 3's coins is 1 and anyone is shielded
put all units and spells into market => market has Knight and exactly 4 Charms and no Banner
{HAND}; remove a Charm from your hand; shuffle all cards from everywhere into deck => deck has exactly 19 cards
{HAND}; put a Giant into your hand => (for the best 2 colours, 10 x your cards of that colour) is 40 and (for the best 1 colour, your cards of that colour) is 2
{HAND}; put a Giant into your hand => (for all but the best 1 colour, your cards of that colour) is 3 and (for the worst 2 colours, your cards of that colour) is 1
{DECK}; deal 1 card to market, discards and your field => market has Tax and discards has Giant and your field has Archer
{DECK}; draw a card and add it to market or discards or your field ? move: discards => discards has Tax and hand is empty
{HAND}; move a card from your hand to market or discards ? Archer to discards => discards has Archer
put a Tax and 2 Charms into market; take the 2 highest spells from market => market has only Tax and your hand has exactly 2 Charms
{HAND}; choose Charm in your hand => the number of cards in hand with a different colour from it is 2 and the number of Archer, Giant or Charm in hand is 2
put a Giant into their field; put a Knight into your field => the highest might among the players is 4 and the total of all might is 7
{HAND} => the number of cards named Knight in hand is 2
put 1 plain die into your cup; set its face to 4 => your cup has a die showing 4
put 2 Knights into your field; mark a Knight in your field as tired => your field has tired Knight and untired Knight
put a Knight into your field; add 2 to its wounds; take it; put it into your field => its wounds is 0
put a Knight into your field; add 2 to its wounds => its toughness is 1
put 2 Knights into your field; add 1 to the wounds of each unit in your field => total wounds of field is 2
gain 2 coins and 1 point; +1 coin; -3 points; lose 9 coins => coins is 0 and points is -2
{ROW}; gain 2 coins for each red card in market => coins is 4
set pot to 4 and your coins to 3; reduce pot by coins; subtract 1 from coins => pot is 1 and coins is 2
set bid to 9 => bid is 5
{COINS}; take 3 coins from each other player => coins is 10 and their coins is 2 and you are rich
{COINS}; give 9 coins to them => coins is 0 and their coins is 10
put 2 Knights, 4 Archers and 3 Charms into your field; score your field => points is 4 + 6 + 5
night; you are shielded; they are shielded; they are not shielded => night and shielded and they are not shielded
they become the dealer; set trump to red; {ROW} => the dealer is seat 2 and market has exactly 2 cards with the trump
choose a victim or yourself; they gain 1 coin ? Seat 3 => seat 3's coins is 1
they are shielded; choose a victim at random => they are seat 3
{HAND}; name a unit other than Knight ? Archer => your hand has the named card
{ROW}; name a colour ? green => the number of cards in market with the named colour is 1
choose a number from 2 to 6 so that that number is odd ? 5 => that number is 5
choose bid from 0 to 1 and pot from 0 to 3, so that bid is more than pot => bid is 1 and pot is 0
you may gain 1 coin ? stop => you do not and coins is 0
you may gain 1 coin ? yes => you do and coins is 1
put a Knight into your hand; you may discard 2 cards => you do not and your hand has Knight
put a Tax into seat 3's hand; put a Tax into their hand; any other player may discard a spell ? stop; Tax => they are seat 3
{ROW}; gain 2 coins; pay its cost in coins to take a unit from market => your hand has Archer and coins is 0
{ROW}; gain 1 coin; pay its cost in coins to take a card from market => you do not and coins is 1
{HAND}; discard 2 red cards to gain 3 coins => coins is 3 and your hand has no Knight
{DECK}; deal all cards to the players => your hand has Tax and Giant and their hand has Archer and seat 3's hand has Knight
{DECK}; they go first; deal deck to the players => their hand has exactly 2 cards and your hand has exactly 1 card
{DECK}; deal 2 cards to market => market has Tax and Giant
{DECK}; put a Charm into your hand; refill your hand to 3 cards => your hand has exactly 3 cards and that many is 2
{DECK}; refill your hand to 9; draw until you have 2 cards => your hand has exactly 4 cards
{DECK}; put a Banner into market; refill market to 2 units from deck => market has Giant and Archer and no Knight and no Tax
{DECK}; move 1 card for each player from deck to market => market has exactly 3 cards
{DECK}; {HAND}; draw 1 card for each Knight => your hand has Tax and Giant and deck has exactly 2 cards
{HAND}; discard 1 to 3 cards of one colour ? Knight; stop => discards has exactly 1 card
{HAND}; discard 2 or 3 cards ? Knight; Charm; stop => that many is 2
{HAND}; discard 2 or more cards ? Knight; Charm; Knight; Archer => your hand is empty
put a Knight into your hand; you may discard at least 2 cards => you do not
put 2 spells of each colour into market as far as possible => market has exactly 2 Charms and exactly 2 Taxes
put a Charm and a Tax into market; take the highest spell from market => your hand has Charm
put a Charm and a Tax into market; take the lowest spell from market => your hand has Tax
put a Charm into your field; put 2 Taxes into their field; the player with the highest spell in field gains 1 coin => coins is 1 and their coins is 0
gain 7 coins; lose half your coins, rounded up => coins is 3
gain 7 coins; set pot to 5; pay half the pot in coins, rounded up; lose half the pot in coins => coins is 2
set pot to 7 => (pot / 3, rounded up) is 3 and (half the pot, rounded down) is 3 and (pot - 9, never below 0) is 0 and (pot, never above 4) is 4
put a Knight into deck; draw 2 cards if able => your hand is empty
put a Knight into deck; draw 2 cards as far as possible => your hand has Knight
{DECK}; draw cards until it is a blue card => your hand has exactly 3 cards
you are shielded; they are shielded; nobody is shielded => no player is shielded
{HAND}; put a Giant into market; choose a card in market; discard 2 Knights => it is Giant
{HAND}; put a Banner into market; post a Knight from your hand on market or your field => your field has Knight
{HAND}; post a card from your hand on market or your field ? Archer (to field) => your field has Archer
put a Charm into your hand => you cannot post a card from your hand on market and you can discard a card
put a Charm into their hand => only 1 player can discard a card and no player can draw a card
draw 1 card; if you cannot, gain 1 coin => coins is 1
{COINS}; they are shielded => the number of players who are not shielded and have 1 coin is 2 and they have shielded
{COINS} => you have coins of 5 or more and fewer than 2 players have coins of less than 3
{HAND}; discard Charm => your hand has exactly 2 cards of one colour and exactly 2 cards of different colours
put a Knight and an Archer into your hand => not your hand has 2 or more cards of one colour
{HAND} => the number of cost 3 cards in hand is 2 and the number of non mighty cards is 4 and cost in hand is 9
{HAND}; choose Knight in hand => its sword icons is 2 and (for each icon, its icons of that icon) is 2 and (for each type, your cards of that type) is 4
{HAND} => sword symbols in hand is 5 and your Knights is 2
{HAND}; put a Banner into market => the number of cards in hand with the same colour or cost as the top card of market is 3
{HAND}; put a Banner into market => the number of cards in hand with a higher cost than the top card of market is 2
{HAND}; discard a Charm or gain 3 coins ? gain => coins is 3 and discards is empty
either discard a card or gain 3 coins; you may draw a card or gain 1 coin ? gain 3; gain 1 => coins is 4
{DECK}; look at the top 3 cards of deck; take 1 of those cards; discard the rest ? Giant => discards has Tax and Archer and no Giant
{ROW}; move all but the top card of market to your field => market has only Banner and your field has exactly 3 cards
{DECK}; flip 1 card to market; add it to your field => your field has Tax
{HAND}; {COINS}; give them Charm; give them 2 coins; each other player pays you 1 coin => their hand has Charm and coins is 5
gain 5 coins; pay 3 coins into pot; double pot; take 1 coin from pot => pot is 5 and coins is 3
set pot to 4; take all coins from pot; take 2 coins from pot => pot is 0 and coins is 4
set pot to 7 => twice the pot is 14 and the difference between 3 and pot is 4 and the remainder of pot / 3 is 1
set pot to 6 => pot is 1, 3 or 6 and pot is a multiple of 3 and pot is between 1 and 6 and not pot is 2 or 5
set pot to 6 => pot equals 6 and pot reaches 6 and pot exceeds 5 and pot does not equal 5
put 2 plain dice into your cup; set the face of each die in your cup to 4 => the total of the dice in your cup is 8 and all dice in your cup show 4
{HAND} => any card in your hand is blue and not every card in your hand is red and your hand does not have a Giant and they have no cards left
they become the dealer; reverse direction => the player after the dealer is you and the player to the left of the dealer is seat 3 and the player before the dealer is seat 3
each player in turn, starting with seat 2: set pot to 10 x pot + 1; set your coins to pot => their coins is 1 and coins is 111
starting with seat 3, take turns until pot is 1: add 1 to pot; gain 1 coin => seat 3's coins is 1
seat 2 is out; seat 3 is out; choose a random player; they gain 1 coin; a random player gains 1 coin => coins is 2
gain 1 coin; the game ends; gain 1 coin => coins is 1
they finish; finish => their finishing place is 1 and your finishing place is 2 and you have finished and the last player left is seat 3
{HAND}; discard a meld ? Archer; Knight; Charm => your hand has only Knight and your hand has no meld
{HAND}; discard a meld ? Archer; Charm; stop => your hand has only Knight and your hand has a meld
{HAND}; put a Giant into your hand; discard all melds => your hand has only Giant
put a Knight, an Archer and 2 Charms into your hand => total cost of cards in your hand outside melds is 1
put a Knight, an Archer and 2 Charms into your hand => your hand has a Knight in melds by power
put 2 Knights into market; {HAND}; put a Banner into your hand; discard all cards that extend a meld in market => your hand has only blue cards
{HAND}; discard 3 red cards to gain 3 coins => coins is 0 and discards is empty
{ROW}; gain 2 coins; buy a unit from market => your field has Archer and coins is 0
{COINS}; raid another player for 3 ? Seat 3 => coins is 7
put a Knight into deck; draw 2 cards if able => your hand is empty
{DECK}; draw 1 card until your hand has 3 or more cards => deck has only Knight
{DECK}; draw 1 card until it is blue => deck has only Knight
gain 1 coin if night; gain 2 coins unless night; if night, gain 4 coins => coins is 2
if night: gain 1 coin; otherwise if long game: gain 2 coins; otherwise: gain 4 coins. do nothing => coins is 4
if night, gain 1 coin; otherwise gain 2 coins => coins is 2
you may gain 1 coin; otherwise: gain 2 coins ? stop => coins is 2
repeat 3 times: gain 1 coin; only if night; gain 10 coins => coins is 3
repeat while coins is less than 5: gain 2 coins => coins is 6
{HAND}; as often as you like: discard a card; gain 1 coin ? Knight; Charm; stop => coins is 2
up to 2 times: gain 1 coin ? yes; yes => coins is 2
{HAND}; choose one: gain 1 coin; or discard a card; gain 5 coins ? Archer => coins is 5
choose one: pay 1 coin; or if night: gain 2 coins; or gain 3 coins => coins is 3
{ROW}; for each unit in market: gain its cost in coins => coins is 10
{ROW}; for each colour: gain (the number of cards in market with that colour) x 2 + 1 coins => coins is 12
each other player: gain 1 coin; add 1 to pot => pot is 2 and coins is 0
{HAND}; each player: put a Archer into your field; if your field had a Archer: gain 1 coin => coins is 0
put a Knight and a Banner into your field; put a Knight into their field => your might is 4 and their might is 3
{ROW}; this turn, red cards get -3 cost => total cost of market is 7
{ROW}; a unit in market gets +2 power; it gets +1 power this round ? Archer => total power of market is 11
you get +1 hand size => hand size is 5
{COINS}; award 7, 3 points for most coins (ties split) => points is 3 and seat 3's points is 0
{COINS}; award 7, 3, 1 points for most coins (ties pool) => points is 5 and seat 3's points is 1
{COINS}; award 7, 3, 1 points for most coins (ties score nothing, needs 3) => points + seat 3's points is 0
{COINS}; award -7 points for most coins (ties split); award -2 points for fewest coins (ties all score) => points is -3
award 6 points for most coins (ties all score, not if all tie) => points is 0
they are out; each other player gains 1 coin; they gain 5 coins => their coins is 0 and the next player is seat 3
reverse the direction of play => the next player is seat 3 and your left neighbour is seat 2
{COINS}; the player with the most coins gains 1 point => points + their points is 2
{COINS}; the player with the most coins (if tied, nobody) gains 1 point => no player has any points
{COINS} => you have the most coins and you have more coins than seat 3 and not seat 3 has the most coins
{COINS} => every player has 2 or more coins and not every player has 3 or more coins
{ROW} => the number of (red or green) units in market is 2 and the number of non red cards in market is 2
{ROW} => the number of cards in market where its power is its cost is 1 and the highest cost in market is 5
{ROW}; choose Archer in market => the number of other cards in market with the same cost as it is 1
{ROW} => the card in market with the lowest power is Banner and sword icons in market is 3
{HAND} => the largest set of one colour in hand is 2 and sets of 2 of one name in hand is 1
{HAND} => the longest run of cost in hand is 3 and different colours in hand is 2
{HAND}; put 2 Jesters into your hand => best (the number of red cards in hand) with the wilds in hand is 4
{HAND}; put a Jester into your hand => best (different colours in hand) with the wilds in hand is 3
{HAND} => (1, 3, 6 by units in hand) + (1, 3 by units in hand) + (1, 3 by relics in hand) is 9
set pot to 7 => 2 + 3 x pot - 1 is 22 and pot / 2 is 3 and -pot / 2 is -4 and (5 if night, otherwise 2) is 2
{HAND} => 2 for every 3 cards in hand is 2 and the smaller of 4 and 3 is 3 and the larger of 4 and 3 is 4
set pot to 3 => pot is odd and pot is from 3 to 4 and pot > 2 and pot <= 3 and pot = 3 and pot is not 4
gain (a random number from 4 to 4) coins => coins is 4 and there are 3 players and 3 players are left
{HAND}; put Archer from your hand in market => market has Archer
{HAND}; discard down to 3 cards ? Charm => your hand has no Charm
{COINS}; lose all your coins => coins is 0 and their coins is 5
{COINS}; take 1 coin from the player with the most coins => coins is 6
{COINS}; put a Giant into their field; each player gains 1 coin unless they have a Giant => coins + seat 2's coins is 11
put 2 Knights into their field; each player scores all their cards => their points is 4 and it is your turn
""".strip().split("\n")


def example(number, case):
    steps, _, holds = case.partition(" => ")
    steps, _, answers = steps.partition(" ? ")
    answers = f"  answers: {answers}\n" if answers else ""
    return f"example with 3 players: {number}\n  {steps}\n{answers}  expect {holds}\n"


ALL_RULES = RULES + "".join(example(number, case) for number, case in enumerate(CASES))


def test_a_refill_can_leave_the_top_card():
    rules = RULES.replace("by shuffling discards", "by shuffling discards except its top card") + (
        "example:\n  put 2 Knights into discards; put a Giant into discards; draw 3 cards if able; expect hand is empty\n"
        "  draw 3 cards as far as possible; expect your hand has exactly 2 Knights and discards has Giant\n"
    )
    assert failed_examples(write_game(rules)) == (1, {})


def test_a_defined_sort_fits_dice_too():
    rules = RULES + (
        "a die is high if: its face is at least 5\n"
        "example:\n  put 2 plain dice showing 5 and 1 plain die showing 4 into your cup\n"
        "  expect the number of high dice in your cup is 2\n"
    )
    assert failed_examples(write_game(rules)) == (1, {})


def test_the_number_of_one_card_is_its_column_of_that_name():
    rules = RULES.replace("power", "number") + (
        "example:\n  put a Knight into market; put a Giant into market\n"
        "  expect the number of the last card of market is 4 and the number of cards in market is 2\n"
    )
    assert failed_examples(write_game(rules, CARDS.replace("power", "number"))) == (1, {})


def test_a_word_that_is_a_name_and_a_tag_is_the_tag_where_it_describes_cards():
    rules = RULES + (
        "example:\n  put a Spell, a Charm and a Knight into your hand\n"
        "  expect the number of spell cards in hand is 2 and the number of non spell cards in hand is 1\n"
        "  discard a Spell; expect your hand has Charm and no card named Spell\n"
    )
    assert failed_examples(write_game(rules, CARDS + "Spell,1,red,spell,1,,,,,\n")) == (1, {})


def test_an_actions_number_is_still_that_number_after_a_draw():
    rules = RULES + (
        "to fish for (a number):\n  draw 1 card\n  gain that number coins\n"
        "example:\n  put a Knight into deck\n  fish for 5\n  expect your coins is 5\n"
    )
    assert failed_examples(write_game(rules)) == (1, {})


def test_a_choice_with_one_option_does_not_use_up_a_later_answer():
    rules = RULES + (
        "example:\n  put a Knight into your hand; put an Archer into market\n  play a card to market\n"
        "  answers: Knight\n  take a card from market\n  expect your hand has Knight\n"
    )
    assert failed_examples(write_game(rules)) == (1, {})


def test_a_number_counts_cards_even_where_one_has_it_for_a_name():
    rules = RULES + (
        "example:\n  put a 2, a Knight and a Giant into deck\n  draw 2 cards\n  expect your hand has Knight and Giant\n"
        "  draw 1 card\n  expect it is a 2\n  discard the 2\n  expect your hand has exactly 2 cards\n"
    )
    assert failed_examples(write_game(rules, CARDS + "2,1,red,unit,1,,,,,\n")) == (1, {})


def test_an_action_is_offered_only_against_players_for_whom_its_first_line_holds():
    rules = RULES + (
        "to rob (a player):\n  only if they have 2 or more coins\n  take 2 coins from them\n"
        "to bribe (a player):\n  pay 3 coins\n  they gain 1 point\n"
        "example with 3 players:\n  expect you cannot rob another player\n  seat 3 gains 2 coins\n"
        "  rob another player\n  expect your coins is 2 and you cannot bribe another player\n"
    )
    assert failed_examples(write_game(rules)) == (1, {})


def test_an_if_withholds_an_option_only_where_it_is_all_that_the_option_does():
    rules = RULES + (
        "to restock:\n  if deck is empty: put a Knight into deck\n"
        "to hit:\n  restock\n  gain 1 coin\n"
        "to stay:\n  if night: gain 1 point\n  otherwise if pot is 3: gain 2 points\n  gain 1 coin\n"
        "example:\n  put a Tax into deck\n  expect you cannot restock\n  expect you can hit\n  expect you can stay\n"
        "example:\n  put a Tax into deck\n  answers: stay\n  you may stay\n  expect your coins is 1\n"
    )
    assert failed_examples(write_game(rules)) == (2, {})


def test_the_winner_may_be_one_count_of_cards_less_another():
    rules = RULES.replace("  most points\n", "  most cards in field - cards in hand\n") + (
        "example:\n  put 3 Knights into your field; put a Tax into your hand\n  expect your final score is 2\n"
    )
    assert failed_examples(write_game(rules)) == (1, {})


def test_a_card_with_two_words_is_the_same_as_cards_with_either():
    rules = RULES + (
        "example:\n  put a Knight, an Archer and a Giant into market; put a Herald into your hand\n"
        "  choose Herald in your hand\n  expect the number of cards in market with the same colour as it is 2\n"
        "  expect the number of cards in market with a different colour from it is 1\n"
        "example:\n  put an Archer into market; put a Herald into your hand\n  choose Herald in your hand\n"
        "  expect the top card of market has the same colour as it\n"
        "  expect it has the same colour as the top card of market\n"
    )
    assert failed_examples(write_game(rules, CARDS + "Herald,1,red + blue,unit,1,,,,,\n")) == (2, {})


def test_an_action_with_a_player_and_a_card_is_offered_only_where_some_card_would_do():
    rules = RULES + (
        "to tempt (a player) with (a card):\n  only if their coins is at least its cost\n  move it to their field\n"
        "example with 3 players:\n  put a Knight into your hand\n"
        "  expect you cannot tempt another player with a card from your hand\n  seat 3 gains 3 coins\n"
        "  tempt another player with a card from your hand\n  expect seat 3's field has Knight\n"
    )
    assert failed_examples(write_game(rules)) == (1, {})


def test_a_tie_may_go_to_a_seat():
    rules = RULES.replace("  then fewest cards in hand\n", "  then seat 2\n").replace(
        "10 or more points", "0 or more points"
    )
    run = play(write_game(rules), players=2, games=10, strategies="random")
    assert set(run.games()["rank_2"]) == {1}
    assert set(run.games()["rank_1"]) == {2}


def test_each_sentence_does_what_it_says():
    count, failed = failed_examples(write_game(ALL_RULES))
    assert {CASES[int(number)]: faults for number, faults in failed.items()} == {}
    assert count == len(CASES)


def test_an_example_that_is_wrong_says_what_came_out():
    _, failed = failed_examples(write_game(f"{RULES}example: sums\n  gain 2 coins\n  expect your coins is 3\n"))
    assert failed["sums"][0].endswith('"expect your coins is 3" does not hold, as your coins is 2')
