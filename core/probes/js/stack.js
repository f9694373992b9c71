// Call stacks. They are read as text, which every engine gives and which Node's own source maps correct.
import {safely} from './values.js';

/** @typedef {{name: string, url: string, line: number, column: number}} Frame Counted from 1. */

// A path may have brackets too, so only a row that ends with one has a name.
const V8_FRAME = /^\s*at (?:async )?(?:(?=.*\)$)(.*?) \()?(.*):([1-9]\d{0,8}):([1-9]\d{0,8})\)?$/;
const OTHER_FRAME = /^([^@]*)@(.*):([1-9]\d{0,8}):([1-9]\d{0,8})$/;

/** Call it straight from the function that the game called: parseStack drops these two frames. */
export function stackHere(depth = 10) {
  const limit = Error.stackTraceLimit;
  Reflect.set(Error, 'stackTraceLimit', depth + 2);
  const error = new Error();
  Reflect.set(Error, 'stackTraceLimit', limit);
  return safely(() => String(error.stack)) ?? '';
}

/** @param {string} stack @returns {Frame[]} */
export function parseStack(stack) {
  const frames = stack.split('\n').flatMap((row) => {
    const [, name = '', url, line, column] = V8_FRAME.exec(row) ?? OTHER_FRAME.exec(row) ?? [];
    return url ? [{name, url, line: Number(line), column: Number(column)}] : [];
  }).slice(2);
  // Node's once() and its streams reach on() through methods of their own.
  const forwards = (/** @type {Frame} */ {name, url}) =>
    url === 'node:events' || (url.startsWith('node:') && /\.(on|off|\w+Listeners?)\b/.test(name));
  while (frames.length > 1 && forwards(frames[0])) frames.shift();
  return frames;
}
