"""One game that is written as text, stepped uncompiled."""

from simulator.engine.referee import Brief, begin
from simulator.kit import NONE, Result, World, raw
from simulator.kit.records import view
from simulator.language.machine.playing import finish, setup
from simulator.language.machine.records import State
from simulator.language.machine.run import answer
from simulator.language.telling import Storyteller


class Stepped:
    def __init__(self, lineup, deal):
        self.content = lineup.components.content
        self.state, self.world = State(), World()
        self.teller = Storyteller(lineup.components, self.state)
        begin(self.world, view(Brief, lineup.input.brief), deal)
        setup(self.state, self.content, self.world)

    @property
    def seat(self):
        return self.state.hidden.machine.seat

    @property
    def over(self):
        return self.seat == NONE

    @property
    def options(self):
        return [self.teller.option(place) for place in range(self.state.table.size)]

    def choose(self, option):
        answer(self.state, self.content, self.world, self.seat, self.options.index(option))

    def pile(self, name):
        piles = raw(self.state.hidden.machine.pile_of)[: self.content.cards]
        return [self.teller.card(card) for card, pile in enumerate(piles.tolist()) if self.teller.pile(pile) == name]

    def result(self):
        result = Result()
        finish(self.state, self.content, self.world, result)
        return result
