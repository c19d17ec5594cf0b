"""A trained network depends on the features' places and scales, so a rules version fixes them."""

import hashlib

import pytest

import lowlands

DIGESTS = [
    ("lowlands", 2, "1c82d1a65c80"),
    ("rising-tide", 1, "8c8045c5d84e"),
    ("tipperary", 2, "7a883a5d1df7"),
    ("arle", 2, "f3515f2992ce"),
]


@pytest.mark.parametrize(("name", "rules_version", "digest"), DIGESTS)
def test_no_feature_has_moved_or_changed_its_scale(name, rules_version, digest):
    layout = lowlands.load(name, rules_version=rules_version).feature_layout
    sections = [(key, at.shape, at.kind, at.scale) for key, at in layout.items()]
    assert hashlib.sha256(repr(sections).encode()).hexdigest()[:12] == digest
