// Plays a game and writes down the run, in the format of schemas/run.schema.json.
/* global Game */
/* exported Recording */

/**
 * @typedef {object} Attempt  one level, from its start
 * @property {number} level
 * @property {string} name
 * @property {string} fingerprint
 * @property {string} moves
 * @property {'won' | 'died' | 'restarted' | 'unfinished'} end
 * @property {number} seconds
 * @property {boolean} [dark]
 * @property {[after: number, seconds: number][]} [pauses]
 * @property {{after: number, text: string}[]} [notes]
 *
 * @typedef {object} Run
 * @property {string} format
 * @property {number} version
 * @property {string} source
 * @property {string} id
 * @property {string} tester
 * @property {Attempt[]} attempts
 */

const SHORTEST_PAUSE = 3;

/** @param {number} seconds */
function tenths(seconds) {
  return Math.round(seconds * 10) / 10;
}

class Recording {
  /** Goes on with `run`, if there is one. @param {LevelData[]} levels @param {string} source @param {Run | null} run */
  constructor(levels, source, run) {
    this.levels = levels;
    const id = [...crypto.getRandomValues(new Uint8Array(6))].map((byte) => byte.toString(16).padStart(2, '0'));
    this.run = run ?? {format: 'waydown-run', version: 1, source, id: id.join(''), tester: '', attempts: []};
    const {attempts} = this.run;
    /** Whether the level that the run had got to has changed since. */
    this.levelChanged = false;
    this.game = new Game(levels);
    if (attempts.length === 0) {
      this.openAttempts(0);
      return;
    }
    const passed = attempts.slice(0, -1).filter(({end}) => end === 'won');
    const whole = [...passed, this.attempt];
    if (whole.every(({fingerprint}, index) => levels[index]?.fingerprint === fingerprint) && this.replay(0, whole)) {
      return;
    }
    // The page has been published anew, so only the last attempt is taken up.
    const same = levels.findIndex(({fingerprint}) => fingerprint === this.attempt.fingerprint);
    if (same >= 0 && this.attempt.end !== 'won' && this.replay(same, [this.attempt])) return;
    const named = same >= 0 ? same : levels.findIndex(({name}) => name === this.attempt.name);
    const next = (named >= 0 ? named : this.attempt.level) + Number(this.attempt.end === 'won');
    const first = Math.min(next, levels.length - 1);
    this.levelChanged = true;
    this.game = new Game(levels, first);
    if (this.attempt.end === 'unfinished') this.attempt.end = 'restarted';
    this.openAttempts(first);
  }

  get attempt() {
    return this.run.attempts[this.run.attempts.length - 1];
  }

  /** Says whether it ends in the level of the last attempt. @param {number} first @param {Attempt[]} attempts */
  replay(first, attempts) {
    this.game = new Game(this.levels, first);
    for (const {moves} of attempts) {
      for (const letter of moves) this.game.move(letter);
    }
    return this.game.index === first + attempts.length - 1;
  }

  /** From `first` to the level being played: a level can be won by its start alone. @param {number} first */
  openAttempts(first) {
    for (let level = first; level <= this.game.index; level++) {
      const {name, fingerprint} = this.levels[level];
      this.run.attempts.push({level, name, fingerprint, moves: '', end: 'won', seconds: 0});
    }
    this.noteEnd();
  }

  noteEnd() {
    const {won, lost} = this.game.level;
    this.attempt.end = won ? 'won' : lost ? 'died' : 'unfinished';
  }

  /** The tester has looked at the level for this long since the last move. @param {number} seconds */
  wait(seconds) {
    const {attempt} = this;
    if (this.game.level.over) return;
    attempt.seconds = tenths(attempt.seconds + seconds);
    if (seconds >= SHORTEST_PAUSE) (attempt.pauses ??= []).push([attempt.moves.length, tenths(seconds)]);
  }

  /** @param {string} letter @param {boolean} dark */
  move(letter, dark) {
    const {game, attempt} = this;
    if (game.level.over) return;
    const before = game.index;
    attempt.moves += letter;
    if (dark) attempt.dark = true;
    game.move(letter);
    if (game.index === before) return this.noteEnd();
    attempt.end = 'won';
    this.openAttempts(before + 1);
  }

  restart() {
    if (this.game.level.won || this.attempt.moves === '') return;
    if (this.attempt.end === 'unfinished') this.attempt.end = 'restarted';
    this.game.restart();
    this.openAttempts(this.game.index);
  }

  /** @param {string} text */
  note(text) {
    (this.attempt.notes ??= []).push({after: this.attempt.moves.length, text});
  }

  /** A line for each attempt, like Waydown's other files. */
  file() {
    const {attempts, ...head} = this.run;
    const lines = attempts.map((attempt) => `    ${JSON.stringify(attempt)}`);
    return `${JSON.stringify(head, null, 2).slice(0, -2)},\n  "attempts": [\n${lines.join(',\n')}\n  ]\n}\n`;
  }

  /** The same run, packed by zlib and base64. */
  async code() {
    const packed = new Blob([JSON.stringify(this.run)]).stream().pipeThrough(new CompressionStream('deflate'));
    const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
    return `WD1.${btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''))}.`;
  }
}
