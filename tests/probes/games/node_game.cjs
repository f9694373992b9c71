// node_game.cjs LIBRARY VARIANT: small games on "events" or "eventemitter3".
'use strict';
const assert = require('node:assert');
const fs = require('node:fs');
const {start} = require('waydown-node.cjs');
const strain = require('./strain.cjs');

const Emitter = require(process.argv[2]), bus = new Emitter();
const onScore = () => {};

/** Plays three levels. `enter` returns the level's teardown. */
function play(enter, probe = start().watch(bus)) {
  probe.open('Hud');
  bus.on('score', () => {}); // site: hud
  for (let run = 0; run < 3; run++) {
    probe.open('Level');
    const leave = enter(probe);
    bus.emit('score', run);
    if (typeof leave === 'function') leave();
    probe.close('Level');
  }
}

function fixed() {
  bus.on('score', onScore).once('score', () => {});
  return () => bus.off('score', onScore);
}

const variants = {
  leak: () => play(() => bus.on('score', onScore)), // site: leak
  'leak-once': () => play(() => bus.once('never', onScore)), // site: leak-once
  fixed: () => play(fixed),
  bind: () => play(() => {
    bus.on('score', onScore.bind(null)); // site: bind
    return () => bus.off('score', onScore.bind(null)); // site: miss
  }),
  sweep: () => play(() => () => bus.removeAllListeners('score')),
  twice: () => play(() => {
    for (let i = 0; i < 2; i++) bus.on('score', onScore); // site: twice
    return () => bus.off('score', onScore).off('score', onScore);
  }),
  within: () => play((probe) => probe.within('Hud', () => bus.on('score', () => {}))),
  inherited: () => play(() => bus.once('score', () => bus.on('bonus', onScore))), // site: inherited
  'local-bus': () => play(() => new Emitter().on('hit', onScore).emit('hit'), start().watch(Emitter)),
  singleton() {
    let shared;
    play(() => (shared ??= new Emitter()).on('hit', onScore), start().watch(Emitter)); // site: singleton
  },

  interrupted() {
    play(() => bus.on('score', onScore)); // site: interrupted
    bus.emit('last');
    setTimeout(() => {
      process.kill(process.pid, 'SIGINT');
      for (;;); // a busy game must still stop
    });
  },
  async overlapping() {
    const probe = start().watch(bus), pause = require('node:util').promisify(setTimeout);
    const session = async (name, leaks) => {
      probe.open(name);
      await pause(1);
      if (leaks) bus.on('score', () => {}); // site: overlapping
      else setInterval(onScore, 1).close();
      probe.close(name);
    };
    for (let round = 0; round < 3; round++) await Promise.all([session('Leaky', true), session('Tidy', false)]);
  },

  'bare-churn': () => console.log(JSON.stringify(strain.churn(bus))),
  churn: () => start().watch(bus) && variants['bare-churn'](),
  payloads: () => start().watch(bus) && strain.sendAwkwardPayloads(bus),
  garbage: () => start().watch(Emitter) && strain.assertNothingIsKept(Emitter, bus),
  unwritable: () => play(fixed, start({file: 'no/such/folder'}).watch(bus)),
  full: () => play(fixed, start({file: '/dev/full'}).watch(bus)),
  flood() {
    const pipe = fs.openSync('pipe', fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
    const probe = start({file: 'pipe', buffer: 20000}).watch(bus), bytes = Buffer.alloc(1 << 20);
    const empty = () => fs.appendFileSync('trace.jsonl', bytes.subarray(0, fs.readSync(pipe, bytes)));
    play(() => {
      for (let i = 0; i < 5000; i++) bus.emit('score', i);
      return fixed();
    }, probe);
    empty();
    probe.end();
    empty();
  },
  async 'node-features'() {
    start().watch(Emitter);
    const seen = [], emitter = new Emitter({captureRejections: true});
    assert.throws(() => emitter.emit('error', new RangeError()), RangeError);
    emitter.on(Emitter.errorMonitor, () => seen.push(emitter.listeners('error').length));
    emitter.on('removeListener', (topic, fn) => seen.push(fn === onScore && topic));
    emitter.once('score', onScore).emit('score');
    emitter.on('score', () => Promise.reject(new Error('late'))).emit('score');
    assert.strictEqual((await Emitter.once(emitter, 'error'))[0].message, 'late');
    assert.deepStrictEqual(seen, ['score', 1, false]);
    let source = '';
    for await (const part of fs.createReadStream(__filename)) source += part;
    assert.strictEqual(source, fs.readFileSync(__filename, 'utf8'));
  },
};

variants[process.argv[3]]();
