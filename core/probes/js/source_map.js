// Source maps (ECMA-426): plain and index maps, wherever they were loaded from.
import {safely} from './values.js';

/**
 * @typedef {{file: string, ignored: boolean, compiled: boolean}} Source
 * @typedef {Source & {line: number, column: number}} Original Counted from 1.
 * @typedef {(line: number, column: number) => Original | undefined} SourceMap Takes a place counted from 0.
 */

const BASE64 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
const MAP_COMMENT = /^\/[/*][#@] sourceMappingURL=([^\s'"`*]+)\s*(?:\*\/)?(.*)/s;

/** The address in the comment that ends a script. */
export function mapAddressIn(/** @type {string} */ script) {
  const start = script.lastIndexOf('sourceMappingURL=');
  if (start < 4) return undefined;
  const [, address, rest] = MAP_COMMENT.exec(script.slice(start - 4)) ?? [];
  return rest?.split(/[\r\n]/).every((row) => /^\s*(\/\/|$)/.test(row)) ? address : undefined;
}

/** The text of a `data:` address. */
export function inlineText(/** @type {string} */ address) {
  const comma = address.indexOf(','), body = decodeURIComponent(address.slice(comma + 1));
  if (!address.slice(0, comma).endsWith(';base64')) return body;
  return new TextDecoder().decode(Uint8Array.from(atob(body), (byte) => byte.charCodeAt(0)));
}

/** For each generated line, four numbers a segment: its column, and the source (or -1), line and column. */
function decodeMappings(/** @type {string} */ mappings) {
  const digits = new Int8Array(128).fill(-1);
  for (let i = 0; i < 64; i++) digits[BASE64.charCodeAt(i)] = i;
  const state = [0, 0, 0, 0, 0];
  return mappings.split(';').map((row) => {
    const segments = [];
    let field = 0, value = 0, shift = 0;
    state[0] = 0;
    for (let i = 0; row && i <= row.length; i++) {
      if (i === row.length || row[i] === ',') {
        if (shift || field > 5 || state.some((number) => number < 0)) throw new Error('its mappings are damaged');
        if (field) segments.push(state[0], field < 4 ? -1 : state[1], state[2], state[3]);
        field = 0;
        continue;
      }
      const digit = digits[row.charCodeAt(i)];
      if (!(digit >= 0) || shift > 30) throw new Error('its mappings are damaged');
      value |= (digit & 31) << shift;
      shift += 5;
      if (digit & 32) continue;
      state[field++] += value & 1 ? -(value >>> 1) : value >>> 1;
      value = shift = 0;
    }
    return segments;
  });
}

/** webpack names a file by its path in the project, behind a scheme that no browser knows. */
export const withoutWebpack = (/** @type {string} */ file) =>
  file.replace(/^webpack(?:-internal)?:\/\/(?:[^?]*?\/\.\/|[^/]*\/)([^?]*).*$/, '$1');

/** When TypeScript gives a bundler no map, the compiler's output is passed off as the `.ts` file. That output
 *  has neither types nor blank lines. @param {string} file @param {unknown} content */
const isCompilerOutput = (file, content) => /\.[cm]?tsx?$/.test(file) && typeof content === 'string' &&
  !/\n\r?\n.|\b(interface|private|readonly) \w|\): \w|\w: (string|number|boolean|any)\b/.test(content);

/** @param {any} map @param {string} base @returns {SourceMap} */
function readMap(map, base) {
  if (map.sections) {
    /** @type {{line: number, column: number, find: SourceMap}[]} */
    const sections = map.sections.map((/** @type {any} */ part) => ({...part.offset, find: readMap(part.map, base)}));
    sections.reverse();
    return (line, column) => {
      const at = sections.find((start) => start.line < line || (start.line === line && start.column <= column));
      return at?.find(line - at.line, line === at.line ? column - at.column : column);
    };
  }
  const lines = decodeMappings(map.mappings), root = map.sourceRoot ? map.sourceRoot.replace(/\/?$/, '/') : '';
  const ignored = new Set(map.ignoreList ?? map.x_google_ignoreList);
  /** @type {(Source | undefined)[]} */
  const sources = map.sources.map((/** @type {string | null} */ name, /** @type {number} */ i) => {
    if (!name || typeof name !== 'string') return undefined;
    const path = /^[\w+-]+:/.test(name) ? name : root + name;
    const file = path.startsWith('webpack') && path.includes('://') ? withoutWebpack(path)
      : safely(() => new URL(path, base).href) ?? path;
    return {file: file || path, ignored: ignored.has(i), compiled: isCompilerOutput(file, map.sourcesContent?.[i])};
  });
  return (line, column) => {
    const segments = lines[line] ?? [];
    let best = -1;
    for (let i = 0; i < segments.length; i += 4) {
      if (segments[i] <= column && (best < 0 || segments[i] > segments[best])) best = i;
    }
    const source = best < 0 ? undefined : sources[segments[best + 1]];
    return source && {...source, line: segments[best + 2] + 1, column: segments[best + 3] + 1};
  };
}

/** Throws if it is no map. @param {string} json @param {string} base The address that its sources are relative to. */
export const parseSourceMap = (json, base) => readMap(JSON.parse(json.replace(/^\ufeff?(\)\]\}'.*)?/, '')), base);
