// Two desktops and Chromium play matches, through a relay on loopback.
import assert from 'node:assert/strict';
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import {createInterface} from 'node:readline';
import {test} from 'node:test';

import {in_project, visit} from './harness.js';

/**
 * Plays a match of three bots to its end, and returns what each has printed and reported. The page is the last.
 * @param {import('node:test').TestContext} t
 * @param {string} game
 * @param {string} site
 * @param {string[]} flags
 */
async function play_match(t, game, site, flags) {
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
    const match =
        [`--relay=${first_line.split(' ').at(-1)}`, '--room=r', '--players=3', '--bot', '--no-draw', ...flags];
    const page = await visit(t, `${site}/?${[...match, '--quality=min', '--report=report.json'].join('&')}`);
    await page.prints(/in the room http.*--room=R&--relay=/);

    const desktops = [['--quality=max', '--target-fps=20'], ['--quality=min', '--target-fps=30', '--lag=40,10,5']];
    const players = await Promise.all(desktops.map(async (own, index) => {
        const report = path.join(folder, `${index}.json`);
        const desktop = start(game, [...match, ...own, '--headless', '--threads=1', `--report=${report}`]);
        let log = '';
        desktop.stderr.on('data', bytes => log += bytes);
        assert.deepEqual(await once(desktop, 'close'), [0, null], log);
        return {log, report: JSON.parse(fs.readFileSync(report, 'utf8'))};
    }));
    await page.prints('state ended');
    players.push({log: page.lines.join('\n'), report: await page.report()});

    t.diagnostic(players.map(({report}) => `${report.frames} frames, ${JSON.stringify(report.gauges)}`).join('\n'));
    for (const {log, report: {ticks, gauges}} of players) {
        assert.doesNotMatch(log, /differed|alone/);
        assert.equal(gauges.state_repairs, 0);
        assert.ok(gauges.late_inputs < 0.9 * ticks, 'its player took part');
    }
    assert.ok(players.some(({report}) => report.gauges.rollbacks > 0));
    return players;
}

test('two desktops and a page play the arena for 10,000 ticks to one hash', {timeout: 400_000}, async t => {
    const players = await play_match(t, 'arena', 'large_arena', ['--ticks=10000', '--speed=8', '--crates=8']);
    for (const {report} of players)
        assert.deepEqual([report.ticks, report.state_hash], [10_000, players[0].report.state_hash]);
});

test('two desktops and a page finish the dungeon together', {timeout: 600_000}, async t => {
    const players = await play_match(t, 'dungeon', 'dungeon', ['--once', '--speed=4']);
    const endings = players.map(({log}) => /the Ember King fell after .*/.exec(log)?.[0]);
    assert.ok(endings[0]);
    assert.deepEqual(endings, [endings[0], endings[0], endings[0]]);
    t.diagnostic(endings[0]);
});
