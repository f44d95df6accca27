import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { afterEach, beforeEach, describe, it } from 'node:test';
import zlib from 'node:zlib';
import { User, browsers, desktop, root, serve, until } from './site.js';

const site = await serve();
const salts = 'sidebar /mitigations/salt/n';
const poll = path.join(root, 'tests/data/homework/poll.json');
const linkWith = (json) => `${site}#scenario=${zlib.deflateSync(json).toString('base64url')}`;
const jsonIn = (file) => JSON.parse(fs.readFileSync(file, 'utf8'));

for (const browser of browsers)
  describe(browser, () => {
    let user;
    beforeEach(async () => (user = await User.start(browser)));
    afterEach(async () => {
      await user.end();
      assert.deepEqual(user.faults, []);
    });

    it('loads from its own folder alone, and a drag mends the overload', async () => {
      const asked = [];
      user.page.on('request', (request) => asked.push(request.url()));
      await user.visit(site);
      await user.see('verdictText', /overload/i);
      await user.picture('start');
      await user.drag(`${salts} slider`, 0, 0.5);
      assert.ok(Number((await user.see(`${salts} field`)).text) > 2);
      await user.see('verdictText', /^(?!.*overload)/i);
      await user.press('z', 'Control');
      await user.see(`${salts} field`, /^1$/);
      assert.equal(await user.page.title(), 'A post goes viral – Hotlab');
      assert.ok(asked.some((url) => url.endsWith('hotlab.wasm')));
      assert.deepEqual(asked.filter((url) => !url.startsWith(site) && !/^(about|blob|data):/.test(url)), []);
    });

    it('gives advice, and a report of it', async () => {
      await user.visit(site);
      await user.click('suggest');
      await user.click('adviceDialog apply');
      await user.pick('export', 'exportReport');
      const report = fs.readFileSync(await user.download('viral-post.html'), 'utf8');
      assert.match(report, /post:24[^]*data:image\/png/);
      await user.pick('export', 'exportReport');
      const zip = await user.download('fix.zip', 'fix.md');
      assert.deepEqual(execFileSync('unzip', ['-Z1', zip], { encoding: 'utf8' }).split('\n').sort(), ['', 'fix-after.png', 'fix-before.png', 'fix.md']);
    });

    it('closes dialogs whose work has only just begun', async () => {
      await user.visit(site);
      for (const open of [() => user.pick('menu', 'sweep'), () => user.click('gallery'), () => user.click('suggest')]) {
        await open();
        await user.press('Escape');
        if ((await user.parts('close')).length > 0) await user.click('close');
      }
      await user.type(`${salts} field`, '5');
      await user.see('tile:fan_out value', /^5$/);
    });

    it('does not freeze where Qt would wait in a loop of its own', async () => {
      await user.visit(site);
      await user.press('F1');
      const bar = await user.see('glossaryText QScrollBar');
      await user.page.mouse.click(bar.x + 4, bar.y + 100, { button: 'right' });
      await user.settle();
      await user.click('glossaryText');
      await user.press('a', 'Control');
      await user.drag('glossaryText', 0.1, 0.6);
      await user.press('Escape');
      await user.type(`${salts} field`, '5');
      await user.see('tile:fan_out value', /^5$/);
    });

    it('keeps the keyboard after a menu, a tooltip and an answer', async () => {
      await user.visit(site);
      await user.click(`${salts} field`);
      await user.press('a', 'Control');
      await user.page.keyboard.type('1');
      const slider = await user.see('/workload/skew QLabel');
      await user.page.mouse.move(slider.x + 10, slider.y + 5, { steps: 3 });
      await user.see('qtooltip_label');
      await user.page.mouse.move(150, 690, { steps: 3 });
      await until('the tooltip to go', async () => (await user.parts('qtooltip_label')).length === 0);
      await user.page.keyboard.type('2\n');
      await user.see('tile:fan_out value', /^12$/);
      await user.click('menu');
      await user.press('Escape');
      await user.press('l', 'Control');
      await user.click('answer:0');
      await user.press('PageDown');
      await user.see('position', /PAGE 2/);
    });

    it('pastes from another program', async () => {
      await user.visit(site);
      await user.pick('menu', 'import');
      await user.clipboard();
      await user.page.evaluate(() => navigator.clipboard.writeText('key,writes/s\nfoo:1,9000\nfoo:2,10\n'));
      await user.click('paste');
      await user.see('openImported');
    });

    it('opens an upload or a drop, and saves a download', async () => {
      await user.visit(site);
      await user.pick('menu', 'open');
      await user.upload(user.write('broken.json', '{"cluster": {"shards": 0}}'));
      await user.see('qt_msgbox_label', /\n\nbroken\.json: \/cluster\/shards/);
      await user.reply(/OK/);
      await user.pick('menu', 'open');
      await user.upload(poll);
      await user.see('presets', /^poll\.json$/);
      await user.type(`${salts} field`, '12');
      await user.press('s', 'Control');
      const saved = await user.download('poll.json');
      desktop('export', poll, '--set', '/mitigations/salt/n=12', '--out', path.join(user.folder, 'expected.json'));
      assert.deepEqual(jsonIn(saved), jsonIn(path.join(user.folder, 'expected.json')));
      await user.drop('Zoë #1.json', '{"name": "Dropped"}');
      await user.see('presets', /^Zoë #1\.json$/);
      await user.pick('export', 'exportPresets');
      const presets = execFileSync('unzip', ['-Z1', await user.downloaded('hotlab-presets.zip')], { encoding: 'utf8' });
      assert.equal(presets.trim().split('\n').length, desktop('presets').trim().split('\n').length);
    });

    it('imports a log as the desktop does, and refuses one that is too large', async () => {
      await user.visit(site);
      await user.drop('huge.csv', 'x'.repeat(1_000_000), 501);
      await user.see('qt_msgbox_label', /huge\.csv has 501 MB, and a page has room for 500 MB/);
      await user.reply(/OK/);
      const log = user.write('day.csv.gz', zlib.gzipSync(fs.readFileSync(path.join(root, 'docs/shop-day.csv'))));
      await user.pick('menu', 'import');
      await user.click('chooseFile');
      await user.upload(log);
      await user.click('openImported');
      await user.press('s', 'Control');
      const imported = jsonIn(await user.download('day-imported.json'));
      desktop('import', log, '--out', path.join(user.folder, 'expected.json'));
      const keysOf = (scenario) => scenario.workload.hot_keys.map((key) => [key.key, key.writes_per_s.toPrecision(6)]);
      assert.deepEqual(keysOf(imported), keysOf(jsonIn(path.join(user.folder, 'expected.json'))));
    });

    it('keeps unsaved edits, and a lesson over them, through a reload', async () => {
      await user.visit(site);
      await user.type(`${salts} field`, '7');
      await user.click('lesson');
      await user.click('answer:1');
      await user.click('lessonNext');
      await user.click('lessonNext');
      await user.type('pageControls field', '3');
      const place = (await user.see('position')).text;
      await user.reload();
      assert.equal((await user.see('position')).text, place);
      await user.see('pageControls field', /^3/);
      await user.picture('lesson');
      await user.click('lessonBack');
      await user.click('lessonBack');
      await user.see('mark:1', /You chose B/);
      await user.click('lessonClose');
      await user.see(`${salts} field`, /^7$/);
      await user.page.evaluate(() => (location.hash = 'preset=flash-sale'));
      await user.see('qt_msgbox_label', /Save your edits/);
    });

    it('presents', async () => {
      await user.visit(`${site}#preset=choosing-n`);
      await user.press('F5');
      await until('the full screen', () => user.page.evaluate(() => document.fullscreenElement !== null));
      await user.press('PageDown');
      await user.press('PageDown');
      await user.see('position', /PAGE 2/);
      await user.picture('presenting');
      await user.page.evaluate(() => document.exitFullscreen());
      await user.see('toolbar');
    });

    it('opens and copies links, whose text stays text', async () => {
      await user.visit(`${site}index.html#preset=flash-sale&page=3`);
      await user.see('position', /PAGE 3/);
      await user.pick('menu', 'copyLink');
      assert.equal(await user.clipboard(), `${site}index.html#preset=flash-sale&page=3`);

      const name = '</title><img src=x onerror=alert(1)>';
      await user.visit(linkWith(JSON.stringify({ name, mitigations: { salt: { n: 6 } } })));
      assert.equal(await user.page.title(), `${name} – Hotlab`);
      await user.pick('menu', 'copyLink');
      const copied = new URL(await user.clipboard()).hash.replace('#scenario=', '');
      assert.equal(JSON.parse(zlib.inflateSync(Buffer.from(copied, 'base64url'))).mitigations.salt.n, 6);

      await user.visit(linkWith(`{${' '.repeat(300_000_000)}}`));
      await user.see('qt_msgbox_label', /at most 8 MB/);
    });

    it('takes homework from its link to its marks', async () => {
      await user.visit(site);
      await user.drop('poll.json', fs.readFileSync(poll, 'utf8'));
      await user.pick('export', 'linkForStudents');
      const student = await User.start(browser);
      try {
        await student.visit(await user.clipboard());
        await student.click('answer:1');
        await student.see('qt_msgbox_label', /Is B your answer/);
        await student.press('Enter');
        for (let page = 1; page < 4; ++page) await student.click('lessonNext');
        await student.type('pageControls field', '80 ms');
        await student.see('outcome', /Solved/);
        await student.reload();
        await student.see('outcome', /Solved/);
        await student.picture('challenge');
        await student.click('lessonNext', /Hand in/);
        await student.picture('hand-in');
        await student.page.keyboard.type('Ada Lovelace\n');
        const handIn = await student.download('hand-in-Ada-Lovelace.json');
        assert.deepEqual(JSON.parse(desktop('mark', handIn, '--lesson', poll, '--json')).map((row) => row.passes), [true, true]);

        await user.pick('menu', 'mark');
        await user.upload(handIn, user.write('essay.txt', 'Dear teacher'));
      } finally {
        await student.end();
      }
      await user.see('marksTotal', /2 files: 2 of 2 passed, 1 not marked/);
      await user.picture('marks');
      await user.click('exportMarks');
      assert.match(fs.readFileSync(await user.download('poll-marks.csv'), 'utf8'), /Ada Lovelace,A live poll,4,true/);
    });

    it('says why a browser cannot run it', async () => {
      const lacks = [
        [() => delete globalThis.WebAssembly, /needs WebAssembly/],
        [() => (WebAssembly.validate = () => false), /too old/],
        [() => delete Navigator.prototype.serviceWorker, /service worker/],
      ];
      for (const [cripple, reason] of lacks) {
        const page = await user.browser.newPage();
        await page.evaluateOnNewDocument(cripple);
        await page.goto(site);
        await until(String(reason), async () => reason.test(await page.$eval('#status', (status) => status.textContent)));
      }
    });
  });
