// What every probe for a page does: the way out, source maps, and the page's own listeners and timers.
import {watchEventTargets} from './event_target.js';
import {gameCalls} from './game_calls.js';
import {makeOutbox} from './outbox.js';
import {Places} from './places.js';
import {Recorder} from './recorder.js';
import {inlineText, mapAddressIn, parseSourceMap} from './source_map.js';
import {followTimeouts, watchTimers} from './timers.js';
/** @import {Options} from './outbox.js' */
/** @import {Script} from './places.js' */
/** @import {Fields, Later} from './recorder.js' */

/** Under this name a page, and an emitter's prototype, hold the probe that is recording them. */
export const PROBE = Symbol.for('waydown');

const BUILT_TEXT = /__webpack_require__|webpackChunk|parcelRequire|\/@vite\/client|__commonJS|^.{1000}/m;
const NO_MAP = 'has no source map, so its lines are not those of your source. Turn source maps on in the bundler: ' +
  "build.sourcemap in Vite, devtool: 'source-map' in webpack.";
const EVAL_NOTE = "webpack's default devtool, 'eval', has no source maps, so lines may have moved. " +
  "Set devtool: 'source-map' in webpack's configuration.";
const EVAL_MAP_NOTE = "A probe cannot read the maps of webpack's eval devtools, so lines may have moved. " +
  "Use waydown watch, or set devtool: 'source-map'.";

async function download(/** @type {string} */ url) {
  const response = await fetch(url, {signal: AbortSignal.timeout?.(30000)});
  if (!response.ok) throw new Error(`status ${response.status}`);
  return {body: await response.text(), header: response.headers.get('SourceMap')};
}

/** @param {string} url @param {string} [address] Its map's, if the browser has told. @returns {Promise<Script>} */
export async function fetchScript(url, address) {
  if (!address && url.startsWith('webpack')) {
    return {moved: true, note: url.startsWith('webpack-internal') ? EVAL_MAP_NOTE : EVAL_NOTE};
  }
  const name = url.replace(/[?#].*/, '').split('/').pop() || url;
  if (!address) {
    const script = /^(https?|blob):/.test(url) ? await download(url).catch(() => undefined) : undefined;
    if (!script) return {};
    address = script.header ?? mapAddressIn(script.body);
    const moved = /\.([cm]?ts|[jt]sx|vue|svelte)$/.test(name) || BUILT_TEXT.test(script.body);
    if (!address) return {moved, note: moved ? `${name} ${NO_MAP}` : undefined};
  }
  try {
    if (address.startsWith('data:')) return {map: parseSourceMap(inlineText(address), url)};
    const linked = new URL(address, url).href;
    return {map: parseSourceMap((await download(linked)).body, linked)};
  } catch (error) {
    return {moved: true, note: `The source map of ${name} cannot be read: ${error}`};
  }
}

/** @param {Options} options @param {Fields} header More fields for the first record.
 *  @param {{load?: (url: string) => Promise<Script>, later?: Later}} [more] */
export function recordPage(options, header, {load = fetchScript, later} = {}) {
  const outbox = makeOutbox(options), places = new Places(load);
  const recorder = new Recorder(outbox, places, {inPage: true, sparse: !options.frames});
  const probe = gameCalls(recorder, () => outbox.end(places.loading.values()));
  outbox.write(Object.assign(header, {t: 'trace', version: 1, run: new Date().toISOString()}), later);
  globalThis.addEventListener?.('pagehide', (event) => {
    if (event.persisted) return;
    recorder.sweep(true);
    outbox.leave();
  });
  watchEventTargets(recorder, globalThis);
  watchTimers(recorder, globalThis);
  followTimeouts(recorder, globalThis);
  return {recorder, probe};
}

/** Gives the page its `waydown`, unless `waydown watch` has done so, whose calls then serve. @param {object} calls */
export function expose(calls) {
  const host = /** @type {any} */ (globalThis);
  if (!host.waydown?.[PROBE]) host.waydown = calls;
  return host.waydown;
}
