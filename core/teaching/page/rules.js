// Runs one object's compiled rules. It mirrors core/play/rules/dispatch.hpp, and compiled_json.cpp writes its input.
/* exported Thing, RuleRun, HIDDEN, DOWN, STEPS */

/**
 * A number, or an operation with its value and its operands.
 * @typedef {number | Operation} Term
 * @typedef {[op: string, value: number, ...args: Term[]]} Operation
 * @typedef {(string | number)[]} Template  text, in which a number stands for that variable
 * @typedef {{x: number, y: number}} Tile
 * @typedef {{x: number, y: number, w: number, h: number}} Rect
 * @typedef {{from: Tile, to: Tile, way: number, sent: boolean}} Move
 *
 * @typedef {object} Kind  the rules of all the objects that differ only in names and places
 * @property {Partial<Record<string, Term>>} hooks
 * @property {(Term | null)[]} actions
 * @property {[first: number, most: number][]} variables
 * @property {number[]} fields
 * @property {Record<number, string>} routes
 * @property {Template[]} texts
 * @property {[test: Term, text: Template][]} describe
 * @property {number} historyField
 * @property {boolean} touchable
 * @property {boolean} heavy
 * @property {boolean} greets
 * @property {boolean} moves
 * @property {boolean} sends  a step on it sends the player on
 * @property {boolean} weighsItself  whether it is pressed depends on whether it is down
 *
 * @typedef {{topic: number, action: number, once: boolean, needsShowing: boolean, say: string}} Wire
 *
 * @typedef {object} ObjectData
 * @property {string} id
 * @property {string} name
 * @property {number} kind
 * @property {Rect | null} area
 * @property {number} publishes
 * @property {(number | string[])[]} operands  by field: a topic, an item, an object, or lines to say
 * @property {Wire[]} wires
 */

const HIDDEN = 0;
const GONE = 1;
const DOWN = 2;
/** By direction: none, up, down, left, right. */
const STEPS = [{x: 0, y: 0}, {x: 0, y: -1}, {x: 0, y: 1}, {x: -1, y: 0}, {x: 1, y: 0}];
const LARGEST = 2 ** 31 - 1;

/** @type {Record<string, (a: number, b: number) => number>} */
const ARITHMETIC = {
  add: (a, b) => a + b,
  subtract: (a, b) => a - b,
  multiply: (a, b) => a * b,
  divide: (a, b) => (b === 0 ? 0 : Math.trunc(a / b)),
  remainder: (a, b) => (b === 0 ? 0 : a % b),
  less: (a, b) => Number(a < b),
  less_equal: (a, b) => Number(a <= b),
  equal: (a, b) => Number(a === b),
  not_equal: (a, b) => Number(a !== b),
  min: Math.min,
  max: Math.max,
};

/** @param {number} value @param {number} least @param {number} most */
function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}

/** @param {Tile} a @param {Tile} b */
function sameTile(a, b) {
  return a.x === b.x && a.y === b.y;
}

/** @param {Tile} tile @param {number} way */
function beside(tile, way) {
  return {x: tile.x + STEPS[way].x, y: tile.y + STEPS[way].y};
}

/** @param {Rect} area @param {Tile} tile */
function covers(area, tile) {
  return tile.x >= area.x && tile.y >= area.y && tile.x < area.x + area.w && tile.y < area.y + area.h;
}

/** A dungeon object in play. */
class Thing {
  /** @param {ObjectData} data @param {Kind} kind @param {number} index */
  constructor(data, kind, index) {
    this.data = data;
    this.kind = kind;
    this.index = index;
    this.home = data.area ?? {x: 0, y: 0, w: 0, h: 0};
    this.area = kind.moves ? {...this.home, w: 1, h: 1} : this.home;
    this.values = kind.variables.map(([first]) => first);
  }

  get gone() {
    return this.values[GONE] !== 0;
  }

  get present() {
    return this.values[HIDDEN] === 0 && !this.gone;
  }

  /** @param {Template} template */
  fill(template) {
    return template.map((part) => (typeof part === 'number' ? this.values[part] : part)).join('');
  }

  /** @param {number} field */
  lines(field) {
    return /** @type {string[]} */ (this.data.operands[field]);
  }
}

/** One run of one test or sequence. */
class RuleRun {
  /** @param {LevelPlay} world @param {Thing} self */
  constructor(world, self, step = 0, pushed = false) {
    this.world = world;
    this.self = self;
    this.step = step;
    this.pushed = pushed;
    /** The first is `moved`. @type {number[]} */
    this.locals = [];
  }

  /** @param {Term} test */
  holds(test) {
    return this.evaluate(test) !== 0;
  }

  /** @param {Term} term @returns {number} */
  evaluate(term) {
    if (typeof term === 'number') return term;
    const [op, , a, b, c] = term;
    switch (op) {
      case 'logical_not': return Number(!this.holds(a));
      case 'logical_and': return Number(this.holds(a) && this.holds(b));
      case 'logical_or': return Number(this.holds(a) || this.holds(b));
      case 'pick': return this.evaluate(this.holds(a) ? b : c);
      case 'abs': return Math.min(Math.abs(this.evaluate(a)), LARGEST);
    }
    if (!(op in ARITHMETIC)) return this.read(term);
    // `| 0` turns -0 into 0.
    return clamp(ARITHMETIC[op](this.evaluate(a), this.evaluate(b)), -LARGEST, LARGEST) | 0;
  }

  /** @param {Operation} term @returns {number} */
  read([op, value, argument]) {
    const {world, self} = this;
    switch (op) {
      case 'field': return self.kind.fields[value];
      case 'length': return self.kind.routes[value].length;
      case 'letter': return Math.max(0, 'WUDLR'.indexOf(self.kind.routes[value][this.evaluate(argument)] ?? 'W'));
      case 'variable': return self.values[value];
      case 'local': return this.locals[value] ?? 0;
      case 'step': return this.step;
      case 'pushed': return Number(this.pushed);
      case 'x': return self.area.x;
      case 'y': return self.area.y;
      case 'player_x': return world.player.x;
      case 'player_y': return world.player.y;
      case 'player_here': return Number(covers(self.area, world.player));
      case 'crate_here': return Number(world.loadsAt(self.area).length > 0);
      case 'player_health': return world.health;
      case 'treasure': return world.treasure;
      case 'count': return world.count(this.operand(value));
      case 'holds': return Number(world.count(this.operand(value)) > 0);
      case 'can_move': {
        const way = this.direction(argument);
        return Number(way !== 0 && this.hasRoom(beside(self.area, way)));
      }
    }
    throw new Error(`unknown operation ${op}`);
  }

  /** False when it met `stop`. @param {Term} sequence @returns {boolean} */
  perform(sequence) {
    for (const statement of /** @type {Operation[]} */ (/** @type {Operation} */ (sequence).slice(2))) {
      if (statement[0] === 'stop') return false;
      if (statement[0] !== 'when') {
        this.act(statement);
      } else if (this.holds(statement[2]) && !this.perform(statement[3])) {
        return false;
      }
    }
    return true;
  }

  /** @param {Operation} term */
  act([op, value, argument]) {
    const {world, self} = this;
    switch (op) {
      case 'let': this.locals[value] = this.evaluate(argument); break;
      case 'assign': this.assign(value, this.evaluate(argument)); break;
      case 'fire': world.publish(self.data.publishes); break;
      case 'done': break;
      case 'publish': world.publish(this.operand(value)); break;
      case 'give': world.give(this.operand(value), this.holds(argument)); break;
      case 'spend': world.spend(this.operand(value)); break;
      case 'give_treasure': world.addTreasure(this.amount(argument)); break;
      case 'spend_treasure': world.addTreasure(-this.amount(argument)); break;
      case 'hurt': world.addHealth(-this.amount(argument)); break;
      case 'heal': world.addHealth(this.amount(argument)); break;
      case 'say': self.lines(value).forEach((line) => world.say(self, line)); break;
      case 'say_text': world.say(self, self.fill(self.kind.texts[value])); break;
      case 'tell': world.say(null, self.fill(self.kind.texts[value])); break;
      case 'remember': world.history.add(self); break;
      case 'win': world.won = true; break;
      case 'vanish': this.assign(GONE, 1); break;
      case 'move':
      case 'shove': this.move(this.direction(argument), op === 'shove'); break;
      case 'go_home':
        if (!sameTile(self.area, self.home) && this.hasRoom(self.home)) this.goTo(self.home);
        break;
      case 'send': world.send(world.things[this.operand(value)].home, 0); break;
      case 'carry': {
        const way = this.direction(argument);
        if (way !== 0) world.send(beside(world.player, way), way);
        break;
      }
      case 'swallow':
        for (const load of world.loadsAt(self.area)) {
          if (load !== self) new RuleRun(world, load).assign(GONE, 1);
        }
        break;
      default: throw new Error(`unknown operation ${op}`);
    }
  }

  /** @param {Term} term */
  amount(term) {
    return Math.max(this.evaluate(term), 0);
  }

  /** @param {number} field */
  operand(field) {
    return /** @type {number} */ (this.self.data.operands[field]);
  }

  /** @param {Term} term */
  direction(term) {
    const way = this.evaluate(term);
    return way in STEPS ? way : 0;
  }

  /** @param {number} slot @param {number} value */
  assign(slot, value) {
    const {kind, values, area} = this.self;
    values[slot] = clamp(value, 0, kind.variables[slot][1]);
    if (kind.hooks.pressed_when || (kind.heavy && slot <= GONE)) this.world.disturb(area);
  }

  /** @param {Tile} tile */
  isFreeFloor(tile) {
    return this.world.isFloor(tile) && !sameTile(tile, this.world.player);
  }

  /** @param {Tile} tile @returns {boolean} */
  hasRoom(tile) {
    return this.isFreeFloor(tile) && !this.world.hasObstacle(tile, this.self.kind.heavy);
  }

  /** @param {number} way @param {boolean} forced */
  move(way, forced) {
    this.locals[0] = 0;
    const to = beside(this.self.area, way);
    if (way !== 0 && (forced ? this.isFreeFloor(to) : this.hasRoom(to))) this.goTo(to);
  }

  /** @param {Tile} tile */
  goTo(tile) {
    const {world, self} = this;
    if (self.kind.heavy) world.disturb(self.area);
    world.place(self, tile);
    if (self.kind.heavy || self.kind.hooks.pressed_when) world.disturb(tile);
    this.locals[0] = 1;
  }
}
