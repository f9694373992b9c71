// Keys, buttons and touches, turned into the names of commands.
/* exported listenToControls */

/** By place on the keyboard, so that they form a cross in any layout. @type {Record<string, string>} */
const KEYS_BY_PLACE = {KeyW: 'U', KeyS: 'D', KeyA: 'L', KeyD: 'R'};
/** @type {Record<string, string>} */
const KEYS_BY_NAME = {
  'arrowup': 'U', 'arrowdown': 'D', 'arrowleft': 'L', 'arrowright': 'R', ' ': 'W',
  'h': 'H', 'q': 'Q', 'r': 'restart', 'n': 'darkness', 'm': 'note',
};
const HOLD_MS = 320;
const REPEAT_MS = 130;
/** In CSS pixels. */
const SWIPE = 28;

/** @param {number} dx @param {number} dy */
function letterTowards(dx, dy) {
  if (Math.abs(dx) >= Math.abs(dy)) return dx < 0 ? 'L' : 'R';
  return dy < 0 ? 'U' : 'D';
}

/** @typedef {(command: string, repeated: boolean) => void} Obey */

/** @param {Obey} obey */
function listenToKeys(obey) {
  addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector('dialog[open]')) return;
    // Someone who has tabbed to a button presses it with Space, and scrolls the crawl with the arrows.
    const focus = document.querySelector(':focus-visible');
    if (event.key === ' ' && focus instanceof HTMLButtonElement) return;
    if (['ArrowUp', 'ArrowDown'].includes(event.key) && focus?.id === 'crawl') return;
    // A layout with no Latin letters has its commands where QWERTY has them.
    const name = /^[^\p{ASCII}]$/u.test(event.key) ? event.code.replace('Key', '') : event.key;
    const command = KEYS_BY_NAME[name.toLowerCase()] ?? KEYS_BY_PLACE[event.code];
    if (!command) return;
    event.preventDefault();
    if (!event.repeat || 'UDLRW'.includes(command)) obey(command, event.repeat);
  });
}

/**
 * Chromium makes a fling of a quick swipe even under `touch-action: none`. Nothing moves, yet the next tap
 * anywhere only stops that fling, and gives no click.
 * @param {HTMLElement} surface
 */
function preventFlings(surface) {
  surface.addEventListener('touchmove', (event) => event.preventDefault(), {passive: false});
}

/** @param {HTMLElement} button @param {Obey} obey */
function listenToButton(button, obey) {
  const command = String(button.dataset.command);
  // The keyboard stays with the game.
  button.addEventListener('mousedown', (event) => event.preventDefault());
  if (!button.closest('#pad')) return button.addEventListener('click', () => obey(command, false));

  preventFlings(button);
  let timer = 0;
  let pressed = false;
  const repeat = () => {
    obey(command, true);
    timer = window.setTimeout(repeat, REPEAT_MS);
  };
  button.addEventListener('pointerdown', (event) => {
    if (event.button !== 0) return;
    clearTimeout(timer);
    pressed = true;
    timer = window.setTimeout(repeat, HOLD_MS);
    obey(command, false);
  });
  for (const end of ['pointerup', 'pointercancel', 'pointerleave']) {
    button.addEventListener(end, () => clearTimeout(timer));
  }
  // A keyboard or a screen reader clicks with no press before it.
  button.addEventListener('click', (event) => {
    if (!pressed || event.detail === 0) obey(command, false);
    pressed = false;
  });
  button.addEventListener('contextmenu', (event) => event.preventDefault());
}

/**
 * A swipe is a step that way. A tap is a step towards it, or on the player a wait.
 * @param {View} view @param {Obey} obey
 */
function listenToMap(view, obey) {
  preventFlings(view.canvas);
  /** @type {PointerEvent | null} */
  let press = null;
  view.canvas.addEventListener('pointerdown', (event) => {
    // A mouse clicks the map to give a framed page the keyboard, which must not cost a turn.
    press = event.isPrimary && event.pointerType !== 'mouse' ? event : null;
  });
  view.canvas.addEventListener('pointermove', (event) => {
    if (!press) return;
    const [dx, dy] = [event.clientX - press.clientX, event.clientY - press.clientY];
    if (Math.hypot(dx, dy) < SWIPE) return;
    press = null;
    obey(letterTowards(dx, dy), false);
  });
  view.canvas.addEventListener('pointerup', (event) => {
    if (!press) return;
    press = null;
    const {x, y, size} = view.playerOnScreen;
    const [dx, dy] = [event.offsetX - x, event.offsetY - y];
    obey(Math.max(Math.abs(dx), Math.abs(dy)) < size / 2 ? 'W' : letterTowards(dx, dy), false);
  });
}

/** @param {View} view @param {Obey} obey */
function listenToControls(view, obey) {
  listenToKeys(obey);
  listenToMap(view, obey);
  for (const button of document.querySelectorAll('button')) {
    if (button.dataset.command) listenToButton(button, obey);
  }
}
