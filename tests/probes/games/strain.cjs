// Rough use of an emitter, for the tests of both JavaScript probes.
'use strict';
const assert = require('node:assert');

/** Seeded random calls, many from inside handlers. Returns all that the game could see. */
function churn(bus) {
  let seed = 7, depth = 0, calls = 0;
  const pick = (list) => list[(seed = seed * 48271 % 2147483647) % list.length];
  const log = [], topics = ['a', 'b', 7, Symbol('c')], contexts = [undefined, {name: 'x'}, {name: 'y'}];
  const handlers = [0, 1, 2, 3].map((number) => function (...values) {
    calls++;
    log.push([number, this === bus || this.name, values, topics.map((topic) => bus.listeners(topic).map(numberOf))]);
    if (depth < 3) act();
    if (number === 3 && pick([0, 1])) throw new Error('from a handler');
  });
  const numberOf = (fn) => handlers.indexOf(fn);
  const methods = ['on', 'on', 'addListener', 'once', 'once', 'prependListener', 'prependOnceListener', 'off',
    'removeListener', 'emit', 'emit', 'emit', 'removeAllListeners'].filter((name) => bus[name]);
  function act() {
    const method = pick(methods);
    const rest = {emit: [seed, 1, 2, 3, 4, 5, 6].slice(pick([0, 4, 7])), removeAllListeners: []}[method];
    depth++;
    try {
      const result = bus[method](pick(topics), ...rest ?? [pick(handlers), pick(contexts)]);
      log.push(result === bus ? 'bus' : result);
    } catch (error) {
      log.push(error.message);
    }
    depth--;
  }
  bus.setMaxListeners?.(0);
  for (let i = 0; i < 2000; i++) act();
  assert.throws(() => bus.on('a', 'no function'), /function/);
  const listeners = topics.reduce((sum, topic) => sum + bus.listenerCount(topic), 0);
  return {log, calls, listeners, keys: Object.keys(bus)};
}

function sendAwkwardPayloads(bus) {
  const cycle = {name: 'loop', get trap() { return process.exit(9); }};
  cycle.self = cycle;
  const {proxy, revoke} = Proxy.revocable({}, {});
  revoke();
  bus.emit('odd', cycle, new Array(1e6).fill(0), 'x'.repeat(79) + '😀', 10n, NaN, Symbol('s'), new Map(), () => {});
  bus.emit('odd', proxy, Object.create(null));
}

/** Needs --expose-gc. */
async function assertNothingIsKept(Emitter, bus) {
  const references = (() => {
    const local = new Emitter(), context = {}, payload = {}, handler = () => {}, spent = () => {};
    local.on('hit', () => local, context).emit('hit', payload);
    bus.on('hit', handler, context).once('hit', spent).emit('hit', payload);
    bus.off('hit', handler, context);
    return [local, context, payload, handler, spent].map((value) => new WeakRef(value));
  })();
  await new Promise((resolve) => setTimeout(resolve));
  globalThis.gc();
  assert.deepStrictEqual(references.map((reference) => reference.deref()), Array(5).fill(undefined));
}

module.exports = {churn, sendAwkwardPayloads, assertNothingIsKept};
