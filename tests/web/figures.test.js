// The program in a browser against the same source built for the desktop.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after, before, describe, it } from 'node:test';
import zlib from 'node:zlib';
import { User, browsers, desktop, serve, siteFolder } from './site.js';

const site = await serve();
const presets = desktop('presets').trim().split('\n').map((line) => line.split(' ')[0]);

/** The places where two reports differ by more than three digits allow. Rounding noise around 0 is no difference. */
function differences(ours, theirs, place = '') {
  if (typeof ours === 'number' && typeof theirs === 'number')
    return Math.abs(ours - theirs) <= 5e-4 * Math.abs(theirs) + 1e-12 ? [] : [`${place}: ${ours}, not ${theirs}`];
  if (ours && theirs && typeof ours === 'object')
    return Object.keys({ ...ours, ...theirs }).flatMap((key) => differences(ours[key], theirs[key], `${place}/${key}`));
  return ours === theirs ? [] : [`${place}: ${ours}, not ${theirs}`];
}

it('is at most 8 MB compressed, and has its licences', () => {
  const files = fs.readdirSync(siteFolder).filter((name) => name !== 'licences');
  const bytes = files.reduce((sum, name) => sum + zlib.gzipSync(fs.readFileSync(path.join(siteFolder, name))).length, 0);
  assert.ok(bytes <= 8_000_000, `${bytes} bytes`);
  for (const name of ['hotlab.txt', 'GPL-3.txt', 'qt6-base.txt', 'qcustomplot.txt', 'emscripten/LICENSE'])
    assert.ok(fs.statSync(path.join(siteFolder, 'licences', name)).size > 0);
});

for (const browser of browsers)
  describe(browser, () => {
    let user;
    before(async () => {
      user = await User.start(browser);
      await user.openCommands(site);
    });
    after(() => user.end());

    const inBoth = async (...args) => [JSON.parse((await user.command(args)).out), JSON.parse(desktop(...args))];

    for (const preset of presets)
      it(`has the desktop's fluid figures and verdict for ${preset}`, async () => {
        assert.deepEqual(differences(...(await inBoth('run', preset, '--json', '--engine', 'fluid'))), []);
        const [ours, theirs] = await inBoth('run', preset, '--json');
        assert.deepEqual(ours.verdict, theirs.verdict);
      });

    it('places the stand-ins of a large ring as the desktop does', async () => {
      const args = ['run', 'token-ring', '--json', '--engine', 'fluid', '--set', '/cluster/shards=300'];
      assert.deepEqual(differences(...(await inBoth(...args))), []);
    });

    it("knows a zone's clock changes", async () => {
      // Berlin's clocks went from 02:00 to 03:00 on 29 March 2026, so these rows span 2 hours.
      const rows = ['01:00', '01:30', '03:00', '03:30'].map((time) => `2026-03-29 ${time}:00,a,1800`);
      const log = { 'log.csv': ['time,key,writes', ...rows].join('\n') };
      await user.page.evaluate(() => (globalThis.downloads = []));
      const { status } = await user.command(['import', 'log.csv', '--zone', 'Europe/Berlin', '--out', 'a.json'], log);
      assert.equal(status, 0);
      assert.equal(JSON.parse(await user.page.evaluate(() => atob(globalThis.downloads[0].base64))).duration_s, 7200);
      assert.equal((await user.command(['import', 'log.csv', '--zone', 'Europe/Bern', '--out', 'a.json'], log)).status, 2);
    });
  });
