// Phaser 3 and 4: scenes are scopes, and game objects are owners.
import {patchEmitter3} from './emitter3.js';
import {parseStack, stackHere} from './stack.js';
import {classOf, isObject, own, patch, safely, text, trap} from './values.js';
/** @import {PhaserCode} from './phaser_code.js' */
/** @import {Stack} from './places.js' */
/** @import {Bus, Claim, Home, Owner, Recorder, Scope} from './recorder.js' */

/**
 * @typedef {Home & {name: string, type: string, owners: Owner[]}} SceneHome
 *   `owners` last until the scene is removed: the scene itself, and its plugins.
 * @typedef {{systems: any, manager: any, gameObject: any}} Prototypes
 */

const GAME_BUSES = ['game.events', 'registry.events', 'scale', 'anims', 'textures', 'sound', 'renderer'];
const SCENE_BUSES = ['events', 'input', 'input.keyboard', 'input.gamepad', 'load', 'physics.world', 'matter.world'];

/** Records every emitter of an eventemitter3.
 *  @param {Recorder} recorder @param {any} prototype @param {PhaserCode} code */
export function watchEveryEmitter(recorder, prototype, code) {
  recorder.patched.set(prototype, patchEmitter3(recorder, prototype, {
    busOf: (emitter) => recorder.busOf(emitter, 'emitter'),
    // Each game object listens to itself, which cannot leak.
    ignores: (emitter, handler, context) => recorder.sparse && context === emitter && code.has(handler),
  }));
  // The constructor cannot be patched, but it sets this field.
  trap(prototype, '_eventsCount', (emitter) => {
    const {scope} = recorder.current();
    if (scope && !scope.closed) recorder.births.set(emitter, scope);
  });
}

class Scenes {
  /** @param {Recorder} recorder @param {any} gameObject */
  constructor(recorder, gameObject) {
    this.recorder = recorder;
    this.gameObject = gameObject;
    this.homes = /** @type {WeakMap<object, SceneHome>} */ (new WeakMap());
    this.all = /** @type {Set<SceneHome>} */ (new Set());
    this.booting = /** @type {SceneHome | undefined} */ (undefined);
    /** Game objects destroyed by the shutdown that is running. Their clean-up may be later in it. */
    this.dying = /** @type {Owner[] | undefined} */ (undefined);
    /** Calls of an async init, preload or create that have not finished. */
    this.awaiting = /** @type {Set<{scope: Scope, method: string}>} */ (new Set());
  }

  homeOf(/** @type {any} */ scene) {
    let home = this.homes.get(scene);
    if (!home) {
      home = {name: text(scene.sys?.settings.key), type: classOf(scene), owners: []};
      this.homes.set(scene, home);
      this.all.add(home);
    }
    return home;
  }

  /** After an `await` no scene is running, but the stack may still show whose method this is. */
  resumed(/** @type {Stack} */ {frames}) {
    const names = frames.map(({name}) => name.split('.'));
    const inside = [...this.awaiting].filter(({method}) => names.some((name) => name.at(-1) === method));
    if (inside.length) return {scope: inside[0].scope, guessed: inside.length > 1};
    // Minified classes share their short names.
    const homes = [...this.all].filter(({type, scope}) => scope && type.length > 2 && type !== 'Scene' &&
      names.some((name) => name.length > 1 && name[0] === type));
    if (homes.length) return {scope: homes[0].scope, guessed: homes.length > 1};
    return this.awaiting.size === 1 ? {scope: [...this.awaiting][0].scope, guessed: true} : this.recorder.current();
  }

  /** @param {any} context @param {boolean} library @param {Stack} stack @param {unknown} topic @returns {Claim} */
  claim(context, library, stack, topic) {
    const {recorder} = this, scene = context && (this.homes.get(context) ?? this.homes.get(own(context, 'scene')));
    /** @type {{scope?: Scope, guessed?: boolean}} */
    let found = {scope: scene?.scope};
    // The engine's objects that have no scene, such as animations and sounds, belong to the whole game.
    if (!scene && !(library && context)) {
      found = library || recorder.running.scope !== undefined ? recorder.current() : this.resumed(stack);
    }
    const home = scene ?? (library ? undefined : this.booting) ?? found.scope?.home;
    // Plugins wait for the next run from within a shutdown.
    const awaitsNextRun = this.dying && (topic === 'start' || topic === 'ready');
    const scope = context?.ignoreDestroy || awaitsNextRun ? undefined : found.scope;
    const key = context ?? (library ? undefined : scope ?? this.booting);
    return {home, scope, guessed: found.guessed || scope?.closed, loose: !scene && Boolean(context),
      owner: key && this.ownerOf(key, scope, !context, scene ?? (context ? undefined : this.booting))};
  }

  /** Only a game object is known to end with its scene's run; a scene or a helper may serve the next one too.
   *  @param {any} key @param {Scope | undefined} scope @param {boolean} standsIn @param {SceneHome} [home] */
  ownerOf(key, scope, standsIn, home) {
    const mortal = Object.prototype.isPrototypeOf.call(this.gameObject, key), isScene = standsIn || this.homes.has(key);
    const known = this.recorder.owners.get(key), owner = this.recorder.ownerOf(key, scope, () => {
      const name = isScene ? scope?.name ?? home?.name : own(key, 'name');
      return {class: isScene ? 'Scene' : classOf(key), name: name && typeof name === 'string' ? text(name) : undefined,
        scope: mortal && !key.ignoreDestroy ? scope?.id : undefined};
    }, mortal);
    if (home && owner !== known && (isScene || own(key, 'systems'))) home.owners.push(owner);
    return owner;
  }

  /** Names the emitters that a scene reaches by these paths, as its code writes them.
   *  @param {any} scene @param {string[]} paths @param {string} prefix @returns {Bus[]} */
  nameBuses(scene, paths, prefix) {
    return paths.flatMap((path) => {
      const emitter = safely(() => path.split('.').reduce((part, key) => part?.[key], scene));
      if (!isObject(emitter) || !('_events' in emitter)) return [];
      const bus = this.recorder.busOf(emitter, 'emitter');
      if (bus.fields.ref) return [bus];
      Object.assign(bus.fields, {name: prefix + path, ref: `this.${path}`});
      if (bus.id && !this.recorder.isOver(bus)) this.recorder.sink.write({t: 'bus', bus: bus.id, ...bus.fields});
      return [bus];
    });
  }

  /** @param {Bus[]} buses */
  bury(buses) {
    for (const bus of buses) {
      this.recorder.collect(bus);
      bus.dead = true;
    }
  }

  /** Runs one of a scene's stages as its code.
   *  @param {string} stage @param {Function} original @param {any} systems @param {unknown[]} values */
  runStage(stage, original, systems, values) {
    const {recorder, booting, dying} = this, {scene} = systems;
    if (!scene) return original.apply(systems, values);
    const home = this.homeOf(scene), ends = stage === 'shutdown' || stage === 'destroy';
    if (stage === 'start') {
      recorder.close(home.scope);
      recorder.open((home.name = text(systems.settings.key)), home, true);
      home.owners = home.owners.filter((owner) => owner.live || owner === recorder.owners.get(scene));
    }
    const buses = stage === 'destroy' ? this.nameBuses(scene, SCENE_BUSES, `${home.name}.`) : [];
    const {scope} = home;
    this.booting = stage === 'init' ? home : undefined;
    if (ends) this.dying = [];
    try {
      return recorder.runAs({...recorder.running, scope: scope ?? null}, original, systems, values);
    } finally {
      if (ends) this.dying?.forEach((owner) => recorder.destroy(owner));
      Object.assign(this, {booting, dying});
      if (stage === 'init') this.nameBuses(scene, GAME_BUSES, '');
      if (stage === 'start') this.nameBuses(scene, SCENE_BUSES, `${home.name}.`);
      this.bury(buses);
      if (ends) recorder.close(scope);
      if (stage === 'destroy') this.removed(scene, home);
    }
  }

  /** @param {object} scene @param {SceneHome} home */
  removed(scene, home) {
    for (const owner of home.owners) this.recorder.destroy(owner);
    this.recorder.destroy(this.recorder.owners.get(scene));
    this.homes.delete(scene);
    this.all.delete(home);
  }

  /** Phaser drops what a scene's method returns, so for one call a stand-in looks for a promise.
   *  Returns a function that takes the stand-in away, if its call has not. @param {any} scene @param {string} method */
  notePromise(scene, method) {
    const original = scene[method], descriptor = Object.getOwnPropertyDescriptor(scene, method);
    const {scope} = this.homeOf(scene), {awaiting} = this;
    if (typeof original !== 'function' || !scope) return () => {};
    const restore = () => {
      if (scene[method] !== standIn) return;
      if (descriptor) Object.defineProperty(scene, method, descriptor);
      else delete scene[method];
    };
    const standIn = (/** @type {unknown[]} */ ...values) => {
      restore();
      const result = original.apply(scene, values), call = {scope, method};
      if (typeof result?.finally !== 'function') return result;
      awaiting.add(call);
      return result.finally(() => awaiting.delete(call));
    };
    Reflect.defineProperty(scene, method, {value: standIn, configurable: true, writable: true});
    return restore;
  }
}

/** @param {Recorder} recorder @param {Prototypes} prototypes */
export function watchScenes(recorder, {systems, manager, gameObject}) {
  const scenes = new Scenes(recorder, gameObject);
  recorder.engineClaim = scenes.claim.bind(scenes);

  patch(systems, ['init', 'start', 'shutdown', 'destroy'], (original, stage) => function (...values) {
    return scenes.runStage(stage, original, this, values);
  });
  patch(systems, ['step'], (step) => function (...values) {
    return recorder.runAs({scope: scenes.homes.get(this.scene)?.scope}, step, this, values);
  });
  patch(manager, ['bootScene', 'create'], (original, name) => function (scene) {
    const methods = name === 'create' ? ['create'] : ['init', 'preload'];
    const restores = methods.map((method) => scenes.notePromise(scene, method));
    try {
      return recorder.runAs({...recorder.running, scope: scenes.homeOf(scene).scope}, original, this, [scene]);
    } finally {
      for (const restore of restores) restore();
    }
  });
  // A scene that another one adds is not that one's: what its constructor subscribes lasts for all its runs.
  patch(manager, ['add'], (add) => function (...values) {
    return recorder.runAs({...recorder.running, scope: null}, add, this, values);
  });
  // A destroyed game takes its emitters with it. They go first, for it still publishes on them as it ends.
  patch(manager, ['destroy'], (destroy) => function (...values) {
    scenes.bury(scenes.nameBuses({...this.game, game: this.game}, GAME_BUSES, ''));
    return destroy.apply(this, values);
  });
  patch(gameObject, ['destroy'], (destroy) => function (...values) {
    const result = destroy.apply(this, values), owner = this.scene ? undefined : recorder.owners.get(this);
    if (owner && scenes.dying) scenes.dying.push(owner);
    else recorder.destroy(owner);
    return result;
  });
  recorder.source("Phaser's scenes and emitters");
}

/** Calls `made` as each game is made. If the code that makes it is in the engine's script, that is a bundle.
 *  @param {Recorder} recorder @param {any} manager @param {() => void} [made] */
export function watchNewGames(recorder, manager, made) {
  trap(manager, 'isProcessing', () => {
    // The frames are this trap's setter, SceneManager, Game, and its caller.
    const maker = parseStack(stackHere(4))[3], {engine} = recorder.places;
    if (engine && maker?.url === engine.anchor.url) engine.shared = true;
    made?.();
  });
}
