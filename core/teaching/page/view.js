// Draws the level being played. Every picture was drawn by the editor's art, and page_art.cpp wrote the strokes down.
/* global RuleRun, STEPS, clamp, sameTile */
/* exported View */

/**
 * A box in tiles from the corner of what is drawn, an opacity, and then a sprite's number or a colour.
 * A box whose width is below 0 mirrors its sprite.
 * @typedef {[x: number, y: number, w: number, h: number, opacity: number, what: number | string]} Stroke
 *
 * @typedef {object} Look
 * @property {number} layer
 * @property {Term[]} cases
 * @property {Term} used
 * @property {Term} number
 * @property {Record<string, number>} drawings  by "case,used,number"
 *
 * @typedef {object} LevelArt
 * @property {Rect} frame  the floor and the walls round it
 * @property {number[][]} ground  for each tile of the frame, its place in the sheet of tiles
 * @property {{sprite: number, size: number, columns: number}} tiles
 * @property {number[]} player  drawings: right, right in mid-stride, left, left in mid-stride
 * @property {number[]} looks  by object
 * @property {[loose: number, kept: number][]} items  drawings
 *
 * @typedef {object} Art
 * @property {string[]} sprites  data URLs
 * @property {Stroke[][]} drawings
 * @property {Look[]} looks
 * @property {number} mostNumber  a larger one is drawn like it
 * @property {string} rock
 * @property {number} treasure
 * @property {LevelArt[]} levels
 */

const STEP_MS = 120;
const FADE_MS = 350;
const LANTERN_REACH = 5;
const NIGHT = '7 8 13';
/** In CSS pixels. A level that would be drawn smaller is followed, not fitted. */
const SMALLEST_FITTED_TILE = 26;
const LARGEST_TILE = 96;

class View {
  /** @param {HTMLCanvasElement} canvas @param {Art} art @param {HTMLImageElement[]} sprites */
  constructor(canvas, art, sprites) {
    this.canvas = canvas;
    this.art = art;
    this.sprites = sprites;
    this.dark = false;
    this.still = matchMedia('(prefers-reduced-motion: reduce)');
    /** @type {LevelPlay | null} */
    this.level = null;
    this.levelArt = art.levels[0];
    this.shownAt = 0;
    this.steppedAt = -STEP_MS;
    this.playerFrom = {x: 0, y: 0};
    this.bump = STEPS[0];
    this.facingLeft = false;
    /** @type {Map<Thing, Tile>} */
    this.walkedFrom = new Map();
    /** The tiles in view, and the player's middle in CSS pixels from the canvas's corner. */
    this.seen = {x: 0, y: 0, w: 0, h: 0};
    this.playerOnScreen = {x: 0, y: 0, size: 1};
    this.frameAsked = false;
    new ResizeObserver(() => this.redraw()).observe(canvas);
  }

  /** Shows what `change` does to the game. @param {Game} game @param {string} letter @param {() => void} change */
  follow(game, letter, change) {
    const before = game.level;
    const from = before.player;
    const places = new Map(before.thingsIn(this.seen).map((thing) => [thing, thing.area]));
    change();
    if (game.level !== this.level) return this.show(game);
    const step = STEPS['WUDLR'.indexOf(letter)];
    if (!step) return;
    const now = game.level.player;
    this.steppedAt = performance.now();
    this.walkedFrom = places;
    this.bump = sameTile(now, from) ? step : STEPS[0];
    this.playerFrom = sameTile(now, {x: from.x + step.x, y: from.y + step.y}) ? from : now;
    if (step.x !== 0) this.facingLeft = step.x < 0;
    this.redraw();
  }

  /** @param {Game} game */
  show(game) {
    this.level = game.level;
    this.levelArt = this.art.levels[game.index];
    this.shownAt = performance.now();
    this.playerFrom = game.level.player;
    this.bump = STEPS[0];
    this.facingLeft = false;
    this.walkedFrom.clear();
    this.redraw();
  }

  redraw() {
    if (this.frameAsked) return;
    this.frameAsked = true;
    requestAnimationFrame(() => {
      this.frameAsked = false;
      if (this.level) this.draw(this.level);
    });
  }

  /** In the canvas's own pixels, a multiple of 8 where there is room, which keeps pixel art even. */
  tileSize() {
    const {width, height, clientWidth, clientHeight} = this.canvas;
    const {w, h} = this.levelArt.frame;
    const fitted = Math.floor(Math.min(width / w, height / h, LARGEST_TILE * devicePixelRatio) / 8) * 8;
    if (fitted >= SMALLEST_FITTED_TILE * devicePixelRatio) return fitted;
    const followed = Math.min(clientWidth, clientHeight) < 600 ? 32 : 48;
    return Math.max(16, Math.round(followed * devicePixelRatio / 16) * 16);
  }

  /** @param {LevelPlay} level */
  draw(level) {
    const {canvas, levelArt} = this;
    const width = Math.round(canvas.clientWidth * devicePixelRatio);
    const height = Math.round(canvas.clientHeight * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, {width, height});
    const since = (/** @type {number} */ time, /** @type {number} */ length) =>
      (this.still.matches ? 1 : Math.min(1, (performance.now() - time) / length));
    const progress = since(this.steppedAt, STEP_MS);
    const between = (/** @type {Tile} */ from, /** @type {Tile} */ to) =>
      ({x: from.x + (to.x - from.x) * progress, y: from.y + (to.y - from.y) * progress});
    const walker = between(this.playerFrom, level.player);

    const size = this.tileSize();
    /** Where tile 0 is, so that the frame is centred, or else the player is and no more is shown than the frame. */
    const origin = (/** @type {number} */ room, /** @type {'x' | 'y'} */ axis, /** @type {number} */ length) => {
      const first = levelArt.frame[axis] * size;
      if (length * size <= room) return Math.round((room - length * size) / 2 - first);
      return Math.round(clamp(room / 2 - (walker[axis] + 0.5) * size, room - first - length * size, -first));
    };
    const left = origin(width, 'x', levelArt.frame.w);
    const top = origin(height, 'y', levelArt.frame.h);
    this.seen = {
      x: Math.floor(-left / size) - 1,
      y: Math.floor(-top / size) - 1,
      w: Math.ceil(width / size) + 3,
      h: Math.ceil(height / size) + 3,
    };
    const middle = {x: left + (walker.x + 0.5) * size, y: top + (walker.y + 0.5) * size};
    const ratio = devicePixelRatio;
    this.playerOnScreen = {x: middle.x / ratio, y: middle.y / ratio, size: size / ratio};

    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
    const put = (/** @type {number} */ drawing, /** @type {Tile} */ at) =>
      this.paint(pen, drawing, left + at.x * size, top + at.y * size, size);
    pen.fillStyle = this.art.rock;
    pen.fillRect(0, 0, width, height);
    this.paintGround(pen, left, top, size);
    const lookOf = (/** @type {Thing} */ thing) => this.art.looks[levelArt.looks[thing.index]];
    const things = level.thingsIn(this.seen).filter((thing) => thing.present);
    for (const thing of things.sort((a, b) => lookOf(a).layer - lookOf(b).layer)) {
      put(this.drawingOf(lookOf(thing), new RuleRun(level, thing)),
        between(this.walkedFrom.get(thing) ?? thing.area, thing.area));
    }
    const lunge = 0.2 * Math.sin(progress * Math.PI);
    const striding = progress < 0.7 && !sameTile(this.playerFrom, level.player);
    put(levelArt.player[2 * Number(this.facingLeft) + Number(striding)],
      {x: walker.x + this.bump.x * lunge, y: walker.y + this.bump.y * lunge});

    if (this.dark) this.paintDarkness(pen, middle, LANTERN_REACH * size);
    const shown = since(this.shownAt, FADE_MS);
    pen.fillStyle = `rgb(${NIGHT} / ${1 - shown})`;
    if (shown < 1) pen.fillRect(0, 0, width, height);
    if (progress < 1 || shown < 1) this.redraw();
  }

  /** @param {Look} look @param {RuleRun} rules */
  drawingOf(look, rules) {
    const picture = look.cases.findIndex((test) => rules.holds(test));
    const number = clamp(rules.evaluate(look.number), 0, this.art.mostNumber);
    return look.drawings[`${picture},${Number(rules.holds(look.used))},${number}`];
  }

  /** @param {CanvasRenderingContext2D} pen @param {number} left @param {number} top @param {number} size */
  paintGround(pen, left, top, size) {
    const {seen, levelArt: {frame, ground, tiles}} = this;
    pen.imageSmoothingEnabled = size < tiles.size;
    for (let y = seen.y; y < seen.y + seen.h; y++) {
      for (let x = seen.x; x < seen.x + seen.w; x++) {
        const tile = ground[y - frame.y]?.[x - frame.x];
        if (tile === undefined) continue;
        pen.drawImage(this.sprites[tiles.sprite], (tile % tiles.columns) * tiles.size,
          Math.floor(tile / tiles.columns) * tiles.size, tiles.size, tiles.size,
          left + x * size, top + y * size, size, size);
      }
    }
  }

  /**
   * @param {CanvasRenderingContext2D} pen @param {number} drawing
   * @param {number} left @param {number} top @param {number} size  of a tile
   */
  paint(pen, drawing, left, top, size) {
    for (const [x, y, w, h, opacity, what] of this.art.drawings[drawing]) {
      const [x0, x1] = [x, x + w].map((edge) => Math.round(left + edge * size));
      const [y0, y1] = [y, y + h].map((edge) => Math.round(top + edge * size));
      if (y1 < 0 || y0 > pen.canvas.height || Math.max(x0, x1) < 0 || Math.min(x0, x1) > pen.canvas.width) continue;
      pen.save();
      pen.globalAlpha = opacity;
      if (typeof what === 'string') {
        pen.fillStyle = what;
        pen.fillRect(x0, y0, x1 - x0, y1 - y0);
      } else {
        pen.imageSmoothingEnabled = y1 - y0 < this.sprites[what].height;
        pen.setTransform(Math.sign(w), 0, 0, 1, x0, y0);
        pen.drawImage(this.sprites[what], 0, 0, Math.abs(x1 - x0), y1 - y0);
      }
      pen.restore();
    }
  }

  /** @param {CanvasRenderingContext2D} pen @param {Tile} middle @param {number} reach */
  paintDarkness(pen, {x, y}, reach) {
    const lantern = pen.createRadialGradient(x, y, 0.4 * reach, x, y, 0.95 * reach);
    for (let stop = 0; stop <= 1; stop += 0.125) {
      lantern.addColorStop(stop, `rgb(${NIGHT} / ${stop * stop * (3 - 2 * stop)})`);
    }
    pen.fillStyle = lantern;
    pen.fillRect(0, 0, this.canvas.width, this.canvas.height);
  }

  /** A drawing of one tile, for the inventory. @param {number} drawing */
  icon(drawing) {
    const size = 16 * Math.ceil(2 * devicePixelRatio);
    const canvas = Object.assign(document.createElement('canvas'), {width: size, height: size});
    this.paint(/** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d')), drawing, 0, 0, size);
    return canvas;
  }
}
