// Waydown's probe for any web game: EventTarget, timers, eventemitter3, mitt and RxJS subjects. MIT licence.
//   const probe = waydown.start().watch(bus);   // sends to `waydown debug --listen 7420`
//   probe.open('Level');    // when a level begins
//   probe.close('Level');   // when its teardown has run
import {expose, recordPage} from './page.js';
/** @import {Options} from './outbox.js' */

/** @type {ReturnType<typeof recordPage> | undefined} */
let recording;

function startWeb(/** @type {Options} */ options = {}) {
  recording ??= recordPage(options, {app: globalThis.document?.title || 'Web game', engine: 'web'});
  return recording.probe;
}

const webCalls = expose({start: startWeb});
if (typeof module === 'object') module.exports = webCalls;
