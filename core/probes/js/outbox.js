// A page's way to the debugger.
import {safely} from './values.js';
/** @import {Fields, Later} from './recorder.js' */

/** @typedef {import('../types/options.js').Options} Options */

/** What a record counts for in the buffer while it waits for a source map. */
const WAITING_BYTES = 100;

/** Keeps lines until the debugger takes them, one batch at a time. @param {Options} options */
export function makeOutbox({url = 'http://127.0.0.1:7420/trace', send, buffer = 8 << 20}) {
  const {setTimeout, performance, JSON, Math} = globalThis; // before the probe or a test replaces any
  const run = Date.now().toString(36) + Math.floor(performance.now() * 1000).toString(36);
  const batches = /** @type {string[]} */ ([]), waiting = /** @type {[Fields, Later | undefined][]} */ ([]);
  let lines = '', size = 0, dropped = 0, sent = 0, delay = 100, ended = false, replaced = false, scheduled = false;
  let sending = Promise.resolve(), filling = false;
  const address = (/** @type {number} */ batch) => `${url}?run=${run}&batch=${batch}`;

  function seal() {
    if (lines) batches.push(lines);
    lines = '';
  }
  /** @param {Fields} record @param {Later} [later] */
  function append(record, later) {
    filling = true;
    if (later) safely(later.fill);
    filling = false;
    // Half of a busy trace is deliveries, and this is several times quicker for them.
    const line = record.t === 'deliver' ? `{"t":"deliver","event":${record.event},"sub":${record.sub}}\n`
      : JSON.stringify(record) + '\n';
    lines += line;
    size += line.length;
    if (lines.length > 1 << 18) seal();
  }
  /** Records keep their order, so those behind one that waits for a map wait too. What filling one in has to say
   *  goes straight ahead of it. @param {Fields} record @param {Later} [later] */
  function enqueue(record, later) {
    if (filling || (!waiting.length && (!later || later.ready()))) return append(record, later);
    waiting.push([record, later]);
    size += WAITING_BYTES;
  }
  function release(all = false) {
    const stuck = all ? -1 : waiting.findIndex(([, later]) => later && !later.ready());
    for (const [record, later] of waiting.splice(0, stuck < 0 ? waiting.length : stuck)) {
      size -= WAITING_BYTES;
      append(record, later);
    }
  }
  function admitLoss() {
    if (dropped) enqueue({t: 'dropped', count: dropped});
    dropped = 0;
  }

  async function post(/** @type {string} */ body) {
    if (send) return void await send(body);
    const {status} = await fetch(address(sent), {method: 'POST', body, signal: AbortSignal.timeout?.(5000)});
    if (status === 409) ended = replaced = true; // a newer run has taken over
    else if (status >= 300) throw new Error(`status ${status}`);
  }
  async function drain() {
    try {
      release();
      for (seal(); batches.length; sent++, delay = 100) {
        await post(batches[0]);
        size -= batches.shift()?.length ?? 0;
        if (!batches.length) admitLoss();
        if (!batches.length && ended) seal();
      }
    } catch {
      delay = Math.min(delay * 2, 2000); // the debugger is away
    }
    scheduled = false;
    if (size && !replaced) schedule();
  }
  const flush = () => (sending = sending.then(drain));
  function schedule() {
    if (!scheduled) /** @type {any} */ (setTimeout(flush, delay)).unref?.();
    scheduled = true;
  }
  function end() {
    admitLoss();
    if (!ended) enqueue({t: 'end'});
    ended = true;
  }

  return {
    /** Events may fill only half of the buffer, for findings need the other records more.
     *  @param {Fields} record @param {Later} [later] */
    write(record, later) {
      if (ended && !filling) return;
      if (size >= (record.event ? buffer / 2 : buffer)) return void dropped++;
      admitLoss();
      if (record.t !== 'deliver') record.ms = Math.round(performance.now());
      enqueue(record, later);
      schedule();
    },

    /** @param {Iterable<Promise<unknown>>} loading The source maps that are on their way. */
    async end(loading) {
      end();
      await Promise.all(loading);
      release(true);
      await flush();
    },

    /** A closing page may send 64 KB more, and the listener notices the numbers that are missing. */
    leave() {
      if (replaced) return;
      end();
      release(true);
      seal();
      if (send) return void sending.then(drain);
      const taken = batches.map((body, i) => navigator.sendBeacon?.(address(sent + i), body));
      if (taken.pop() === false) navigator.sendBeacon?.(address(sent + batches.length), '{"t":"end"}\n');
    },
  };
}
