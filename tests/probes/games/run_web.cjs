// run_web.cjs VARIANT...: plays each game of web_game.js under jsdom, and writes VARIANT.jsonl.
'use strict';
const fs = require('node:fs');
const vm = require('node:vm');
const {JSDOM} = require('jsdom');

const libraries = ['eventemitter3/dist/eventemitter3.umd.js', 'mitt/dist/mitt.umd.js', 'rxjs/dist/bundles/rxjs.umd.js'];
const files = [...libraries.map((file) => `${__dirname}/../node_modules/${file}`),
  require.resolve('waydown-web.js'), `${__dirname}/web_game.js`];

async function main(...variants) {
  for (const variant of variants) {
    const page = new JSDOM('', {runScripts: 'outside-only', pretendToBeVisual: true}), {window} = page;
    window.performance.now = () => 0; // so that a fade ends within its five seconds on any machine
    for (const filename of files) {
      vm.runInContext(fs.readFileSync(filename, 'utf8'), page.getInternalVMContext(), {filename});
    }
    await window.play(variant, window.waydown.start({send: (lines) => fs.appendFileSync(`${variant}.jsonl`, lines)}));
    window.close();
  }
}

main(...process.argv.slice(2));
