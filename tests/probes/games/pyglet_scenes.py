"""pyglet_scenes.py VARIANT: a game with a class of scenes, which the probe follows by itself."""

import sys

import pyglet.clock
import pyglet.event
import waydown_probe

variant = sys.argv[1]
now = [0]
clock = pyglet.clock.Clock(time_function=lambda: now[0])
calls = []


class Window(pyglet.event.EventDispatcher):
    event_types = ["on_key", "on_resize"]


class Scene:
    def on_enter(self):
        clock.schedule_interval(self.update, 1)  # site: update

    def on_exit(self):
        if variant != "update":
            clock.unschedule(self.update)

    def update(self, dt):
        calls.append(type(self).__name__)

    def on_key(self):
        calls.append("key")


if variant != "bare":
    probe = waydown_probe.Probe().watch_pyglet().follow(Scene)
window = Window()


class Enemy:
    def __init__(self):
        clock.schedule(lambda dt: self.move())  # site: closure
        clock.schedule_once(self.move, 1)
        clock.schedule_once(self.move, 1)

    def move(self, dt=0):
        calls.append("enemy")


class Menu(Scene):
    pass


class Level(Scene):
    def __init__(self):
        window.push_handlers(on_resize=self.fit)

    def on_enter(self):
        super().on_enter()
        if variant == "twice":
            super().on_enter()
        window.on_key = self.jump  # site: assigned
        if variant == "closure":
            Enemy()

    def on_exit(self):
        window.remove_handlers(on_resize=self.fit)
        if variant != "assigned":
            del window.on_key
        super().on_exit()

    def jump(self):
        calls.append("jump")

    def fit(self):
        calls.append("fit")


def show(scene):
    window.push_handlers(scene)
    scene.on_enter()
    for _ in range(3):
        now[0] += 1
        clock.tick()
        window.dispatch_event("on_key")
        window.dispatch_event("on_resize")
    scene.on_exit()
    window.remove_handlers(scene)


def play():
    menu = Menu()
    clock.schedule(lambda dt: calls.append("main loop"))
    for _ in range(3):
        level = Level()  # built before the menu is shown
        show(menu)
        show(level)
    show(menu)


def destroyed():
    enemy = Enemy()
    now[0] += 1
    clock.tick()
    probe.destroyed(enemy)
    clock.tick()


class Room(Scene):
    def __init__(self):
        # For good: plants grow in every room.
        clock.schedule(self.grow)  # site: grow

    def grow(self, dt):
        pass


def rooms(made, *visits):
    for number in visits:
        made += [Room()] if number == len(made) else []
        show(made[number])


def built_by_the_menu():
    """The level's handlers are subscribed while the menu runs, and go on to schedule tidily."""
    class Board:
        def __init__(self):
            self.model = Window()
            self.model.push_handlers(on_key=self.flash, on_resize=self.stop)

        def flash(self):
            clock.schedule(self.fade)

        def fade(self, dt):
            calls.append("fade")

        def stop(self):
            clock.unschedule(self.fade)

    class Title(Scene):
        def on_key(self):
            self.board = Board()

    class Play(Scene):
        def on_key(self):
            board.model.dispatch_event("on_key")
            clock.tick()
            board.model.dispatch_event("on_resize")

    title = Title()
    for _ in range(3):
        show(title)
        board = vars(title).pop("board")
        show(Play())
    board = None


def with_sound():
    """A player unschedules what it may never have scheduled."""
    class Stage(Scene):
        def on_exit(self):
            pyglet.clock.get_default().unschedule(self.on_key)  # site: miss
            pyglet.media.Player().pause()

    pyglet.options.update(audio=("silent",), shadow_window=False)
    pyglet.clock.set_default(clock)
    show(Stage())


def dropped():
    for _ in range(3):
        show(Room())


{
    "destroyed": destroyed,
    "early": lambda: rooms([Room() for _ in range(3)], 0, 1, 2),
    "lazy": lambda: rooms([], 0, 1, 2, 0),
    "one-way": lambda: rooms([], 0, 1, 2),
    "dropped": dropped,
    "built-by-the-menu": built_by_the_menu,
    "sound": with_sound,
}.get(variant, play)()
print(calls, sorted(vars(window)), len(window._event_stack))
