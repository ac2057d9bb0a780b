// The canvas as a window: its size, pointer lock, full screen, text entry and the clipboard.
import {Input} from './input.js';

/** @import {Program} from '../../core/web/program.d.ts' */

/**
 * @param {Program} program
 * @param {HTMLCanvasElement} canvas
 * @param {import('./refresh.js').Refresh} refresh
 * @param {import('./visibility.js').Visibility} visibility
 * @param {string} default_title What the engine calls a game that names no title. The page has a better one.
 */
export function window_part(program, canvas, refresh, visibility, default_title) {
    // Input methods and on-screen keyboards work only on a real field.
    const field = /** @type {HTMLTextAreaElement} */ (document.getElementById('typing'));
    const safe_area = /** @type {HTMLElement} */ (document.getElementById('safe-area'));
    const input = new Input(canvas, field, visibility);
    let wants_lock = false, wants_fullscreen = false, wants_text = false, closing = false, clipboard = '', display = '';

    /** Browsers grant these only just after a click or a key, so each of those asks again. */
    function ask() {
        const refused = () => {};
        if (wants_text) field.focus();
        if (!navigator.userActivation.isActive) return;
        if (wants_lock && !document.pointerLockElement) canvas.requestPointerLock?.()?.catch(refused);
        if (wants_fullscreen) document.documentElement.requestFullscreen?.().catch(refused);
    }
    canvas.addEventListener('pointerup', ask);
    addEventListener('keydown', event => event.code !== 'Escape' && ask());
    document.addEventListener('fullscreenchange', () => wants_fullscreen = false);
    document.addEventListener('pointerlockchange', () => {
        // The browser keeps the Escape that ends a lock to itself, and games open their menus with it.
        if (wants_lock && !document.pointerLockElement && document.hasFocus()) input.tap('Escape');
        if (!wants_lock && document.pointerLockElement) document.exitPointerLock();
    });
    addEventListener('paste', event => {
        clipboard = event.clipboardData?.getData('text/plain') ?? '';
        event.preventDefault();
    });

    return {
        close: () => void (closing = true),
        let_go() {
            wants_lock = wants_text = false;
            input.listening.abort();
            document.exitPointerLock?.();
        },

        /** @param {number} address */
        read_state(address) {
            const now_on = `${screen.width} ${screen.height} ${devicePixelRatio}`;
            if (display !== now_on) refresh.reset();
            display = now_on;
            const {width, height} = canvas.getBoundingClientRect();
            // Beyond this side a texture needs more than core WebGPU.
            const scale = input.scale = Math.min(devicePixelRatio, 8192 / Math.max(width, height));
            const flags = [visibility.hidden, document.fullscreenElement !== null, closing].map(Number);
            const pixels = (/** @type {number} */ length) => Math.max(0, Math.round(length * scale));
            const {left, top, right, bottom} = safe_area.getBoundingClientRect();
            const insets = [left, top, width - right, height - bottom].map(pixels);
            program.HEAPF64.set([pixels(width), pixels(height), scale, refresh.hz, ...flags, ...insets], address / 8);
        },
        gather_events: () => input.read_gamepads(),
        /** @param {number} address */
        next_event(address) {
            const event = input.events.shift();
            if (event) program.HEAPF64.set(event, address / 8);
            return event !== undefined;
        },

        /** @type {(relative_mouse: number, text_entry: number) => void} */
        set_input_mode(relative_mouse, text_entry) {
            [wants_lock, wants_text] = [relative_mouse !== 0, text_entry !== 0];
            if (!wants_lock && document.pointerLockElement) document.exitPointerLock();
            if (!wants_text) field.blur();
            ask();
        },
        /** @param {number} fullscreen */
        set_fullscreen(fullscreen) {
            wants_fullscreen = fullscreen !== 0 && !document.fullscreenElement;
            if (!fullscreen && document.fullscreenElement) document.exitFullscreen();
            ask();
        },
        /** @param {number} address */
        set_title(address) {
            const title = program.UTF8ToString(address);
            if (title !== default_title) document.title = title;
        },

        /** @type {(x: number, y: number, width: number, height: number) => void} */
        set_text_area(x, y, width, height) {
            const pixels = (/** @type {number} */ length) => `${length / input.scale}px`;
            Object.assign(field.style, {left: pixels(x), top: pixels(y), width: pixels(width), height: pixels(height)});
        },
        rumble: input.rumble.bind(input),

        /** A page sees the system's clipboard only as the player pastes, which is when games ask. */
        clipboard: () => program.stringToNewUTF8(clipboard),
        /** @param {number} address */
        set_clipboard(address) {
            clipboard = program.UTF8ToString(address);
            navigator.clipboard.writeText(clipboard).catch(() => {});
        },
    };
}
