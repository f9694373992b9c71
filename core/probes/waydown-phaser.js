// Waydown's probe for Phaser 3 and 4. MIT licence. Load it by script tag or import, and before making the game:
//   waydown.attach(Phaser);   // sends to `waydown debug --listen 7420`
(function () {
  'use strict';
  /**
   * @typedef {{url?: string, send?: (lines: string) => void, frames?: boolean, buffer?: number}} Options
   * @typedef {{id: string, name: string, closed: boolean}} Scope One run of a scene.
   * @typedef {{scope?: Scope}} Home A scene, over all its runs.
   * @typedef {{fn: Function, context: any, once: boolean}} Listener eventemitter3's own entry.
   * @typedef {{id: number, home?: Home, scope?: Scope, fields: Record<string, any>}} Sub
   * @typedef {{id: number, scope?: Scope, swept?: Set<string>}} Bus
   * @typedef {{scope?: Scope, event?: number, sub?: number}} Running Whose code runs now, and for which event.
   */
  const FRAME_TOPICS = /^(pre|post)?(step|update|render)$/;

  /** Keeps lines until the debugger takes them, one batch at a time. @param {Options} options */
  function makeOutbox({url = 'http://127.0.0.1:7420/trace', send, buffer = 8 << 20}) {
    const run = Date.now().toString(36) + Math.floor(performance.now() * 1000).toString(36);
    /** @type {string[]} */
    const batches = [];
    let lines = '', size = 0, dropped = 0, sent = 0, delay = 100, ended = false, replaced = false, scheduled = false;
    let sending = Promise.resolve();
    const address = (/** @type {number} */ batch) => `${url}?run=${run}&batch=${batch}`;
    const seal = () => {
      if (lines) batches.push(lines);
      lines = '';
    };
    const append = (/** @type {object} */ record) => {
      const line = JSON.stringify(record) + '\n';
      lines += line;
      size += line.length;
      if (lines.length > 1 << 18) seal();
    };
    const admitLoss = () => {
      if (dropped) append({t: 'dropped', count: dropped});
      dropped = 0;
    };
    async function post(/** @type {string} */ body) {
      if (send) return void await send(body);
      const {status} = await fetch(address(sent), {method: 'POST', body, signal: AbortSignal.timeout?.(5000)});
      if (status === 409) ended = replaced = true; // a newer run has taken over
      else if (status >= 300) throw new Error(`status ${status}`);
    }
    async function drain() {
      try {
        for (seal(); batches.length; sent++, delay = 100) {
          await post(batches[0]);
          size -= batches.shift()?.length ?? 0;
          if (!batches.length) admitLoss();
          if (!batches.length && ended) seal();
        }
      } catch {
        delay = Math.min(delay * 2, 2000); // the debugger is away
      }
      scheduled = false;
      if (size && !replaced) schedule();
    }
    const flush = () => (sending = sending.then(drain));
    function schedule() {
      if (!scheduled) /** @type {any} */ (setTimeout(flush, delay)).unref?.();
      scheduled = true;
    }
    function end() {
      admitLoss();
      if (!ended) append({t: 'end'});
      ended = true;
    }
    // A closing page may send 64 KB more, and the listener notices the numbers that are missing.
    globalThis.addEventListener?.('pagehide', (event) => {
      if (event.persisted || send || replaced) return;
      end();
      seal();
      const taken = batches.map((body, i) => navigator.sendBeacon?.(address(sent + i), body));
      if (taken.pop() === false) navigator.sendBeacon?.(address(sent + batches.length), '{"t":"end"}\n');
    });
    return {
      /** Events may fill only half of the buffer, for findings need the other records more. */
      write(/** @type {Record<string, unknown>} */ record) {
        if (ended) return;
        if (size >= (record.event ? buffer / 2 : buffer)) return void dropped++;
        admitLoss();
        if (record.t !== 'deliver') record.ms = Math.round(performance.now());
        append(record);
        schedule();
      },
      end: () => (end(), flush()),
    };
  }

  const text = (/** @type {unknown} */ value, most = 200) =>
    String(value).slice(0, most).replace(/\p{Surrogate}/gu, '\ufffd');
  const isObject = (/** @type {unknown} */ value) => Object(value) === value;
  /** Reads a field without running a getter of the game's. */
  const own = (/** @type {any} */ value, /** @type {string} */ key) =>
    Object.getOwnPropertyDescriptor(value, key)?.value;
  const classOf = (/** @type {any} */ value) => text(Object.getPrototypeOf(value)?.constructor?.name || 'Object');

  /** A small copy of a payload; the depth bounds cycles too. @returns {unknown} */
  function summarise(/** @type {any} */ value, depth = 3) {
    if (value == null || typeof value === 'boolean' || Number.isFinite(value)) return value ?? null;
    if (!isObject(value)) return text(value, 80);
    const kind = classOf(value);
    if (depth === 0 || (kind !== 'Object' && kind !== 'Array')) return `[${kind}]`;
    const part = (/** @type {string} */ key) => summarise(own(value, key), depth - 1);
    if (kind === 'Array') return Array.from({length: Math.min(value.length, 8)}, (_, i) => part(String(i)));
    return Object.fromEntries(Object.keys(value).slice(0, 8).map((key) => [text(key, 80), part(key)]));
  }

  /** The game must not see the probe fail, as on a revoked proxy. @template T @param {() => T} work */
  function safely(work) {
    try {
      return work();
    } catch {
      return undefined;
    }
  }

  /** The "file:line" that called the function that calls this one. */
  function callSite() {
    const limit = Error.stackTraceLimit;
    Reflect.set(Error, 'stackTraceLimit', 3);
    const stack = String(new Error().stack);
    Reflect.set(Error, 'stackTraceLimit', limit);
    const frame = stack.split('\n').filter((line) => /:\d+:\d+\)?$/.test(line))[2] ?? '';
    const [, file, line] = /^(?:\s*at (?:.*? \()?|[^@]*@)(.*):(\d+):\d+\)?$/.exec(frame) ?? [];
    return file && `${file.replace(/^https?:\/\/[^/]*\/|^file:\/\/|\?.*$/g, '')}:${line}`;
  }
  const fileOf = (/** @type {string | undefined} */ site) => site?.replace(/:\d+$/, '');

  /** Tells Phaser's code from the game's: by file, or by function when both are in one bundle. */
  function makeEngineTest(/** @type {any} */ Phaser, /** @type {string | undefined} */ gameFile) {
    let engineFile = gameFile;
    Phaser.Utils.Array.Each([0], () => { engineFile = fileOf(callSite()); });
    const parts = new Set(Object.values(Phaser).filter(isObject));
    for (const part of engineFile === gameFile ? parts : []) {
      for (const key of Object.getOwnPropertyNames(part)) if (isObject(own(part, key))) parts.add(own(part, key));
    }
    return (/** @type {string | undefined} */ site, /** @type {unknown} */ fn) => engineFile === gameFile
      ? parts.has(fn) : fileOf(site) === engineFile || /node_modules\/phaser\//.test(site ?? '');
  }

  /** @param {any} Phaser @param {Options} [options] @returns {{end: () => Promise<void>}} */
  function attach(Phaser, options = {}) {
    const emitters = Object.getPrototypeOf(Phaser.Events.EventEmitter.prototype);
    const mark = Symbol.for('waydown');
    if (emitters[mark]) return emitters[mark];
    const {write, end} = makeOutbox(options);
    const isEngine = makeEngineTest(Phaser, fileOf(callSite()));
    // Every table is weak, so the probe keeps nothing of the game's alive.
    const homes = /** @type {WeakMap<object, Home>} */ (new WeakMap());
    const buses = /** @type {WeakMap<object, Bus>} */ (new WeakMap());
    const subs = /** @type {WeakMap<Listener, Sub>} */ (new WeakMap());
    const owners = /** @type {WeakMap<object, {id: number, scope?: Scope}>} */ (new WeakMap());
    const scopeHomes = /** @type {WeakMap<Scope, Home>} */ (new WeakMap());
    let running = /** @type {Running} */ ({});
    let lastId = 0;

    /** @returns {Listener[]} */
    function listenersOf(/** @type {any} */ emitter, /** @type {any} */ topic) {
      const found = emitter._events[emitters.constructor.prefixed ? `~${topic}` : topic];
      return !found ? [] : found.fn ? [found] : found;
    }

    // An emitter made by a scene is taken to die with it. One that is used later, such as a lazy singleton,
    // did not: it is declared again, with the listeners that it still has.
    function busOf(/** @type {any} */ emitter) {
      const known = buses.get(emitter);
      if (known?.id && !known.scope?.closed) return known;
      /** @type {Bus} */
      const bus = {id: ++lastId, scope: known?.scope?.closed ? undefined : known?.scope};
      buses.set(emitter, bus);
      write({t: 'bus', bus: bus.id, name: classOf(emitter), scope: bus.scope?.id});
      for (const listener of emitter.eventNames().flatMap((/** @type {any} */ at) => listenersOf(emitter, at))) {
        const sub = subs.get(listener);
        if (sub) write({t: 'sub', sub: (sub.id = ++lastId), bus: bus.id, ...sub.fields});
      }
      return bus;
    }

    // Only a game object is known to end with its scene's run; a scene or a helper may serve the next one too.
    function ownerOf(/** @type {any} */ context, /** @type {Scope | undefined} */ scope) {
      const mortal = context instanceof Phaser.GameObjects.GameObject;
      const known = owners.get(context);
      if (known && (mortal || known.scope === scope)) return known.id;
      const id = ++lastId, isScene = context === scope || homes.has(context);
      const name = isScene ? scope?.name : own(context, 'name');
      owners.set(context, {id, scope});
      write({t: 'object', object: id, class: isScene ? 'Scene' : classOf(context),
        name: name && typeof name === 'string' ? text(name) : undefined,
        scope: mortal && !context.ignoreDestroy ? scope?.id : undefined});
      return id;
    }

    /** A name that only the same function of the same owner shares on this topic. */
    function handlerName(/** @type {Listener} */ listener, /** @type {Listener[]} */ all,
      /** @type {number | undefined} */ owner) {
      const name = text(listener.fn.name || 'anonymous');
      const kin = all.filter((other) => owner && other.context === listener.context &&
        subs.get(other)?.fields.owner === owner);
      const names = kin.map((other) => subs.get(other)?.fields.handler);
      const twin = names[kin.findIndex((other) => other.fn === listener.fn)];
      return twin ?? (names.includes(name) ? `${name}#${lastId}` : name);
    }

    /** @param {any} emitter @param {unknown} topic @param {any} context @param {string | undefined} site */
    function subscribed(emitter, topic, context, site) {
      const bus = busOf(emitter), all = listenersOf(emitter, topic), listener = all[all.length - 1];
      const library = isEngine(site, listener.fn), owned = isObject(context);
      let home = owned ? homes.get(context) ?? homes.get(own(context, 'scene')) : undefined;
      // The engine's objects that have no scene, such as animations and sounds, belong to the whole game.
      if (!home && !(library && owned) && running.scope) home = scopeHomes.get(running.scope);
      const scope = context?.ignoreDestroy ? undefined : home?.scope;
      const owner = owned || (scope && !library) ? ownerOf(owned ? context : scope, scope) : undefined;
      const fields = {topic: text(topic), owner, scope: scope?.id, handler: handlerName(listener, all, owner),
        site, once: listener.once || undefined, library: library || undefined};
      subs.set(listener, {id: ++lastId, home, scope, fields});
      write({t: 'sub', sub: lastId, bus: bus.id, ...fields});
    }

    /** @param {any} emitter @param {Listener[]} gone @param {string} why @param {string} [site] */
    function unsubscribed(emitter, gone, why, site) {
      const bus = buses.get(emitter);
      for (const sub of gone.map((listener) => subs.get(listener))) {
        if (!sub || !bus || bus.scope?.closed) continue;
        write({t: 'unsub', sub: sub.id, why, by: running.scope?.id, site});
        if (why === 'bulk') (bus.swept ??= new Set()).add(sub.fields.topic);
      }
    }

    /** Each frame makes some forty records, which are kept only when they can bear on a finding. */
    function published(/** @type {any} */ emitter, /** @type {string} */ topic,
      /** @type {Listener[]} */ listeners, /** @type {unknown[]} */ values) {
      const matters = (/** @type {Sub | undefined} */ sub) => sub && (!sub.fields.library || sub.scope?.closed);
      const swept = buses.get(emitter)?.swept?.delete(topic);
      if (!options.frames && !swept && FRAME_TOPICS.test(topic) && !listeners.some((l) => matters(subs.get(l)))) {
        return undefined;
      }
      const bus = busOf(emitter).id, event = ++lastId;
      write({t: 'pub', event, bus, topic: text(topic), cause: running.event, cause_sub: running.sub,
        data: values.length ? safely(() => summarise(values)) : undefined});
      return event;
    }

    /** @param {Running} next @param {Function} fn @param {unknown} self @param {unknown[]} values */
    function runAs(next, fn, self, values) {
      const previous = running;
      running = next;
      try {
        return fn.apply(self, values);
      } finally {
        running = previous;
      }
    }

    /** @param {any} target @param {string[]} names @param {(original: Function) => Function} replace */
    function patch(target, names, replace) {
      for (const name of names) target[name] = replace(target[name]);
    }

    patch(emitters, ['on', 'addListener', 'once'], (add) =>
      /** @this {any} */ function (/** @type {any[]} */ ...values) {
        const result = add.apply(this, values), site = callSite();
        safely(() => subscribed(this, values[0], values[2], site));
        return result;
      });
    patch(emitters, ['off', 'removeListener'], (remove) =>
      /** @this {any} */ function (/** @type {any[]} */ ...values) {
        const [topic, fn, , once] = values, before = listenersOf(this, topic), result = remove.apply(this, values);
        if (!before.length) return result;
        const after = listenersOf(this, topic), site = once ? undefined : callSite();
        const gone = [];
        for (let i = 0; i < before.length; i++) if (before[i] !== after[i - gone.length]) gone.push(before[i]);
        unsubscribed(this, gone, once ? 'once' : fn ? 'explicit' : 'bulk', site);
        if (!gone.length && !once && !isEngine(site, fn)) {
          write({t: 'unsub_miss', topic: text(topic), bus: buses.get(this)?.id, by: running.scope?.id, site});
        }
        return result;
      });
    patch(emitters, ['removeAllListeners'], (clear) => /** @this {any} */ function (/** @type {any} */ topic) {
      const gone = (topic ? [topic] : this.eventNames()).flatMap((/** @type {any} */ at) => listenersOf(this, at));
      if (gone.length) unsubscribed(this, gone, 'bulk', callSite());
      return clear.call(this, topic);
    });
    // Handlers stay unwrapped, so that off(fn) finds them; to see each call, this does the emitter's own loop.
    emitters.emit = function emit(/** @type {unknown} */ topic, /** @type {unknown[]} */ ...values) {
      const listeners = listenersOf(this, topic), count = listeners.length;
      const event = safely(() => published(this, String(topic), listeners, values));
      for (let i = 0; i < count; i++) {
        const {fn, context, once} = listeners[i], sub = subs.get(listeners[i]);
        if (once) this.removeListener(topic, fn, undefined, true);
        if (event && sub) write({t: 'deliver', event, sub: sub.id});
        runAs({scope: sub?.home?.scope, event, sub: event && sub?.id}, fn, context, values);
      }
      return count > 0;
    };
    // The constructor cannot be patched, but it sets this field.
    Object.defineProperty(emitters, '_eventsCount', {configurable: true, set(value) {
      Object.defineProperty(this, '_eventsCount', {value, writable: true, enumerable: true, configurable: true});
      if (running.scope) buses.set(this, {id: 0, scope: running.scope});
    }});

    function homeOf(/** @type {object} */ scene) {
      const home = homes.get(scene) ?? {};
      if (scene) homes.set(scene, home);
      return home;
    }
    function close(/** @type {Scope | undefined} */ scope) {
      if (scope && !scope.closed) write({t: 'close', scope: scope.id});
      if (scope) scope.closed = true;
    }
    function destroyed(/** @type {object} */ owner) {
      if (owners.has(owner)) write({t: 'destroy', object: owners.get(owner)?.id});
      owners.delete(owner);
    }
    const runsByKey = /** @type {Map<string, number>} */ (new Map());
    function open(/** @type {Home} */ home, /** @type {string} */ name) {
      close(home.scope);
      runsByKey.set(name, (runsByKey.get(name) ?? 0) + 1);
      home.scope = {id: `${name}#${runsByKey.get(name)}`, name, closed: false};
      scopeHomes.set(home.scope, home);
      write({t: 'open', scope: home.scope.id, name});
    }

    for (const stage of ['init', 'start', 'step', 'shutdown', 'destroy']) {
      patch(Phaser.Scenes.Systems.prototype, [stage], (original) =>
        /** @this {any} */ function (/** @type {unknown[]} */ ...values) {
          const scene = this.scene, home = homeOf(scene);
          if (stage === 'start') open(home, text(this.settings.key));
          const scope = home.scope, result = runAs({...running, scope}, original, this, values);
          if (stage === 'shutdown' || stage === 'destroy') close(scope);
          if (stage === 'destroy') destroyed(scene);
          return result;
        });
    }
    patch(Phaser.Scenes.SceneManager.prototype, ['bootScene', 'create'], (original) =>
      /** @this {any} */ function (/** @type {object} */ scene) {
        return runAs({...running, scope: homeOf(scene).scope}, original, this, [scene]);
      });
    // A scene that another one adds is not that one's: what its constructor subscribes lasts for all its runs.
    patch(Phaser.Scenes.SceneManager.prototype, ['add'], (original) =>
      /** @this {any} */ function (/** @type {unknown[]} */ ...values) {
        return runAs({...running, scope: undefined}, original, this, values);
      });
    patch(Phaser.GameObjects.GameObject.prototype, ['destroy'], (original) =>
      /** @this {any} */ function (/** @type {unknown[]} */ ...values) {
        const result = original.apply(this, values);
        if (!this.scene) destroyed(this);
        return result;
      });

    write({t: 'trace', version: 1, app: `Phaser ${Phaser.VERSION}`, run: new Date().toISOString()});
    return Object.defineProperty(emitters, mark, {value: {end}})[mark];
  }

  Object.assign(globalThis, {waydown: {attach}});
  if (typeof module === 'object') module.exports = {attach};
})();
