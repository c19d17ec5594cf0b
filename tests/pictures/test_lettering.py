from hypothesis import given
from hypothesis import strategies as st

from lowlands.pictures.lettering import fit, measure, wrap


@given(st.text(max_size=80), st.floats(20, 300), st.booleans())
def test_fitted_text_stays_in_its_room(text, room, bold):
    shown, size = fit(text, 12, room, bold)
    assert measure(shown, size, bold) <= room + 1e-6
    assert size >= 12 * 0.8 - 1e-6
    assert shown == text or text.startswith(shown.removesuffix("…"))


@given(st.text("ab -", max_size=60), st.integers(1, 4))
def test_wrapping_loses_no_letter(text, most):
    lines = wrap(text, 12, 40, most)
    assert len(lines) <= most
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")


def test_lines_break_after_hyphens_and_at_spaces():
    assert wrap("Zuid-Beveland", 12, 60, 2) == ["Zuid-", "Beveland"]
    assert wrap("Land van Maas en Waal", 12, 90, 2) == ["Land van Maas", "en Waal"]
