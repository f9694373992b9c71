// Turns what buses do into records. It holds the game's values only weakly, so it keeps none of them alive.
import {classOf, isObject, keyOf, safely, summarise, text} from './values.js';
/** @import {Places, Stack} from './places.js' */

/**
 * @typedef {Record<string, any>} Fields
 * @typedef {{ready: () => boolean, fill: () => void}} Later Completes a record once its source maps are in.
 * @typedef {{write: (record: Fields, later?: Later) => void}} Sink
 * @typedef {{scope?: Scope}} Home A level, over all its runs.
 * @typedef {{id: string, name: string, home: Home, closed: boolean, guessed?: boolean}} Scope One run of a level.
 * @typedef {{id: number, scope?: Scope, mortal?: boolean, destroyed?: boolean, live: number,
 *   labels: WeakMap<object, string>, names: Set<string>}} Owner
 * @typedef {{home?: Home, scope?: Scope, guessed?: boolean, owner?: Owner, loose?: boolean}} Claim
 *   Whose a subscription is. A loose claim lapses if a source map shows that a library made the call.
 * @typedef {Claim & {id: number, bus: Bus, fields: Fields, library: boolean, stack?: Stack}} Sub
 * @typedef {{id: number, fields: Fields, scope?: Scope, ended?: boolean, dead?: boolean, subs: Set<Sub>,
 *   heard?: Set<unknown>}} Bus With an id of 0 it has no record yet. An ended bus can come back; a dead one cannot.
 * @typedef {{scope?: Scope | null, event?: number, sub?: number, delayed?: boolean, lasting?: boolean}} Running
 *   Whose code runs now, and for which event. A null scope is the whole game's; with none, it is not known.
 *   It is `delayed` in a timeout, and `lasting` when the game itself named the scope.
 */

/** How many events of a topic are recorded in full after each level change, when the game does not hear them. */
const SAMPLED_EVENTS = 8;
/** After this many events of a topic in one level, only one a second keeps its payload, at 60 frames a second. */
const PAYLOADS = 100;

const {apply} = Reflect;

export class Recorder {
  /** @param {Sink} sink @param {Places} places
   *  @param {{inPage?: boolean, sparse?: boolean}} [options] A sparse trace leaves out what only an engine hears. */
  constructor(sink, places, {inPage = false, sparse = false} = {}) {
    this.sink = sink;
    this.places = places;
    this.inPage = inPage;
    this.sparse = sparse;
    this.lastId = 0;
    this.running = /** @type {Running} */ ({});
    /** The open scopes that the game marked itself, oldest first. */
    this.levels = /** @type {Scope[]} */ ([]);
    this.entered = /** @type {Scope | undefined} */ (undefined);
    this.runs = /** @type {Map<string, number>} */ (new Map());
    this.buses = /** @type {WeakMap<object, Bus>} */ (new WeakMap());
    this.births = /** @type {WeakMap<object, Scope>} */ (new WeakMap());
    this.owners = /** @type {WeakMap<object, Owner>} */ (new WeakMap());
    /** The emitters' prototypes that are patched, each with a function that records earlier listeners. */
    this.patched = /** @type {Map<object, (emitter: any, bus: Bus) => void>} */ (new Map());
    this.sampled = /** @type {Map<unknown, number>} */ (new Map());
    /** The topics that the game has ever subscribed to, and the others of which the sample is full. */
    this.heard = /** @type {Set<unknown>} */ (new Set());
    this.quiet = /** @type {Set<unknown>} */ (new Set());
    this.heardCounts = /** @type {Map<unknown, number>} */ (new Map());
    this.noted = /** @type {Set<string>} */ (new Set());
    /** Sources that end without a call look for such ends before a scope closes, and before the trace does. */
    this.sweeps = /** @type {((last: boolean) => void)[]} */ ([]);
    /** An engine that knows its own levels and objects claims subscriptions for them.
     *  @type {((context: any, library: boolean, stack: Stack, topic: unknown) => Claim) | undefined} */
    this.engineClaim = undefined;
    places.warn = (note) => this.source('source maps', note);
  }

  /** Says that a kind of listener is watched, or with a note why it is not. @param {string} name */
  source(name, note = '') {
    if (this.noted.has(name + note)) return;
    this.noted.add(name + note);
    this.sink.write({t: 'source', name, watched: !note, note: note || undefined});
  }

  // Scopes

  /** @param {string} name @param {Home} home @param {boolean} [kept] */
  open(name, home, kept) {
    const run = (this.runs.get(name) ?? 0) + 1;
    this.runs.set(name, run);
    home.scope = {id: `${text(name)}#${run}`, name, home, closed: false};
    this.sampled.clear();
    this.quiet.clear();
    this.heardCounts.clear();
    this.sink.write({t: 'open', scope: home.scope.id, name: text(name), kept});
    return home.scope;
  }

  close(/** @type {Scope | undefined} */ scope) {
    if (!scope || scope.closed) return;
    this.sweep(false);
    scope.closed = true;
    this.sink.write({t: 'close', scope: scope.id});
  }

  sweep(/** @type {boolean} */ last) {
    for (const look of this.sweeps) safely(() => look(last));
  }

  /** Makes the code that follows a scope's. A page cannot follow it past an `await`. */
  enter(/** @type {Scope | undefined} */ scope) {
    this.entered = scope;
    if (scope) queueMicrotask(() => (this.entered = undefined));
  }

  /** @returns {Scope | null | undefined} */
  carried() {
    return this.entered;
  }

  /** The scope whose code runs now. Code that outlasts its scope may have gone on to other work. */
  current() {
    const known = this.running.scope === undefined ? this.carried() : this.running.scope;
    const scope = known === undefined ? this.levels.at(-1) : known ?? undefined;
    return {scope, guessed: scope && (scope.closed || scope.guessed || (!known && this.levels.length > 1))};
  }

  /** @param {Running} next @param {Function} work @param {unknown} self @param {unknown[]} values */
  runAs(next, work, self, values) {
    const previous = this.running;
    this.running = next;
    try {
      return apply(work, self, values);
    } finally {
      this.running = previous;
    }
  }

  // Buses and owners

  /** @param {object} target @param {string} api @param {Scope} [scope] Its scope, if it is new and its birth unseen. */
  busOf(target, api, scope) {
    let bus = this.buses.get(target);
    if (!bus) {
      const home = this.births.get(target) ?? (scope?.closed ? undefined : scope);
      bus = {id: 0, fields: {api}, scope: home, subs: new Set()};
      this.buses.set(target, bus);
    }
    return bus;
  }

  isOver(/** @type {Bus} */ bus) {
    return Boolean(bus.ended || bus.scope?.closed);
  }

  /** A bus made in a scope is taken to die with it. One that is used later, such as a lazy singleton, did not:
   *  it is declared again, with the listeners that it still has. @param {Bus} bus @param {object} target */
  declare(bus, target, doubtful = false) {
    if (bus.dead || (bus.id && !this.isOver(bus))) return bus;
    if (this.isOver(bus)) bus.scope = bus.ended = undefined;
    bus.id = ++this.lastId;
    this.sink.write({t: 'bus', bus: bus.id, name: classOf(target), ...bus.fields, scope: bus.scope?.id});
    for (const sub of bus.subs) {
      sub.guessed ||= doubtful;
      this.writeSub(sub);
    }
    return bus;
  }

  /** The bus went with its users. */
  collect(/** @type {Bus} */ bus) {
    if (bus.id && !this.isOver(bus)) this.sink.write({t: 'bus_end', bus: bus.id, why: 'collected'});
    bus.ended = true;
  }

  /** An object that may serve the next run of its level has an id for each run; a mortal one has only one.
   *  @param {object} key @param {Scope | undefined} scope @param {() => Fields} describe @returns {Owner} */
  ownerOf(key, scope, describe, mortal = false) {
    const known = this.owners.get(key), same = known?.destroyed ? undefined : known;
    if (same && (same.mortal || same.scope === scope)) return same;
    const owner = {id: ++this.lastId, scope, mortal, live: 0, labels: new WeakMap(), names: new Set()};
    this.owners.set(key, owner);
    this.sink.write({t: 'object', object: owner.id, ...describe(), same: same?.id});
    return owner;
  }

  destroy(/** @type {Owner | undefined} */ owner) {
    if (!owner || owner.destroyed) return;
    owner.destroyed = true;
    this.sink.write({t: 'destroy', object: owner.id});
  }

  /** @param {object | undefined} context @param {boolean} library @param {Stack} [stack] @param {unknown} [topic]
   *  @returns {Claim} */
  claim(context, library, stack, topic) {
    if (stack && this.engineClaim) return this.engineClaim(context, library, stack, topic);
    // In a page, a library's listeners are an engine's inner workings, which outlive levels on purpose.
    const nobodys = !stack || stack.frames[0]?.url.startsWith('node:') || (library && this.inPage);
    const {scope, guessed} = nobodys ? {} : this.current();
    const owner = this.ownerOf(context ?? scope ?? this, scope,
      () => (context ? {class: classOf(context)} : {name: text(scope?.name ?? 'The game')}));
    return {home: scope?.home, scope, guessed, owner, loose: this.inPage};
  }

  // Subscriptions

  /** A name that only the same function of the same owner shares. @param {any} handler @param {Owner} [owner] */
  label(handler, owner) {
    const name = typeof handler === 'function' ? text(handler.name || 'anonymous') : classOf(handler);
    let label = owner?.labels.get(handler);
    if (label || !owner) return label ?? name;
    label = owner.names.has(name) ? `${name}#${++this.lastId}` : name;
    owner.names.add(name);
    owner.labels.set(handler, label);
    return label;
  }

  /** @param {Bus} bus @param {unknown} topic @param {object} handler
   *  @param {{context?: unknown, stack?: Stack, once?: boolean, loose?: boolean, variant?: string, claim?: Claim}} how
   *    No stack: it was there before the watch. A `variant` tells it from the same handler's other subscriptions.
   *  @returns {Sub} */
  subscribe(bus, topic, handler, {context, stack, once, loose, variant, claim}) {
    const library = Boolean(stack && this.places.isLibrary(stack, handler));
    claim ??= this.claim(isObject(context) ? context : undefined, library, stack, topic);
    const label = this.label(handler, claim.owner) + (variant ? `#${variant}` : '');
    const sub = {...claim, id: 0, bus, library, stack, loose: loose || claim.loose,
      fields: {topic: text(topic), handler: label, once: once || undefined}};
    bus.subs.add(sub);
    if (claim.owner) claim.owner.live++;
    if (!library) this.hear(bus, keyOf(topic));
    this.writeSub(sub);
    return sub;
  }

  /** @param {Bus} bus @param {unknown} topic */
  hear(bus, topic) {
    if (!this.inPage) return;
    (bus.heard ??= new Set()).add(topic);
    this.heard.add(topic);
    this.quiet.delete(topic);
  }

  writeSub(/** @type {Sub} */ sub) {
    if (sub.bus.dead) return;
    const {stack} = sub;
    /** @type {Fields} */
    const record = {t: 'sub', sub: (sub.id = ++this.lastId), bus: sub.bus.id, ...sub.fields, owner: sub.owner?.id,
      scope: sub.scope?.id, guessed: (sub.scope && sub.guessed) || undefined};
    this.sink.write(record, stack && {ready: () => this.places.isReady(stack), fill: () => {
      Object.assign(record, this.places.placeOf(stack));
      const library = stack.library ?? sub.library;
      if (library && !sub.library && sub.loose) {
        sub.scope = sub.home = record.scope = record.owner = record.guessed = undefined;
      }
      sub.library = library;
      if (!library) this.hear(sub.bus, record.topic);
      record.library = library || undefined;
    }});
  }

  /** Adds to a removal's record who made it. @param {Fields} record @param {Stack} [stack] */
  writeRemoval(record, stack, library = false) {
    const {scope, guessed} = this.current();
    if (!guessed) record.by = scope?.id;
    this.sink.write(record, stack && {ready: () => this.places.isReady(stack), fill: () => {
      const {site, frames = [], skip = 0} = this.places.placeOf(stack);
      record.site = frames[skip - 1] ?? site;
      record.library = (stack.library ?? library) || undefined;
    }});
  }

  /** @param {Sub} sub @param {string | undefined} why
   *  @param {{stack?: Stack, library?: boolean, context?: unknown}} [how] */
  unsubscribe(sub, why, {stack, library, context} = {}) {
    if (!sub.bus.subs.delete(sub)) return;
    if (sub.owner) sub.owner.live--;
    if (this.isOver(sub.bus)) return;
    const owner = isObject(context) ? this.owners.get(context)?.id : undefined;
    this.writeRemoval({t: 'unsub', sub: sub.id, why, owner}, stack, library);
  }

  /** @param {Bus | undefined} bus @param {unknown} topic @param {unknown} handler @param {Stack} stack */
  missed(bus, topic, handler, stack) {
    if (!bus?.id || this.isOver(bus) || (this.inPage && this.places.isLibrary(stack, handler))) return;
    this.writeRemoval({t: 'unsub_miss', topic: text(topic), bus: bus.id}, stack);
  }

  // Events

  isDue(/** @type {Sub} */ sub) {
    return Boolean(sub.scope?.closed || sub.owner?.destroyed);
  }

  /** Whether this event is among those of its topic that are recorded whoever hears them. */
  samples(/** @type {unknown} */ topic) {
    if (!this.sparse) return true;
    const count = this.sampled.get(topic) ?? 0;
    if (count >= SAMPLED_EVENTS) return false;
    this.sampled.set(topic, count + 1);
    if (count + 1 === SAMPLED_EVENTS && !this.heard.has(topic)) this.quiet.add(topic);
    return true;
  }

  /** Returns the event's id, or 0 on a bus that is over.
   *  @param {Bus} bus @param {unknown} topic @param {unknown[]} values */
  publish(bus, topic, values) {
    if (this.isOver(bus)) return 0;
    const count = this.sparse ? (this.heardCounts.get(topic) ?? 0) + 1 : 0, event = ++this.lastId;
    if (count) this.heardCounts.set(topic, count);
    const shown = values.length && (count <= PAYLOADS || count % 60 === 0);
    this.sink.write({t: 'pub', event, bus: bus.id, topic: text(topic), cause: this.running.event,
      cause_sub: this.running.sub, data: shown ? safely(() => summarise(values)) : undefined});
    return event;
  }

  /** @param {number} event @param {Sub} sub */
  delivered(event, sub) {
    if (event) this.sink.write({t: 'deliver', event, sub: sub.id});
  }

  /** Whose code a handler is. @param {Sub | undefined} sub @param {number} event @returns {Running} */
  handling(sub, event) {
    return {scope: sub?.home?.scope ?? null, event: event || undefined, sub: event ? sub?.id : undefined};
  }
}
