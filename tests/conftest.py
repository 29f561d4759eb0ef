import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test gets its own data folder, never the developer's."""
    folder = tmp_path / "home"
    monkeypatch.setenv("STUDYTOOL_HOME", str(folder))
    return folder
