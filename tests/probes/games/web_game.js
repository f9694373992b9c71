// Small games with no engine, for the web probe. Each plays three levels.
/* exported play */
/* global mitt, rxjs, EventEmitter3 */
'use strict';

const nextFrames = async (count) => {
  while (count--) await new Promise((resolve) => requestAnimationFrame(resolve));
};
const onScore = () => {};
const shared = {emitter: new EventEmitter3(), mitt: mitt(), subject: new rxjs.Subject(), target: new EventTarget()};
const panel = document.body.appendChild(document.createElement('div'));

// Each sets a level up, and may return its teardown.
const levels = {
  window: () => window.addEventListener('resize', () => {}), // site: window
  element: () => panel.addEventListener('click', {handleEvent() {}}), // site: element
  target: () => shared.target.addEventListener('score', () => {}), // site: target
  capture() {
    const handler = () => {};
    document.addEventListener('keydown', handler, true); // site: capture
    return () => document.removeEventListener('keydown', handler);
  },
  interval: () => void setInterval(onScore, 5), // site: interval
  frames() {
    const loop = () => requestAnimationFrame(loop); // site: frames
    loop();
  },
  emitter: () => shared.emitter.on('score', () => {}), // site: emitter
  mitt: () => shared.mitt.on('score', () => {}), // site: mitt
  subject: () => shared.subject.pipe(rxjs.map(String), rxjs.filter(Boolean)).subscribe(onScore), // site: subject
  timeout: () => void setTimeout(() => shared.mitt.on('score', () => {})), // site: timeout

  'removed-listeners'() {
    const handler = () => {}, controller = new AbortController();
    for (let i = 0; i < 2; i++) window.addEventListener('resize', handler);
    window.addEventListener('resize', handler, {capture: true});
    window.addEventListener('resize', () => {}, {signal: controller.signal});
    window.addEventListener('resize', () => {}, {once: true});
    return () => {
      window.removeEventListener('resize', handler);
      window.removeEventListener('resize', handler, true);
      controller.abort();
    };
  },
  'removed-element'() {
    const button = document.createElement('button');
    button.addEventListener('click', onScore);
    panel.append(button);
    button.click();
    return () => void Promise.resolve().then(() => button.remove());
  },
  'own-target'() {
    const request = new EventTarget();
    request.addEventListener('load', onScore);
    return () => void Promise.resolve().then(() => request.dispatchEvent(new Event('load')));
  },
  'stopped-timers'() {
    let frame, over = false;
    const loop = () => (frame = requestAnimationFrame(loop)), guarded = () => over || requestAnimationFrame(guarded);
    const cleared = setInterval(onScore, 5), polite = setInterval(() => over && clearInterval(polite), 5);
    loop();
    guarded();
    return () => {
      over = true;
      cancelAnimationFrame(frame);
      clearTimeout(cleared);
    };
  },
  'fade-out'() {
    const fade = (left) => left && requestAnimationFrame(() => fade(left - 1));
    return () => fade(3);
  },
  'tidy-buses'() {
    const over = new rxjs.Subject(), subscription = shared.subject.subscribe(onScore);
    let alive = true;
    shared.subject.pipe(rxjs.takeUntil(over)).subscribe(onScore);
    shared.subject.pipe(rxjs.takeWhile(() => alive)).subscribe(onScore);
    shared.emitter.on('score', onScore);
    shared.mitt.on('score', onScore);
    shared.mitt.on('*', onScore);
    return () => {
      alive = false;
      over.next();
      subscription.unsubscribe();
      shared.emitter.off('score', onScore);
      shared.mitt.off('score', onScore);
      shared.mitt.all.clear();
    };
  },
};

function publish() {
  window.dispatchEvent(new Event('resize'));
  shared.target.dispatchEvent(new CustomEvent('score', {detail: 1}));
  shared.emitter.emit('score', 1);
  shared.mitt.emit('score', 1);
  shared.subject.next(1);
}

async function play(variant, probe) {
  Object.values(shared).forEach(probe.watch);
  for (let run = 0; run < 3; run++) {
    probe.open('Level');
    const teardown = levels[variant]();
    await new Promise((resolve) => setTimeout(resolve));
    await nextFrames(3);
    publish();
    if (typeof teardown === 'function') teardown();
    probe.close('Level');
  }
  await nextFrames(5);
  await new Promise((resolve) => setTimeout(resolve, 20));
  publish();
  await probe.end();
}
