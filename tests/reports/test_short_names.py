from hypothesis import given
from hypothesis import strategies as st

from companion.reports.short_names import short_names, shorten
from companion.reports.wording import dictionary_key

ALIKE = st.lists(
    st.text("ab", max_size=12).map("Alexander {}".format).map(str.strip),
    min_size=2,
    max_size=10,
    unique=True,
)


@given(ALIKE)
def test_short_names_stay_distinct_and_only_a_long_one_loses_its_end(names):
    short = short_names(tuple(names))
    assert len(set(short)) == len(names)
    for name, shown in zip(names, short, strict=True):
        assert shown == name or (len(name) > 12 and name.startswith(shown.removesuffix("…")))


def test_a_sentence_keeps_short_names_and_shortens_long_ones():
    names = ("Christabella", "Alexander Brown", "Alexander King", "Mary Featherstone")
    assert shorten(", ".join(names), names) == (
        "Christabella, Alexander B…, Alexander K…, Mary Feathe…"
    )


def test_a_name_is_told_from_one_that_only_adds_a_word():
    names = ("Christopher Lee", "Christopher Lee Jr")
    assert short_names(names) == ("Christopher Lee", "Christopher Lee…")


def test_names_sort_as_in_a_dictionary():
    names = ["adam", "Åsa", "Ben", "Émile", "Eve", "Łukasz", "Mum", "O'Neil", "Oscar", "Zoe"]
    assert sorted(set(names), key=dictionary_key) == names
