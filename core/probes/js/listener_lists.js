// Buses that keep a plain list of functions for each topic: Node's EventEmitter and mitt.
import {stackHere} from './stack.js';
import {keyOf, patch, safely} from './values.js';
/** @import {Stack} from './places.js' */
/** @import {Bus, Recorder, Sub} from './recorder.js' */

/** @typedef {{entry: any, sub: Sub, spent?: boolean}} Listed */

/** Learns what a call did by comparing a topic's list with the one last seen. */
class ListenerLists {
  /** @param {Recorder} recorder @param {(emitter: any, topic: any) => Function[]} entriesOf */
  constructor(recorder, entriesOf) {
    this.recorder = recorder;
    this.entriesOf = entriesOf;
    this.known = /** @type {WeakMap<Bus, Map<unknown, Listed[]>>} */ (new WeakMap());
  }

  /** @param {object} emitter @param {Bus} bus @param {unknown} topic
   *  @param {{why?: string, stack?: Stack}} [call] Absent for changes that were not seen. */
  compare(emitter, bus, topic, {why, stack} = {}) {
    const {recorder} = this, topics = this.known.get(bus) ?? new Map(), entries = this.entriesOf(emitter, topic);
    const known = /** @type {Listed[]} */ (topics.get(topic) ?? []);
    if (known.length === entries.length && known.every(({entry}, i) => entry === entries[i])) return known;
    /** @type {Listed[]} */
    const gone = [];
    let next = 0;
    /** @type {Listed[]} */
    const listed = entries.map((/** @type {any} */ entry) => {
      while (known.length - gone.length > entries.length && known[next].entry !== entry) gone.push(known[next++]);
      if (next < known.length && known[next].entry === entry) return known[next++];
      const once = entry.name === 'bound onceWrapper';
      return {entry, sub: recorder.subscribe(bus, topic, entry.listener ?? entry, {stack, once})};
    });
    for (const {sub} of gone.concat(known.slice(next))) {
      if (sub.fields.once && sub.id === recorder.running.sub) recorder.unsubscribe(sub, 'once');
      else recorder.unsubscribe(sub, why, {stack, library: stack && recorder.places.isLibrary(stack, undefined)});
    }
    if (listed.length) topics.set(topic, listed);
    else topics.delete(topic);
    this.known.set(bus, topics);
    return listed;
  }

  /** Records a call that adds or removes listeners.
   *  @param {object} emitter @param {Bus} bus @param {unknown[]} values The topic and the handler.
   *  @param {'add' | 'explicit' | 'bulk'} why @param {string} trace @param {() => unknown} call */
  change(emitter, bus, [topic, handler], why, trace, call) {
    const topics = why === 'bulk' ? [...this.known.get(bus)?.keys() ?? []] : [topic];
    const stack = safely(() => this.recorder.places.read(trace));
    const before = safely(() => topics.map((at) => this.compare(emitter, bus, at)));
    const result = call();
    safely(() => {
      const after = topics.map((at) => this.compare(emitter, bus, at, {why: why === 'add' ? undefined : why, stack}));
      if (why === 'explicit' && stack && before?.[0].length === after[0].length) {
        this.recorder.missed(bus, topic, handler, stack);
      }
    });
    return result;
  }
}

/** Returns a function that records the listeners which an emitter has already.
 *  @param {Recorder} recorder @param {any} prototype @param {(emitter: any) => Bus | undefined} busOf */
export function patchNodeEmitter(recorder, prototype, busOf) {
  const lists = new ListenerLists(recorder, (emitter, topic) => {
    const found = emitter._events?.[topic];
    return !found ? [] : Array.isArray(found) ? found : [found];
  });
  const used = (/** @type {any} */ emitter) => safely(() => {
    const bus = busOf(emitter);
    return bus && recorder.declare(bus, emitter);
  });

  // once() goes through on().
  const adders = ['on', 'addListener', 'prependListener'];
  const removers = ['off', 'removeListener', 'removeAllListeners'];
  patch(prototype, [...adders, ...removers], (original, name) => function (...values) {
    const why = adders.includes(name) ? 'add' : name === 'removeAllListeners' ? 'bulk' : 'explicit';
    const bus = why === 'add' ? used(this) : recorder.buses.get(this);
    if (!bus) return original.apply(this, values);
    const trace = stackHere(why === 'add' ? 10 : 4);
    return lists.change(this, bus, [keyOf(values[0]), values[1]], why, trace, () => original.apply(this, values));
  });

  /** Calls the emitter's own emit with stand-ins that see each call. The first of them puts the real listeners
   *  back, so no code of the game's ever finds its handlers wrapped.
   *  @param {any} emitter @param {Function} emit @param {Listed[]} listed @param {number} event
   *  @param {any[]} values */
  function deliver(emitter, emit, listed, event, values) {
    const topic = values[0], table = emitter._events, real = table[topic];
    const restore = () => {
      if (table[topic] === standIns) table[topic] = real;
    };
    const standIns = listed.map((listener) => (/** @type {unknown[]} */ ...payload) => {
      restore();
      if (!listener.spent) recorder.delivered(event, listener.sub);
      listener.spent = listener.sub.fields.once; // Node ignores a once that a nested emit has used
      return recorder.runAs(recorder.handling(listener.sub, event), listener.entry, emitter, payload);
    });
    table[topic] = standIns;
    try {
      return emit.apply(emitter, values);
    } finally {
      restore();
    }
  }

  patch(prototype, ['emit'], (emit) => function (...values) {
    const bus = used(this), topic = keyOf(values[0]), listed = bus && safely(() => lists.compare(this, bus, topic));
    if (!listed) return emit.apply(this, values);
    const event = recorder.publish(bus, topic, values.slice(1));
    // Node calls an error's monitors before it looks at the listeners, and they would see the stand-ins.
    const monitored = topic === 'error' && this._events?.[prototype.constructor.errorMonitor];
    if (listed.length && !monitored) return deliver(this, emit, listed, event, values);
    for (const {sub} of listed) recorder.delivered(event, sub);
    return emit.apply(this, values);
  });

  return (/** @type {any} */ emitter, /** @type {Bus} */ bus) => {
    for (const topic of emitter.eventNames()) lists.compare(emitter, bus, topic);
  };
}

/** @param {Recorder} recorder @param {any} mitt */
export function watchMitt(recorder, mitt) {
  const lists = new ListenerLists(recorder, (_, topic) => mitt.all.get(topic) ?? []);
  const bus = recorder.busOf(mitt, 'mitt');
  bus.fields.name = 'mitt';
  recorder.declare(bus, mitt);
  for (const topic of mitt.all.keys()) lists.compare(mitt, bus, topic);

  patch(mitt, ['on', 'off'], (original, name) => function (...values) {
    const why = name === 'on' ? 'add' : values[1] ? 'explicit' : 'bulk';
    return lists.change(mitt, bus, values, why, stackHere(), () => original.apply(this, values));
  });
  patch(mitt.all, ['clear', 'delete'], (original) => function (...values) {
    return lists.change(mitt, bus, values, 'bulk', stackHere(4), () => original.apply(this, values));
  });
  mitt.emit = (/** @type {unknown} */ topic, /** @type {unknown} */ payload) => {
    const event = recorder.publish(bus, topic, payload === undefined ? [] : [payload]);
    for (const [at, values] of /** @type {[unknown, unknown[]][]} */ ([[topic, [payload]], ['*', [topic, payload]]])) {
      for (const {entry, sub} of lists.compare(mitt, bus, at)) {
        recorder.delivered(event, sub);
        recorder.runAs(recorder.handling(sub, event), entry, undefined, values);
      }
    }
  };
}
