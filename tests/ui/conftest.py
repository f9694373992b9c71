import pytest
from driver import Display, Editor, WineEditor


@pytest.fixture(scope="session")
def display():
    with Display() as server:
        yield server


@pytest.fixture
def open_editor(program, display, tmp_path):
    """Starts the program with the given arguments, at home in the test's own folder."""
    started = []
    kind = WineEditor if program.parent.name == "windows" else Editor

    def start(*arguments, **options):
        started.append(kind(program, display, tmp_path, *arguments, **options))
        return started[-1]

    yield start
    for editor in started:
        editor.kill()
