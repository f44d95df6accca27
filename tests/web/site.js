// Serves the site as the plainest static host would, and works it in a real browser with mouse and keys.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import http from 'node:http';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import puppeteer from 'puppeteer-core';

export const root = path.resolve(import.meta.dirname, '../..');
export const siteFolder = path.join(root, 'build/web-site');
export const browsers = (process.env.HOTLAB_BROWSERS ?? 'chromium firefox').split(' ');

/** Runs the desktop program, and returns its output. */
export function desktop(...args) {
  const program = process.env.HOTLAB_PROGRAM ?? path.join(root, 'build/hotlab');
  return execFileSync(program, args, { encoding: 'utf8', stdio: 'pipe', maxBuffer: 1e9 });
}

/** In a folder of the host, and with no header but the type. `commands.html` is the program without its window. */
export async function serve() {
  const types = { '.html': 'text/html', '.js': 'text/javascript', '.wasm': 'application/wasm', '.svg': 'image/svg+xml' };
  const server = http.createServer((request, response) => {
    const name = request.url.replace(/^\/class\/hotlab\//, '') || 'index.html';
    const file = path.join(siteFolder, name);
    if (request.url.startsWith('/commands/')) {
      const isolated = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };
      const own = path.basename(name);
      response.writeHead(200, { 'Content-Type': types[path.extname(own)], ...isolated });
      response.end(own === 'commands.html' ? '<script src="hotlab.js"></script>' : fs.readFileSync(path.join(siteFolder, own)));
    } else if (fs.existsSync(file)) {
      response.writeHead(200, { 'Content-Type': types[path.extname(name)] ?? 'text/plain' });
      fs.createReadStream(file).pipe(response);
    } else {
      response.writeHead(404).end();
    }
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  server.unref();
  return `http://127.0.0.1:${server.address().port}/class/hotlab/`;
}

function onPath(...names) {
  const places = process.env.PATH.split(path.delimiter).flatMap((folder) => names.map((name) => path.join(folder, name)));
  return places.find((place) => fs.existsSync(place)) ?? assert.fail(`${names[0]} is not installed`);
}

/** Calls `look` until it gives something, and returns that. */
export async function until(what, look, seconds = Number(process.env.HOTLAB_PATIENCE_S ?? 60)) {
  for (const end = Date.now() + seconds * 1000; Date.now() < end; await sleep(40)) {
    const found = await look();
    if (found) return found;
  }
  assert.fail(`waited in vain for ${what}`);
}

/** One person, with a browser of their own that has never seen the site. JSPI is off in it. */
export class User {
  static async start(name, size = { width: 1280, height: 720 }) {
    const user = new User();
    user.folder = fs.mkdtempSync(path.join(os.tmpdir(), 'hotlab-web-'));
    const downloads = path.join(user.folder, 'downloads');
    const chromium = () => ({
      executablePath: onPath('chromium', 'chromium-browser'),
      args: ['--disable-gpu', '--disable-quic', '--disable-component-update', ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])],
      downloadBehavior: { policy: 'allow', downloadPath: downloads },
    });
    const firefox = () => ({
      browser: 'firefox',
      executablePath: onPath('firefox-esr', 'firefox'),
      extraPrefsFirefox: {
        'browser.download.folderList': 2,
        'browser.download.dir': downloads,
        'browser.download.alwaysOpenPanel': false,
        'dom.events.testing.asyncClipboard': true,
      },
    });
    fs.mkdirSync(downloads);
    user.browser = await puppeteer.launch({ defaultViewport: size, ...{ chromium, firefox }[name]() });
    user.page = await user.browser.newPage();
    user.name = name;
    user.faults = [];
    user.page.on('pageerror', (error) => user.faults.push(error.message));
    user.page.on('dialog', (dialog) => {
      user.wasAskedToStay = true;
      dialog.accept().catch(() => {});
    });
    await user.page.evaluateOnNewDocument(() => {
      delete WebAssembly.Suspending;
      delete WebAssembly.promising;
      // The browser's own file picker cannot be worked from here, so `upload` fills the input instead.
      HTMLInputElement.prototype.click = function () {
        this.dataset.clicked = navigator.userActivation.isActive;
      };
    });
    return user;
  }

  async end() {
    await this.browser.close();
    fs.rmSync(this.folder, { recursive: true });
  }

  /** The first visit loads twice, so the page may change under a question. */
  async waitForWindow() {
    const runs = () => this.page.evaluate(() => globalThis.hotlab?.call('runs').shown).catch(() => 0);
    await until('the first picture', runs);
    await this.settle();
  }

  async visit(address) {
    await this.page.goto('about:blank');
    await this.page.goto(address).catch(() => {});
    await this.waitForWindow();
  }

  async reload() {
    await this.page.evaluate(() => {
      delete globalThis.hotlab;
      setTimeout(() => location.reload());
    });
    await this.waitForWindow();
  }

  async settle() {
    await sleep(120);
    await until('the run', () => this.page.evaluate(() => !hotlab.call('runs').busy));
  }

  /** The parts of the window whose path of object names ends in the last of these, and has the others before. */
  async parts(names, text = /^/) {
    const wanted = names.split(' ');
    const all = await this.page.evaluate(() => hotlab.call('parts'));
    return all.sort((a, b) => a.y - b.y).filter((part) => {
      const own = part.path.split(' ');
      return own.at(-1) === wanted.at(-1) && wanted.every((name) => own.includes(name)) && text.test(part.text);
    });
  }

  /** Waits until there is such a part. */
  async see(names, text = /^/, seconds = Number(process.env.HOTLAB_PATIENCE_S ?? 60)) {
    try {
      return await until(`${names} ${text}`, async () => (await this.parts(names, text)).find((part) => part.enabled), seconds);
    } catch (error) {
      error.message += `; there is: ${(await this.parts(names)).map((part) => part.text).join(' | ')}; ${this.faults}`;
      await this.picture('failure');
      throw error;
    }
  }

  async click(names, text) {
    const part = await this.see(names, text);
    await this.page.mouse.click(part.x + part.width / 2, part.y + part.height / 2);
    await this.settle();
  }

  async pick(button, item) {
    await this.click(button);
    await this.click(`item:${item}`);
  }

  /** Presses the button of a message box. */
  reply(text) {
    return this.click('qt_msgbox_buttonbox QPushButton', text);
  }

  /** From one share of the slider's length to another. */
  async drag(names, from, to) {
    const { x, y, width, height } = await this.see(names);
    await this.page.mouse.move(x + 6 + from * (width - 12), y + height / 2);
    await this.page.mouse.down();
    await this.page.mouse.move(x + 6 + to * (width - 12), y + height / 2, { steps: 12 });
    await this.page.mouse.up();
    await this.settle();
  }

  async press(key, modifier) {
    if (modifier) await this.page.keyboard.down(modifier);
    await this.page.keyboard.press(key);
    if (modifier) await this.page.keyboard.up(modifier);
    await this.settle();
  }

  /** In place of what the field holds, and then Enter. */
  async type(names, text) {
    await this.click(names);
    await this.press('a', 'Control');
    await this.page.keyboard.type(text);
    await this.press('Enter');
  }

  write(name, contents) {
    fs.writeFileSync(path.join(this.folder, name), contents);
    return path.join(this.folder, name);
  }

  /** Into the picker that the program has opened. */
  async upload(...files) {
    const input = await this.page.waitForSelector('#picker[data-clicked=true]');
    await input.uploadFile(...files);
    await input.evaluate((element) => element.remove());
    await this.settle();
  }

  /** A file of this text, repeated so many times. */
  async drop(name, text, times = 1) {
    await this.page.evaluate(
      (name, text, times) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File(Array(times).fill(new Blob([text])), name));
        document.elementFromPoint(600, 300).dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
      },
      name,
      text,
      times,
    );
    await this.settle();
  }

  /** Takes the name that is offered, or types another. Returns the path of the download. */
  async download(name, typed) {
    if (typed) await this.type('downloadDialog QLineEdit', typed);
    else await this.click('downloadDialog QPushButton', /Download/);
    return this.downloaded(name);
  }

  async downloaded(name) {
    const folder = path.join(this.folder, 'downloads');
    const isWhole = () => fs.statSync(path.join(folder, name), { throwIfNoEntry: false })?.size > 0;
    await until(`the download ${name}`, () => isWhole() && !fs.readdirSync(folder).some((file) => /\.(part|crdownload)$/.test(file)));
    return path.join(folder, name);
  }

  async clipboard() {
    if (this.name === 'chromium')
      await this.browser.defaultBrowserContext().overridePermissions(new URL(this.page.url()).origin, ['clipboard-read', 'clipboard-sanitized-write']);
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** HOTLAB_PICTURES names a folder for them. */
  async picture(name) {
    if (process.env.HOTLAB_PICTURES) await this.page.screenshot({ path: path.join(process.env.HOTLAB_PICTURES, `${this.name}-${name}.png`) });
  }

  /** Loads the program without its window. `command` then runs one, and gives its status, output and time. */
  async openCommands(site) {
    await this.page.goto(new URL('/commands/commands.html', site).href);
    await this.page.evaluate(async () => {
      const lines = [];
      const services = { download: (file) => void globalThis.downloads.push(file) };
      const program = await hotlab_entry({ services, noInitialRun: true, print: (line) => lines.push(line), printErr: () => {} });
      globalThis.command = (args, files) => {
        for (const [name, text] of Object.entries(files)) program.FS.writeFile(name, text);
        const start = performance.now();
        const status = program.callMain(args);
        return { status, ms: performance.now() - start, out: lines.splice(0).join('\n') };
      };
    });
  }

  command(args, files = {}) {
    return this.page.evaluate((args, files) => globalThis.command(args, files), args, files);
  }
}
