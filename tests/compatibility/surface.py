"""All that a program can depend on, as plain data: flags, and the names of each language."""

import dataclasses
import enum
import importlib
import inspect
import re
from pathlib import Path

import typer

from lowlands.cli import app

HEADER = Path(__file__).parents[2] / "src" / "c" / "include" / "lowlands.h"
TYPES = Path(__file__).parents[2] / "js" / "lowlands.d.ts"
MODULES = [
    "lowlands",
    "lowlands.adapters.gymnasium",
    "lowlands.adapters.openspiel",
    "lowlands.adapters.pettingzoo",
    "lowlands.arle",
    "lowlands.bench",
    "lowlands.components",
    "lowlands.rising_tide",
    "lowlands.tiefland",
    "lowlands.tipperary",
    "lowlands.tournaments",
    "lowlands.training",
]
# The manual gives these, and all other constructors are private.
CONSTRUCTORS = (".Batch", "Env", ".Puct", ".Record", "openspiel.Bot")


def parameters(function):
    """As in a signature: `name`, `name=default`, `/` and `*`. None if it is not callable."""
    if not callable(function):
        return None
    try:
        signature = inspect.signature(function)
    except ValueError:
        # pybind11 gives a signature only as the first line of the docstring.
        return re.findall(r"(\w+): ", (function.__doc__ or "").partition("\n")[0])
    listed = []
    for parameter in signature.parameters.values():
        if parameter.kind == parameter.KEYWORD_ONLY and not any(p[0] == "*" for p in listed):
            listed.append("*")
        bare = parameter.replace(annotation=parameter.empty)
        listed.append(re.sub(r"=<.*", "=...", str(bare)))
    return listed


def members(kind):
    if issubclass(kind, enum.Enum):
        return dict.fromkeys(kind.__members__)
    own = [base for base in kind.__mro__ if base.__module__.startswith("lowlands")]
    names = {name for base in own for name in vars(base) if not name.startswith("_")}
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    found = {name: parameters(getattr(kind, name)) for name in sorted(names)}
    return found | {field.name: None for field in fields}


def python_names():
    names, seen = {}, set()
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            value, path = getattr(module, name), f"{module.__name__}.{name}"
            is_class = inspect.isclass(value)
            is_called = inspect.isfunction(value) or path.endswith(CONSTRUCTORS)
            names[path] = parameters(value) if is_called else None
            if is_class:
                # A method that several classes share is listed under the first.
                for member, listed in members(value).items():
                    if (shared := (member, id(getattr(value, member, value)))) not in seen:
                        names[f"{path}.{member}"] = listed
                    seen.add(shared)
    return names


def flags():
    commands = typer.main.get_command(app).commands
    return [
        f"{name} {flag}"
        for name, command in commands.items()
        for parameter in command.params
        for flag in parameter.opts
        if flag.startswith("-")
    ]


def c_declarations():
    code = re.sub(r"/\*.*?\*/|^#.*?$", "", HEADER.read_text(), flags=re.DOTALL | re.MULTILINE)
    found = re.findall(r"LOWLANDS_\w+ = -?\d+|[\w* ]+\([^;]*\);|typedef [^;]*;", code)
    return [" ".join(declaration.split()) for declaration in found]


def javascript_names():
    """What the package declares, with each member as `Owner.member`."""
    names, owner = [], ""
    for line in TYPES.read_text().splitlines():
        if declared := re.match(r"(?:export|declare) \w+ (\w+)", line):
            names.append(owner := declared[1])
        elif member := re.match(r"  (?:(?:readonly|static|get) )*(\w+)\??[:(]", line):
            names.append(f"{owner}.{member[1]}")
    return names
