import pytest

from effortdesk import EffortDeskError
from effortdesk.estimate.features import size_from_features


@pytest.mark.parametrize(
    "text",
    [
        "Sign-in S\nClaim form M\nPayments L",
        "Feature\tSize\tOwner\nSign-in\ts\tAl\n\nClaim form\tMedium\tBo\nPayments\tL\tCy\n",
        "S: Sign-in\r\nM - Claim form\r\nLarge exports (L)",
    ],
)
def test_a_list_adds_up_however_it_is_laid_out(text):
    assert size_from_features(text, {"S": 1, "M": 10, "L": 100}) == 111


def test_a_line_without_a_size_is_named_and_not_skipped():
    with pytest.raises(EffortDeskError, match='Line 2, "The customer\'s", has no size'):
        size_from_features("Sign-in S\nThe customer's")
