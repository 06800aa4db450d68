"""papermill only warns of a parameter that the notebook does not have. Here it is an error."""

import ast
from itertools import pairwise

from IPython import get_ipython

_INJECTED = "# Parameters\n"


def refuse_unknown_parameters() -> None:
    """Compare the cell that papermill injected, if any, with the cell of defaults before it."""
    for defaults, cell in pairwise(get_ipython().user_ns["In"]):
        if cell.startswith(_INJECTED):
            known = _assigned(defaults)
            if unknown := [name for name in _assigned(cell) if name not in known]:
                raise ValueError(
                    f"Unknown parameter: {', '.join(unknown)}. This notebook takes "
                    f"{', '.join(known)}."
                )


def _assigned(source: str) -> list[str]:
    statements = (node for node in ast.parse(source).body if isinstance(node, ast.Assign))
    return [ast.unparse(statement.targets[0]) for statement in statements]
