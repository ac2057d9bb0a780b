// Runs physics over the browser's Jolt, under node.
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {test} from 'node:test';
import {fileURLToPath} from 'node:url';

import {physics_part} from '../../src/tactus/physics/web/backend.js';

const url_of = (/** @type {string} */ path) => new URL(`../../${path}`, import.meta.url);
/** @type {(path: string, options?: object) => Promise<any>} */
const load = async (path, options) => (await import(url_of(path).href)).default(options);

/**
 * Returns the lines that it printed.
 * @type {(name: string, flags?: string[]) => Promise<string[]>}
 */
async function run(name, flags = []) {
    const lines = /** @type {string[]} */ ([]), print = (/** @type {string} */ line) => lines.push(line);
    /** @type {import('../../src/tactus/core/web/program.d.ts').Program} */
    const program = await load(`build/web/bin/${name}.mjs`, {print});
    const jolt = await load('.web-environment/packages/node_modules/jolt-physics/dist/jolt-physics.wasm-compat.js');
    program.parts = {physics: physics_part(program, jolt)};
    assert.equal(program.callMain(flags), 0, lines.join('\n'));
    return lines;
}

test('the tests of physics pass', async t => {
    const lines = await run('physics_tests', ['--gtest_brief', '--gtest_color=no']);
    assert.match(lines.join('\n'), /PASSED +] [1-9]\d+ tests/);
    t.diagnostic(lines[lines.length - 1]);
});

test('shapes, hulls, meshes, joints and characters give the bits that they give on the desktop', async t => {
    const desktop =
        execFileSync(fileURLToPath(url_of('build/release/bin/physics_trace')), {encoding: 'utf8'}).trim().split('\n');
    const browser = await run('physics_trace');
    assert.ok(desktop.length > 1000);
    assert.equal(browser.length, desktop.length);
    /** @type {Map<string, string>} */
    const first_differences = new Map();
    desktop.forEach((line, i) => {
        const scene = line.split(',')[0];
        if (line !== browser[i] && !first_differences.has(scene))
            first_differences.set(scene, `${line} | ${browser[i]}`);
    });
    assert.deepEqual([...first_differences.values()], []);
    t.diagnostic(`${desktop.length} ticks`);
});
