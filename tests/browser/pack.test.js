// The browser's decoders, on a pack with every kind of piece.
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {test} from 'node:test';

import {in_project, visit} from './harness.js';

test('a pack decodes to what it does on the desktop', async t => {
    const native = execFileSync(
        in_project('build/release/bin/pack_trace'), [in_project('build/web/tests/browser/pack_trace.pack')],
        {encoding: 'utf8'});
    const game = await visit(t, 'pack_trace/');
    await game.prints('done');
    const lines = native.split('\n').filter(line => line.includes(': '));
    assert.equal(lines.length, 13);
    for (const line of lines) {
        const wanted = line.split(' '), got = game.lines.find(other => other.startsWith(wanted[0]))?.split(' ') ?? [];
        const agrees = wanted.every((word, i) => word === got[i] || Math.abs(Number(word) - Number(got[i])) < 0.01);
        assert.ok(agrees, `${got.join(' ')}\nis not\n${line}`);
    }
    assert.deepEqual(game.errors, []);
});
