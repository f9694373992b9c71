"""Runs the real Tiled with no display and no network."""

import os
from pathlib import Path


def tiled_environment(folder: Path) -> dict[str, str]:
    settings = folder / "tiled-settings" / "mapeditor.org" / "tiled.conf"
    settings.parent.mkdir(parents=True, exist_ok=True)
    settings.write_text("[Install]\nCheckForUpdates=false\nDisplayNews=false\n")
    settings.parent.parent.chmod(0o700)
    home = str(settings.parent.parent)
    return {**os.environ, "QT_QPA_PLATFORM": "offscreen", "HOME": home, "XDG_CONFIG_HOME": home,
            "XDG_DATA_HOME": home, "XDG_CACHE_HOME": home, "XDG_RUNTIME_DIR": home}
