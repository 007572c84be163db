"""Times NumPy, its OpenBLAS and SciPy on the arrays that the benchmark sends, and sends the results back.

A request is a line with the work and the number of arrays, and then the arrays. Each is a line with its dtype
and shape, and then its bytes. The answer is a line with the seconds and a count, and then that many doubles.
"""

import math
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array  # type: ignore[import-untyped]

Array = NDArray[Any]
BUDGET = 0.25


def softmax(x: Array) -> Array:
    powers = np.exp(x - x.max(axis=1, keepdims=True))
    quotients: Array = powers / powers.sum(axis=1, keepdims=True)
    return quotients


def scatter(source: Array, table: Array, indices: Array) -> Array:
    result = table.copy()
    result[indices] = source
    return result


def square_csr(positions: Array, coordinates: Array, values: Array) -> Any:
    return csr_array((values, coordinates, positions), shape=(len(positions) - 1,) * 2)


def prepare(work: str, arrays: list[Array]) -> Callable[[], Any]:
    match work, arrays:
        case "matmul", [a, b]:
            return lambda: a @ b
        case "chain", [a, b, c]:
            return lambda: np.maximum(a * b + c, 0).sum(axis=1)
        case "softmax", [x]:
            return lambda: softmax(x)
        case "gather", [table, column]:
            indices = column.ravel()
            return lambda: table[indices]
        case "scatter", [source, table, column]:
            indices = column.ravel()
            return lambda: scatter(source, table, indices)
        case "spmv", [*parts, x]:
            matrix = square_csr(*parts)
            return lambda: matrix @ x
        case "add", _:
            left, right = square_csr(*arrays[:3]), square_csr(*arrays[3:])
            return lambda: (left + right).data
    raise ValueError(f"unknown work: {work}")


def best_seconds(run: Callable[[], Any]) -> float:
    """Measures as `measure::best` does in Rust."""
    best, calls, rounds, start = math.inf, 1, 0, time.thread_time()
    while rounds < 3 or time.thread_time() - start < BUDGET:
        before = time.thread_time()
        for _ in range(calls):
            run()
        seconds = time.thread_time() - before
        if seconds < 2e-4:
            calls *= 2
        else:
            best, rounds = min(best, seconds / calls), rounds + 1
    return best


def read_array() -> Array:
    dtype, *sizes = sys.stdin.buffer.readline().decode().split()
    array = np.empty([int(size) for size in sizes], dtype)
    array[...] = np.frombuffer(sys.stdin.buffer.read(array.nbytes), dtype).reshape(array.shape)
    return array


def main() -> None:
    while request := sys.stdin.buffer.readline().decode().split():
        run = prepare(request[0], [read_array() for _ in range(int(request[1]))])
        result = np.asarray(run(), np.float64)
        sys.stdout.buffer.write(f"{best_seconds(run)} {result.size}\n".encode() + result.tobytes())
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
