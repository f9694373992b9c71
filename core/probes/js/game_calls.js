// The calls with which a game marks its levels and names its buses.
import {patchEmitter3} from './emitter3.js';
import {patchNodeEmitter, watchMitt} from './listener_lists.js';
import {watchSubject} from './rxjs.js';
/** @import {Recorder} from './recorder.js' */

/** Returns the `watch` call. @param {Recorder} recorder */
function makeWatch(recorder) {
  const classes = /** @type {Function[]} */ ([]), {patched} = recorder;
  /** An emitter of a watched class is taken to belong to the level that first uses it. */
  function busOf(/** @type {any} */ emitter) {
    const known = recorder.buses.get(emitter);
    if (known || !classes.some((kind) => emitter instanceof kind)) return known;
    return recorder.busOf(emitter, 'emitter', recorder.current().scope);
  }

  return (/** @type {any} */ target) => {
    const isClass = typeof target === 'function' && !target.emit;
    let base = isClass ? target.prototype : target;
    if (typeof base?.removeAllListeners === 'function') {
      while (Object.getPrototypeOf(base)?.emit) base = Object.getPrototypeOf(base);
      const isNodes = 'prependListener' in base;
      if (!patched.has(base)) {
        patched.set(base, isNodes ? patchNodeEmitter(recorder, base, busOf) : patchEmitter3(recorder, base, {busOf}));
      }
      if (isClass) classes.push(target);
      else patched.get(base)?.(target, recorder.declare(recorder.busOf(target, 'emitter'), target));
      recorder.source(isNodes ? 'EventEmitter' : 'eventemitter3');
    } else if (typeof target?.all?.get === 'function' && target.emit) {
      if (!recorder.buses.has(target)) watchMitt(recorder, target);
      recorder.source('mitt');
    } else if (typeof target?.subscribe === 'function' && target.next) {
      if (!recorder.buses.has(target)) watchSubject(recorder, target);
      recorder.source('RxJS subjects');
    } else if (typeof base?.addEventListener !== 'function') { // every EventTarget is watched already
      throw new TypeError('watch() takes an emitter or its class, a mitt, or an RxJS subject');
    }
  };
}

/** @template T @param {Recorder} recorder @param {() => T} end */
export function gameCalls(recorder, end) {
  const watch = makeWatch(recorder);
  const opened = (/** @type {string | null} */ name) => recorder.levels.find((scope) => scope.name === name);
  const probe = {
    watch(/** @type {unknown} */ target) {
      watch(target);
      return probe;
    },

    open(/** @type {string} */ name) {
      probe.close(name);
      const scope = recorder.open(name, {});
      recorder.levels.push(scope);
      recorder.running.scope = undefined;
      recorder.enter(scope);
    },

    close(/** @type {string} */ name) {
      const scope = opened(name);
      if (!scope) return;
      recorder.close(scope);
      recorder.levels = recorder.levels.filter((other) => other !== scope);
      if (recorder.running.scope === scope) recorder.running.scope = undefined;
      if (recorder.carried() === scope) recorder.enter(undefined);
    },

    /** @template R @param {string | null} name @param {() => R} work @returns {R} */
    within: (name, work) => recorder.runAs({scope: opened(name) ?? null, event: recorder.running.event,
      sub: recorder.running.sub, lasting: true}, work, undefined, []),

    end() {
      recorder.sweep(true);
      return end();
    },
  };
  return probe;
}
