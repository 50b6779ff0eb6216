"""Who plays against whom at one player count, as plain data."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Rivalry:
    """A game is `competitive`, `cooperative` or `for_score`."""

    players: int
    teams: Sequence[int] = ()  # each seat's; none if everyone plays for themselves

    @property
    def team_by_seat(self) -> list[int]:
        """With no teams, each seat is its own."""
        return list(self.teams or range(self.players))

    @property
    def first_seats(self) -> list[int]:
        """The first seat of each team."""
        teams = self.team_by_seat
        return [teams.index(team) for team in dict.fromkeys(teams)]

    @property
    def contenders(self) -> int:
        """How many teams, or players who are on their own, could win."""
        return len(self.first_seats)

    @property
    def competitive(self) -> bool:
        return self.contenders > 1

    @property
    def cooperative(self) -> bool:
        """Whether everyone wins or loses together, as in a solo game too."""
        return bool(self.teams) and self.contenders == 1

    @property
    def for_score(self) -> bool:
        """Whether one player plays for a score alone, and neither wins nor loses."""
        return not self.teams and self.players == 1

    @property
    def has_rival_teams(self) -> bool:
        return bool(self.teams) and self.competitive

    @property
    def even(self) -> bool:
        """Whether all teams are of one size."""
        return len(set(Counter(self.team_by_seat).values())) == 1

    def team_mates(self, seat: int) -> list[int]:
        """The seats of its team, itself included."""
        teams = self.team_by_seat
        return [other for other, team in enumerate(teams) if team == teams[seat]]
