"""Waiting for what the editor does in its own time.

Other threads' results move things, such as the rows under Problems, and the layout takes a few frames to
follow. So each of these returns only when it has.
"""


def wait_until(editor, condition, what):
    value = editor.wait(condition, what)
    editor.send()
    return value


def wait_for_item(editor, name):
    wait_until(editor, lambda: name in editor.items(), name)


def wait_for_proof(editor, verdict):
    """The badge says this of the file as it now is, and no shorter moves are being looked for."""
    def says_it():
        facts = editor.frame()["facts"]
        return facts.get("proof") == verdict and not (facts["proof_shortening"] or facts.get("map_reading"))

    wait_until(editor, says_it, "the badge to say " + verdict)


def wait_for_notice(editor, text):
    """It need only have been shown: on a busy machine it can fade before the test looks."""
    wait_until(editor, lambda: text in editor.fact("notices"), f"the notice {text!r}")
