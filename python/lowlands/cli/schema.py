"""`lowlands schema`: print a JSON Schema."""

from typing import Annotated

import typer

from lowlands import _schemas
from lowlands.cli import common


def schema(
    name: Annotated[str | None, typer.Argument(help="Leave it out to list the names.")] = None,
) -> None:
    """Print the JSON Schema of the protocol's messages, a saved form or a component file."""
    if name is None:
        print(*_schemas.names(), sep="\n")
    else:
        common.print_json(_schemas.schema(name))
