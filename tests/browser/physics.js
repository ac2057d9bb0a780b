// Runs tests/physics over the browser's backend, under node. The arguments are GoogleTest's.
import {physics_part} from '../../src/tactus/physics/web/backend.js';

const load = async (/** @type {string} */ path) =>
    (await import(new URL(`../../${path}`, import.meta.url).href)).default();

/** @type {import('../../src/tactus/core/web/program.d.ts').Program} */
const program = await load('build/web/bin/physics_tests.mjs');
const jolt = await load('.web-environment/packages/node_modules/jolt-physics/dist/jolt-physics.wasm-compat.js');
program.parts = {
    physics: physics_part(program, jolt)
};
process.exitCode = program.callMain(process.argv.slice(2));
