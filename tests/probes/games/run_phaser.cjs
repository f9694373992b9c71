// run_phaser.cjs PACKAGE VARIANT...: plays each, writes VARIANT.jsonl and prints what the games saw.
// "bare:" before a variant plays it with no probe, and "bundled:" as if from one file.
'use strict';
const fs = require('node:fs');
const vm = require('node:vm');
const {openPage} = require('./page.cjs');

async function main(phaser, ...names) {
  const logs = {};
  for (const name of names) {
    const bundled = name.startsWith('bundled:');
    const window = openPage(phaser, [require.resolve('waydown-phaser.js'), `${__dirname}/phaser_game.js`], bundled);
    window.send = (lines) => fs.appendFileSync(`${name}.jsonl`, lines);
    const attach = new vm.Script('waydown.attach(Phaser, {send})', {filename: bundled ? 'bundle.js' : 'index.html'});
    const probe = name.startsWith('bare:') ? undefined : attach.runInContext(window);
    logs[name] = await window.play(name.split(':').pop(), window.Phaser.CANVAS);
    await probe?.end();
    window.close();
  }
  console.log(JSON.stringify(logs));
}

main(...process.argv.slice(2));
