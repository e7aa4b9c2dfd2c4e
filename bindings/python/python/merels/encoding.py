"""What the numbers in a Batch's arrays mean, and the board's symmetries on such arrays."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from merels._native import Move, Numbering
from merels.errors import InvalidMoveError, OptionError

_PICKLE_VERSION = 1


class Encoding:
    """The fixed numbers of a variant's points, planes, moves and symmetries.

    It takes the rules as Board does. Where a method takes a `symmetry`, that is one number for all, or
    an array that is broadcast against the leading axes, such as one number for each game.
    """

    points: tuple[str, ...]
    """The points' names, in the order of a plane: ring by ring from the inside, clockwise."""
    planes: tuple[str, ...]
    """The planes' names."""
    move_count: int
    """How many numbers of moves there are."""
    symmetry_count: int
    """16, or 8 on the 3x3 grid. Symmetry 0 changes nothing."""

    def __init__(self, variant: str | None = None, **rules: str | int | bool) -> None:
        self._numbering = Numbering(variant, rules)
        self._point_images = np.array(self._numbering.point_images())
        self.points = tuple(self._numbering.points())
        self.planes = tuple(self._numbering.planes())
        self.move_count = self._numbering.count()
        self.symmetry_count = len(self._point_images)

    def number(self, move: Move | str) -> int:
        """A move's number."""
        return self._numbering.number(move)

    def move(self, number: int | np.integer[Any]) -> Move:
        """The move of a number, whether or not it is legal anywhere."""
        return self._numbering.get(_integers("moves", number, 0, self.move_count, InvalidMoveError).item())

    def inverse(self, symmetry: ArrayLike) -> NDArray[np.intp]:
        """The symmetry that undoes `symmetry`."""
        return np.asarray(self._inverses[self._symmetries(symmetry)])

    def transform_planes(self, planes: ArrayLike, symmetry: ArrayLike) -> NDArray[Any]:
        """The images of positions, which have the shape (..., planes, points)."""
        planes = _ending_in("planes", planes, 2, len(self.points))
        return _gather(planes, 2, self._point_images, self.inverse(symmetry))

    def transform_policies(self, policies: ArrayLike, symmetry: ArrayLike) -> NDArray[Any]:
        """The images of masks, logits or probabilities, which have the shape (..., move_count)."""
        policies = _ending_in("policies", policies, 1, self.move_count)
        return _gather(policies, 1, self._move_images, self.inverse(symmetry))

    def transform_moves(self, moves: ArrayLike, symmetry: ArrayLike) -> NDArray[np.int32]:
        """The images of moves' numbers, element by element. -1 stays -1."""
        moves = _integers("moves", moves, -1, self.move_count, InvalidMoveError)
        return np.where(moves < 0, np.int32(-1), self._move_images[self._symmetries(symmetry), moves])

    def to_grid(self, planes: ArrayLike) -> NDArray[Any]:
        """Lays the last axis out as the board is drawn, 7 by 7 in nine, with zeros between the points."""
        planes = _ending_in("planes", planes, 1, len(self.points))
        files, ranks = np.array([list(map(ord, name)) for name in self.points]).T
        rows, columns = ranks.max() - ranks, files - files.min()
        grid = np.zeros((*planes.shape[:-1], rows.max() + 1, columns.max() + 1), planes.dtype)
        grid[..., rows, columns] = planes
        return grid

    def __repr__(self) -> str:
        return f"<Encoding of {self._numbering.rules()['variant']}, with {self.move_count} moves>"

    def __getstate__(self) -> tuple[int, dict[str, Any]]:
        return _PICKLE_VERSION, self._numbering.rules()

    def __setstate__(self, state: tuple[int, dict[str, Any]]) -> None:
        if state[0] != _PICKLE_VERSION:
            raise ValueError(
                f"this pickle is of version {state[0]}, which this release of merels does not read"
            )
        Encoding.__init__(self, **state[1])

    @cached_property
    def _move_images(self) -> NDArray[np.int32]:
        return self._numbering.move_images()

    @cached_property
    def _inverses(self) -> NDArray[np.intp]:
        images = self._point_images.tolist()
        return np.array([images.index(back) for back in np.argsort(self._point_images).tolist()], np.intp)

    def _symmetries(self, symmetry: ArrayLike) -> NDArray[Any]:
        return _integers("symmetries", symmetry, 0, self.symmetry_count, OptionError)


def _integers(name: str, values: ArrayLike, start: int, stop: int, error: type[Exception]) -> NDArray[Any]:
    """Refuses what NumPy would take for an index from the end, or for a mask."""
    array = np.asarray(values)
    if array.size == 0:
        return array.astype(np.intp)
    if array.dtype.kind not in "iu":
        raise TypeError(f"{name} must be integers, not {array.dtype}")
    for extreme in int(array.min()), int(array.max()):
        if not start <= extreme < stop:
            raise error(f"{name} have numbers from 0 to {stop - 1}, not {extreme}")
    return array


def _ending_in(name: str, values: ArrayLike, axes: int, length: int) -> NDArray[Any]:
    array = np.asarray(values)
    if array.ndim < axes or array.shape[-1] != length:
        wanted = ", ".join(["...", *["n"] * (axes - 1), str(length)])
        raise ValueError(f"{name} must have the shape ({wanted}), not {array.shape}")
    return array


def _gather(array: NDArray[Any], axes: int, orders: NDArray[Any], choice: NDArray[Any]) -> NDArray[Any]:
    """Reorders the last axis of each item, which has `axes` axes, by its `choice` of the `orders`."""
    if choice.ndim == 0:
        return array.take(np.asarray(orders[choice]), axis=-1)
    leading = np.broadcast_shapes(choice.shape, array.shape[:-axes])
    array, choice = np.broadcast_to(array, leading + array.shape[-axes:]), np.broadcast_to(choice, leading)
    images = np.empty(array.shape, array.dtype)
    # Order by order, since one index for every element would be larger than the array.
    for number in np.unique(choice):
        chosen = choice == number
        images[chosen] = array[chosen].take(orders[number], axis=-1)
    return images
