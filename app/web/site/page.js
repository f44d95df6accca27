// What the page does for the program. The other end is app/web/page.h.

import { upload } from './uploads.js';

const stateKey = `hotlab/state${new URL('.', location.href).pathname}`;

/** @type {Program} */
let program;

/**
 * @param {string} name
 * @param {unknown} [argument]
 */
function call(name, argument) {
  const texts = [name, JSON.stringify([argument])].map((text) => program.stringToNewUTF8(text));
  const result = program.UTF8ToString(program._hotlabCallProgram(texts[0], texts[1]));
  for (const text of texts) program._free(text);
  return JSON.parse(result)[0];
}

/**
 * @param {'picked' | 'dropped'} how
 * @param {FileList | null | undefined} files
 */
function receive(how, files) {
  if (files?.length)
    upload([...files], program.FS).then(
      (names) => call(how, names),
      (error) => call('refused', error.message),
    );
}

const services = {
  address: () => location.origin + location.pathname,

  /** The link leaves the address bar, which would else be out of date after the first edit. */
  takeLink() {
    const fragment = location.hash.slice(1);
    if (fragment) history.replaceState(null, '', location.pathname + location.search);
    return fragment;
  },

  /** @param {{title: string}} window */
  showTitle({ title }) {
    document.title = title;
  },

  /** @param {{several: boolean}} choice */
  pickFiles({ several }) {
    document.getElementById('picker')?.remove();
    const input = Object.assign(document.createElement('input'), { id: 'picker', type: 'file', multiple: several, hidden: true });
    input.addEventListener('change', () => receive('picked', input.files));
    document.body.appendChild(input).click();
  },

  /** @param {{name: string, base64: string}} file */
  download({ name, base64 }) {
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    const href = URL.createObjectURL(new Blob([bytes], { type: 'application/octet-stream' }));
    Object.assign(document.createElement('a'), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 600_000); // the browser may first ask where to put it
  },

  readClipboard() {
    navigator.clipboard.readText().then(
      (text) => call('pasted', text),
      () => call('refused', 'The browser does not let this page read the clipboard. Press Ctrl+V instead.'),
    );
  },

  /** @param {{on: boolean}} wish */
  fillScreen({ on }) {
    // A browser may refuse, as it does after a reload. The presentation then fills the page.
    if (on) document.documentElement.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) void document.exitFullscreen();
  },

  tabState: () => sessionStorage.getItem(stateKey),

  /** @param {{state: string}} tab */
  keepTabState({ state }) {
    try {
      sessionStorage.setItem(stateKey, state);
      return true;
    } catch {
      sessionStorage.removeItem(stateKey); // an older state would pass for the latest
      return false;
    }
  },
};

/**
 * Qt reads keys from a hidden field, and lets that lose the focus when a menu or a tooltip closes.
 * @param {KeyboardEvent} event
 */
function passOnStrayKey(event) {
  const field = document.querySelector('body > input[type=text]');
  if (event.target !== document.body || !(field instanceof HTMLElement)) return;
  call('refocus');
  field.focus();
  if (!field.dispatchEvent(new KeyboardEvent(event.type, event))) event.preventDefault();
}

function listen() {
  addEventListener('keydown', passOnStrayKey, { capture: true });
  addEventListener('hashchange', () => call('linked'));
  document.addEventListener('fullscreenchange', () => document.fullscreenElement || call('leftFullScreen'));
  document.addEventListener('visibilitychange', () => document.hidden && call('leaving'));
  addEventListener('beforeunload', (event) => call('leaving') && event.preventDefault());
  // Before Qt sees them, which would read a file of any size.
  for (const type of /** @type {const} */ (['dragover', 'dragleave', 'drop']))
    addEventListener(
      type,
      (event) => {
        event.preventDefault();
        event.stopPropagation();
        if (type === 'drop') receive('dropped', event.dataTransfer?.files);
      },
      { capture: true },
    );
}

/**
 * Starts the program in the page.
 * @param {() => void} shown is called once the window stands
 * @param {(text: string) => void} say covers the window with a message
 */
export async function open(shown, say) {
  const stopped = () =>
    say('Hotlab has stopped, perhaps for lack of memory. Reload the page to go on where you were.');
  const showTitle = (/** @type {{title: string}} */ window) => {
    services.showTitle(window);
    if (!('hotlab' in globalThis)) shown();
    Object.assign(globalThis, { hotlab: { call } }); // for the tests
  };
  program = await hotlab_entry({
    qtContainerElements: [document.getElementById('window')],
    noInitialRun: true,
    services: { ...services, showTitle },
    onAbort: stopped,
  });
  addEventListener('error', (event) => {
    if (event.error instanceof WebAssembly.RuntimeError || event.error instanceof WebAssembly.Exception) stopped();
  });
  program.FS.mkdir('/uploads');
  program.FS.chdir('/uploads');
  program.callMain([]);
  listen();
}
