// Waydown's probe for Node: EventEmitter, eventemitter3, mitt, RxJS subjects, EventTarget and intervals. MIT licence.
//   const probe = require('./waydown-node.cjs').start().watch(bus);   // writes trace.jsonl
//   probe.open('Level');    // when a level begins
//   probe.close('Level');   // when its teardown has run
import {watchEventTargets} from './event_target.js';
import {gameCalls} from './game_calls.js';
import {Places} from './places.js';
import {Recorder} from './recorder.js';
import {inlineText, mapAddressIn, parseSourceMap} from './source_map.js';
import {watchTimers} from './timers.js';
import {TraceFile} from './trace_file.js';
import {platform, safely} from './values.js';
/** @import {Script} from './places.js' */
/** @import {Running, Scope} from './recorder.js' */

const {AsyncLocalStorage} = require('node:async_hooks');
const fs = require('node:fs');
const path = require('node:path');
const {fileURLToPath, pathToFileURL} = require('node:url');

/** Follows a scope across `await` and into callbacks. */
class NodeRecorder extends Recorder {
  /** @type {import('node:async_hooks').AsyncLocalStorage<Scope | null | undefined>} */
  flow = new AsyncLocalStorage();

  enter(/** @type {Scope | undefined} */ scope) {
    this.flow.enterWith(scope);
  }

  carried() {
    return this.flow.getStore();
  }

  /** What the whole game's handlers start, such as its main loop, goes on to serve the levels.
   *  @param {Running} next @param {Function} work @param {unknown} self @param {unknown[]} values */
  runAs(next, work, self, values) {
    return this.flow.run(next.lasting ? next.scope : next.scope ?? undefined,
      () => super.runAs(next, work, self, values));
  }
}

function shortPath(/** @type {string} */ url) {
  const file = (url.startsWith('file:') && safely(() => fileURLToPath(url))) || url, folder = process.cwd() + path.sep;
  return file.startsWith(folder) ? file.slice(folder.length) : file;
}

/** @param {string} url @returns {Script} */
function readScript(url) {
  const file = url.startsWith('file:') ? new URL(url) : pathToFileURL(url);
  const address = safely(() => mapAddressIn(fs.readFileSync(file, 'utf8')));
  if (!address) return {};
  try {
    if (address.startsWith('data:')) return {map: parseSourceMap(inlineText(address), file.href)};
    const linked = new URL(address, file);
    return {map: parseSourceMap(fs.readFileSync(linked, 'utf8'), linked.href)};
  } catch (error) {
    return {moved: true, note: `The source map of ${shortPath(url)} cannot be read: ${error}`};
  }
}

/** Begins a trace, which ends when the process does. @param {{file?: string, buffer?: number}} [options] */
function start({file = 'trace.jsonl', buffer = 8 << 20} = {}) {
  platform.isProxy = require('node:util').types.isProxy;
  const trace = new TraceFile(fs, file, buffer);
  const recorder = new NodeRecorder(trace, new Places(readScript, shortPath));
  const probe = gameCalls(recorder, () => trace.end());
  const app = path.basename(process.argv[1] ?? 'node');
  trace.write({t: 'trace', version: 1, app, engine: 'node', run: new Date().toISOString()});
  watchEventTargets(recorder, globalThis);
  watchTimers(recorder, globalThis, require('node:timers'));
  require('node:module').syncBuiltinESMExports();
  process.once('exit', probe.end);
  return probe;
}

module.exports = {start};
