// Looking at the game's values without disturbing them.

export const text = (/** @type {unknown} */ value, most = 200) =>
  String(value).slice(0, most).replace(/\p{Surrogate}/gu, '\ufffd');

/** @param {unknown} value @returns {value is object} */
export const isObject = (value) => Object(value) === value;

/** Reads a field without running a getter of the game's. */
export const own = (/** @type {any} */ value, /** @type {string} */ key) =>
  Object.getOwnPropertyDescriptor(value, key)?.value;

/** Only Node can tell a proxy, whose traps are the game's code too. */
export const platform = {isProxy: /** @type {(value: unknown) => boolean} */ (() => false)};

export const classOf = (/** @type {any} */ value) =>
  platform.isProxy(value) ? 'Proxy' : text(Object.getPrototypeOf(value)?.constructor?.name || 'Object');

/** A topic as an emitter's table knows it. */
export const keyOf = (/** @type {unknown} */ topic) =>
  typeof topic === 'string' || typeof topic === 'symbol' ? topic : String(topic);

/** A small copy of a payload; the depth bounds cycles too. @returns {unknown} */
export function summarise(/** @type {any} */ value, depth = 3) {
  if (value == null || typeof value === 'boolean' || Number.isFinite(value)) return value ?? null;
  if (Object(value) !== value) return text(value, 80);
  const kind = classOf(value);
  if (depth === 0 || (kind !== 'Object' && kind !== 'Array')) return `[${kind}]`;
  const part = (/** @type {string} */ key) => summarise(own(value, key), depth - 1);
  if (kind === 'Array') return Array.from({length: Math.min(value.length, 8)}, (_, i) => part(String(i)));
  return Object.fromEntries(Object.keys(value).slice(0, 8).map((key) => [text(key, 80), part(key)]));
}

/** The game must not see the probe fail, as on a revoked proxy. @template T @param {() => T} work */
export function safely(work) {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** Replaces those of the named methods that exist, and keeps their properties, such as Node's for promisify.
 *  @param {any} target @param {string[]} names
 *  @param {(original: Function, name: string) => (this: any, ...values: any[]) => unknown} replace */
export function patch(target, names, replace) {
  for (const name of names) {
    if (target[name]) target[name] = Object.setPrototypeOf(replace(target[name], name), target[name]);
  }
}

/** Calls `seen` after each first assignment of this name to an object that inherits from `prototype`.
 *  @param {object} prototype @param {string} name @param {(target: any) => void} seen
 *  @param {(target: any) => void} [missed] Called when the name is read from an object that lacks it. */
export function trap(prototype, name, seen, missed) {
  Object.defineProperty(prototype, name, {
    configurable: true,
    get() {
      return void missed?.(this);
    },
    set(value) {
      if (!isObject(this)) return;
      Reflect.defineProperty(this, name, {value, writable: true, enumerable: true, configurable: true});
      seen(this);
    },
  });
}
