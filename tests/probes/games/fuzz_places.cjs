// fuzz_places.cjs SEED ROUNDS: feeds the readers of source maps and of stacks. Sound input must give back what it
// was made from. Damaged input must be refused, or give places that can exist.
'use strict';
const assert = require('node:assert');

const modules = "export * from './source_map.js'; export * from './stack.js';";
const [bundle] = require('esbuild').buildSync({bundle: true, format: 'cjs', write: false,
  stdin: {contents: modules, resolveDir: `${__dirname}/../../../core/probes/js`}}).outputFiles;
const loaded = {};
new Function('module', bundle.text)(loaded);
const {inlineText, mapAddressIn, parseSourceMap, parseStack} = loaded.exports;

let [seed, rounds] = process.argv.slice(2).map(Number);
const below = (limit) => (seed = seed * 48271 % 2147483647) % limit;
const pick = (list) => list[below(list.length)];
const some = (most, make) => Array.from({length: below(most + 1)}, make);

const BASE = 'http://127.0.0.1/js/';
const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
const SCRAPS = [...';,"\\/:@()%\n gD9', ' (', '//', '*/', '\r\n', '\u2028', 'é', '\ud800', ':0', ':1:1', 'at ', 'null'];
const ODD_VALUES = [null, true, -1, 0.5, 1e99, '', '7', 'webpack://', [], [null], [[]], [7], {}, {length: 2}];

function damaged(text) {
  for (let edits = 1 + below(3); edits > 0; edits--) {
    const at = below(text.length + 1);
    text = text.slice(0, at) + pick(SCRAPS).repeat(pick([0, 1, 1, 1, 8, 200])) + text.slice(at + pick([0, 0, 1, 9]));
  }
  return text;
}

/** JSON in which some values have another type, or are damaged. */
const misshapen = (map) => JSON.stringify(map, (_, value) =>
  (below(30) === 0 ? pick(ODD_VALUES) : typeof value === 'string' && below(3) === 0 ? damaged(value) : value));

function vlq(number) {
  let text = '';
  for (let rest = Math.abs(number) * 2 + (number < 0); rest || !text; rest >>>= 5) {
    text += DIGITS[(rest & 31) + (rest > 31 ? 32 : 0)];
  }
  return text;
}

/** A map, and what it must say of some places. */
function plainMap() {
  const sources = ['a.js', 'b.js', 'deep/c.js'], last = [0, 0, 0, 0], answers = [];
  const mappings = some(4, (_, line) => {
    let column = (last[0] = 0);
    return some(4, () => {
      const fields = [(column += 2 + below(40)), below(3), below(pick([9, 1e6])), below(pick([9, 1e8]))];
      const [, source, toLine, toColumn] = fields, isMapped = below(5) > 0;
      answers.push([line, column + below(2), isMapped ? [BASE + sources[source], toLine + 1, toColumn + 1] : []]);
      return fields.slice(0, isMapped ? 4 : 1).map((field, i) => vlq(-last[i] + (last[i] = field))).join('') +
        (isMapped ? pick(['', 'A']) : '');
    }).join(',');
  }).join(';');
  return {answers, map: {version: 3, sources, mappings, sourceRoot: '', ignoreList: [1], sourcesContent: ['a']}};
}

function indexMap() {
  const answers = [], sections = some(3, (_, i) => {
    const part = plainMap(), offset = {line: 5 * i, column: below(30)};
    for (const [line, column, answer] of part.answers) {
      answers.push([line + offset.line, column + (line ? 0 : offset.column), answer]);
    }
    return {offset, map: part.map};
  });
  return {answers, map: {version: 3, sections}};
}

function assertPossible({file, url = file, line, column}) {
  assert(typeof url === 'string' && url && [line, column].every((count) => Number.isSafeInteger(count) && count > 0));
}

const counts = {maps: 0, refused: 0, scripts: 0, stacks: 0};
let input;

function tryMap() {
  const {map, answers} = pick([plainMap, indexMap])(), sound = parseSourceMap((input = JSON.stringify(map)), BASE);
  for (const [line, column, answer] of answers) {
    const found = sound(line, column);
    assert.deepStrictEqual(found ? [found.file, found.line, found.column] : [], answer);
  }
  counts.maps += 2;
  let find;
  try {
    find = parseSourceMap((input = below(4) ? misshapen(map) : damaged(input)), BASE);
  } catch {
    return counts.refused++;
  }
  answers.map(([line, column]) => find(line, column)).filter(Boolean).forEach(assertPossible);
}

function tryScript() {
  const text = JSON.stringify(pick(['één', '😀', '100%', ''])), encoded = Buffer.from(text).toString('base64');
  const address = pick([`data:application/json;base64,${encoded}`, `data:,${encodeURIComponent(text)}`]);
  input = 'play();\n' + pick([`//# sourceMappingURL=${address}`, `/*@ sourceMappingURL=${address} */`]) +
    some(2, () => pick(['\r\n', ' ', '\n//# sourceURL=game.js', '\n' + '/'.repeat(80)])).join('');
  assert.strictEqual(inlineText(mapAddressIn(input)), text);
  assert.strictEqual(mapAddressIn((input += '\nplay();')), undefined);
  const found = mapAddressIn((input = damaged(input)));
  assert(found === undefined || input.includes(`sourceMappingURL=${found}`));
  counts.scripts += 3;
}

function tryStack() {
  const frames = some(5, () => ({line: 1 + below(1e5), column: 1 + below(1e7),
    name: pick(['', 'play', 'Level.create', 'new Hud', 'Object.on [as add]', 'Level.<anonymous>']),
    url: pick([`${BASE}a.js?t=1:2`, `${BASE}@vite/client`, 'C:\\Program Files (x86)\\a.js', '/Game (1)/a.js',
      'file:///a b/é.mjs', 'webpack://game/./(menu)/a.ts', 'a.js'])}));
  const style = pick([(name, place) => (name ? `    at ${name} (${place})` : `    at ${place}`),
    (name, place) => (name ? `    at async ${name} (${place})` : `    at async ${place}`),
    (name, place) => `${name}@${place}`]);
  const rows = frames.map(({name, url, line, column}) => style(name, `${url}:${line}:${column}`));
  input = ['Error', style('stackHere', 'p.js:1:1'), style('on', 'p.js:2:1'), ...rows].join('\n');
  assert.deepStrictEqual(parseStack(input), frames);
  parseStack((input = damaged(input))).forEach(assertPossible);
  counts.stacks += 2;
}

try {
  while (rounds-- > 0) for (const attempt of [tryMap, tryScript, tryStack]) attempt();
} catch (error) {
  console.error('The input was', JSON.stringify(input));
  throw error;
}
console.log(JSON.stringify(counts));
