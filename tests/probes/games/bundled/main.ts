// A game that knows nothing of a probe, but tells `waydown watch` when it has played enough.
import * as Phaser from 'phaser';

interface Purse {
  coins: number;
  gems: number;
}

let runs = 0;

class Level extends Phaser.Scene {
  purse: Purse = {coins: 0, gems: 0};

  create(): void {
    this.physics.add.sprite(9, 9, '__DEFAULT').setInteractive();
    this.add.text(0, 0, 'Score');
    this.game.events
      .on('coin', this.onCoin, this); // site: leak
    this.game.events.emit('coin');
    if (++runs <= 3) this.scene.restart();
    else (window as any).waydown?.end();
  }

  onCoin(): void {
    this.purse.coins++;
  }
}

new Phaser.Game({type: Phaser.CANVAS, width: 64, height: 64, audio: {noAudio: true}, scene: Level,
  physics: {default: 'arcade', arcade: {debug: true}}});
