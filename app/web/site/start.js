// Checks that the browser can run Hotlab, and starts it. This file keeps to syntax that old browsers can read.

const cover = /** @type {HTMLElement} */ (document.getElementById('cover'));

/** @param {string} text */
function say(text) {
  /** @type {HTMLElement} */ (document.getElementById('status')).textContent = text;
  cover.hidden = false;
}

/**
 * Whether WebAssembly here accepts a function with these instructions.
 * @param {number[]} code
 */
function accepts(code) {
  const start = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0];
  return WebAssembly.validate(new Uint8Array(start.concat([10, code.length + 4, 1, code.length + 2, 0], code, [11])));
}

/** Why Hotlab cannot run here; empty if it can. */
function obstacle() {
  const tryCatchAll = [6, 64, 25, 11];
  const splatAndDrop = [65, 0, 253, 15, 26];
  if (typeof WebAssembly !== 'object') return 'Hotlab needs WebAssembly, which this browser lacks or has turned off.';
  if (!accepts(tryCatchAll) || !accepts(splatAndDrop))
    return 'This browser is too old for Hotlab: its WebAssembly has no exceptions or no SIMD. Use a current Chrome, Edge or Firefox.';
  if (!isSecureContext) return 'Hotlab needs threads, which a browser gives only to an address that starts with https://, or to localhost.';
  if (window.top !== window && !crossOriginIsolated) return 'Hotlab needs threads, which a frame inside another page does not get. Open it in a tab of its own.';
  try {
    if (localStorage && sessionStorage && (crossOriginIsolated || navigator.serviceWorker)) return '';
  } catch (error) {
    return 'Hotlab keeps your work in this browser, which blocks site data. Allow cookies and site data for this site.';
  }
  return 'Hotlab needs a service worker for its threads, and this browser has them turned off. If this is a private window, try an ordinary one.';
}

/** The page is loaded once more, through the service worker. */
async function isolate() {
  const tries = Number(sessionStorage.getItem('hotlab/reloads'));
  if (tries >= 2) {
    sessionStorage.removeItem('hotlab/reloads');
    throw new Error('this browser gives the page no threads');
  }
  await navigator.serviceWorker.register('isolate.js');
  await navigator.serviceWorker.ready;
  sessionStorage.setItem('hotlab/reloads', String(tries + 1));
  location.reload();
}

async function start() {
  if (obstacle()) return say(obstacle());
  if (!crossOriginIsolated) return isolate();
  sessionStorage.removeItem('hotlab/reloads');
  const page = await import('./page.js');
  await page.open(() => (cover.hidden = true), say);
}

start().catch((error) => say('Hotlab could not start: ' + error.message));
