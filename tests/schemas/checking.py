"""Validation that also finds the keys which a schema allows and does not describe."""

import functools

from jsonschema import Draft202012Validator, validators
from jsonschema.exceptions import best_match

import lowlands

PLAIN = Draft202012Validator.VALIDATORS


@functools.cache
def schema_of(name, entry=None):
    """With an entry, it is narrowed to that one of its `$defs`, as docs/formats.md shows."""
    return lowlands.schema(name) | ({"$ref": f"#/$defs/{entry}"} if entry else {})


def is_valid(document, name, entry=None):
    return Draft202012Validator(schema_of(name, entry)).is_valid(document)


class Tracer:
    """A validator that notes each key which a schema names, or gives a rule for as a table's."""

    def __init__(self):
        self.described, self.free = set(), set()
        keywords = {"properties": self.properties, "additionalProperties": self.additional}
        self.validator_type = validators.extend(Draft202012Validator, keywords)

    def properties(self, validator, known, instance, schema):
        self.described.update((id(instance), key) for key in known)
        return PLAIN["properties"](validator, known, instance, schema)

    def additional(self, validator, rest, instance, schema):
        if rest is True:
            self.free.add(id(instance))
        elif rest and isinstance(instance, dict):
            self.described.update((id(instance), key) for key in instance)
        return PLAIN["additionalProperties"](validator, rest, instance, schema)

    def search(self, node, path):
        if isinstance(node, list):
            for index, item in enumerate(node):
                yield from self.search(item, f"{path}/{index}")
        elif isinstance(node, dict) and id(node) not in self.free:
            for key, item in node.items():
                if (id(node), key) in self.described:
                    yield from self.search(item, f"{path}/{key}")
                else:
                    yield f"{path}/{key}"

    def undescribed(self, document, name, entry=None):
        """The paths of the other keys of a document, which must be valid."""
        self.described, self.free = set(), set()
        if error := best_match(self.validator_type(schema_of(name, entry)).iter_errors(document)):
            raise AssertionError(f"{name}: {error.json_path}: {error.message[:300]}")
        return list(self.search(document, ""))


undescribed = Tracer().undescribed


def check(document, name, entry=None):
    """The document is valid, and the schema describes all of its keys."""
    keys = undescribed(document, name, entry)
    assert not keys, f"{name} does not describe {keys[:5]}"


def check_given(document, name):
    """The same for what a client or an owner writes, whose schemas are closed as shipped."""
    undescribed(document, name)


def changed(document, path, value):
    """A copy with a value at a path such as `seats/0/side`. `...` removes the key."""
    step, _, rest = path.partition("/")
    copy = document.copy()
    key = int(step) if isinstance(copy, list) else step
    if rest:
        copy[key] = changed(copy[key], rest, value)
    elif value is ...:
        del copy[key]
    else:
        copy[key] = value
    return copy
