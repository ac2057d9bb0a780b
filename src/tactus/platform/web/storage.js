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
    try {
        for (const key of Object.keys(localStorage).filter(key => key.startsWith(`${prefix}${home}/`))) {
            const path = key.slice(prefix.length);
            FS.mkdirTree(path.slice(0, path.lastIndexOf('/')));
            FS.writeFile(path, Uint8Array.from(localStorage.getItem(key) ?? '', letter => letter.charCodeAt(0)));
        }
    } catch (error) {
        console.warn('the browser keeps nothing for this page:', error);
    }

    /**
     * Makes the stored `path` what `source` now is. The drafts of write_file are left out, or a file would need room
     * for two.
     * @type {(path: string, source?: string) => void}
     */
    function store(path, source = path) {
        if (!path.startsWith(`${home}/`) || path.includes('/.saving-')) return;
        const bytes = FS.analyzePath(source).exists ? FS.readFile(source) : undefined;
        try {
            bytes ? localStorage.setItem(prefix + path, as_text(bytes)) : localStorage.removeItem(prefix + path);
        } catch (error) {
            throw new FS.ErrnoError(/** @type {Error} */ (error).name === 'QuotaExceededError' ? no_space : no_access);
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

    const {close, rename, unlink} = FS;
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
