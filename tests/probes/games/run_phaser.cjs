// run_phaser.cjs PACKAGE VARIANT...: plays each, writes VARIANT.jsonl and prints what the games saw.
// "bare:" before a variant plays it with no probe, and "bundled:" as if from one file.
'use strict';
const fs = require('node:fs');
const {openPage} = require('./page.cjs');

async function main(phaser, ...names) {
  const logs = {};
  for (const name of names) {
    const probe = name.startsWith('bare:') ? [] : [require.resolve('waydown-phaser.js'), `${__dirname}/attach.js`];
    const window = openPage(phaser, [...probe, `${__dirname}/phaser_game.js`], name.startsWith('bundled:'));
    window.keep = (lines) => fs.appendFileSync(`${name}.jsonl`, lines);
    logs[name] = await window.play(name.split(':').pop(), window.Phaser.CANVAS);
    await window.probe?.end();
    window.close();
  }
  console.log(JSON.stringify(logs));
}

main(...process.argv.slice(2));
