// Loads a game into index.html, connects it to the browser, and says how it ends.
import {audio_part} from '../../audio/web/audio.js';
import {open_gpu} from '../../gpu/web/gpu.js';
import {glyphs_part} from '../../ui/web/glyphs.js';

import {download, download_compressed, import_script} from './downloads.js';
import {frames_part, Refresh} from './frames.js';
import {persist_home} from './storage.js';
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
 * `?--quality=min&--load=2` as a command line. Parameters without dashes are those that sites add to links. Anyone can
 * make a link, so a value cannot lead into a folder, where the player's files are.
 */
function flags_in_address() {
    return [...new URLSearchParams(location.search)]
        .map(([name, value]) => value ? `${name}=${value}` : name)
        .filter(flag => /^--[\w.=-]+$/.test(flag));
}

/**
 * Links to what flags such as --report have written.
 * @param {Program} program
 */
function offer_files({FS}) {
    for (const name of FS.readdir('/').filter(name => name !== 'assets.pack' && !FS.isDir(FS.stat(`/${name}`).mode))) {
        const href = URL.createObjectURL(new Blob([FS.readFile(`/${name}`)]));
        element('files').append(Object.assign(document.createElement('a'), {href, download: name, textContent: name}));
    }
}

/** @param {Manifest} manifest */
async function download_all({loader, code, assets, jolt}) {
    const bar = /** @type {HTMLProgressElement} */ (element('progress'));
    bar.max = code.bytes + (assets?.bytes ?? 0) + (jolt?.bytes ?? 0);
    const get = (/** @type {Download} */ file) => download_compressed(file, bytes => bar.value += bytes);
    const no_script = () => Promise.reject(new Error('The game\'s scripts could not be downloaded.'));
    return Promise.all([
        import(new URL(loader, location.href).href).catch(no_script),
        get(code).then(WebAssembly.compile),
        assets && get(assets),
        jolt && Promise.all([
            import('../../physics/web/backend.js').catch(no_script),
            get(jolt).then(import_script).then(module => module.default()),
        ]),
    ]);
}

/** @param {Manifest} manifest */
export async function play(manifest) {
    const stops = /** @type {(() => void)[]} */ ([]);
    let last_error = '';
    /** @type {(state: 'ended' | 'failed', message: string) => void} */
    const end = (state, message) => {
        stops.splice(0).forEach(stop => stop());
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
        if (severity !== 'error') return severity === 'note' ? console.info(line) : console.warn(line);
        if (prefix || !last_error) last_error = line.slice(prefix.length);
        console.error(line);
    };

    try {
        const gpu = await open_gpu(failed);
        const [loader, code, assets, physics] = await download_all(manifest);
        /** @type {Program} */
        const program = await loader.default({
            thisProgram: `./${manifest.name}`,
            printErr: log,
            /** @type {(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void) => void} */
            instantiateWasm: (imports, receive) => void WebAssembly.instantiate(code, imports).then(receive, failed),
        });
        if (assets) program.FS.writeFile('/assets.pack', new Uint8Array(assets), {canOwn: true});
        persist_home(program, manifest.name);
        const flags = flags_in_address(), replay = flags.find(flag => flag.startsWith('--replay='))?.split('=')[1];
        if (replay) program.FS.writeFile(replay, new Uint8Array(await download({path: replay, what: 'recording'})));

        const ended = (/** @type {number} */ exit_code) => {
            offer_files(program);
            exit_code === 0 ? end('ended', 'The game has ended.') :
                              end('failed', `The game has stopped: ${last_error}`);
        };
        const refresh = new Refresh(), canvas = /** @type {HTMLCanvasElement} */ (element('canvas'));
        const window = window_part(program, canvas, refresh, manifest.name), audio = audio_part(program);
        const frames =
            frames_part(program, gpu, refresh, {shown: () => show('running'), closing: window.close, ended, failed});
        stops.push(frames.stop, window.let_go, audio.close);
        program.parts = {audio, frames, glyphs: glyphs_part(program), gpu: gpu.part(program), window};
        if (physics) program.parts.physics = physics[0].physics_part(program, physics[1]);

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
