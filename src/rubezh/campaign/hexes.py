"""A grid of hexes. A hex is known by its label: its column and then its row, from 0101."""

from functools import cache, cached_property
from math import sqrt
from typing import Literal

# Flat-topped hexes stand in columns, and pointed ones in rows. Counting from 0, the odd or the
# even ones of those are shifted half a hex down or right.
Layout = Literal["flat_odd", "flat_even", "pointy_odd", "pointy_even"]
_STEPS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
ACROSS_FLATS = sqrt(3)


@cache
def _offsets(reach: int) -> list[tuple[int, int]]:
    span = range(-reach, reach + 1)
    return [(dq, dr) for dq in span for dr in span if abs(dq + dr) <= reach]


class Grid:
    """`cells` has the column and row, from 0, of each hex that exists."""

    def __init__(
        self, layout: Layout, columns: int, rows: int, cells: list[tuple[int, int]]
    ) -> None:
        self.layout, self.columns, self.rows = layout, columns, rows
        self.is_flat, self._shifted = layout.startswith("flat"), int(layout.endswith("odd"))
        self.digits = max(2, len(str(max(columns, rows))))
        self.cells = {self.label(*cell): cell for cell in cells}
        self._axial = {label: self._to_axial(*cell) for label, cell in self.cells.items()}
        self._labels = {axial: label for label, axial in self._axial.items()}
        self._within: dict[tuple[str, int], frozenset[str]] = {}

    def __contains__(self, label: object) -> bool:
        return label in self.cells

    def label(self, column: int, row: int) -> str:
        return f"{column + 1:0{self.digits}}{row + 1:0{self.digits}}"

    @cached_property
    def neighbours(self) -> dict[str, tuple[str, ...]]:
        """In the order of their labels."""
        at = self._labels
        return {
            label: tuple(sorted(at[q + dq, r + dr] for dq, dr in _STEPS if (q + dq, r + dr) in at))
            for label, (q, r) in self._axial.items()
        }

    @cached_property
    def gaps(self) -> list[str]:
        """The labels that no hex has."""
        labels = (self.label(x, y) for x in range(self.columns) for y in range(self.rows))
        return [label for label in labels if label not in self.cells]

    @cached_property
    def used(self) -> list[tuple[int, int]]:
        """The first and last column that has a hex, and likewise the rows."""
        cells = self.cells.values() or [(0, 0)]
        return [(min(axis), max(axis)) for axis in zip(*cells, strict=True)]

    def distance(self, first: str, second: str) -> int:
        (q1, r1), (q2, r2) = self._axial[first], self._axial[second]
        return max(abs(q1 - q2), abs(r1 - r2), abs(q1 + r1 - q2 - r2))

    def within(self, label: str, reach: int) -> frozenset[str]:
        if (label, reach) not in self._within:
            q, r = self._axial[label]
            near = [self._labels.get((q + dq, r + dr)) for dq, dr in _offsets(reach)]
            self._within[label, reach] = frozenset(filter(None, near))
        return self._within[label, reach]

    def centre(self, label: str) -> tuple[float, float]:
        """With sides of length 1, and y running down."""
        line, along = self.cells[label] if self.is_flat else self.cells[label][::-1]
        point = 1.5 * line, ACROSS_FLATS * (along + (line % 2 == self._shifted) / 2)
        return point if self.is_flat else point[::-1]

    def _to_axial(self, column: int, row: int) -> tuple[int, int]:
        line, along = (column, row) if self.is_flat else (row, column)
        return line, along - (line + 1 - self._shifted) // 2
