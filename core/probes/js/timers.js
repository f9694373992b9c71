// Intervals and animation-frame loops. Each is a subscription, and each tick an event.
import {stackHere} from './stack.js';
import {patch, safely} from './values.js';
/** @import {Stack} from './places.js' */
/** @import {Claim, Recorder, Sub} from './recorder.js' */

/**
 * @typedef {{sub: Sub, overdueSince?: number, held: number}} Ticker `held` counts ticks that are not written yet.
 * @typedef {{stack: Stack, claim?: Claim, ticker?: Ticker, next?: unknown}} Loop
 *   It has no claim when a library began it, and no ticker until it asks for a second frame.
 */

/** A timer may take this many milliseconds after its level to stop by itself, as a fade or a guarded loop does. */
const GRACE = 5000;

class Tickers {
  constructor(/** @type {Recorder} */ recorder) {
    this.recorder = recorder;
    this.clocks = {interval: {}, frame: {}};
    this.live = /** @type {Set<Ticker>} */ (new Set());
    recorder.sweeps.push((last) => last && this.live.forEach((ticker) => this.release(ticker)));
  }

  /** @param {'interval' | 'frame'} api @param {Function} handler
   *  @param {{stack: Stack, claim?: Claim, variant?: string}} how */
  start(api, handler, how) {
    const {recorder} = this, bus = recorder.busOf(this.clocks[api], api);
    bus.fields.name = api === 'interval' ? 'setInterval' : 'requestAnimationFrame';
    const ticker = {sub: recorder.subscribe(recorder.declare(bus, this), api, handler, {...how, loose: true}), held: 0};
    this.live.add(ticker);
    return ticker;
  }

  /** @param {Ticker | undefined} ticker @param {string} [trace] */
  stop(ticker, trace) {
    if (!ticker || !this.live.delete(ticker)) return;
    this.recorder.unsubscribe(ticker.sub, 'explicit', {stack: trace ? this.recorder.places.read(trace) : undefined});
  }

  release(/** @type {Ticker} */ ticker) {
    const {sub} = ticker;
    let event = 0;
    for (; ticker.held > 0; ticker.held--) {
      this.recorder.delivered((event = this.recorder.publish(sub.bus, sub.fields.topic, [])), sub);
    }
    return event;
  }

  /** @param {Ticker | undefined} ticker @param {Function} handler @param {unknown} self @param {unknown[]} values */
  tick(ticker, handler, self, values) {
    const {recorder} = this;
    if (!ticker || ticker.sub.library) return recorder.runAs({}, handler, self, values);
    const due = recorder.isDue(ticker.sub);
    if (due) ticker.overdueSince ??= performance.now();
    ticker.held++;
    const event = due && performance.now() - (ticker.overdueSince ?? 0) < GRACE ? 0 : this.release(ticker);
    // A main loop serves whichever level is open, even if an earlier level began it.
    const scope = due ? undefined : ticker.sub.scope;
    return recorder.runAs({...recorder.handling(ticker.sub, event), scope}, handler, self, values);
  }
}

/** @param {Recorder} recorder @param {Tickers} tickers @param {any[]} hosts Whatever has setInterval. */
function watchIntervals(recorder, tickers, hosts) {
  const intervals = /** @type {Map<any, Ticker>} */ (new Map());
  for (const host of hosts) {
    patch(host, ['setInterval'], (start) => function (...values) {
      const [handler, delay, ...rest] = values, stack = recorder.places.read(stackHere());
      if (typeof handler !== 'function' || recorder.places.isLibrary(stack, handler)) return start.apply(this, values);
      const handle = start.call(this, /** @this {unknown} */ function (/** @type {unknown[]} */ ...payload) {
        return tickers.tick(ticker, handler, this, payload);
      }, delay, ...rest);
      const variant = rest.length ? String(++recorder.lastId) : String(delay);
      const ticker = safely(() => tickers.start('interval', handler, {stack, variant}));
      if (ticker) intervals.set(handle, ticker);
      return handle;
    });
    patch(host, ['clearInterval', 'clearTimeout'], (clear) => function (...values) {
      const handle = typeof values[0] === 'string' ? Number(values[0]) : values[0];
      if (intervals.has(handle)) tickers.stop(intervals.get(handle), stackHere(4));
      intervals.delete(handle);
      return clear.apply(this, values);
    });
  }
  // Node's timers can also be closed, disposed of, or cleared by number.
  recorder.sweeps.unshift(() => {
    for (const [handle, ticker] of intervals) if (handle._destroyed && intervals.delete(handle)) tickers.stop(ticker);
  });
  recorder.source('intervals');
}

/** A loop is a frame callback that asks for the next frame.
 *  @param {Recorder} recorder @param {Tickers} tickers @param {any} host */
function watchFrameLoops(recorder, tickers, host) {
  const waiting = /** @type {Map<unknown, Loop>} */ (new Map());
  /** @type {{loop: Loop, handler: Function} | undefined} */
  let inside;

  /** @param {Loop} loop @param {Function} handler @param {unknown} self @param {unknown[]} values */
  function runFrame(loop, handler, self, values) {
    waiting.delete(loop.next);
    loop.next = undefined;
    inside = {loop, handler};
    try {
      const scope = loop.claim?.scope;
      if (loop.ticker) return tickers.tick(loop.ticker, handler, self, values);
      return recorder.runAs({scope: scope?.closed ? undefined : scope}, handler, self, values);
    } finally {
      inside = undefined;
      if (loop.next === undefined) tickers.stop(loop.ticker);
      else if (loop.claim) {
        loop.ticker ??= safely(() => tickers.start('frame', handler, {...loop, variant: String(++recorder.lastId)}));
      }
    }
  }

  patch(host, ['requestAnimationFrame'], (request) => function (...values) {
    const [handler] = values;
    if (typeof handler !== 'function') return request.apply(this, values);
    // An engine's frame runs levels that begin loops of their own, so only the same code continues a loop.
    const continues = inside && inside.loop.next === undefined &&
      (handler === inside.handler || String(handler) === String(inside.handler));
    let loop = continues ? inside?.loop : undefined;
    if (!loop) {
      const stack = recorder.places.read(stackHere()), library = recorder.places.isLibrary(stack, handler);
      loop = {stack, claim: library ? undefined : safely(() => recorder.claim(undefined, false, stack))};
    }
    const chosen = loop;
    loop.next = request.call(this, /** @this {unknown} */ function (/** @type {unknown[]} */ ...payload) {
      return runFrame(chosen, handler, this, payload);
    });
    waiting.set(loop.next, loop);
    return loop.next;
  });
  patch(host, ['cancelAnimationFrame'], (cancel) => function (...values) {
    const loop = waiting.get(values[0]);
    waiting.delete(values[0]);
    if (loop) loop.next = undefined;
    if (loop?.ticker) tickers.stop(loop.ticker, stackHere(4));
    return cancel.apply(this, values);
  });
  recorder.source('animation-frame loops');
}

/** @param {Recorder} recorder @param {any} host The global object. @param {any[]} others */
export function watchTimers(recorder, host, ...others) {
  const tickers = new Tickers(recorder);
  watchIntervals(recorder, tickers, [host, ...others]);
  if (host.requestAnimationFrame) watchFrameLoops(recorder, tickers, host);
}

/** What a level does after a timeout is still the level's. A chain of timeouts may be the whole game's.
 *  @param {Recorder} recorder @param {any} host */
export function followTimeouts(recorder, host) {
  patch(host, ['setTimeout'], (start) => function (...values) {
    const [handler, ...rest] = values, scope = recorder.running.scope ?? recorder.carried();
    if (!scope || recorder.running.delayed || typeof handler !== 'function') return start.apply(this, values);
    return start.call(this, /** @this {unknown} */ function (/** @type {unknown[]} */ ...payload) {
      // Once its level is over, a timeout is more often on its way to the next one.
      return recorder.runAs(scope.closed ? {} : {scope, delayed: true}, handler, this, payload);
    }, ...rest);
  });
}
