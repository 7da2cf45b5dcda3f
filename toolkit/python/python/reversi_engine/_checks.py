"""Refusing arguments, in words that name the cause and the place."""

import operator
from typing import Any, SupportsIndex, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Scalar = TypeVar("Scalar", bound=np.generic)


def integer(name: str, value: SupportsIndex, low: int, high: int = 2**64 - 1) -> int:
    if not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}")
    if not low <= (number := operator.index(value)) <= high:
        raise ValueError(f"{name} must be from {low} to {high}, not {number}")
    return number


def integers(name: str, values: ArrayLike) -> NDArray[Any]:
    array = np.asarray(values)
    # NumPy takes an empty list for floats.
    if array.size == 0:
        return array.astype(np.int64)
    if array.dtype.kind not in "iu":
        raise TypeError(f"{name} must be integers, not {array.dtype}")
    return array


def in_range(name: str, values: ArrayLike, low: int, high: int) -> NDArray[Any]:
    array = integers(name, values)
    if array.size and not low <= int(array.min()) <= int(array.max()) <= high:
        refuse(name, array, (array < low) | (array > high), f"from {low} to {high}")
    return array


def refuse(name: str, array: NDArray[Any], is_bad: NDArray[np.bool_], expected: str) -> None:
    """Raises an error about the first bad value, if there is one."""
    if is_bad.any():
        index = np.unravel_index(is_bad.argmax(), is_bad.shape)
        place = f"{name}[{', '.join(map(str, index))}]" if index else name
        raise ValueError(f"{place} is {array[index]}, but must be {expected}")


def native(array: NDArray[Any], dtype: type[Scalar]) -> NDArray[Scalar]:
    """The array as Rust reads it. It is copied only if it has another type or layout."""
    return np.require(array, dtype, ["C", "A", "E"])
