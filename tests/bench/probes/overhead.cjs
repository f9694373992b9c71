// overhead.cjs LIBRARY probe|bare: prints the nanoseconds that each kind of work takes.
'use strict';
const fs = require('node:fs');

const [library, mode] = process.argv.slice(2);

/** Gives the probe's timers a turn between rounds, as a game does between frames. The first round warms up. */
async function time(count, work) {
  let total = 0;
  for (let round = 0; round <= 5; round++) {
    const began = process.cpuUsage();
    for (let i = 0; i < count; i++) work(i);
    const {user, system} = process.cpuUsage(began);
    total += round && user + system;
    await new Promise((resolve) => setTimeout(resolve, mode === 'probe' ? 110 : 0));
  }
  return total * 1e3 / (5 * count);
}

async function timeBus(bus) {
  const handler = () => {};
  bus.on('score', handler);
  return {
    'publish': await time(10000, (points) => bus.emit('score', {points, who: 'hero'})),
    'subscribe and unsubscribe': await time(1000, () => bus.on('bonus', handler).off('bonus', handler)),
  };
}

async function timePhaser() {
  const window = require('../../probes/games/page.cjs').openPage(library, []), {Phaser} = window;
  const send = (lines) => fs.appendFileSync('trace.jsonl', lines);
  if (mode === 'probe') require('waydown-phaser.js').attach(Phaser, {send});
  const {game} = await new Promise((resolve) => new Phaser.Game({type: Phaser.CANVAS, banner: false,
    audio: {noAudio: true}, physics: {default: 'arcade'}, scene: {create() {
      for (let i = 0; i < 100; i++) this.physics.add.sprite(i, i, '__DEFAULT').setVelocity(0.1, 0);
      this.events.on('update', () => {});
      resolve(this);
    }}}));
  game.loop.stop();
  const times = {...await timeBus(game.events), frame: await time(200, (i) => game.step(16 * i, 16))};
  window.close();
  return times;
}

function timeEmitter() {
  const bus = new (require(library))();
  if (mode === 'probe') require('waydown-node.cjs').start().watch(bus);
  return timeBus(bus);
}

(library.startsWith('phaser') ? timePhaser() : timeEmitter()).then((times) => console.log(JSON.stringify(times)));
