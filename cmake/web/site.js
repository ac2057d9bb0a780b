// Gathers a linked game, its pack and the engine's scripts into a folder of static files.
import {execFileSync} from 'node:child_process';
import {createHash} from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import {fileURLToPath} from 'node:url';
import {parseArgs} from 'node:util';

const text = /** @type {const} */ ({type: 'string'});
const options = {
    program: text,
    tools: text,
    title: text,
    output: text,
    pack: text
};
const {program = '', tools = '', title = '', output = '', pack, physics, shrink} =
    parseArgs({options: {...options, physics: {type: 'boolean'}, shrink: {type: 'boolean'}}}).values;
const jolt = physics ? path.join(tools, 'packages/node_modules/jolt-physics') : undefined;
const engine = fileURLToPath(new URL('../../src/tactus', import.meta.url));

/** Files are named for their contents, so no cache can mix two versions of a game. */
const digest = (/** @type {Buffer[]} */...contents) =>
    createHash('sha256').update(Buffer.concat(contents)).digest('hex').slice(0, 12);

/** What the folder `game` is to hold. */
const wanted = new Set();

/** @type {(name: string, contents: () => Buffer) => string} */
function put(name, contents) {
    const file = path.join(output, 'game', name);
    wanted.add(name.split('/')[0]);
    if (!fs.existsSync(file)) {
        fs.mkdirSync(path.dirname(file), {recursive: true});
        fs.writeFileSync(`${file}.part`, contents());
        fs.renameSync(`${file}.part`, file);
    }
    return `game/${name}`;
}

/** @type {(tool: string, words: string[], input: Buffer) => Buffer} */
const through = (tool, words, input) =>
    execFileSync(path.join(tools, 'libraries/bin', tool), words, {input, maxBuffer: 2 ** 31});

/**
 * A second round of optimisation still finds a hundredth to save. Functions with like names have like code, which
 * compresses better side by side. The names then go.
 * @param {Buffer} code
 */
function shrunk(code) {
    const features = [
        'bulk-memory', 'exception-handling', 'multivalue', 'mutable-globals', 'nontrapping-float-to-int',
        'reference-types', 'sign-ext', 'simd'
    ];
    return through(
        'wasm-opt',
        [
            '-', '--output=-', '-Oz', '--low-memory-unused', '--reorder-functions-by-name', '--strip-debug',
            ...features.map(name => `--enable-${name}`)
        ],
        code);
}

/**
 * Not named .gz, which some hosts take as a request to have the browser inflate it.
 * @type {(source: string, what: string, prepare?: (contents: Buffer) => Buffer) =>
 *     import('../../src/tactus/platform/web/downloads.js').Download}
 */
function compressed(source, what, prepare = (/** @type {Buffer} */ contents) => contents) {
    const contents = fs.readFileSync(source);
    const address =
        put(`${what}-${digest(contents)}.bin`, () => through('libdeflate-gzip', ['-12'], prepare(contents)));
    return {path: address, bytes: fs.statSync(path.join(output, address)).size, what};
}

/**
 * Types, comments and indentation are an eighth of what the scripts compress to. Lines keep their numbers.
 * @param {string} file
 */
function without_comments(file) {
    const source = fs.readFileSync(file, 'utf8');
    return Buffer.from(
        source.replace(/ *\/\*\*.*?\*\/|^ *\/\/[^\n]*|^ +/gms, comment => comment.replace(/[^\n]/g, '')));
}

const scripts = fs.readdirSync(engine, {recursive: true, encoding: 'utf8'})
                    .filter(name => /^\w+\/web\/\w+\.js$/.test(name) && (jolt || !name.startsWith('physics/')))
                    .sort()
                    .map(name => ({name, contents: without_comments(path.join(engine, name))}));
scripts.push({name: 'loader.js', contents: fs.readFileSync(program)});
const folder = `scripts-${digest(...scripts.map(script => script.contents))}`;
for (const {name, contents} of scripts) put(`${folder}/${name}`, () => contents);

/** @type {import('../../src/tactus/platform/web/page.js').Manifest} */
const manifest = {
    name: path.parse(program).name,
    loader: `game/${folder}/loader.js`,
    code: compressed(program.replace(/\.js$/, '.wasm'), 'code', shrink ? shrunk : undefined),
    assets: pack ? compressed(pack, 'assets') : undefined,
    jolt: jolt ? compressed(path.join(jolt, 'dist/jolt-physics.wasm-compat.js'), 'physics') : undefined,
};

/** @type {Record<string, string>} */
const values = {
    title: fs.readFileSync(title, 'utf8'),
    manifest: JSON.stringify(manifest),
    page: `game/${folder}/platform/web/page.js`,
};
const escaped = (/** @type {string} */ value) => value.replace(/[&<>"']/g, letter => `&#${letter.charCodeAt(0)};`);
const page = fs.readFileSync(path.join(engine, 'platform/web/index.html'), 'utf8');
fs.writeFileSync(path.join(output, 'index.html'), page.replace(/{{(\w+)}}/g, (_, name) => escaped(values[name])));

for (const name of fs.readdirSync(path.join(output, 'game'))) {
    if (!wanted.has(name)) fs.rmSync(path.join(output, 'game', name), {recursive: true});
}

const emscripten = path.dirname(fs.realpathSync(path.join(tools, 'emscripten/bin/emcc')));
const licences = {
    'tactus.txt': path.join(engine, '../../LICENSE'),
    'emscripten.txt': path.join(emscripten, 'LICENSE'),
    'musl.txt': path.join(emscripten, 'system/lib/libc/musl/COPYRIGHT'),
    'libc++.txt': path.join(emscripten, 'system/lib/libcxx/LICENSE.TXT'),
    ...jolt && {'jolt-physics.txt': path.join(jolt, 'LICENSE')},
    '': path.join(tools, 'libraries/licences'),
};
for (const [name, source] of Object.entries(licences)) {
    fs.cpSync(source, path.join(output, 'licences', name), {recursive: true, dereference: true});
}
