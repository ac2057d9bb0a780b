// Opens the sites of the browser build in Chromium, and watches what they show, play and print.
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {readFile} from 'node:fs/promises';
import {createRequire} from 'node:module';
import {after} from 'node:test';
import {setTimeout as sleep} from 'node:timers/promises';
import {fileURLToPath} from 'node:url';

import {serve} from '../../cmake/web/serve.js';

/** @import {BrowserContextOptions, Page} from 'playwright-core' */
/** @typedef {{width: number, height: number, rgba: Buffer}} Picture */
/** @typedef {{state: string} & Record<'left' | 'right', {peak: number, hertz: number}>} Sound */

/** It only stops a test that would hang. */
let patience_ms = 240_000;

export const in_project = (/** @type {string} */ path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** @type {typeof import('playwright-core')} */
const {chromium} = createRequire(in_project('.web-environment/packages/'))('playwright-core');
const {server, address} = await serve(in_project('build/web/site'), 0);
const browser = await chromium.launch({
    executablePath: process.env.TACTUS_CHROMIUM ?? execFileSync('which', ['chromium'], {encoding: 'utf8'}).trim(),
    // Without either --use flag, frames run and the canvas stays blank.
    args: [
        '--enable-unsafe-webgpu', '--enable-features=Vulkan', '--use-angle=swiftshader', '--use-vulkan=swiftshader',
        '--disable-gpu-watchdog', '--disable-quic', '--no-first-run', '--disable-background-networking',
        '--disable-component-update', '--disable-sync', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'
    ],
});
after(async () => {
    await browser.close();
    server.close();
});

/**
 * Runs in the page, and tells the console of its state, its frames and its sound. Asking the page would count as the
 * player's touch.
 */
function spy() {
    addEventListener('DOMContentLoaded', () => {
        const tell = () => console.log(`state ${document.body.dataset.state}`);
        new MutationObserver(tell).observe(document.body, {attributeFilter: ['data-state']});
        tell();
    });
    let frames_left = Infinity;
    const {getCurrentTexture} = GPUCanvasContext.prototype;
    GPUCanvasContext.prototype.getCurrentTexture = function() {
        console.log('frame');
        if (--frames_left === 0) console.log('held');
        return getCurrentTexture.call(this);
    };
    addEventListener('allow', event => frames_left = /** @type {CustomEvent} */ (event).detail);
    const request = requestAnimationFrame;
    globalThis.requestAnimationFrame = run =>
        request(stamp => frames_left > 0 ? run(stamp) : requestAnimationFrame(run));
    globalThis.AudioContext = class extends AudioContext {
        #input = new GainNode(this, {channelCount: 2, channelCountMode: 'explicit'});

        constructor() {
            super();
            console.log('audio opened');
            const sides = this.#input.connect(new ChannelSplitterNode(this, {numberOfOutputs: 2}));
            const ears = [0, 1].map(side => /** @type {AnalyserNode} */ (sides.connect(new AnalyserNode(this), side)));
            this.#input.connect(super.destination);
            setInterval(() => {
                const heard = ears.map(ear => {
                    const samples = new Float32Array(ear.fftSize);
                    ear.getFloatTimeDomainData(samples);
                    const rises = samples.filter((sample, i) => sample > 0 && samples[i - 1] <= 0).length;
                    return {peak: Math.max(...samples), hertz: rises * this.sampleRate / samples.length};
                });
                console.log(`sound ${JSON.stringify({state: this.state, left: heard[0], right: heard[1]})}`);
            }, 40);
        }

        get destination() {
            return /** @type {AudioDestinationNode} */ (/** @type {AudioNode} */ (this.#input));
        }
    };
}

/**
 * Waits until `found` gives something.
 * @template T
 * @param {() => T | Promise<T>} found
 * @param {() => string} complaint
 */
export async function eventually(found, complaint) {
    for (const end = Date.now() + patience_ms; Date.now() < end; await sleep(25)) {
        const result = await found();
        if (result) return result;
    }
    patience_ms = 10_000;  // the steps after a failed one may well fail too
    assert.fail(complaint());
}

export class Visit {
    /** @type {string[]} */ lines = [];
    /** What a player's console would show in red, and the browser's own warnings. */
    /** @type {string[]} */ errors = [];
    /** @type {string[]} */ downloads = [];
    lines_read = 0;
    frames = 0;

    /** @param {Page} page */
    constructor(page) {
        this.page = page;
        page.on('console', message => {
            const line = message.text(), type = message.type();
            line === 'frame' ? ++this.frames : this.lines.push(line);
            if (type === 'error' || (type === 'warning' && !line.startsWith('warning: '))) this.errors.push(line);
        });
        page.on('pageerror', error => this.errors.push(String(error)));
        page.on('request', request => request.url().startsWith('http') && this.downloads.push(request.url()));
    }

    /**
     * Waits for a line after the last one that was waited for.
     * @param {string | RegExp | ((line: string) => boolean)} wanted
     */
    async prints(wanted) {
        const fits = typeof wanted === 'function' ?
            wanted :
            (/** @type {string} */ line) => typeof wanted === 'string' ? line === wanted : wanted.test(line);
        const complaint = () =>
            `no line was ${wanted}:\n${this.lines.filter(line => !line.startsWith('sound ')).slice(-30).join('\n')}`;
        return eventually(() => {
            while (this.lines_read < this.lines.length) {
                const line = this.lines[this.lines_read++];
                if (fits(line)) return line;
                assert.notEqual(line, 'state failed', complaint());
            }
        }, complaint);
    }

    /**
     * Lets the game draw this many more frames, and then withholds the display's refreshes.
     * @param {number} count
     */
    async step(count) {
        await this.page.evaluate(detail => dispatchEvent(new CustomEvent('allow', {detail})), count);
        await this.prints(/^(held|state ended)$/);
    }

    /** @returns {Sound[]} */
    get heard() {
        return this.lines.filter(line => line.startsWith('sound ')).map(line => JSON.parse(line.slice(6)));
    }

    /** @param {(sound: Sound) => boolean} wanted */
    sounds(wanted) {
        return this.prints(line => line.startsWith('sound ') && wanted(JSON.parse(line.slice(6))));
    }

    message() {
        return this.page.locator('#message').innerText();
    }

    /** The canvas as the player sees it. */
    async picture() {
        return this.decode(await this.page.screenshot({style: 'main { display: none !important }'}));
    }

    /**
     * @param {Buffer} png
     * @returns {Promise<Picture>}
     */
    async decode(png) {
        const {width, height, pixels} = await this.page.evaluate(async base64 => {
            const file = new Blob([Uint8Array.from(atob(base64), letter => letter.charCodeAt(0))]);
            const image = await createImageBitmap(file), {width, height} = image;
            const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (
                new OffscreenCanvas(width, height).getContext('2d', {willReadFrequently: true}));
            pen.drawImage(image, 0, 0);
            const bytes = pen.getImageData(0, 0, width, height).data;
            return {width, height, pixels: btoa(Array.from(bytes, byte => String.fromCharCode(byte)).join(''))};
        }, png.toString('base64'));
        return {width, height, rgba: Buffer.from(pixels, 'base64')};
    }

    /**
     * A file that the game wrote as it ended.
     * @param {string} name
     */
    async written(name) {
        const [file] =
            await Promise.all([this.page.waitForEvent('download'), this.page.getByRole('link', {name}).click()]);
        return readFile(await file.path());
    }

    report() {
        return this.written('report.json').then(file => JSON.parse(file.toString()));
    }
}

/**
 * Opens `site` in a profile of its own, which ends with the test.
 * @param {{after(action: () => Promise<void>): void}} test
 * @param {string} site With its flags, as in "hello/?--frames=1".
 * @param {BrowserContextOptions & {prepare?: (page: Page) => Promise<unknown>}} options
 */
export async function visit(test, site, {prepare, ...options} = {}) {
    const context = await browser.newContext({viewport: {width: 160, height: 90}, ...options});
    test.after(() => context.close());
    context.setDefaultTimeout(patience_ms);
    await context.addInitScript(spy);
    const opened = new Visit(await context.newPage());
    await prepare?.(opened.page);
    await opened.page.goto(address + site, {waitUntil: 'commit'});
    return opened;
}

/** @type {(picture: Picture, across: number, down: number) => number[]} */
export function colour_at({width, height, rgba}, across, down) {
    const at = 4 * (Math.floor(down * height) * width + Math.floor(across * width));
    return [...rgba.subarray(at, at + 3)];
}

/**
 * The mean difference of a channel out of 255, and the share of channels that differ by more than 16.
 * @type {(one: Picture, other: Picture) => {mean: number, far: number}}
 */
export function difference(one, other) {
    assert.deepEqual([one.width, one.height], [other.width, other.height]);
    const gaps = one.rgba.map((value, i) => Math.abs(value - other.rgba[i])).filter((_, i) => i % 4 !== 3);
    return {
        mean: gaps.reduce((a, b) => a + b, 0) / gaps.length,
        far: gaps.filter(gap => gap > 16).length / gaps.length
    };
}

/**
 * The share of the pixels in a part of the picture that are within 24 of a colour. The part is in shares too.
 * @type {(picture: Picture, colour: number, part: {left: number, top: number, right: number, bottom: number}) =>
 *     number}
 */
export function share_of(picture, colour, {left, top, right, bottom}) {
    const wanted = [colour >> 16, colour >> 8 & 255, colour & 255];
    let near = 0, all = 0;
    for (let y = top; y < bottom; y += 1 / picture.height) {
        for (let x = left; x < right; x += 1 / picture.width, ++all) {
            if (colour_at(picture, x, y).every((value, i) => Math.abs(value - wanted[i]) <= 24)) ++near;
        }
    }
    return near / all;
}

/** @type {(picture: Picture) => number} */
export const colours_in = ({rgba}) =>
    new Set(Array.from({length: rgba.length / 4}, (_, i) => rgba.readUInt32LE(4 * i))).size;

/**
 * Waits until just these of red, green and blue are bright at a place from 0 to 1 across and down.
 * @param {Awaited<ReturnType<typeof visit>>} game
 * @param {number} across
 * @param {number} down
 * @param {boolean[]} bright
 */
export function eventually_bright(game, across, down, bright) {
    return eventually(
        async () =>
            colour_at(await game.picture(), across, down).every((value, i) => bright[i] ? value > 150 : value < 90),
        () => `the picture at ${across}, ${down} is not bright in just ${bright}`);
}
