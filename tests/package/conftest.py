import pytest
from building import run


@pytest.fixture(scope="module")
def prefix(program, tmp_path_factory):
    """Waydown as `cmake --install` leaves it, and then moved, as a package's files are."""
    folder = tmp_path_factory.mktemp("installed")
    run("cmake", "--install", program.parent, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved here")
