// Loads a game into index.html, connects it to the browser, and says how it ends.
import {decode_pack, pack_part} from '../../assets/web/pack.js';
import {audio_part} from '../../audio/web/audio.js';
import {open_gpu} from '../../gpu/web/gpu.js';
import {sockets_part} from '../../sockets/web/sockets.js';
import {bidi_part} from '../../ui/web/bidi.js';
import {glyphs_part} from '../../ui/web/glyphs.js';

import {download, import_script} from './downloads.js';
import {frames_part} from './frames.js';
import {Refresh} from './refresh.js';
import {persist_home} from './storage.js';
import {Visibility} from './visibility.js';
import {window_part} from './window.js';

/** @import {Program} from '../../core/web/program.d.ts' */
/** @import {Download} from './downloads.js' */

/** @typedef {{name: string, loader: string, code: Download, assets?: Download, jolt?: Download}} Manifest */

const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(state: 'running' | 'ended' | 'failed', message?: string) => void} */
function show(state, message = '') {
    const now = document.body.dataset.state;
    if (now === 'failed' || (now === 'ended' && state === 'running')) return;
    document.body.dataset.state = state;
    element('message').textContent = message;
}

/**
 * What the page is doing while the game is not running yet.
 * @param {string} words
 */
function say(words) {
    if (document.body.dataset.state === 'loading') element('message').textContent = words;
}

/**
 * A line over the game, until the player closes it.
 * @param {string} words
 */
function notify(words) {
    element('notice').prepend(Object.assign(document.createElement('p'), {textContent: words}));
    element('notice').hidden = false;
}

/**
 * `?--quality=min&--load=2` as a command line. Parameters without dashes are those that sites add to links. Anyone can
 * make a link, so a value cannot lead into a folder, where the player's files are.
 */
function flags_in_address() {
    const flags = [...new URLSearchParams(location.search)]
                      .map(([name, value]) => value ? `${name}=${value}` : name)
                      .filter(flag => flag.startsWith('--'));
    const is_plain = (/** @type {string} */ flag) => /^(--[\w.=-]+|--relay=[\w.:/~[\]-]+)$/.test(flag);
    const name_of = (/** @type {string} */ flag) => /^--[\w-]{0,30}/.exec(flag)?.[0];
    const refused = new Set(flags.filter(flag => !is_plain(flag)).map(name_of));
    if (refused.size > 0)
        notify(`Ignored: ${[...refused].join(', ')}. A value may have only letters, digits and . _ -`);
    const idle = flags.map(name_of).filter(name => name === '--size' || name === '--display' || name === '--headless');
    if (idle.length > 0) notify(`Ignored: ${idle.join(', ')}. The game fills the page.`);
    return flags.filter(flag => is_plain(flag) && !idle.some(name => name === name_of(flag)));
}

/**
 * Links to what flags such as --report have written.
 * @param {Program} program
 */
function offer_files({FS}) {
    element('files').replaceChildren();
    for (const name of FS.readdir('/').filter(name => name !== 'assets.pack' && !FS.isDir(FS.stat(`/${name}`).mode))) {
        const href = URL.createObjectURL(new Blob([FS.readFile(`/${name}`)]));
        element('files').append(Object.assign(document.createElement('a'), {href, download: name, textContent: name}));
    }
}

/**
 * @param {Manifest} manifest
 * @param {() => GPUDevice} device
 */
async function download_all({loader, code, assets, jolt}, device) {
    const bar = /** @type {HTMLProgressElement} */ (element('progress'));
    bar.max = code.bytes + (assets?.bytes ?? 0) + (jolt?.bytes ?? 0);
    const arrived = (/** @type {number} */ bytes) => {
        bar.value += bytes;
        if (bytes > 0) say(bar.value < bar.max ? 'Downloading…' : 'Starting the game…');
    };
    const stalled = () => say('The download has stalled. Trying again…');
    const get = (/** @type {Download} */ file) => download(file, {arrived, stalled, compressed: true});
    const no_script = () => Promise.reject(
        new Error('The game\'s scripts could not be downloaded. Check the connection, and start again.'));
    return Promise.all([
        import(new URL(loader, location.href).href).catch(no_script),
        get(code).then(WebAssembly.compile),
        assets && get(assets).then(async pack => ({pack, decoded: await decode_pack(pack, device)})),
        jolt && Promise.all([
            import('../../physics/web/backend.js').catch(no_script),
            get(jolt).then(import_script).then(module => module.default()),
        ]),
    ]);
}

/** @param {Manifest} manifest */
export async function play(manifest) {
    const stops = /** @type {(() => void)[]} */ ([]);
    let last_error = '', printed = '', is_checked = true;
    /** @type {Program | undefined} */
    let started;
    /** @type {(state: 'ended' | 'failed', message: string) => void} */
    const end = (state, message) => {
        stops.splice(0).forEach(stop => stop());
        if (started) offer_files(started);
        show(state, message);
    };
    const failed = (/** @type {unknown} */ error) => {
        console.error(error);
        const told = error instanceof Error && !(error instanceof WebAssembly.RuntimeError);
        end('failed', told ? error.message : `The game has stopped: ${last_error || error}`);
    };
    /** A line with no word for its severity goes on from the one before. */
    let severity = 'error';
    const log = (/** @type {string} */ line) => {
        const [prefix = '', word = severity] = /^(note|warning|error): /.exec(line) ?? [];
        severity = word;
        if (line.includes('its hashes no longer apply')) is_checked = false;
        if (severity !== 'error') return severity === 'note' ? console.info(line) : console.warn(line);
        if (prefix || !last_error) last_error = line.slice(prefix.length);
        console.error(line);
    };

    try {
        const flags = flags_in_address(), gpu = await open_gpu(failed);
        const [loader, code, assets, physics] = await download_all(manifest, gpu.device);
        /** @type {Program} */
        const program = await loader.default({
            thisProgram: `./${manifest.name}`,
            printErr: log,
            print(/** @type {string} */ line) {
                console.log(line);
                if (document.body.dataset.state === 'loading') printed += `${line}\n`;
            },
            /** @type {(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void) => void} */
            instantiateWasm: (imports, receive) => void WebAssembly.instantiate(code, imports).then(receive, failed),
        });
        if (assets) program.FS.writeFile('/assets.pack', new Uint8Array(assets.pack), {canOwn: true});
        persist_home(program, manifest.name);
        const replay = flags.find(flag => flag.startsWith('--replay='))?.split('=')[1];
        const recording = replay && await download({path: replay, what: 'recording'}, {fresh: true});
        if (recording) program.FS.writeFile(replay, new Uint8Array(recording));

        const ended = (/** @type {number} */ exit_code) => {
            if (exit_code !== 0) return end('failed', `The game has stopped: ${last_error}`);
            if (flags.includes('--help')) {
                element('help').textContent = printed;
                return end('ended', 'Flags go in the address, as in ?--quality=min&--overlay');
            }
            const verdict = is_checked ? 'Every tick that ran matched the recording.' :
                                         'It is of another version of the game, so it was not checked.';
            end('ended', replay ? `The replay has ended. ${verdict}` : 'The game has ended.');
        };
        const refresh = new Refresh(), canvas = /** @type {HTMLCanvasElement} */ (element('canvas'));
        const visibility = new Visibility(canvas), audio = audio_part(program, visibility);
        const window = window_part(program, canvas, refresh, visibility, manifest.name);
        const frames = frames_part(
            program, gpu, refresh, visibility, {shown: () => show('running'), closing: window.close, ended, failed});
        stops.push(frames.stop, window.let_go, audio.close);
        program.parts =
            {audio, bidi: bidi_part(program), frames, glyphs: glyphs_part(program), gpu: gpu.part(program), window};
        program.parts.sockets = sockets_part(program);
        program.parts.pack = pack_part(program, assets?.decoded);
        if (physics) program.parts.physics = physics[0].physics_part(program, physics[1]);

        started = program;
        say('Preparing the graphics…');
        // It would not show while the game's setup runs.
        await new Promise(resolve => setTimeout(resolve, 20));
        try {
            ended(program.callMain(flags));
        } catch (error) {
            // This is how platform::run leaves main.
            if (!frames.has_started()) throw error;
        }
    } catch (error) {
        failed(error);
    }
}
