// From a call stack to the places of a trace: the source's own lines, and whose code they are.
import {withoutWebpack} from './source_map.js';
import {parseStack} from './stack.js';
import {text} from './values.js';
/** @import {Original, SourceMap} from './source_map.js' */
/** @import {Frame} from './stack.js' */

/**
 * @typedef {{map?: SourceMap, moved?: boolean, note?: string}} Script
 *   With no map, `moved` says whether a build tool wrote it, if that is known.
 * @typedef {{site?: string, frames?: string[], skip?: number, built?: string, moved?: boolean}} Place
 * @typedef {{frames: Frame[], through?: boolean, place?: Place, library?: boolean}} Stack
 *   With `through`, the call passed through a library on the game's behalf. `library` is set once it is certain.
 * @typedef {{anchor: Frame, shared: boolean, wrote: (handler: Function, at: Frame) => boolean}} EngineCode
 *   `anchor` is a place in the engine, and `shared` says that the game's code is in the same script.
 */

const LIBRARY_FILE = new RegExp([
  'node_modules[/\\\\]', '^node:', '^[\\w-]+-extension:', '/@(vite/|react-refresh)', '^\\(?webpack\\)?[/-](?!internal)',
  '^https?://(unpkg\\.com|cdn\\.jsdelivr\\.net|cdnjs\\.cloudflare\\.com|esm\\.sh|cdn\\.skypack\\.dev)/',
  '(^|/)(pixi|three|jquery|howler|rxjs|socket\\.io)([.-](min|module|core|umd|\\d+))*\\.m?js($|\\?)',
  '(^|[/\\\\])waydown-(phaser|web|node|watch)\\.c?js',
].join('|'));
/** The address of a page that does not name its file. */
const FOLDER = /^(https?:[^?#]*\/)([?#].*)?$/;
const WRAPPER_NAME = /(^|\.)(on|once|off|(add|remove)(Event)?Listener)( \[as .*)?$/;
const COMPILED_NOTE = 'The source map describes the compiled TypeScript. Set "sourceMap": true in tsconfig.json.';

export class Places {
  /** @param {(url: string) => Script | Promise<Script>} load Never fails.
   *  @param {(file: string) => string} [shorten] How a trace names a file. */
  constructor(load, shorten = (file) => file) {
    this.load = load;
    this.shorten = shorten;
    this.scripts = /** @type {Map<string, Script>} */ (new Map());
    this.loading = /** @type {Map<string, Promise<unknown>>} */ (new Map());
    this.stacks = /** @type {Map<string, Stack>} */ (new Map());
    this.originals = /** @type {WeakMap<Frame, Original | undefined>} */ (new WeakMap());
    this.engine = /** @type {EngineCode | undefined} */ (undefined);
    this.warn = /** @type {(note: string) => void} */ (() => {});
  }

  /** Parses what stackHere gave, and starts to load the maps that it needs. @param {string} trace */
  read(trace, through = false) {
    let stack = this.stacks.get(trace);
    if (stack) return stack;
    if (this.stacks.size > 5000) this.stacks.clear();
    this.stacks.set(trace, (stack = {frames: parseStack(trace), through}));
    for (const {url} of stack.frames) {
      if (this.scripts.has(url) || this.loading.has(url) || this.isLibraryScript(url)) continue;
      const script = this.load(url), keep = (/** @type {Script} */ loaded) => {
        this.scripts.set(url, loaded);
        this.loading.delete(url);
      };
      if (script instanceof Promise) this.loading.set(url, script.then(keep));
      else keep(script);
    }
    return stack;
  }

  isReady(/** @type {Stack} */ stack) {
    return !this.loading.size || !stack.frames.some(({url}) => this.loading.has(url));
  }

  isLibraryScript(/** @type {string} */ url) {
    return LIBRARY_FILE.test(this.shorten(url)) || (url === this.engine?.anchor.url && !this.engine.shared);
  }

  originalOf(/** @type {Frame} */ frame) {
    const map = this.scripts.get(frame.url)?.map;
    if (map && !this.originals.has(frame)) this.originals.set(frame, map(frame.line - 1, frame.column - 1));
    return this.originals.get(frame);
  }

  /** Undefined where only a map could tell, and there is none yet. */
  isLibraryFrame(/** @type {Frame} */ frame) {
    const original = this.originalOf(frame), anchor = this.engine?.anchor;
    if (!original) return this.isLibraryScript(frame.url) || (frame.url === anchor?.url ? undefined : false);
    return original.ignored || LIBRARY_FILE.test(this.shorten(original.file)) ||
      (frame.url === anchor?.url && original.file === this.originalOf(anchor)?.file);
  }

  /** Whether a library made this call, as far as can be told now.
   *  @param {Stack} stack @param {unknown} handler @param {boolean} [otherwise] For a call with no handler. */
  isLibrary(stack, handler, otherwise = false) {
    const [first] = stack.frames;
    if (!first || stack.through) return false;
    return stack.library ?? this.isLibraryFrame(first) ??
      (typeof handler === 'function' ? Boolean(this.engine?.wrote(handler, first)) : otherwise);
  }

  /** The stack as a trace gives it. This also settles `stack.library`, where a map can. @param {Stack} stack */
  placeOf(stack) {
    if (stack.place || !stack.frames.length) return stack.place ?? {};
    const start = stack.through ? stack.frames.findIndex((frame) => !this.isLibraryFrame(frame)) : 0;
    const [first, ...callers] = stack.frames.slice(Math.max(start, 0));
    const library = this.isLibraryFrame(first);
    while (library && callers.length && this.isLibraryFrame(callers[0])) callers.shift();
    let skip = 0;
    while (!library && skip < callers.length && WRAPPER_NAME.test([first, ...callers][skip].name) &&
      !this.isLibraryFrame(callers[skip])) skip++;
    const end = callers.findIndex((frame, i) => i >= skip && this.isLibraryFrame(frame) !== false);
    const frames = callers.slice(0, end < 0 ? 8 : Math.min(end, 8));

    const ready = this.isReady(stack), shown = (library ? frames[0] : frames[skip - 1]) ?? first;
    const original = this.originalOf(shown), script = this.scripts.get(shown.url);
    const note = original?.compiled ? COMPILED_NOTE : script?.note;
    if (note) this.warn(note);
    /** @type {Place} */
    const place = {
      site: this.name(first),
      frames: frames.length ? frames.map((frame) => this.name(frame)) : undefined,
      skip: skip || undefined,
      built: this.originalOf(first) || FOLDER.test(first.url)
        ? `${text(this.shorten(first.url), 2000)}:${first.line}:${first.column}` : undefined,
      moved: original ? original.compiled : !ready || Boolean(script?.map) || script?.moved,
    };
    if (ready) Object.assign(stack, {place, library});
    return place;
  }

  name(/** @type {Frame} */ frame) {
    const {file, line, column} = this.originalOf(frame) ?? {...frame, file: withoutWebpack(frame.url)};
    return `${text(this.shorten(file.replace(FOLDER, '$1index.html')), 2000)}:${line}:${column}`;
  }
}
