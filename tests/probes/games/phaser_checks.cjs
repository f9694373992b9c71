// phaser_checks.cjs CHECK [URL]: the probe's guarantees, on the emitter of the real Phaser, with the probe imported.
'use strict';
const fs = require('node:fs');
const {openPage} = require('./page.cjs');
const strain = require('./strain.cjs');

const {Phaser} = openPage('phaser-3.90', []), Emitter = Phaser.Events.EventEmitter;
const attach = (options) => require('waydown-phaser.js').attach(Phaser, options);
const send = (lines) => fs.appendFileSync('trace.jsonl', lines);
const recorded = async (work) => {
  const probe = attach({send});
  await work(new Emitter());
  await probe.end();
};

const checks = {
  'bare-churn': () => console.log(JSON.stringify(strain.churn(new Emitter()))),
  churn: () => recorded(checks['bare-churn']),
  payloads: () => recorded(strain.sendAwkwardPayloads),
  garbage: () => recorded((bus) => strain.assertNothingIsKept(Emitter, bus)),
  // Floods the buffer, says so once a batch has failed, and ends when its input does.
  async away(url) {
    const realFetch = globalThis.fetch;
    const failed = new Promise((resolve) => {
      globalThis.fetch = (...request) => realFetch(...request).finally(resolve);
    });
    const probe = attach({url, buffer: 20000}), bus = new Emitter();
    let calls = 0;
    bus.on('hit', () => calls++);
    for (let i = 0; i < 10000; i++) bus.emit('hit', i);
    bus.off('hit');
    const ended = new Promise((resolve) => process.stdin.on('end', resolve).resume());
    await failed;
    console.log(calls);
    await ended;
    await probe.end();
  },
};

checks[process.argv[2]](process.argv[3]);
