// Small games for the real Phaser, in a browser or under jsdom. Each plays a level five times over.
/* exported play */
'use strict';

function scenesOf(variant, log) {
  let shared = variant === 'module-bus' ? new Phaser.Events.EventEmitter() : undefined;

  class Hud extends Phaser.Scene {
    constructor() { super({key: 'Hud', active: true}); }
    create() {
      this.game.events.on('score', () => log.push('hud')); // site: hud
      this.anims.create({key: 'blink', frames: [{key: '__DEFAULT'}]});
      if (variant === 'sweep-update') this.scene.get('Level').events.on('postupdate', () => {}); // site: watch
    }
  }

  class Enemy extends Phaser.GameObjects.Sprite {
    constructor(scene) {
      super(scene, 0, 0, '__DEFAULT');
      scene.add.existing(this);
      scene.game.events.on('score', this.flinch, this); // site: enemy
    }
    flinch() { log.push('enemy'); }
  }

  const whenOver = (scene, work) => scene.events.once('shutdown', work);
  const variants = {
    leak(scene, events) {
      events.on('score', scene.onScore, scene); // site: leak
      events.addListener('score', () => log.push('closure')); // site: closure
    },
    fixed(scene, events) {
      const closure = () => log.push('closure');
      events.on('score', scene.onScore, scene).addListener('score', closure);
      whenOver(scene, () => events.off('score', scene.onScore, scene).removeListener('score', closure));
    },
    bind(scene, events) {
      events.on('score', scene.onScore.bind(scene)); // site: bind
      whenOver(scene, () => events.off('score', scene.onScore.bind(scene))); // site: miss
    },
    sweep(scene, events) {
      events.on('score', scene.onScore, scene);
      whenOver(scene, () => events.removeAllListeners('score')); // site: sweep
    },
    'sweep-update': (scene) => scene.runs === 3 && scene.events.off('postupdate'),
    text: (scene) => scene.add.text(0, 0, 'Score'),
    enemy: (scene) => new Enemy(scene),
    guarded: (scene, events) => scene.runs === 1 && events.on('score', scene.onScore, scene),
    twice(scene, events) {
      for (let i = 0; i < 2; i++) events.on('score', scene.onScore, scene); // site: twice
      for (let i = 0; i < 2; i++) events.on('score', () => log.push(i), scene);
      whenOver(scene, () => events.off('score', scene.onScore, scene));
      whenOver(scene, () => events.listeners('score').slice(1).forEach((fn) => events.off('score', fn)));
    },
    'scene-events': (scene) => scene.events.on('update', () => log.push('update')), // site: scene-events
    'local-bus': (scene) => new Phaser.Events.EventEmitter().on('hit', scene.onScore, scene).emit('hit'),
    'module-bus': (scene) => shared.on('hit', scene.onScore, scene), // site: module-bus
    singleton(scene) {
      shared ??= new Phaser.Events.EventEmitter();
      shared.on('hit', scene.onScore, scene).emit('hit'); // site: singleton
    },
    inherited: (scene, events) => events.once('score', () => events.on('bonus', () => {})), // site: inherited
    removed(scene, events) {
      events.on('score', scene.onScore, scene); // site: removed
      whenOver(scene, () => events.off('score', scene.onScore, scene));
    },
    'next-run': (scene) => whenOver(scene, () => scene.events.once('start', scene.onScore, scene)),
    long(scene) {
      const handler = () => {};
      scene.events.on('postupdate', handler);
      whenOver(scene, () => scene.events.off('postupdate', handler));
    },
    later(scene, events) {
      scene.wire();
      setTimeout(() => events.on('bonus', () => {})); // site: timeout
    },
    rich(scene) {
      const hero = scene.physics.add.sprite(9, 9, '__DEFAULT').setInteractive().setVelocity(9, 0);
      const crates = scene.physics.add.group({key: '__DEFAULT', repeat: 3});
      scene.physics.add.collider(hero, crates);
      scene.physics.world.on('worldbounds', scene.onScore, scene);
      scene.anims.create({key: `walk${scene.runs}`, frames: [{key: '__DEFAULT'}], repeat: -1});
      hero.play(`walk${scene.runs}`).on('pointerdown', scene.onScore, scene).on('animationrepeat', () => {});
      scene.input.on('pointerup', scene.onScore, scene).keyboard.on('keydown-A', () => {});
      scene.input.keyboard.createCursorKeys().up.on('down', scene.onScore, scene);
      scene.tweens.add({targets: hero, alpha: 0, duration: 5000}).on('complete', () => {});
      scene.time.delayedCall(1, () => crates.getFirstAlive().destroy());
      scene.add.container(0, 0, [scene.add.image(0, 0, '__DEFAULT'), scene.add.graphics()]);
      scene.add.layer().add(scene.add.rectangle(0, 0, 4, 4));
      scene.add.particles(...Phaser.VERSION.startsWith('3.55') ? ['__DEFAULT'] : [0, 0, '__DEFAULT']);
      scene.make.tilemap({data: [[0]], tileWidth: 8, tileHeight: 8});
      scene.cameras.main.startFollow(hero).fadeIn(10).once('camerafadeincomplete', () => {});
      scene.registry.set('runs', scene.runs);
      hero.setData('lives', 3).on('changedata', () => {});
      scene.scene.add(`Popup${scene.runs}`, {create() { this.add.image(0, 0, '__DEFAULT'); }}, true);
      if (scene.runs > 1) scene.scene.remove(`Popup${scene.runs - 1}`);
    },
  };
  variants.destroyed = variants.rich;

  class Level extends Phaser.Scene {
    constructor() {
      super({key: 'Level', active: true});
      this.runs = 0;
    }
    preload() {}
    create() {
      this.runs++;
      variants[variant](this, this.game.events);
    }
    async wire() {
      await Promise.resolve();
      this.game.events.on('score', () => {}); // site: method
    }
    onScore(points) { log.push(`level ${points}`); }
  }
  return [Hud, Level];
}

/** Returns what the game's handlers saw. */
async function play(variant, type) {
  const log = [];
  const game = new Phaser.Game({type, width: 64, height: 64, banner: false, audio: {noAudio: true},
    physics: {default: 'arcade'}, scene: scenesOf(variant, log)});
  await new Promise((resolve) => game.events.once('ready', resolve));
  game.loop.stop(); // before any frame of its own
  await new Promise((resolve) => setTimeout(resolve));
  let time = 0;
  for (let run = 0; run <= 5; run++) {
    if (run) game.scene.getScene('Level').scene.restart();
    for (let frame = 0; frame < (variant === 'long' ? 100 : 3); frame++) game.step(time += 16, 16);
    if (variant === 'later') await new Promise((resolve) => setTimeout(resolve));
    game.events.emit('score', run);
  }
  if (variant === 'removed') game.scene.remove('Level');
  if (variant === 'destroyed') {
    game.destroy();
    game.step(time, 16);
  }
  return log;
}
