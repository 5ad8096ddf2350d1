import pytest

from effortdesk import wording


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (2949, "2,900"),
        (996, "1,000"),
        (9.96, "10"),
        (12.4, "12"),
        (3.04, "3"),
        (0.0456, "0.046"),
        (0, "0"),
        (-250, "-250"),
    ],
)
def test_an_estimate_has_two_figures(value, text):
    assert wording.rounded(value) == text


def test_numbers_follow_the_marks_of_the_locale(monkeypatch):
    monkeypatch.setattr(wording.MARKS, "decimal", ",")
    monkeypatch.setattr(wording.MARKS, "group", ".")
    assert (wording.fixed(1234.5, 1), wording.rounded(2.5), wording.typed(1234.5)) == (
        "1.234,5",
        "2,5",
        "1234,5",
    )


def test_lists_and_changes_read_as_english():
    assert [wording.listed(list("ABCD")[:n], 3) for n in range(5)] == [
        "",
        "A",
        "A and B",
        "A, B and C",
        "A, B, C and 1 more",
    ]
    assert [wording.change(ratio) for ratio in (1.18, 0.9, 1.001)] == ["+18%", "−10%", "0%"]
