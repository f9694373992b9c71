// An RxJS subject. It has one topic, "next".
import {stackHere} from './stack.js';
import {patch, safely} from './values.js';
/** @import {Recorder} from './recorder.js' */

/** @param {Recorder} recorder @param {any} subject */
export function watchSubject(recorder, subject) {
  const bus = recorder.declare(recorder.busOf(subject, 'rxjs'), subject);

  patch(subject, ['subscribe'], (subscribe) => function (...values) {
    // Each operator of a pipe puts a few frames between the game's line and this call.
    const trace = stackHere(60), subscription = subscribe.apply(this, values);
    safely(() => {
      if (subscription.closed) return;
      const stack = recorder.places.read(trace, true), handler = values[0] ?? subscription;
      const sub = recorder.subscribe(bus, 'next', handler, {stack});
      subscription.add(() => recorder.unsubscribe(sub, 'explicit'));
    });
    return subscription;
  });

  patch(subject, ['next'], (next) => function (...values) {
    const subs = [...bus.subs], event = recorder.publish(bus, 'next', values);
    const due = subs.filter((sub) => recorder.isDue(sub));
    for (const sub of subs) if (!recorder.isDue(sub)) recorder.delivered(event, sub);
    try {
      return recorder.runAs({...recorder.running, event, sub: undefined}, next, this, values);
    } finally {
      // takeWhile ends a subscription at the first value after its time, and passes nothing on.
      for (const sub of due) if (bus.subs.has(sub)) recorder.delivered(event, sub);
    }
  });

  patch(subject, ['unsubscribe'], (unsubscribe) => function () {
    for (const sub of bus.subs) recorder.unsubscribe(sub, 'bulk');
    return unsubscribe.call(this);
  });
}
