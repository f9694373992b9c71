// addEventListener, on window, document, elements and every other EventTarget.
import {stackHere} from './stack.js';
import {isObject, patch, safely} from './values.js';
/** @import {Bus, Recorder, Sub} from './recorder.js' */

/** @typedef {{wrapper: Function, sub?: Sub}} Wrapped */

/** Events with which a request, a socket, a sound or a fading element finishes, often just after its level. */
const LAST_WORDS =
  /^(load|loadend|progress|readystatechange|error|abort|close|ended|pause|blur|focusout|(transition|animation)\w+)$/;

/** @param {Recorder} recorder @param {any} host The global object. */
export function watchEventTargets(recorder, host) {
  if (!host.EventTarget) return;
  const {places} = recorder, {addEventListener} = host.EventTarget.prototype;
  const tables = /** @type {WeakMap<object, Map<string, WeakMap<object, Wrapped>>>} */ (new WeakMap());
  const events = /** @type {WeakMap<object, {bus: Bus, id: number, reached: Set<Sub>}>} */ (new WeakMap());
  const elements = /** @type {Map<Bus, WeakRef<Node>>} */ (new Map());
  const isElement = (/** @type {any} */ target) => host.Node && target instanceof host.Node && target !== host.document;
  const captures = (/** @type {any} */ options) => Boolean(Object(options) === options ? options.capture : options);
  const slot = (/** @type {unknown} */ type, /** @type {unknown} */ options) => `${captures(options)} ${String(type)}`;

  /** An element lasts while it is in the page, and any other target with the scope that first used it. */
  function use(/** @type {any} */ target, doubtful = false) {
    const ref = target === host ? 'window' : target === host.document ? 'document' : undefined;
    const bus = recorder.busOf(target, 'dom', ref || isElement(target) ? undefined : recorder.current().scope);
    if (ref) Object.assign(bus.fields, {name: ref, ref});
    if (isElement(target) && !elements.has(bus)) elements.set(bus, new WeakRef(target));
    return recorder.declare(bus, target, doubtful);
  }
  recorder.sweeps.push(() => {
    for (const [bus, element] of elements) {
      if (element.deref()?.isConnected) continue;
      recorder.collect(bus);
      elements.delete(bus);
    }
  });

  /** @param {any} target @param {Sub} sub @param {any} event */
  function reach(target, sub, event) {
    if (recorder.isOver(sub.bus) && recorder.isDue(sub) && LAST_WORDS.test(event.type)) return 0;
    const bus = use(target, !target.isConnected);
    let known = events.get(event);
    if (known?.bus !== bus || known.reached.has(sub)) {
      const payload = host.CustomEvent && event instanceof host.CustomEvent ? [event.detail] : [];
      events.set(event, (known = {bus, id: recorder.publish(bus, event.type, payload), reached: new Set()}));
    }
    known.reached.add(sub);
    return known.id;
  }

  /** @param {any} target @param {any} handler @param {Wrapped} wrapped @param {any} event */
  function call(target, handler, wrapped, event) {
    const {sub} = wrapped, id = (sub && safely(() => reach(target, sub, event))) ?? 0;
    if (sub?.fields.once) end(wrapped, 'once');
    if (sub) recorder.delivered(id, sub);
    // The page's own input handlers serve whichever level is open.
    const running = {...recorder.handling(sub, id), scope: sub?.home?.scope};
    return typeof handler === 'function' ? recorder.runAs(running, handler, target, [event])
      : recorder.runAs(running, handler.handleEvent, handler, [event]);
  }

  /** @param {Wrapped} wrapped @param {string} why @param {string} [trace] */
  function end(wrapped, why, trace) {
    if (wrapped.sub) recorder.unsubscribe(wrapped.sub, why, {stack: trace ? places.read(trace) : undefined});
    wrapped.sub = undefined;
  }

  /** @param {any} target @param {string} key @param {object} handler */
  function wrap(target, key, handler) {
    const table = tables.get(target) ?? new Map(), handlers = table.get(key) ?? new WeakMap();
    tables.set(target, table.set(key, handlers));
    /** @type {Wrapped} */
    const wrapped = {wrapper: (/** @type {Event} */ event) => call(target, handler, wrapped, event)};
    handlers.set(handler, wrapped);
    return wrapped;
  }

  /** Apart from its caller, so that the signal holds neither the target nor the handler.
   *  @param {AbortSignal} signal @param {WeakRef<Wrapped>} reference @param {Sub} sub */
  function endOnAbort(signal, reference, sub) {
    addEventListener.call(signal, 'abort', () => {
      const wrapped = reference.deref();
      if (wrapped?.sub === sub) end(wrapped, 'explicit');
    }, {once: true});
  }

  patch(host.EventTarget.prototype, ['addEventListener'], (add) => function (...values) {
    const target = this ?? host, [type, handler, options] = values;
    if (!isObject(handler) || !isObject(target)) return add.apply(this, values);
    const stack = places.read(stackHere()), key = slot(type, options);
    const known = tables.get(target)?.get(key)?.get(handler);
    if (!known && places.isLibrary(stack, handler)) return add.apply(this, values);
    const wrapped = known ?? wrap(target, key, handler);
    add.call(this, type, wrapped.wrapper, ...values.slice(2));
    // A target is a set, and ignores a handler that it has.
    if (!wrapped.sub && !options?.signal?.aborted) {
      safely(() => {
        wrapped.sub = recorder.subscribe(use(target), type, handler, {stack, loose: true, once: Boolean(options?.once),
          context: typeof handler === 'object' && handler, variant: captures(options) ? 'capture' : undefined});
        if (options?.signal) endOnAbort(options.signal, new WeakRef(wrapped), wrapped.sub);
      });
    }
    return undefined;
  });

  patch(host.EventTarget.prototype, ['removeEventListener'], (remove) => function (...values) {
    const target = this ?? host, [type, handler, options] = values;
    remove.apply(this, values);
    const handlers = tables.get(target)?.get(slot(type, options)), wrapped = handlers?.get(handler);
    if (wrapped) remove.call(this, type, wrapped.wrapper, options);
    if (wrapped?.sub) end(wrapped, 'explicit', stackHere(4));
    else if (recorder.buses.has(target)) {
      recorder.missed(recorder.buses.get(target), type, handler, places.read(stackHere(4)));
    }
  });
  recorder.source('EventTarget listeners');
}
