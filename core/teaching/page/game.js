// A level or campaign being played. With rules.js and level.js it is the whole runtime, and none of them needs a page.
/* global LevelPlay */
/* exported Game */

class Game {
  /** @param {LevelData[]} levels */
  constructor(levels, first = 0) {
    this.levels = levels;
    this.index = first;
    this.turns = 0;
    /** @type {CrawlLine[]} */
    this.crawl = [];
    /** How things stood when this level began. */
    this.before = {turns: 0, treasures: 0, lines: 0};
    this.level = new LevelPlay(levels[first], this.crawl);
    this.goDownWhileWon();
  }

  get treasures() {
    return this.before.treasures + this.level.treasure;
  }

  /** One of U, D, L, R, W, H and Q. Ignored once the game is over. @param {string} letter */
  move(letter) {
    if (this.level.over) return;
    if (!'HQ'.includes(letter)) this.turns++;
    this.level.move(letter);
    this.goDownWhileWon();
  }

  /** Goes back to where this level began. */
  restart() {
    this.turns = this.before.turns;
    this.crawl.length = this.before.lines;
    this.level = new LevelPlay(this.levels[this.index], this.crawl);
  }

  goDownWhileWon() {
    while (this.level.won && this.index + 1 < this.levels.length) {
      this.before = {turns: this.turns, treasures: this.treasures, lines: this.crawl.length};
      this.level = new LevelPlay(this.levels[++this.index], this.crawl);
    }
  }

  /** What `waydown play --json` prints. */
  outcome() {
    const {won, lost, health, player, rings, data} = this.level;
    const held = rings.map(({loose, kept}, item) => [data.items[item], loose + kept]).filter(([, count]) => count);
    return {
      won,
      lost,
      health,
      level: this.index,
      turns: this.turns,
      player: [player.x, player.y],
      keys: Object.fromEntries(held),
      treasures: this.treasures,
      crawl: this.crawl.map(({source, text}) => ({source: source && source.id, text})),
    };
  }
}
