// A page under jsdom that has loaded the real Phaser, with stubs for the canvas and for images.
'use strict';
const fs = require('node:fs');
const vm = require('node:vm');
const {JSDOM} = require('jsdom');

const scripts = new Map();

function stubGraphics(window) {
  const pixels = (_x, _y, w = 1, h = 1) => ({data: new Uint8ClampedArray(4 * w * h)});
  const answers = {getImageData: pixels, createImageData: pixels,
    measureText: () => ({width: 8, actualBoundingBoxAscent: 8, actualBoundingBoxDescent: 2})};
  window.CanvasRenderingContext2D = class {};
  window.focus = () => {};
  window.HTMLCanvasElement.prototype.getContext = function (kind) {
    return kind === '2d' ? new Proxy({canvas: this, ...answers}, {get: (all, key) => all[key] ?? (() => {})}) : null;
  };
  window.Image = class {
    width = 32;
    height = 32;
    set src(_) { setTimeout(() => this.onload?.()); }
  };
}

/** With `bundled`, the scripts all seem to be one file, as after a bundler. */
function openPage(phaser, files, bundled = false) {
  const page = new JSDOM('', {runScripts: 'outside-only', pretendToBeVisual: true}), {window} = page;
  stubGraphics(window);
  for (const file of [`${__dirname}/../node_modules/${phaser}/dist/phaser.js`, ...files]) {
    const filename = bundled ? 'bundle.js' : file.split('/').pop(), key = file + filename;
    if (!scripts.has(key)) scripts.set(key, new vm.Script(fs.readFileSync(file, 'utf8'), {filename}));
    scripts.get(key).runInContext(page.getInternalVMContext());
  }
  return window;
}

module.exports = {openPage};
