// What `waydown watch` puts into a page before the page's own scripts. MIT licence.
// It sends "KIND\nTEXT" through the function `waydownSend`, and is called through `waydown[PROBE]`.
import {fetchScript, PROBE, recordPage} from './page.js';
import {watchEveryEmitter, watchNewGames, watchScenes} from './phaser.js';
import {PhaserCode} from './phaser_code.js';
import {parseStack, stackHere} from './stack.js';
import {safely, trap} from './values.js';
/** @import {Recorder, Scope} from './recorder.js' */

const NO_LEVELS = 'No Phaser scene started. In another engine, call waydown.open(name) and waydown.close(name), ' +
  'or press "Level changed" in the debugger.';

/** Finds Phaser however it is loaded, by the names that its classes assign to their prototypes as they are made.
 *  @param {() => Recorder} start @param {object} calls @param {() => void} found */
function findEngines(start, calls, found) {
  const code = new PhaserCode(), prototypes = /** @type {any} */ ({}), root = /** @type {any} */ (Object.prototype);
  const early = /** @type {any[]} */ ([]);
  let recorder = window === window.top ? start() : undefined;
  const watchEmitters = (/** @type {any} */ prototype) => {
    if (!recorder) return void early.push(prototype);
    watchEveryEmitter(recorder, prototype, code);
    Object.defineProperty(prototype, PROBE, {value: calls}); // a probe that the page attaches gives way
    recorder.source('eventemitter3');
  };
  // eventemitter3 sets this last.
  trap(root, 'prefixed', (kind) => safely(() => kind.prototype?.removeAllListeners && watchEmitters(kind.prototype)));

  // Phaser's Class reads `Mixins` from each definition. Those that have some are game objects, which all render.
  trap(root, 'Mixins', () => {}, (definition) => code.add(definition));
  trap(root, 'renderWebGL', (prototype) => code.add(prototype));
  trap(root, 'setDataEnabled', (prototype) => code.add((prototypes.gameObject ??= prototype)));
  trap(root, 'isTransitionOut', (prototype) => (prototypes.systems = prototype));
  trap(root, 'bootScene', (manager) => {
    if (!Object.hasOwn(manager, 'processQueue')) return;
    const anchor = parseStack(stackHere(2))[1], engineRecorder = (recorder = start());
    early.splice(0).forEach(watchEmitters);
    recorder.places.engine = anchor && {anchor, shared: false, wrote: code.wrote.bind(code)};
    found();
    // The prototypes are complete only once a game is being made.
    watchNewGames(recorder, manager, () => {
      if (engineRecorder.engineClaim || !prototypes.systems || !prototypes.gameObject) return;
      for (const name of ['Mixins', 'renderWebGL', 'setDataEnabled', 'isTransitionOut', 'bootScene']) delete root[name];
      watchScenes(engineRecorder, {...prototypes, manager});
    });
  });
}

/** The user presses the button at some time in each level. What subscribes between two presses may belong to the
 *  level of the second, so it is due only at the third. Nothing shows that a level did end, so these are guesses.
 *  @param {Recorder} recorder @param {Scope[]} marked */
function markLevel(recorder, marked) {
  if (marked.length === 2) recorder.close(marked.shift());
  const scope = Object.assign(recorder.open('Level', {}), {guessed: true});
  recorder.levels = [...recorder.levels.filter((other) => !other.guessed), scope];
  marked.push(scope);
}

function watchPage(/** @type {(message: string) => void} */ send) {
  const asked = /** @type {Map<string, (address: string) => void>} */ (new Map()), marked = /** @type {Scope[]} */ ([]);
  const header = /** @type {Record<string, string>} */ ({app: location.href, engine: 'web'});
  const began = performance.now();
  /** @type {ReturnType<typeof recordPage> | undefined} */
  let recording;

  async function load(/** @type {string} */ url) {
    const address = new Promise((resolve) => asked.set(url, resolve));
    send(`map\n${url}`);
    return fetchScript(url, await address);
  }
  // One page has one trace, so a frame begins its own only when it turns out to hold the game.
  function start() {
    if (recording) return recording;
    send('begin\n');
    // The first record names the engine, so it waits a little for one to load.
    const ready = () => Boolean(header.engine !== 'web' || recording?.recorder.runs.size) ||
      (document.readyState === 'complete' && performance.now() - began > 3000);
    const options = {send: (/** @type {string} */ lines) => send(`lines\n${lines}`), buffer: 64 << 20};
    return (recording = recordPage(options, header, {load, later: {ready, fill() {}}}));
  }

  const calls = {
    attach: () => calls,
    start: () => calls,
    watch: (/** @type {unknown} */ target) => (start().probe.watch(target), calls),
    open: (/** @type {string} */ name) => start().probe.open(name),
    close: (/** @type {string} */ name) => start().probe.close(name),
    within: (/** @type {string | null} */ name, /** @type {() => unknown} */ work) => start().probe.within(name, work),
    async end() {
      const {recorder, probe} = start();
      if (!recorder.runs.size) recorder.source('level changes', NO_LEVELS);
      await probe.end();
      send('done\n');
    },
    [PROBE]: {
      answer: (/** @type {string} */ url, /** @type {string} */ address) => asked.get(url)?.(address),
      markLevel: () => markLevel(start().recorder, marked),
      end: () => calls.end(),
    },
  };
  // Without this, a game that never starts would look like one that has no levels.
  addEventListener('error', ({target}) => {
    if (target instanceof HTMLScriptElement) send(`notice\nthe page could not load ${target.src || 'a module'}`);
  }, true);
  // A probe of an earlier release assigns its own `waydown`.
  Object.defineProperty(window, 'waydown', {get: () => calls, set() {}, configurable: true});
  findEngines(() => start().recorder, calls, () => (header.engine = 'phaser'));

  const [page] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'));
  if (window === window.top && page?.responseStatus >= 400) send(`status\n${page.responseStatus}`);
}

const {waydownSend} = /** @type {any} */ (globalThis);
if (waydownSend && /^(https?|file):$/.test(location.protocol)) watchPage(waydownSend);
