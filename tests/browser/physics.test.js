// Runs tests/physics over the browser's backend, under node.
import assert from 'node:assert/strict';
import {test} from 'node:test';

import {physics_part} from '../../src/tactus/physics/web/backend.js';

/** @type {(path: string, options?: object) => Promise<any>} */
const load = async (path, options) => (await import(new URL(`../../${path}`, import.meta.url).href)).default(options);

test('the backend behaves as the native one does', async t => {
    const lines = /** @type {string[]} */ ([]), print = (/** @type {string} */ line) => lines.push(line);
    /** @type {import('../../src/tactus/core/web/program.d.ts').Program} */
    const program = await load('build/web/bin/physics_tests.mjs', {print});
    const jolt = await load('.web-environment/packages/node_modules/jolt-physics/dist/jolt-physics.wasm-compat.js');
    program.parts = {physics: physics_part(program, jolt)};
    assert.equal(program.callMain(['--gtest_brief', '--gtest_color=no']), 0, lines.join('\n'));
    assert.match(lines.join('\n'), /PASSED +] [1-9]\d+ tests/);
    t.diagnostic(lines[lines.length - 1]);
});
