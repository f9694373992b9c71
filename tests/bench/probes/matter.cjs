// matter.cjs: prints the nanoseconds of a frame of a Matter game with and without the probe, and the megabytes that
// it writes in a minute. 150 animated crates lie in a heap and are shaken. The game hears the scene's update and the
// world's collisions, fires ten shots a second, and changes level every 15 seconds.
'use strict';
const fs = require('node:fs');
const {openPage} = require('../../probes/games/page.cjs');

const MINUTE = 3600, ROUND = 60;

function makeLevel(Phaser) {
  return class extends Phaser.Scene {
    create() {
      if (!this.anims.exists('spin')) {
        this.anims.create({key: 'spin', frames: [{key: '__DEFAULT'}, {key: '__MISSING'}], frameRate: 10, repeat: -1});
      }
      this.matter.world.setBounds(0, 0, 800, 600);
      this.crates = Array.from({length: 150}, (_, i) =>
        this.matter.add.sprite(30 + (i % 20) * 38, 580 - Math.floor(i / 20) * 33, '__DEFAULT').play('spin'));
      this.frame = this.hits = 0;
      this.matter.world.on('collisionstart', ({pairs}) => (this.hits += pairs.length));
      this.matter.world.on('collisionactive', ({pairs}) => (this.touching = pairs.length));
      this.events.on('update', this.shake, this);
      this.events.once('shutdown', () => this.events.off('update', this.shake, this));
    }

    shake() {
      this.crates[++this.frame % 150].setVelocityY(-4);
      if (this.frame % 900 === 0) this.scene.restart();
      if (this.frame % 6) return;
      const shot = this.matter.add.image(400, 50, '__DEFAULT').setVelocityY(9);
      this.tweens.add({targets: shot, alpha: 0, duration: 500, onComplete: () => shot.destroy()});
    }
  };
}

async function start(probed) {
  const window = openPage('phaser-3.90', probed ? [require.resolve('waydown-phaser.js')] : []), {Phaser} = window;
  let now = 0;
  window.Date.now = () => now; // tweens read the clock themselves
  const send = (lines) => fs.appendFileSync('trace.jsonl', lines), probe = window.waydown?.attach(Phaser, {send});
  const game = new Phaser.Game({type: Phaser.CANVAS, banner: false, audio: {noAudio: true}, scene: makeLevel(Phaser),
    physics: {default: 'matter'}});
  while (!game.isRunning) await new Promise((resolve) => setTimeout(resolve));
  game.loop.stop();
  // The stubbed canvas is slower than a real one, and would hide the probe's cost.
  game.renderer.render = () => {};
  return {window, probe, spent: 0, step: () => game.step((now += 1000 / 60), 1000 / 60)};
}

// The two games take turns, so that they meet the same load. The first minute warms up.
async function main() {
  const games = [await start(true), await start(false)];
  for (let frame = -MINUTE; frame < MINUTE; frame += ROUND) {
    if (frame === 0) fs.truncateSync('trace.jsonl');
    for (const game of games) {
      const began = process.cpuUsage();
      for (let i = 0; i < ROUND; i++) game.step();
      await new Promise((resolve) => setTimeout(resolve)); // the probe sends between frames
      const {user, system} = process.cpuUsage(began);
      if (frame >= 0) game.spent += (user + system) * 1000 / MINUTE;
    }
  }
  await games[0].probe.end();
  const megabytes = fs.statSync('trace.jsonl').size / 1e6;
  console.log(JSON.stringify({probed: games[0].spent, bare: games[1].spent, megabytes}));
  for (const {window} of games) window.close();
}

main();
