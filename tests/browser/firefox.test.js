// The engine in the Firefox that TACTUS_FIREFOX names. Without a GPU its WebGPU crashes on a canvas, so frames go to a
// texture.
import assert from 'node:assert/strict';
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import {createInterface} from 'node:readline';
import {test} from 'node:test';
import {fileURLToPath} from 'node:url';

import {serve} from '../../cmake/web/serve.js';

import {bidi_cases, in_visual_order} from './bidi_cases.js';

const firefox = process.env.TACTUS_FIREFOX ?? '', options = {
    skip: !firefox && 'TACTUS_FIREFOX is not set'
};
/** It only stops a test that would hang. */
const patience_ms = 120_000;
const in_project = (/** @type {string} */ name) => fileURLToPath(new URL(`../../${name}`, import.meta.url));

/**
 * Runs in the page before the game. It pastes each text and presses R, and prints what the probe answers and then the
 * report.
 * @type {(timestamps: boolean, texts: string[]) => void}
 */
function prepare(timestamps, texts) {
    const print = (/** @type {string} */ line) => Reflect.get(globalThis, 'dump')(`page: ${line}\n`);
    addEventListener('error', ({message}) => print(`error ${message}`));
    const {has} = GPUSupportedFeatures.prototype;
    GPUSupportedFeatures.prototype.has = function(name) {
        return (timestamps || name !== 'timestamp-query') && has.call(this, name);
    };
    /** @type {GPUTexture} */ let texture;
    const canvas = () => /** @type {HTMLCanvasElement} */ (document.querySelector('canvas'));
    const context = {
        get canvas() {
            return canvas();
        },
        /** @param {GPUCanvasConfiguration} wanted */
        configure({device, format, usage = 0}) {
            texture = device.createTexture({size: [canvas().width, canvas().height], format, usage});
        },
        unconfigure() {},
        getCurrentTexture: () => texture,
    };
    Object.assign(HTMLCanvasElement.prototype, {getContext: () => context});

    const ask_next = () => {
        const text = texts.shift();
        if (text === undefined) return;
        dispatchEvent(Object.assign(new Event('paste'), {clipboardData: {getData: () => text}}));
        for (const type of ['keydown', 'keyup']) dispatchEvent(new KeyboardEvent(type, {code: 'KeyR'}));
    };
    console.log = (/** @type {string} */ line) => void (line.startsWith('levels ') && (print(line), ask_next()));
    console.error = error => print(`error ${error}`);
    new MutationObserver(async () => {
        const {state} = document.body.dataset, link = document.querySelector('a');
        if (state === 'running') return ask_next();
        print(`end ${link ? JSON.stringify(await (await fetch(link.href)).json()) : '{}'}`);
    }).observe(document.documentElement, {attributeFilter: ['data-state'], subtree: true});
}

/** @type {(timestamps: boolean, texts: string[]) => Promise<{lines: string[], report: any}>} */
async function run_probe(timestamps, texts) {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'tactus-')), site = path.join(folder, 'site');
    fs.cpSync(in_project('build/web/site/probe'), site, {recursive: true});
    fs.appendFileSync(
        path.join(site, 'index.html'), `<script>(${prepare})(${timestamps}, ${JSON.stringify(texts)})</script>`);
    const preferences = [
        'dom.webgpu.enabled', 'gfx.webgpu.force-enabled', 'gfx.webgpu.ignore-blocklist',
        'browser.dom.window.dump.enabled', 'network.dns.disabled'
    ];
    fs.writeFileSync(path.join(folder, 'user.js'), preferences.map(name => `user_pref("${name}", true);\n`).join(''));
    const {server, address} = await serve(site, 0);
    const page = `${address}?--frames=300&--target-fps=30&--report=report.json`;
    const browser = spawn(firefox, ['--headless', '--no-remote', '--profile', folder, page], {
        env: {
            ...process.env,
            HOME: folder,
            MOZ_HEADLESS_WIDTH: '500',
            MOZ_HEADLESS_HEIGHT: '200',
            MOZ_CRASHREPORTER_DISABLE: '1',
            LD_PRELOAD:
                ['libstdc++.so.6', 'libvulkan.so.1'].map(name => in_project(`.environment/lib/${name}`)).join(' '),
            VK_DRIVER_FILES: in_project('.environment/share/vulkan/icd.d/lvp_icd.x86_64.json'),
        },
        stdio: ['ignore', 'pipe', 'ignore'],
        // The command may be a script that starts the browser.
        detached: true,
    });
    const stop = () => browser.pid && process.kill(-browser.pid), deadline = setTimeout(stop, patience_ms);
    const closed = once(browser, 'close'), lines = [];
    try {
        for await (const line of createInterface(browser.stdout)) {
            if (line.startsWith('page: end ')) return {lines, report: JSON.parse(line.slice('page: end '.length))};
            if (line.startsWith('page: ')) lines.push(line.slice('page: '.length));
        }
        assert.fail(`Firefox ended before the game:\n${lines.join('\n')}`);
    } finally {
        clearTimeout(deadline);
        if (browser.exitCode === null && browser.signalCode === null) stop();
        browser.stdout.resume();
        await closed;
        server.close();
        fs.rmSync(folder, {recursive: true, maxRetries: 5});
    }
}

test('in Firefox, passes are timed by timestamps, and text is ordered as on the desktop', options, async t => {
    const {lines, report} = await run_probe(true, bidi_cases.map(([text]) => text));
    t.diagnostic(`GPU ${JSON.stringify(report.gpu_ms)}, frames ${JSON.stringify(report.frame_ms)}`);
    assert.deepEqual(lines.filter(line => line.startsWith('error ')), []);
    assert.ok(report.gpu_ms.p50 > 0 && report.passes.length > 0);
    const orders = lines.map((line, i) => in_visual_order(bidi_cases[i][0], line.split(' ').slice(2).map(Number)));
    assert.deepEqual(orders, bidi_cases.map(([, order]) => order));
});

test('in Firefox, a game runs without timestamps', options, async t => {
    const {lines, report} = await run_probe(false, []);
    t.diagnostic(`GPU ${JSON.stringify(report.gpu_ms)}, frames ${JSON.stringify(report.frame_ms)}`);
    assert.deepEqual([lines, report.frames, report.passes], [[], 300, []]);
});
