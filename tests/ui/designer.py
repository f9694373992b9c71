"""The Edit screen in a designer's terms: tiles, tools and objects."""


class Designer:
    def __init__(self, editor):
        self.editor = editor

    def at(self, x, y):
        """The middle of a tile on screen. Whole tiles plus a half are the lines between them."""
        camera = self.editor.fact("edit_camera")
        return camera["x"] + (x + 0.5) * camera["tile"], camera["y"] + (y + 0.5) * camera["tile"]

    def click(self, tile, **options):
        self.editor.click(self.at(*tile), **options)

    def drag(self, start, end, **options):
        self.editor.drag(self.at(*start), self.at(*end), **options)

    def use(self, tool, start, end=None):
        self.editor.click("tool." + tool)
        self.drag(start, end) if end else self.click(start)

    def level(self):
        return self.editor.fact("level")

    def part(self, name):
        level = self.level()
        parts = level.get("rooms", []) + level.get("hallways", []) + level["objects"]
        return {part["id"]: part for part in parts}[name]

    def tile(self, name):
        return self.part(name)["x"], self.part(name)["y"]
