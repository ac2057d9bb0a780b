// Two desktops and Chromium play one match, through a relay on loopback.
import assert from 'node:assert/strict';
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import {createInterface} from 'node:readline';
import {test} from 'node:test';

import {in_project, visit} from './harness.js';

test('two desktops and a page play 10,000 ticks to one hash', {timeout: 400_000}, async t => {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'tactus-'));
    /** @type {(program: string, flags: string[]) => import('node:child_process').ChildProcessWithoutNullStreams} */
    const start = (program, flags) => {
        const env = {...process.env, XDG_CACHE_HOME: folder, XDG_DATA_HOME: folder};
        const child = spawn(in_project(`build/release/bin/${program}`), flags, {env});
        t.after(() => child.kill('SIGKILL'));
        return child;
    };
    t.after(() => fs.rmSync(folder, {recursive: true, maxRetries: 3}));

    const [first_line] = await once(createInterface(start('tactus', ['relay', '--port=0']).stdout), 'line');
    const address = first_line.split(' ').at(-1);
    const match =
        [`--relay=${address}`, '--room=r', '--players=3', '--ticks=10000', '--speed=6', '--crates=8', '--bot'];
    const page = await visit(t, `arena/?${[...match, '--quality=min', '--report=report.json'].join('&')}`);
    await page.prints(/in the room http.*--room=R&--relay=/);

    const desktops = [['--quality=max', '--target-fps=10'], ['--quality=min', '--target-fps=24', '--lag=40,10,5']];
    const reports = await Promise.all(desktops.map(async (flags, index) => {
        const report = path.join(folder, `${index}.json`);
        const game =
            start('arena', [...match, ...flags, '--headless', '--size=64x36', '--threads=1', `--report=${report}`]);
        let errors = '';
        game.stderr.on('data', bytes => errors += bytes);
        assert.deepEqual(await once(game, 'close'), [0, null], errors);
        assert.doesNotMatch(errors, /differed|alone/);
        return JSON.parse(fs.readFileSync(report, 'utf8'));
    }));
    await page.prints('state ended');
    reports.push(await page.report());
    for (const {ticks, state_hash, gauges} of reports) {
        assert.deepEqual([ticks, state_hash, gauges.state_repairs], [10_000, reports[0].state_hash, 0]);
        assert.ok(gauges.late_inputs < 9000, 'its player took part');
    }
    assert.ok(reports.some(report => report.gauges.rollbacks > 0));
    t.diagnostic(reports.map(({frames, gauges}) => `${frames} frames, ${JSON.stringify(gauges)}`).join('\n'));
});
