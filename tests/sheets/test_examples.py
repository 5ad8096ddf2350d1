import pytest

from effortdesk.errors import Cancelled, EffortDeskError
from effortdesk.progress import Monitor
from effortdesk.sheets.examples import EXAMPLES, open_example
from tests.loopback import CONTENT, serving  # noqa: F401
from tests.public import needs_public_data


def kept(tmp_path):
    return [path for path in (tmp_path / "home").rglob("*") if path.is_file()]


@needs_public_data
@pytest.mark.parametrize("name", list(EXAMPLES))
def test_each_public_history_opens_with_only_what_is_known_beforehand(name):
    example, history = EXAMPLES[name], open_example(name)
    assert len(history) == example.projects
    assert (history.effort, history.effort_unit) == (example.effort, example.effort_unit)
    assert history.learnable.mean() > 0.95
    assert example.size in history.features
    assert not set(history.features) & set(example.known_only_afterwards or ())


def test_nothing_is_fetched_unless_asked(site):
    with pytest.raises(EffortDeskError, match="not on this computer"):
        open_example("made-up")
    assert site.requests == 0


def test_a_download_reports_progress_and_is_kept_for_next_time(site):
    steps = []
    assert len(open_example("made-up", download=True, monitor=Monitor(steps.append))) == 12
    assert (steps[0].done, steps[0].total) == (len(CONTENT), len(CONTENT))
    assert open_example("made-up").size_unit == "function points"
    assert site.requests == 1


def test_the_local_folder_comes_before_a_download(site, tmp_path, monkeypatch):
    (tmp_path / "made-up.csv").write_bytes(CONTENT)
    monkeypatch.setenv("EFFORTDESK_DATASETS", str(tmp_path))
    assert open_example("made-up", download=True, size_unit="story points").size_unit == "story points"
    assert site.requests == 0


@pytest.mark.parametrize(("status", "cause"), [(200, "checksum"), (404, "no longer has it")])
def test_a_wrong_download_is_explained_and_not_kept(site, tmp_path, status, cause):
    site.status, site.content = status, CONTENT[:-9]
    with pytest.raises(EffortDeskError, match=cause):
        open_example("made-up", download=True)
    assert not kept(tmp_path)


def test_a_damaged_copy_is_not_used(site, tmp_path):
    open_example("made-up", download=True)
    kept(tmp_path)[0].write_bytes(CONTENT[:40])
    with pytest.raises(EffortDeskError, match="not on this computer"):
        open_example("made-up")
    assert len(open_example("made-up", download=True)) == 12


def test_a_stopped_download_leaves_nothing(site, tmp_path):
    with pytest.raises(Cancelled):
        open_example("made-up", download=True, monitor=Monitor(cancelled=lambda: True))
    assert not kept(tmp_path)


def test_a_mistyped_name_gets_a_suggestion():
    with pytest.raises(EffortDeskError, match='Did you mean "kemerer"'):
        open_example("kemmerer")
