import pytest


@pytest.fixture(autouse=True)
def one_core(monkeypatch):
    """Only the tests that are about worker processes pay for starting them."""
    monkeypatch.setenv("EFFORTDESK_CORES", "1")
