// Keeps the player's home folder in localStorage. Unlike IndexedDB it is written before the call returns, so a save
// that succeeded outlives the tab, and one that did not fit fails as on a full disk.

/** @import {Program} from '../../core/web/program.d.ts' */

/** Emscripten's HOME. */
const home = '/home/web_user';
/** Emscripten's values of errno. */
const no_access = 2, no_space = 51;

/**
 * A character for each byte.
 * @type {(bytes: Uint8Array) => string}
 */
const as_text = bytes => Array.from(bytes, byte => String.fromCharCode(byte)).join('');

/**
 * @param {Program} program
 * @param {string} game Tells games on one site apart.
 */
export function persist_home({FS}, game) {
    const prefix = `tactus 1 ${game} `;
    const {close, rename, stat, unlink} = FS;
    /**
     * What was stored of each file when this tab last read or wrote it.
     * @type {Map<string, string | null>}
     */
    const known = new Map();
    let busy = false;

    /**
     * Takes in what another tab, or an earlier visit, has stored.
     * @type {(path: string) => void}
     */
    function take_in(path) {
        if (busy || !path.startsWith(`${home}/`)) return;
        busy = true;
        try {
            const stored = localStorage.getItem(prefix + path);
            if (stored === (known.get(path) ?? null)) return;
            known.set(path, stored);
            if (stored === null) return unlink(path);
            FS.mkdirTree(path.slice(0, path.lastIndexOf('/')));
            FS.writeFile(path, Uint8Array.from(stored, letter => letter.charCodeAt(0)));
        } catch {
            // Storage that cannot be read has nothing to take in.
        } finally {
            busy = false;
        }
    }

    /** @type {(key: string | null) => void} */
    function take_in_key(key) {
        if (key?.startsWith(prefix)) take_in(key.slice(prefix.length));
    }

    try {
        Object.keys(localStorage).forEach(take_in_key);
    } catch (error) {
        console.warn('the browser keeps nothing for this page:', error);
    }
    addEventListener('storage', event => take_in_key(event.key));

    /**
     * Makes the stored `path` what `source` now is. The drafts of write_file are left out, or a file would need room
     * for two.
     * @type {(path: string, source?: string) => void}
     */
    function store(path, source = path) {
        if (busy || !path.startsWith(`${home}/`) || path.includes('/.saving-')) return;
        // Reading the file must not bring back what is about to be replaced.
        busy = true;
        try {
            const text = FS.analyzePath(source).exists ? as_text(FS.readFile(source)) : null;
            text === null ? localStorage.removeItem(prefix + path) : localStorage.setItem(prefix + path, text);
            known.set(path, text);
        } catch (error) {
            throw new FS.ErrnoError(/** @type {Error} */ (error).name === 'QuotaExceededError' ? no_space : no_access);
        } finally {
            busy = false;
        }
    }

    /**
     * The ends of the paths of the files at or under `path`.
     * @type {(path: string) => string[]}
     */
    function files_at(path) {
        if (!FS.isDir(FS.stat(path).mode)) return [''];
        const names = FS.readdir(path).filter(name => name !== '.' && name !== '..');
        return names.flatMap(name => files_at(`${path}/${name}`).map(rest => `/${name}${rest}`));
    }

    // Every read starts by asking after the file. The event alone would miss a page that was frozen meanwhile.
    FS.stat = (path, dont_follow) => {
        take_in(path);
        return stat(path, dont_follow);
    };
    FS.close = stream => {
        close(stream);
        if (stream.isWrite) store(stream.path);
    };
    FS.unlink = path => {
        unlink(path);
        store(path);
    };
    FS.rename = (from, to) => {
        const files = files_at(from);
        try {
            for (const file of files) store(to + file, from + file);
            rename(from, to);
        } catch (error) {
            for (const file of files) store(to + file);
            throw error;
        }
        for (const file of files) store(from + file);
    };
}
