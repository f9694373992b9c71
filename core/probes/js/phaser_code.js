// Tells Phaser's functions from the game's, for a bundle that holds both and has no source map, or none yet.
import {isObject, own} from './values.js';
/** @import {Frame} from './stack.js' */

export class PhaserCode {
  constructor() {
    /** Phaser's namespaces, classes and prototypes, and their functions. */
    this.parts = /** @type {Set<any>} */ (new Set());
    this.unread = /** @type {object[]} */ ([]);
    this.source = '';
    this.closures = /** @type {Map<string, boolean>} */ (new Map());
  }

  /** Takes all that can be reached from here for Phaser's. It is read later, as it may not be complete yet. */
  add(/** @type {object} */ root) {
    this.unread.push(root);
  }

  read() {
    for (let part; (part = this.unread.pop());) {
      if (this.parts.has(part)) continue;
      this.parts.add(part);
      for (const key of Object.getOwnPropertyNames(part)) {
        const value = own(part, key);
        if (typeof value === 'function' || (isObject(value) && (key === 'prototype' || /^[A-Z]/.test(key)))) {
          this.unread.push(value);
        }
      }
      this.source = '';
    }
  }

  has(/** @type {unknown} */ handler) {
    if (this.unread.length) this.read();
    return this.parts.has(handler);
  }

  /** A closure is Phaser's if its text is part of a function that is. @param {Function} handler @param {Frame} at */
  wrote(handler, at) {
    if (this.has(handler)) return true;
    const key = `${at.line}:${at.column}`, code = Function.prototype.toString.call(handler);
    if (!this.closures.has(key)) {
      this.source ||= [...this.parts].filter((part) => typeof part === 'function')
        .map((part) => Function.prototype.toString.call(part)).join('\n');
      this.closures.set(key, code.length > 20 && !code.includes('[native code]') && this.source.includes(code));
    }
    return Boolean(this.closures.get(key));
  }
}
