// eventemitter3, which is also the emitter of Phaser and Pixi.
import {stackHere} from './stack.js';
import {keyOf, patch, safely} from './values.js';
/** @import {Bus, Recorder, Sub} from './recorder.js' */

/**
 * @typedef {{fn: Function, context: any, once: boolean}} Listener eventemitter3's own entry.
 * @typedef {object} EmitterChoice Which emitters and listeners are recorded.
 * @property {(emitter: any) => Bus | undefined} busOf
 * @property {(emitter: any, handler: Function, context: unknown) => boolean} [ignores]
 */

/** @type {Listener[]} */
const NO_LISTENERS = [];

/** Returns a function that records the listeners which an emitter has already.
 *  @param {Recorder} recorder @param {any} prototype @param {EmitterChoice} choice */
export function patchEmitter3(recorder, prototype, choice) {
  const subs = /** @type {WeakMap<Listener, Sub>} */ (new WeakMap()), {places} = recorder;
  const prefix = prototype.constructor.prefixed;

  /** @returns {Listener[]} */
  function listenersOf(/** @type {any} */ emitter, /** @type {any} */ topic) {
    const found = emitter._events[prefix ? prefix + topic : topic];
    return !found ? NO_LISTENERS : found.fn ? [found] : found;
  }
  const recorded = (/** @type {Listener[]} */ listeners) => listeners.flatMap((listener) => subs.get(listener) ?? []);

  function adopt(/** @type {any} */ emitter, /** @type {Bus} */ bus) {
    for (const topic of emitter.eventNames()) {
      for (const listener of listenersOf(emitter, topic).filter((other) => !subs.has(other))) {
        const {fn, context, once} = listener;
        subs.set(listener, recorder.subscribe(bus, topic, fn, {context: context !== emitter && context, once}));
      }
    }
  }

  patch(prototype, ['on', 'addListener', 'once'], (add) => function (...values) {
    const result = add.apply(this, values), [topic, handler, context] = values;
    const bus = choice.ignores?.(this, handler, context) ? undefined : choice.busOf(this);
    if (!bus) return result;
    const trace = stackHere();
    safely(() => {
      const listener = /** @type {Listener} */ (listenersOf(this, topic).at(-1));
      subs.set(listener, recorder.subscribe(recorder.declare(bus, this), topic, handler,
        {context: (recorder.engineClaim || context !== this) && context, stack: places.read(trace),
          once: listener.once}));
    });
    return result;
  });

  patch(prototype, ['off', 'removeListener'], (remove) => function (...values) {
    const [topic, handler, context, once] = values, before = listenersOf(this, topic);
    const result = remove.apply(this, values), bus = recorder.buses.get(this);
    if (!before.length || !bus) return result;
    const after = listenersOf(this, topic), gone = [];
    for (let i = 0; i < before.length; i++) if (before[i] !== after[i - gone.length]) gone.push(before[i]);
    const ended = recorded(gone);
    // Reading the stack is the dear part, and an engine's tidy removal of its own listener needs none.
    const routine = once || (handler && gone.length && ended.every((sub) => sub.library));
    const stack = routine ? undefined : places.read(stackHere(4));
    const library = !stack ? !once : places.isLibrary(stack, handler, String(topic).startsWith('transition'));
    const why = once ? 'once' : handler ? 'explicit' : 'bulk';
    for (const sub of ended) recorder.unsubscribe(sub, why, {stack, library, context});
    if (!gone.length && stack) recorder.missed(bus, topic, handler, stack);
    return result;
  });

  patch(prototype, ['removeAllListeners'], (clear) => function (topic) {
    const topics = !recorder.buses.get(this)?.subs.size ? [] : topic ? [topic] : this.eventNames();
    const ended = recorded(topics.flatMap((/** @type {unknown} */ at) => listenersOf(this, at)));
    const stack = ended.length ? places.read(stackHere(4)) : undefined;
    const library = stack && places.isLibrary(stack, undefined, !topic);
    for (const sub of ended) recorder.unsubscribe(sub, 'bulk', {stack, library});
    return clear.call(this, topic);
  });

  /** An engine's last words on an emitter whose scope is over do not show that it lives on.
   *  @param {any} emitter @param {unknown} topic @param {unknown[]} values */
  function publish(emitter, topic, values) {
    return safely(() => {
      const bus = choice.busOf(emitter);
      if (!bus || (recorder.inPage && recorder.isOver(bus) && !bus.heard)) return 0;
      return recorder.publish(recorder.declare(bus, emitter), topic, values);
    }) ?? 0;
  }

  // Handlers stay unwrapped, so that off(fn) finds them; to see each call, this does the emitter's own loop.
  /** @this {any} @param {unknown} name @param {unknown[]} values */
  function emitAndRecord(name, ...values) {
    const topic = keyOf(name), listeners = listenersOf(this, topic), count = listeners.length;
    const quiet = recorder.quiet.has(topic), sampled = !quiet && recorder.samples(topic);
    const heard = sampled || (!quiet && recorder.buses.get(this)?.heard?.has(topic));
    let event = heard ? publish(this, topic, values) : 0;
    for (let i = 0; i < count; i++) {
      const {fn, context, once} = listeners[i], sub = subs.get(listeners[i]);
      const shown = sub && (sampled || !sub.library || recorder.isDue(sub));
      if (shown && !event) event = publish(this, topic, values);
      if (once) this.removeListener(name, fn, undefined, true);
      if (shown) recorder.delivered(event, sub);
      if (sub) recorder.runAs(recorder.handling(sub, event), fn, context, values);
      else fn.apply(context, values);
    }
    return count > 0;
  }
  // A physics engine publishes hundreds of events a frame to nobody.
  prototype.emit = function emit(/** @type {any} */ topic) {
    if (!prefix && !this._events[topic] && recorder.quiet.has(topic)) return false;
    return emitAndRecord.apply(this, /** @type {any} */ (arguments));
  };
  return adopt;
}
