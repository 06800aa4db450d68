"""A link function from the config: arithmetic on the indices u1, u2, …, and nothing else."""

import ast
from collections.abc import Callable

import numpy as np

from svmir.numeric.arrays import Floats

_FUNCTIONS = {
    name: getattr(np, name) for name in ("abs", "cos", "exp", "log", "sign", "sin", "sqrt", "tanh")
}
_OPERATORS: dict[type, np.ufunc] = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.Pow: np.power,
    ast.USub: np.negative,
}


def parse_link(formula: str) -> Callable[..., Floats]:
    """The function that `formula` states. It is walked, never run as Python."""
    try:
        tree = ast.parse(formula.strip(), mode="eval").body
    except SyntaxError as error:
        raise ValueError(f"The link {formula!r} is not a formula: {error.msg}.") from None

    def link(*indices: Floats) -> Floats:
        names = {f"u{k + 1}": index for k, index in enumerate(indices)}
        with np.errstate(all="ignore"):
            values = _evaluate(tree, names | {"pi": np.array(np.pi)})
        if np.ndim(values) == 0 or not np.isfinite(values).all():
            raise ValueError(f"The link {formula!r} must vary, and be finite for every real index.")
        return values

    return link


def _evaluate(node: ast.expr, names: dict[str, Floats]) -> Floats:
    match node:
        case ast.Constant(value=int() | float() as number):
            return np.array(float(number))
        case ast.Name(id=name) if name in names:
            return names[name]
        case ast.UnaryOp(op=operator, operand=operand) if type(operator) in _OPERATORS:
            return _OPERATORS[type(operator)](_evaluate(operand, names))
        case ast.BinOp(left=left, op=operator, right=right) if type(operator) in _OPERATORS:
            return _OPERATORS[type(operator)](_evaluate(left, names), _evaluate(right, names))
        case ast.Call(func=ast.Name(id=name), args=[argument], keywords=[]) if name in _FUNCTIONS:
            return _FUNCTIONS[name](_evaluate(argument, names))
    raise ValueError(
        f"A link cannot hold {ast.unparse(node)!r}. It may use numbers, + - * / **, "
        f"{', '.join(names)} and {', '.join(_FUNCTIONS)}."
    )
