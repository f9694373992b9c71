// One level in play. It mirrors core/play/rules/turn.hpp, and the events of core/play/run.
/* global Thing, RuleRun, HIDDEN, DOWN, beside, clamp, covers, sameTile */
/* exported LevelPlay */

/**
 * @typedef {object} LevelData
 * @property {string} name
 * @property {string} fingerprint
 * @property {number} health
 * @property {boolean} hurts  whether anything in it can change health
 * @property {number} mostCarried
 * @property {Tile} start
 * @property {string[]} floor  rows, in which '.' is floor
 * @property {{id: string, area: Rect}[]} rooms
 * @property {number} topicCount
 * @property {string[]} items
 * @property {Kind[]} kinds
 * @property {ObjectData[]} objects
 *
 * @typedef {{source: ObjectData | null, text: string, divider: boolean}} CrawlLine
 * @typedef {{thing: Thing, wire: Wire | null, spent: boolean}} Listener  one with no wire runs its `ticked` hook
 */

const LEVEL_STARTED = 1;
const TICK = 2;
const MAX_DELIVERIES = 1_000_000;
/** An event loop may speak without end. */
const MAX_LINES_IN_A_TURN = 2_000_000;
const QUERY_REACH = 3;
/** Objects are looked up by squares of this many tiles a side. */
const CELL = 16;

class LevelPlay {
  /** Starts the level. @param {LevelData} data @param {CrawlLine[]} crawl */
  constructor(data, crawl) {
    this.data = data;
    this.crawl = crawl;
    this.things = data.objects.map((object, index) => new Thing(object, data.kinds[object.kind], index));
    this.player = data.start;
    this.health = data.health;
    this.treasure = 0;
    this.rings = data.items.map(() => ({loose: 0, kept: 0}));
    /** In the order of first firing. @type {Set<Thing>} */
    this.history = new Set();
    this.won = false;
    this.lost = false;
    this.looping = false;

    /** @type {number[]} */
    this.queue = [];
    /** @type {{to: Tile, way: number} | null} */
    this.sending = null;
    /** @type {Tile[]} */
    this.disturbed = [];
    this.deliveries = 0;
    this.linesBeforeTurn = crawl.length;

    /** @type {Map<string, Set<Thing>>} */
    this.cells = new Map();
    /** By topic, in the order of delivery. @type {Listener[][]} */
    this.listeners = Array.from({length: data.topicCount}, () => []);
    for (const thing of this.things) {
      if (thing.data.area) this.cellsOf(thing.area).forEach((cell) => cell.add(thing));
      if (thing.kind.hooks.ticked) this.listeners[TICK].push({thing, wire: null, spent: false});
      for (const wire of thing.data.wires) this.listeners[wire.topic].push({thing, wire, spent: false});
    }
    this.begin();
  }

  get over() {
    return this.won || this.lost || this.looping;
  }

  // Where things are

  /** @param {Rect} area */
  cellsOf({x, y, w, h}) {
    const found = [];
    for (let row = Math.floor(y / CELL); row * CELL < y + h; row++) {
      for (let column = Math.floor(x / CELL); column * CELL < x + w; column++) {
        const key = `${column},${row}`;
        const cell = this.cells.get(key) ?? new Set();
        this.cells.set(key, cell);
        found.push(cell);
      }
    }
    return found;
  }

  /** Those that are not gone, in file order. @param {Rect} window @returns {Thing[]} */
  thingsIn(window) {
    const overlaps = (/** @type {Rect} */ {x, y, w, h}) =>
      x < window.x + window.w && window.x < x + w && y < window.y + window.h && window.y < y + h;
    const near = new Set(this.cellsOf(window).flatMap((cell) => [...cell]));
    return [...near].filter((thing) => !thing.gone && overlaps(thing.area)).sort((a, b) => a.index - b.index);
  }

  /** @param {Tile} tile */
  thingsAt({x, y}) {
    return this.thingsIn({x, y, w: 1, h: 1});
  }

  /** @param {Thing} thing @param {Tile} tile */
  place(thing, {x, y}) {
    this.cellsOf(thing.area).forEach((cell) => cell.delete(thing));
    thing.area = {x, y, w: 1, h: 1};
    if (thing.data.area) this.cellsOf(thing.area).forEach((cell) => cell.add(thing));
  }

  /** @param {Tile} tile */
  isFloor({x, y}) {
    return this.data.floor[y]?.[x] === '.';
  }

  /** @param {Tile} tile @param {boolean} pushed */
  hasObstacle(tile, pushed) {
    return this.thingsAt(tile).some((thing) =>
      thing.present && new RuleRun(this, thing, 0, pushed).holds(thing.kind.hooks.obstacle ?? 0));
  }

  /** @param {Tile} tile */
  loadsAt(tile) {
    return this.thingsAt(tile).filter((thing) => thing.kind.heavy && thing.present);
  }

  // What rules do

  /** A second kept key opens nothing more. @param {number} item */
  count(item) {
    return this.rings[item].loose + Math.min(this.rings[item].kept, 1);
  }

  /** @param {number} item @param {boolean} kept */
  give(item, kept) {
    const held = kept ? 'kept' : 'loose';
    if (this.rings[item][held] < this.data.mostCarried) this.rings[item][held]++;
  }

  /** @param {number} item */
  spend(item) {
    const ring = this.rings[item];
    if (ring.kept === 0 && ring.loose > 0) ring.loose--;
  }

  /** @param {number} amount */
  addTreasure(amount) {
    this.treasure = clamp(this.treasure + amount, 0, this.data.mostCarried);
  }

  /** Nothing heals a player whose health is 0. @param {number} amount */
  addHealth(amount) {
    if (this.health > 0) this.health = clamp(this.health + amount, 0, this.data.health);
  }

  /** @param {number} topic */
  publish(topic) {
    if (topic !== 0) this.queue.push(topic);
  }

  /** The first of these stands. @param {Tile} tile @param {number} way */
  send({x, y}, way) {
    this.sending ??= {to: {x, y}, way};
  }

  /** @param {Tile} tile */
  disturb(tile) {
    this.disturbed.push(tile);
  }

  /** @param {Thing | null} speaker @param {string} text */
  say(speaker, text, divider = false) {
    if (this.crawl.length - this.linesBeforeTurn >= MAX_LINES_IN_A_TURN) return;
    this.crawl.push({source: speaker && speaker.data, text, divider});
  }

  // A turn

  begin() {
    for (const thing of this.things) {
      if (thing.kind.hooks.pressed_when) this.disturb(thing.home);
    }
    this.publish(LEVEL_STARTED);
    if (this.settleAndJudge()) return;
    for (const thing of this.thingsAt(this.player)) {
      if (thing.kind.greets) this.runHook(thing, 'stepped');
    }
    this.settleAndJudge();
  }

  /** One of U, D, L, R, W, H and Q. @param {string} letter */
  move(letter) {
    this.deliveries = 0;
    this.linesBeforeTurn = this.crawl.length;
    if (letter === 'H') return this.repeatHistory();
    if (letter === 'Q') return this.query();
    const way = 'WUDLR'.indexOf(letter);
    const move = {from: this.player, to: beside(this.player, way), way, sent: false};
    if (way !== 0 && this.isFloor(move.to)) {
      const refusers = this.refusersOf(move);
      for (const thing of refusers) this.runHook(thing, 'bumped', way);
      if (refusers.length === 0) this.enter(move);
      this.followSend();
      if (this.settleAndJudge()) return;
    }
    this.publish(TICK);
    this.settleAndJudge();
  }

  /** @param {Thing} thing @param {string} name */
  runHook(thing, name, step = 0) {
    const rules = thing.kind.hooks[name];
    if (rules && thing.present) new RuleRun(this, thing, step).perform(rules);
  }

  /** @param {Thing} thing @param {Move} move */
  meets(thing, move) {
    return thing.kind.touchable && !(move.sent && thing.kind.sends) && !covers(thing.area, move.from) && thing.present;
  }

  /** @param {Move} move */
  refusersOf(move) {
    return this.thingsAt(move.to).filter((thing) =>
      this.meets(thing, move) && new RuleRun(this, thing, move.way).holds(thing.kind.hooks.refuses ?? 0));
  }

  /** @param {Move} move */
  enter(move) {
    this.player = move.to;
    this.disturb(move.from);
    this.disturb(move.to);
    for (const thing of this.thingsAt(move.from)) {
      if (!covers(thing.area, move.to)) this.runHook(thing, 'left', move.way);
    }
    for (const thing of this.thingsAt(move.to)) {
      if (this.meets(thing, move)) this.runHook(thing, 'stepped', move.way);
    }
  }

  /** Takes the player where an object has sent them, if one has. */
  followSend() {
    if (!this.sending) return false;
    const move = {...this.sending, from: this.player, sent: true};
    this.sending = null;
    if (!sameTile(move.to, move.from) && this.isFloor(move.to) && this.refusersOf(move).length === 0) this.enter(move);
    return true;
  }

  /** Those that go up come first, and then those that go down, both in file order. */
  shiftSensors() {
    /** @type {Map<Thing, Tile>} */
    const shifting = new Map();
    for (const tile of this.disturbed.splice(0)) {
      for (const thing of this.thingsAt(tile)) {
        const test = thing.kind.hooks.pressed_when;
        if (!test || !thing.present) continue;
        if (new RuleRun(this, thing).holds(test) !== (thing.values[DOWN] !== 0)) shifting.set(thing, tile);
      }
    }
    const inOrder = [...shifting].sort(([a], [b]) => b.values[DOWN] - a.values[DOWN] || a.index - b.index);
    for (const [thing, tile] of inOrder) {
      if (!thing.present || !covers(thing.area, tile)) continue;
      thing.values[DOWN] = 1 - thing.values[DOWN];
      if (thing.kind.weighsItself) this.disturb(thing.area);
      this.runHook(thing, thing.values[DOWN] ? 'pressed' : 'released');
    }
    return shifting.size > 0;
  }

  drain() {
    for (let next = 0; next < this.queue.length && !this.looping; next++) {
      for (const listener of this.listeners[this.queue[next]]) this.hear(listener);
    }
    this.queue.length = 0;
  }

  /** @param {Listener} listener */
  hear(listener) {
    const {thing, wire} = listener;
    if (listener.spent || thing.gone) return;
    if (!wire) return this.runHook(thing, 'ticked');
    if (++this.deliveries > MAX_DELIVERIES) this.looping = true;
    listener.spent = wire.once;
    if (wire.say) this.say(thing, wire.say);
    const rules = thing.kind.actions[wire.action];
    if (rules && !(wire.needsShowing && thing.values[HIDDEN])) new RuleRun(this, thing).perform(rules);
  }

  /** Drains the queue, and all that follows from where things then stand. Says whether the level has ended. */
  settleAndJudge() {
    for (let rounds = 0; !this.looping; rounds++) {
      this.drain();
      if (this.looping || !(this.followSend() || this.shiftSensors())) break;
      if (rounds === MAX_DELIVERIES) this.looping = true;
    }
    if (this.looping) this.won = false;
    else if (!this.won && this.health === 0) this.lost = true;
    return this.over;
  }

  // The two buttons

  repeatHistory() {
    [...this.history].forEach((thing, place) => {
      if (thing.gone) return;
      if (place > 0) this.say(null, '---', true);
      for (const line of thing.lines(thing.kind.historyField)) this.say(thing, line);
    });
  }

  query() {
    const {x, y} = this.player;
    const room = this.data.rooms.filter(({area}) => covers(area, this.player)).pop();
    this.say(null, room ? `You are in the room '${room.id}'.` : 'You are in a passage.');
    const side = 2 * QUERY_REACH + 1;
    for (const thing of this.thingsIn({x: x - QUERY_REACH, y: y - QUERY_REACH, w: side, h: side})) {
      const found = thing.kind.describe.find(([test]) => new RuleRun(this, thing).holds(test));
      const what = found && thing.present && [thing.data.name, thing.fill(found[1])].filter(Boolean).join(', ');
      if (!what) continue;
      const dx = clamp(x, thing.area.x, thing.area.x + thing.area.w - 1) - x;
      const dy = clamp(y, thing.area.y, thing.area.y + thing.area.h - 1) - y;
      const across = dx && `${Math.abs(dx)} ${dx < 0 ? 'left' : 'right'}`;
      const along = dy && `${Math.abs(dy)} ${dy < 0 ? 'up' : 'down'}`;
      this.say(null, `${[across, along].filter(Boolean).join(', ') || 'Here'}: ${what}.`);
    }
  }
}
