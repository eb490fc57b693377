from hypothesis import given
from hypothesis import strategies as st

from companion.reports.short_names import name_parts, short_names, shorten

ALIKE = st.lists(
    st.text("ab", max_size=12).map("Alexander {}".format).map(str.strip),
    min_size=2,
    max_size=10,
    unique=True,
)


@given(ALIKE)
def test_short_names_stay_distinct_and_the_parts_make_the_whole(names):
    assert len(set(short_names(tuple(names)))) == len(names)
    assert ["".join(parts) for parts in name_parts(tuple(names))] == names


def test_a_sentence_keeps_short_names_and_shortens_long_ones():
    names = ("Al", "Alexander Brown", "Alexander King", "Mary Featherstone")
    assert shorten(", ".join(names), names) == "Al, Alexand…B, Alexand…K, Mary F"


def test_a_name_is_told_from_one_that_only_adds_a_word():
    names = ("Christopher Lee", "Christopher Lee Jr")
    assert short_names(names) == ("Christo…", "Christo…J")
    assert [tail for _, tail in name_parts(names)] == ["", "Jr"]
