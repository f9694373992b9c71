# Watches blinker's signals.

from __future__ import annotations

import importlib
from typing import Any, Hashable, Iterator

from .recorder import _patch, _Recorder


def _watch_blinker(recorder: _Recorder) -> None:
    base = importlib.import_module("blinker.base")
    signals = base.Signal
    connect, disconnect = signals.connect, signals.disconnect
    send, receivers_for = signals.send, signals.receivers_for

    def topic(signal: object) -> object:
        return vars(signal).get("name") or vars(signal).get("__doc__", "signal")

    def key(sender: object) -> Hashable:
        """By blinker's own rule: its versions differ on whether equal integers are one sender."""
        identify = getattr(base, "make_id", None) or base.hashable_identity
        return None if sender is signals.ANY else (identify(sender),)

    def connecting(signal: Any, receiver: Any, sender: Any = signals.ANY, weak: bool = True) -> Any:
        result = connect(signal, receiver, sender, weak)
        recorder.subscribe(signal, topic(signal), receiver, "blinker", sender=key(sender),
                           lasts_with=[] if sender is signals.ANY else [sender])
        return result

    def disconnecting(signal: Any, receiver: Any, sender: Any = signals.ANY) -> Any:
        recorder.unsubscribe(signal, topic(signal), receiver, lambda subs: [
            sub for sub in subs if key(sender) in (None, sub.sender)], "blinker")
        return disconnect(signal, receiver, sender)

    def sending(signal: Any, /, *sender: Any, **payload: Any) -> Any:
        event = recorder.publish(signal, topic(signal), payload or None, "blinker")
        return recorder.dispatch(event, lambda: send(signal, *sender, **payload))

    def receiving(signal: Any, sender: Any) -> Iterator[Any]:
        event, recorder.running.sending = recorder.running.sending, None
        for receiver in receivers_for(signal, sender):
            recorder.deliver(event, receiver, key(sender))
            yield receiver

    _patch(signals, connect=connecting, disconnect=disconnecting, send=sending, receivers_for=receiving)
    recorder.do(recorder.file.write, "source", name="blinker's signals")
    if hasattr(signals, "send_async"):
        recorder.do(recorder.file.write, "source", name="calls made by send_async", watched=False)
