// Waydown's probe for Phaser 3 and 4. MIT licence. Load it by script tag or import, and before making the game:
//   waydown.attach(Phaser);   // sends to `waydown debug --listen 7420`
import {expose, PROBE, recordPage} from './page.js';
import {watchEveryEmitter, watchNewGames, watchScenes} from './phaser.js';
import {PhaserCode} from './phaser_code.js';
import {parseStack, stackHere} from './stack.js';
/** @import {Options} from './outbox.js' */

/** @param {any} Phaser @param {Options} [options] */
function attach(Phaser, options = {}) {
  const emitters = Object.getPrototypeOf(Phaser.Events.EventEmitter.prototype);
  if (emitters[PROBE]) return emitters[PROBE];
  const {recorder, probe} = recordPage(options, {app: `Phaser ${Phaser.VERSION}`, engine: 'phaser'});
  const code = new PhaserCode(), [caller] = parseStack(stackHere(1));
  // The exports of a module may be getters.
  code.add({...Phaser});
  Phaser.Utils.Array.Each([0], () => {
    const [anchor] = parseStack(stackHere(1));
    recorder.places.engine = anchor && {anchor, shared: anchor.url === caller?.url, wrote: code.wrote.bind(code)};
  });
  const manager = Phaser.Scenes.SceneManager.prototype;
  watchEveryEmitter(recorder, emitters, code);
  watchNewGames(recorder, manager);
  watchScenes(recorder,
    {manager, systems: Phaser.Scenes.Systems.prototype, gameObject: Phaser.GameObjects.GameObject.prototype});
  return Object.defineProperty(emitters, PROBE, {value: probe})[PROBE];
}

const phaserCalls = expose({attach});
if (typeof module === 'object') module.exports = phaserCalls;
