"""A position's shapes, in inches (M1)."""

from functools import cached_property

import numpy as np
import shapely

from rubezh.table.footprints import Footprints
from rubezh.table.position import Outline, Piece, Position


class Layout(Footprints):
    """`bases[i]` is the base of `standing[i]`. Passengers and teams off the table have none."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.standing: list[Piece] = [piece for piece in position.pieces if piece.team.is_standing]
        teams = [piece.team for piece in self.standing]
        super().__init__(teams, position.rules.table, position.per_inch)
        size = self.rules.measures.width, self.rules.measures.depth
        self.width, self.depth = [n / position.per_inch for n in position.table or ()] or size
        self.table = shapely.box(0, 0, self.width, self.depth)

    @cached_property
    def objectives(self) -> Footprints:
        return Footprints(self.position.objectives, self.rules, self.position.per_inch)

    def region(self, outline: Outline) -> shapely.Polygon:
        return shapely.Polygon(np.array(outline) / self.position.per_inch)
