// Waydown's probe for Node's EventEmitter and for eventemitter3. MIT licence.
//   const probe = require('./waydown-node.cjs').start().watch(bus);   // writes trace.jsonl
//   probe.open('Level');    // when a level begins
//   probe.close('Level');   // when its teardown has run
'use strict';
const {errorMonitor} = require('node:events');
const fs = require('node:fs');
const path = require('node:path');
const {fileURLToPath} = require('node:url');
const {isProxy} = require('node:util').types;

/**
 * @typedef {{id: string, name: string, closed: boolean}} Scope One run of a level.
 * @typedef {any} Entry What an emitter stores: Node's a function, eventemitter3's {fn, context, once}.
 * @typedef {{id: number, entry: Entry, scope?: Scope, spent?: boolean, fields: Record<string, any>}} Sub
 * @typedef {{id: number, scope?: Scope, topics: Map<string | symbol, Sub[]>}} Bus
 * @typedef {{scope?: Scope | null, event?: number, sub?: number}} Running
 *   Whose code runs now. A null scope is the whole game's; with none, it is the scope opened last.
 */

/** Writes lines without ever waiting. What the file will not take is kept, up to `limit` bytes. */
class TraceFile {
  constructor(/** @type {string} */ file, /** @type {number} */ limit) {
    this.limit = limit;
    this.lines = '';
    this.unwritten = Buffer.alloc(0);
    this.dropped = 0;
    /** @type {NodeJS.Timeout | undefined} */
    this.timer = undefined;
    const {O_WRONLY, O_CREAT, O_TRUNC, O_NONBLOCK} = fs.constants;
    try {
      this.descriptor = fs.openSync(file, O_WRONLY | O_CREAT | O_TRUNC | O_NONBLOCK);
    } catch (error) {
      console.error(`waydown: nothing is recorded: ${error}`);
    }
  }

  /** Events may fill only half of the buffer, for findings need the other records more. */
  write(/** @type {Record<string, unknown>} */ record) {
    if (this.descriptor === undefined) return;
    const room = record.t === 'end' ? Infinity : record.event ? this.limit / 2 : this.limit;
    if (this.unwritten.length + this.lines.length >= room) return void this.dropped++;
    this.admitLoss();
    if (record.t !== 'deliver') record.ms = Math.round(performance.now());
    this.lines += JSON.stringify(record) + '\n';
    const due = this.lines.length >= Math.min(1 << 16, this.limit / 4);
    if (due || record.t === 'close') this.flush();
    else this.flushSoon();
  }

  admitLoss() {
    if (this.dropped) this.lines += `{"t":"dropped","count":${this.dropped}}\n`;
    this.dropped = 0;
  }

  flushSoon() {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.flush();
    }, 100).unref();
  }

  flush() {
    if (this.descriptor === undefined) return;
    this.unwritten = Buffer.concat([this.unwritten, Buffer.from(this.lines)]);
    this.lines = '';
    this.unwritten = this.unwritten.subarray(safely(() => fs.writeSync(this.descriptor ?? -1, this.unwritten)));
    if (!this.unwritten.length) this.admitLoss();
    if (this.unwritten.length || this.lines) this.flushSoon();
  }

  end() {
    this.write({t: 'end'});
    this.flush();
    safely(() => fs.closeSync(this.descriptor ?? -1));
    this.descriptor = undefined;
  }
}

/** The game must not see the probe fail. @template T @param {() => T} work */
function safely(work) {
  try {
    return work();
  } catch {
    return undefined;
  }
}

const text = (/** @type {unknown} */ value, most = 200) =>
  String(value).slice(0, most).replace(/\p{Surrogate}/gu, '\ufffd');
const isObject = (/** @type {unknown} */ value) => Object(value) === value;
const classOf = (/** @type {any} */ value) =>
  isProxy(value) ? 'Proxy' : text(Object.getPrototypeOf(value)?.constructor?.name || 'Object');

/** A small copy of a payload, made without running its getters; the depth bounds cycles too. @returns {unknown} */
function summarise(/** @type {any} */ value, depth = 3) {
  if (value == null || typeof value === 'boolean' || Number.isFinite(value)) return value ?? null;
  if (!isObject(value)) return text(value, 80);
  const kind = classOf(value);
  if (depth === 0 || (kind !== 'Object' && kind !== 'Array')) return `[${kind}]`;
  const part = (/** @type {string | number} */ key) =>
    summarise(Object.getOwnPropertyDescriptor(value, key)?.value, depth - 1);
  if (kind === 'Array') return Array.from({length: Math.min(value.length, 8)}, (_, i) => part(i));
  return Object.fromEntries(Object.keys(value).slice(0, 8).map((key) => [text(key, 80), part(key)]));
}

/** The "file:line" that called the emitter. It is read from the stack's text, which source maps correct. */
function callSite(/** @type {Function} */ callee) {
  const holder = {stack: ''}, limit = Error.stackTraceLimit;
  Reflect.set(Error, 'stackTraceLimit', 4);
  Error.captureStackTrace(holder, callee);
  Reflect.set(Error, 'stackTraceLimit', limit);
  for (const frame of String(holder.stack).split('\n')) {
    const [, name = '', url, line] = /^\s*at (?:(.*?) \()?(.*):(\d+):\d+\)?$/.exec(frame) ?? [];
    if (!url || url === __filename || url === 'node:events') continue;
    if (url.startsWith('node:') && /\.(on|off|\w+Listeners?)\b/.test(name)) continue;
    const file = url.startsWith('file:') ? fileURLToPath(url) : url, folder = process.cwd() + path.sep;
    return `${file.startsWith(folder) ? file.slice(folder.length) : file}:${line}`;
  }
  return undefined;
}

/** @returns {Entry[]} */
function entriesOf(/** @type {any} */ emitter, /** @type {string | symbol} */ topic) {
  const found = emitter._events?.[topic];
  return !found ? [] : Array.isArray(found) ? found : [found];
}
const keyOf = (/** @type {unknown} */ topic) => (typeof topic === 'symbol' ? topic : String(topic));
const handlerOf = (/** @type {Entry} */ entry) => (typeof entry === 'function' ? entry.listener ?? entry : entry.fn);

/** Turns what emitters do into records. Every table is weak, so it keeps nothing of the game's alive. */
class Recorder {
  constructor(/** @type {TraceFile} */ file) {
    this.file = file;
    this.lastId = 0;
    this.running = /** @type {Running} */ ({});
    this.scopes = /** @type {Scope[]} */ ([]);
    this.classes = /** @type {Function[]} */ ([]);
    this.buses = /** @type {WeakMap<object, Bus>} */ (new WeakMap());
    this.owners = /** @type {WeakMap<object, {id: number, scope?: Scope}>} */ (new WeakMap());
  }

  scope() {
    return this.running.scope === undefined ? this.scopes.at(-1) : this.running.scope ?? undefined;
  }

  /** @param {Running} next @param {Function} fn @param {unknown} self @param {unknown[]} values */
  runAs(next, fn, self, values) {
    const previous = this.running;
    this.running = next;
    try {
      return Reflect.apply(fn, self, values);
    } finally {
      this.running = previous;
    }
  }

  /** @param {object} emitter @param {Scope} [scope] */
  declareBus(emitter, scope) {
    const bus = {id: ++this.lastId, scope, topics: this.buses.get(emitter)?.topics ?? new Map()};
    this.buses.set(emitter, bus);
    this.file.write({t: 'bus', bus: bus.id, name: classOf(emitter), scope: scope?.id});
    for (const sub of [...bus.topics.values()].flat()) {
      this.file.write({t: 'sub', sub: (sub.id = ++this.lastId), bus: bus.id, ...sub.fields});
    }
    return bus;
  }

  // An emitter first used in a level is taken to die with it. One that is used later did not, and is
  // declared again with the listeners that it still has.
  busOf(/** @type {object} */ emitter) {
    const known = this.buses.get(emitter);
    if (known) return known.scope?.closed ? this.declareBus(emitter) : known;
    return this.classes.some((kind) => emitter instanceof kind) ? this.declareBus(emitter, this.scope()) : undefined;
  }

  /** A handler with no context is its level's own. @param {object | undefined} context @param {Scope} [scope] */
  ownerOf(context, scope) {
    const key = context ?? scope ?? this, known = this.owners.get(key);
    if (known && known.scope === scope) return known.id;
    this.owners.set(key, {id: ++this.lastId, scope});
    const fields = context ? {class: classOf(context)} : {name: text(scope?.name ?? 'The game')};
    this.file.write({t: 'object', object: this.lastId, ...fields});
    return this.lastId;
  }

  /** @param {object} emitter @param {Bus} bus @param {string | symbol} topic @param {Entry} entry
   *  @param {Sub[]} others @param {{site?: string} | undefined} call Absent for one from before the watch. */
  subscribed(emitter, bus, topic, entry, others, call) {
    const site = call?.site, fromNode = site?.startsWith('node:');
    const scope = call && !fromNode ? this.scope() : undefined;
    const context = isObject(entry.context) && entry.context !== emitter ? entry.context : undefined;
    const owner = this.ownerOf(context, scope), id = ++this.lastId;
    // Only the same function of the same owner may share a handler's name.
    const fn = handlerOf(entry), name = text(fn.name || 'anonymous');
    const kin = others.filter((other) => other.fields.owner === owner);
    const handler = kin.find((other) => handlerOf(other.entry) === fn)?.fields.handler ??
      (kin.some((other) => other.fields.handler === name) ? `${name}#${id}` : name);
    const fields = {topic: text(topic), owner, scope: scope?.id, handler, site,
      once: entry.once === true || entry.name === 'bound onceWrapper' || undefined,
      library: fromNode || site?.includes('node_modules') || undefined};
    this.file.write({t: 'sub', sub: id, bus: bus.id, ...fields});
    return {id, entry, scope, fields};
  }

  /** Records how a topic's listeners differ from those last seen, and returns them.
   *  @param {object} emitter @param {Bus} bus @param {string | symbol} topic
   *  @param {{why?: string, site?: string}} [call] */
  compare(emitter, bus, topic, call) {
    const known = bus.topics.get(topic) ?? [], entries = entriesOf(emitter, topic);
    if (known.length === entries.length && known.every((sub, i) => sub.entry === entries[i])) return known;
    /** @type {Sub[]} */
    const gone = [];
    let next = 0;
    const subs = entries.map((entry) => {
      while (known.length - gone.length > entries.length && known[next].entry !== entry) gone.push(known[next++]);
      const same = next < known.length && known[next].entry === entry;
      return same ? known[next++] : this.subscribed(emitter, bus, topic, entry, known, call);
    });
    for (const sub of gone.concat(known.slice(next))) {
      const spent = sub.fields.once && sub.id === this.running.sub;
      this.file.write({t: 'unsub', sub: sub.id, why: spent ? 'once' : call?.why, by: this.scope()?.id,
        site: spent ? undefined : call?.site});
    }
    if (subs.length) bus.topics.set(topic, subs);
    else bus.topics.delete(topic);
    return subs;
  }

  /** Patches one of the methods that add or remove listeners. */
  patchChange(/** @type {any} */ prototype, /** @type {string} */ name, /** @type {boolean} */ removes) {
    const recorder = this, original = prototype[name];
    prototype[name] = function change(/** @type {unknown[]} */ ...values) {
      const bus = safely(() => (removes ? recorder.buses.get(this) : recorder.busOf(this)));
      if (!bus) return original.apply(this, values);
      const bulk = removes && (name === 'removeAllListeners' || !values[1]);
      const topics = bulk ? [...bus.topics.keys()] : [keyOf(values[0])];
      const before = safely(() => topics.map((topic) => recorder.compare(this, bus, topic)));
      const call = {why: bulk ? 'bulk' : 'explicit', site: safely(() => callSite(change))};
      const result = original.apply(this, values);
      const after = safely(() => topics.map((topic) => recorder.compare(this, bus, topic, call)));
      if (removes && !bulk && before?.[0] === after?.[0]) {
        recorder.file.write({t: 'unsub_miss', topic: text(topics[0]), bus: bus.id, by: recorder.scope()?.id,
          site: call.site});
      }
      return result;
    };
  }

  /** Calls the emitter's own emit with stand-ins that see each call. The first of them puts the real listeners
   *  back, so no code of the game's ever finds its handlers wrapped.
   *  @param {any} emitter @param {Function} emit @param {Sub[]} subs @param {number} event @param {any[]} values */
  deliver(emitter, emit, subs, event, values) {
    const topic = values[0], table = emitter._events, real = table[topic];
    const restore = () => {
      if (table[topic] === standIns) table[topic] = real;
    };
    const standIns = subs.map((sub) => {
      const {id, entry, scope} = sub, plain = typeof entry === 'function';
      const call = (/** @type {unknown[]} */ ...payload) => {
        restore();
        if (!sub.spent) this.file.write({t: 'deliver', event, sub: id});
        sub.spent = plain && sub.fields.once; // Node ignores a once that a nested emit has used
        const running = {scope: scope ?? null, event, sub: id};
        if (plain) return this.runAs(running, entry, emitter, payload);
        if (entry.once) this.runAs(running, emitter.removeListener, emitter, [topic, entry.fn, undefined, true]);
        return this.runAs(running, entry.fn, entry.context, payload);
      };
      return plain ? call : {fn: call};
    });
    table[topic] = standIns;
    try {
      return emit.apply(emitter, values);
    } finally {
      restore();
    }
  }

  patchEmit(/** @type {any} */ prototype) {
    const recorder = this, original = prototype.emit;
    prototype.emit = function emit(/** @type {unknown[]} */ ...values) {
      const bus = safely(() => recorder.busOf(this)), topic = keyOf(values[0]);
      const subs = bus && safely(() => recorder.compare(this, bus, topic));
      if (!subs) return original.apply(this, values);
      const event = ++recorder.lastId, {event: cause, sub} = recorder.running;
      recorder.file.write({t: 'pub', event, bus: bus.id, topic: text(topic), cause, cause_sub: sub,
        data: values.length > 1 ? safely(() => summarise(values.slice(1))) : undefined});
      // Node calls an error's monitors before it looks at the listeners, and they would see the stand-ins.
      if (subs.length && !(topic === 'error' && this._events[errorMonitor])) {
        return recorder.deliver(this, original, subs, event, values);
      }
      for (const {id} of subs) recorder.file.write({t: 'deliver', event, sub: id});
      return original.apply(this, values);
    };
  }

  patch(/** @type {any} */ prototype) {
    // Node's once() goes through on(); eventemitter3's does not.
    const adders = ['on', 'addListener', 'prependListener' in prototype ? 'prependListener' : 'once'];
    for (const name of adders) this.patchChange(prototype, name, false);
    for (const name of ['off', 'removeListener', 'removeAllListeners']) this.patchChange(prototype, name, true);
    this.patchEmit(prototype);
  }
}

/** Begins a trace, which ends when the process does. @param {{file?: string, buffer?: number}} [options] */
function start({file = 'trace.jsonl', buffer = 8 << 20} = {}) {
  const trace = new TraceFile(file, buffer), recorder = new Recorder(trace);
  const patched = new WeakSet(), runs = /** @type {Map<string, number>} */ (new Map());
  const opened = (/** @type {string | null} */ name) => recorder.scopes.find((scope) => scope.name === name);
  trace.write({t: 'trace', version: 1, app: path.basename(process.argv[1] ?? 'node'), run: new Date().toISOString()});
  process.once('exit', () => trace.end());

  const probe = {
    /** Records one emitter, or every emitter of a class. @param {any} target */
    watch(target) {
      const isClass = typeof target === 'function' && !target.emit;
      let base = isClass ? target.prototype : target;
      if (typeof base?.removeAllListeners !== 'function') throw new TypeError('watch() takes an emitter or its class');
      while (Object.getPrototypeOf(base)?.emit) base = Object.getPrototypeOf(base);
      if (!patched.has(base)) recorder.patch(base);
      patched.add(base);
      if (isClass) recorder.classes.push(target);
      else if (!recorder.buses.has(target)) recorder.declareBus(target);
      return probe;
    },

    /** Begins a run of a level, after closing the last run of that name. @param {string} name */
    open(name) {
      probe.close(name);
      runs.set(name, (runs.get(name) ?? 0) + 1);
      const scope = {id: `${text(name)}#${runs.get(name)}`, name, closed: false};
      recorder.scopes.push(scope);
      recorder.running.scope = undefined;
      trace.write({t: 'open', scope: scope.id, name: text(name)});
    },

    /** Says that a level is over and that its teardown has run. It removes no listener. @param {string} name */
    close(name) {
      const scope = opened(name);
      if (!scope) return;
      scope.closed = true;
      recorder.scopes = recorder.scopes.filter((other) => other !== scope);
      if (recorder.running.scope === scope) recorder.running.scope = undefined;
      trace.write({t: 'close', scope: scope.id});
    },

    /** Runs `work` as the code of an open level, or with null of the whole game.
     *  @template T @param {string | null} name @param {() => T} work @returns {T} */
    within: (name, work) => recorder.runAs({...recorder.running, scope: opened(name) ?? null}, work, undefined, []),

    end: () => trace.end(),
  };
  return probe;
}

module.exports = {start};
