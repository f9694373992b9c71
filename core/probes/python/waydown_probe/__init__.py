"""Waydown's probe for pyglet, blinker and home-made buses. MIT licence.

    import waydown_probe
    probe = waydown_probe.Probe().watch_pyglet().follow(Scene)  # writes trace.jsonl

Without a class of scenes to follow, put each level and its teardown in `with probe.scope("Level"):`.
"""

from .probe import Probe

__all__ = ["Probe"]
