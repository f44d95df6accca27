// The site beside the desktop program, in one run. Timings are printed, never judged.

import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import zlib from 'node:zlib';
import { User, browsers, desktop, root, serve, siteFolder, until } from './site.js';

const site = await serve();
const median = (times) => times.toSorted((a, b) => a - b)[Math.floor(times.length / 2)];
const row = (what, cells) => console.log(what.padEnd(44) + cells.map((cell) => cell.padStart(18)).join(''));
const compared = (what, [own, ...others]) =>
  row(what, [own.toFixed(0), ...others.map((ms) => `${ms.toFixed(0)} (${(ms / own).toFixed(2)}×)`)]);

async function medianOf(count, measure) {
  const times = [];
  while (times.length < count) times.push(await measure());
  return median(times);
}

function timeOf(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** The results in each browser, each with a new profile. */
async function inEachBrowser(measure) {
  const results = [];
  for (const browser of browsers) results.push(await measure(browser));
  return results;
}

async function asNewUser(browser, measure) {
  const user = await User.start(browser, { width: 1600, height: 900 });
  // Notes when the canvas first shows each run.
  await user.page.evaluateOnNewDocument(() => {
    const paint = CanvasRenderingContext2D.prototype.putImageData;
    CanvasRenderingContext2D.prototype.putImageData = function (...args) {
      paint.apply(this, args);
      queueMicrotask(() => {
        const shown = globalThis.hotlab?.call('runs').shown;
        if (shown) globalThis.firstPictureAt ??= Date.now();
        globalThis.painted?.(shown);
      });
    };
  });
  await new Promise((idle) => setTimeout(idle, 3000)); // the browser's own start is not the site's
  return measure(user).finally(() => user.end());
}

/** From the request for the page, through the service worker's reload, to the first run on the canvas. */
async function firstPictureMs(user) {
  const start = Date.now();
  await user.page.goto(site).catch(() => {});
  return (await until('a picture', () => user.page.evaluate(() => globalThis.firstPictureAt).catch(() => 0))) - start;
}

/** Like the jumps of the benchmark `slider`: paused at 45 s, and each move waits for its picture. */
async function dragMs(user, shards) {
  const settings = { '/cluster/shards': shards, '/mitigations/salt/n': 8, '/mitigations/bucket/size_s': 10, '/mitigations/cache/ttl_s': 2, '/mitigations/flush/interval_s': 0.005 };
  await user.visit(desktop('link', 'viral-post', '--site', site, ...Object.entries(settings).flatMap((entry) => ['--set', entry.join('=')])).trim());
  await user.click('play');
  await user.drag('scrubber', 0.1, 0.75);
  const slider = await user.see('sidebar /mitigations/salt/n slider');
  await user.page.mouse.move(slider.x + slider.width / 2, slider.y + slider.height / 2);
  await user.page.mouse.down();
  await user.settle();
  const times = await user.page.evaluate(async ({ x, y, width, height }) => {
    const clientY = y + height / 2;
    const target = document.elementFromPoint(x, clientY).shadowRoot.elementFromPoint(x, clientY);
    const times = [];
    for (let move = 0; move < 200; ++move) {
      await new Promise((later) => setTimeout(later, Math.random() * 17)); // at any moment of a frame
      // Real input does not come from a timer, within which the page's own timers would be delayed.
      const { port1, port2 } = new MessageChannel();
      port2.postMessage(0);
      await new Promise((received) => (port1.onmessage = received));
      const before = hotlab.call('runs').shown;
      const start = performance.now();
      const clientX = x + width * (0.3 + 0.05 * Math.abs((move % 10) - 5));
      const drawn = new Promise((done) => (globalThis.painted = (shown) => shown > before && done(true)));
      target.dispatchEvent(new PointerEvent('pointermove', { clientX, clientY, buttons: 1, pointerType: 'mouse', bubbles: true, composed: true }));
      if (await Promise.race([drawn, new Promise((none) => setTimeout(none, 1000))])) times.push(performance.now() - start);
    }
    return times;
  }, slider);
  if (times.length < 150) throw new Error(`only ${times.length} of 200 moves changed the picture`);
  return median(times);
}

const files = fs.readdirSync(siteFolder).filter((name) => name !== 'licences').map((name) => fs.readFileSync(path.join(siteFolder, name)));
const megabytes = (pack) => (files.reduce((sum, file) => sum + pack(file).length, 0) / 1e6).toFixed(2);
console.log(`The site has ${megabytes((file) => file)} MB, or ${megabytes(zlib.gzipSync)} MB with gzip.\n`);
row('ms, median', ['desktop', ...browsers]);

const picture = path.join(root, 'build/first-picture.png');
compared('first picture, on a first visit', [
  await medianOf(5, () => timeOf(() => desktop('render', 'viral-post', '--engine', 'fluid', '--out', picture))),
  ...(await inEachBrowser((browser) => medianOf(5, () => asNewUser(browser, firstPictureMs)))),
]);

const sliders = execFileSync(path.join(root, 'build/hotlab_bench'), ['slider'], { encoding: 'utf8', stdio: 'pipe' });
const desktopDrags = [...sliders.matchAll(/^a jump, \D+([\d.]+)/gm)].map((match) => Number(match[1]));
for (const [index, shards] of [64, 1024].entries())
  compared(`slider to pixels, ${shards} shards`, [desktopDrags[index], ...(await inEachBrowser((browser) => asNewUser(browser, (user) => dragMs(user, shards))))]);

for (const args of [['viral-post'], ['retry-storm'], ['viral-post', '--set', '/duration_s=400']]) {
  const command = ['run', ...args, '--engine', 'events', '--json'];
  const inBrowser = async (user) => {
    await user.openCommands(site);
    return medianOf(9, async () => (await user.command(command)).ms);
  };
  compared(`events: ${args.join(' ')}`, [
    await medianOf(9, () => timeOf(() => desktop(...command))),
    ...(await inEachBrowser((browser) => asNewUser(browser, inBrowser))),
  ]);
}
