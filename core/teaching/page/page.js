// The page: it ties the recording to the view, the text round it, the dialogs and the browser's storage.
/* global Recording, View, listenToControls */

/** @typedef {{title: string, source: string, dark: boolean, levels: LevelData[], art: Art}} Published */

const CRAWL_LINES_KEPT = 300;
const MOST_HEARTS = 8;

/** @param {string} id */
function element(id) {
  return /** @type {HTMLElement & HTMLDialogElement & HTMLInputElement} */ (document.getElementById(id));
}

/** @param {string} tag @param {string} className @param {...(string | Node)} children */
function make(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), {className});
  made.append(...children);
  return made;
}

/** Counts only the time in which the tester can be looking at the level. */
class Stopwatch {
  constructor() {
    this.counted = 0;
    /** @type {number | null} */
    this.since = null;
  }

  /** Call it whenever the page is hidden or shown, or a dialog opens or closes. */
  update() {
    const now = performance.now();
    this.counted += now - (this.since ?? now);
    this.since = document.hidden || document.querySelector('dialog[open]') ? null : now;
  }

  /** The seconds since the last call. */
  lap() {
    this.update();
    const seconds = this.counted / 1000;
    this.counted = 0;
    return seconds;
  }
}

class Page {
  /** @param {Published} published @param {HTMLImageElement[]} sprites */
  constructor(published, sprites) {
    this.published = published;
    // Pages on one host share its storage, and a host may move a page that is uploaded again.
    this.storageKey = `waydown-run ${published.source} ${published.title}`;
    this.view = new View(/** @type {HTMLCanvasElement} */ (document.querySelector('#map')), published.art, sprites);
    this.view.dark = published.dark;
    this.stopwatch = new Stopwatch();
    this.linesShown = 0;
    /** A key that is still held must not walk on into the next level. */
    this.awaitsFreshPress = false;
    const stored = this.load();
    this.recording = stored ?? new Recording(published.levels, published.source, null);

    listenToControls(this.view, (command, repeated) => this.obey(command, repeated));
    this.listenToDialogs();
    document.addEventListener('visibilitychange', () => this.stopwatch.update());
    // Another tab has played on, and the next move here would overwrite that.
    addEventListener('storage', ({key}) => {
      if (key !== this.storageKey) return;
      this.recording = this.load() ?? this.recording;
      this.showAfresh();
    });
    this.showAfresh();
    if (stored?.levelChanged) {
      this.store();
      this.remark('The game has changed since you last played, so this level starts again.');
    }
    if (!stored) this.open('welcome');
    this.stopwatch.update();
  }

  get game() {
    return this.recording.game;
  }

  load() {
    try {
      const {run, dark} = JSON.parse(localStorage.getItem(this.storageKey) ?? '{}');
      if (!run) return null;
      this.view.dark = Boolean(dark);
      return new Recording(this.published.levels, this.published.source, run);
    } catch {
      return null;
    }
  }

  store() {
    try {
      localStorage.setItem(this.storageKey, JSON.stringify({run: this.recording.run, dark: this.view.dark}));
      element('unstored').hidden = true;
    } catch {
      element('unstored').hidden = false;
    }
  }

  /** @param {string} command @param {boolean} repeated */
  obey(command, repeated) {
    if (repeated && this.awaitsFreshPress) return;
    if (command === 'note' || command === 'send') return this.open(command);
    const {game, recording, view} = this;
    const before = game.level;
    if (command === 'darkness') {
      view.dark = !view.dark;
      view.redraw();
    } else if (command === 'restart') {
      recording.wait(this.stopwatch.lap());
      recording.restart();
      if (game.level !== before) this.showAfresh();
    } else {
      recording.wait(this.stopwatch.lap());
      view.follow(game, command, () => recording.move(command, view.dark));
    }
    this.awaitsFreshPress = game.level !== before;
    this.showText();
    this.store();
  }

  showAfresh() {
    element('crawl').replaceChildren();
    this.linesShown = 0;
    this.view.show(this.game);
    this.showText();
  }

  showText() {
    const {game, published: {levels}} = this;
    const {level} = game;
    const count = levels.length > 1 ? `${game.index + 1}/${levels.length}` : '';
    // Rewriting a live region with the same words would have them read out again.
    if (element('level-count').textContent !== count) element('level-count').textContent = count;
    if (element('level-name').textContent !== level.data.name) element('level-name').textContent = level.data.name;
    element('map').setAttribute('aria-label', `The map. You are in column ${level.player.x}, row ${level.player.y}.`);
    element('darkness').setAttribute('aria-pressed', String(this.view.dark));
    this.showInventory();
    this.showCrawl();
    const ending = level.won ? 'won' : level.lost ? 'lost' : level.looping ? 'looping' : '';
    for (const id of ['won', 'lost', 'looping']) element(id).hidden = id !== ending;
  }

  showInventory() {
    const {game, view, published: {art}} = this;
    const {data, health, rings} = game.level;
    /** @type {HTMLElement[]} */
    const chips = [];
    const add = (/** @type {string} */ label, /** @type {(string | Node)[]} */ ...parts) => {
      const chip = Object.assign(make('span', 'chip', ...parts), {title: label});
      chip.setAttribute('role', 'img');
      chip.setAttribute('aria-label', label);
      chips.push(chip);
    };
    if (data.hurts) {
      const hearts = data.health > MOST_HEARTS ? [make('span', 'heart', '♥'), ` ${health}/${data.health}`] :
        [make('span', 'heart', '♥'.repeat(health)), make('span', 'heart spent', '♥'.repeat(data.health - health))];
      add(`Health ${health} of ${data.health}`, make('span', '', ...hearts));
    }
    rings.forEach(({loose, kept}, item) => {
      const count = loose + kept;
      if (count === 0) return;
      const icon = view.icon(art.levels[game.index].items[item][Number(kept > 0)]);
      add(`${data.items[item]}: ${count}`, icon, make('bdi', '', data.items[item]), count > 1 ? ` ×${count}` : '');
    });
    if (game.treasures > 0) add(`Treasures: ${game.treasures}`, view.icon(art.treasure), String(game.treasures));
    element('inventory').replaceChildren(...chips);
  }

  showCrawl() {
    const {crawl, level} = this.game;
    if (crawl.length === this.linesShown) return;
    const log = element('crawl');
    for (const line of log.querySelectorAll('.fresh')) line.classList.remove('fresh');
    const firstFresh = this.linesShown || level.linesBeforeTurn;
    for (let i = Math.max(this.linesShown, crawl.length - CRAWL_LINES_KEPT); i < crawl.length; i++) {
      const {source, text, divider} = crawl[i];
      const speaker = source?.name ? [make('b', '', `${source.name}: `)] : [];
      const line = divider ? make('hr', '') : make('p', source ? '' : 'game', ...speaker, text);
      line.classList.toggle('fresh', i >= firstFresh);
      log.append(Object.assign(line, {dir: 'auto'}));
    }
    this.linesShown = crawl.length;
    while (log.children.length > CRAWL_LINES_KEPT) log.children[0].remove();
    // A long speech is shown from its first line.
    const first = /** @type {HTMLElement | null} */ (log.querySelector('.fresh'));
    log.scrollTop = first ? first.offsetTop - 8 : log.scrollHeight;
  }

  /** A line of the page's own. @param {string} text */
  remark(text) {
    element('crawl').append(make('p', 'game', text));
    element('crawl').scrollTop = element('crawl').scrollHeight;
  }

  /** @param {string} id */
  open(id) {
    element('tester').value = this.recording.run.tester;
    element('sent').textContent = '';
    element('code').hidden = true;
    element(id).showModal();
    this.stopwatch.update();
  }

  listenToDialogs() {
    for (const dialog of document.querySelectorAll('dialog')) {
      // Not by a form, which a host's sandbox may forbid.
      for (const button of dialog.querySelectorAll('button:not([data-stays])')) {
        button.addEventListener('click', () => dialog.close());
      }
      dialog.addEventListener('close', () => {
        if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
        this.stopwatch.update();
        this.store();
      });
    }
    element('note-add').addEventListener('click', () => {
      const text = element('note-text').value.trim();
      element('note-text').value = '';
      if (!text) return;
      this.recording.note(text);
      this.remark('Your note is in the run.');
    });
    element('tester').addEventListener('input', () => {
      this.recording.run.tester = element('tester').value.trim();
      this.store();
    });
    element('save').addEventListener('click', () => this.saveFile());
    element('copy').addEventListener('click', () => this.copyCode());
    element('forget').addEventListener('click', () => {
      this.recording = new Recording(this.published.levels, this.published.source, null);
      this.stopwatch.lap();
      this.showAfresh();
      element('send').close();
    });
    element('start-over').addEventListener('click', () => element('forgetting').showModal());
  }

  saveFile() {
    this.recording.wait(this.stopwatch.lap());
    const {source, id} = this.recording.run;
    const download = `${source.replace(/^.*[/:]/, '').split('.')[0] || 'waydown'}-${id}.run.json`;
    const href = URL.createObjectURL(new Blob([this.recording.file()], {type: 'application/json'}));
    Object.assign(document.createElement('a'), {href, download}).click();
    element('sent').textContent = `Look for ${download} in your downloads.`;
  }

  async copyCode() {
    this.recording.wait(this.stopwatch.lap());
    const box = element('code');
    box.value = await this.recording.code();
    box.hidden = false;
    box.select();
    try {
      await navigator.clipboard.writeText(box.value);
      element('sent').textContent = 'The code is copied. Paste it into a message.';
    } catch {
      element('sent').textContent = 'Copy all of this code, and paste it into a message.';
    }
  }
}

/** Settles once the game can be played. */
const pageReady = (async () => {
  /** @type {Published} */
  const published = JSON.parse(String(element('published').textContent));
  const sprites = await Promise.all(published.art.sprites.map((src) => new Promise((resolve, reject) => {
    const image = Object.assign(new Image(), {onload: () => resolve(image), onerror: reject, src});
  })));
  return new Page(published, sprites);
})();
pageReady.then(() => document.body.classList.add('ready'));
