// A browser's compiler is stricter than wgpu's, and the games that the other tests play do not use every shader.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import {test} from 'node:test';

import {in_project, visit} from './harness.js';

const sources = new Map(fs.globSync('{src,examples,tools/template}/**/*.wgsl', {cwd: in_project('')}).map(path => {
    const name = path.replace(/.*\//, path.startsWith('src/') ? 'tactus/' : '');
    return [name, fs.readFileSync(in_project(path), 'utf8')];
}));

/** @type {(source: string, included?: Set<string>) => string} */
const composed = (source, included = new Set()) => source.replace(
    /^#include "(.*)"/gm,
    (_, name) => included.has(name) ? '' : composed(sources.get(name) ?? 'missing', included.add(name)));

test('every shader compiles', async t => {
    const programs = [...sources].flatMap(([name, source]) => {
        if (/^fn shade\(/m.test(source)) {
            const defaults =
                Object.entries({move_vertex: 'vertices', is_hole: 'holes'})
                    .map(([hook,
                           file]) => source.includes(`fn ${hook}(`) ? '' : `#include "tactus/plain_${file}.wgsl"\n`);
            return [{name, code: composed(`#include "tactus/mesh.wgsl"\n${defaults.join('')}${source}`)}];
        }
        const is_whole = !name.startsWith('tactus/mesh') && /@(vertex|fragment|compute)/.test(source);
        return is_whole ? [{name, code: composed(source)}] : [];
    });
    assert.ok(programs.length > 15);
    const {page} =
        await visit(t, '', {prepare: page => page.route('**/', route => route.fulfill({contentType: 'text/html'}))});
    const complaints = await page.evaluate(async programs => {
        const device = await (await navigator.gpu.requestAdapter())?.requestDevice();
        const found = [];
        for (const {name, code} of programs) {
            const {messages} = await /** @type {GPUDevice} */ (device).createShaderModule({code}).getCompilationInfo();
            found.push(
                ...messages.map(({message, lineNum}) => `${name}: ${message}: ${code.split('\n')[lineNum - 1]}`));
        }
        return found;
    }, programs);
    assert.deepEqual(complaints, []);
});
