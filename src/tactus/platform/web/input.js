// Turns the browser's events into the engine's InputEvent.

// clang-format off
/** InputEvent::Kind and Control::Kind. */
const kinds = {
    press: 0, release: 1, repeat: 2, axis: 3, character: 4, mouse_move: 5, wheel: 6,
    touch_begin: 7, touch_move: 8, touch_end: 9, gamepad_connected: 10, gamepad_disconnected: 11, focus_lost: 12,
};
const controls = {key: 0, mouse_button: 1, gamepad_button: 2, gamepad_axis: 3};

/** In the order of Key, from 4 and from 224. */
const plain_keys = [
    ...Array.from('ABCDEFGHIJKLMNOPQRSTUVWXYZ', letter => `Key${letter}`),
    ...Array.from('1234567890', digit => `Digit${digit}`),
    'Enter', 'Escape', 'Backspace', 'Tab', 'Space', 'Minus', 'Equal', 'BracketLeft', 'BracketRight', 'Backslash',
    'IntlHash', 'Semicolon', 'Quote', 'Backquote', 'Comma', 'Period', 'Slash', 'CapsLock',
    ...Array.from({length: 12}, (_, i) => `F${i + 1}`),
    'PrintScreen', 'ScrollLock', 'Pause', 'Insert', 'Home', 'PageUp', 'Delete', 'End', 'PageDown',
    'ArrowRight', 'ArrowLeft', 'ArrowDown', 'ArrowUp', 'NumLock',
    ...['Divide', 'Multiply', 'Subtract', 'Add', 'Enter', ...'1234567890', 'Decimal'].map(name => `Numpad${name}`),
    'IntlBackslash', 'ContextMenu',
];
const modifier_keys = ['Left', 'Right'].flatMap(side => ['Control', 'Shift', 'Alt', 'Meta'].map(name => name + side));
// clang-format on
const keys = new Map(plain_keys.map((name, i) => [name, 4 + i]));
modifier_keys.forEach((name, i) => keys.set(name, 224 + i));

/** The places of MouseButton in `buttons`, and of GamepadButton in the standard layout. */
const mouse_bits = [1, 4, 2, 8, 16], gamepad_buttons = [0, 1, 2, 3, 8, 16, 9, 10, 11, 4, 5, 12, 13, 14, 15];
const most_gamepads = 8;
/** InputEvent::by_finger. */
const by_finger = 1;

/** @type {(event: KeyboardEvent) => boolean} */
const is_for_browser = event => event.ctrlKey || event.metaKey || ['F5', 'F11', 'F12'].includes(event.code) ||
    (event.altKey && ['ArrowLeft', 'ArrowRight', 'Home'].includes(event.code)) ||
    // A keyboard's user must be able to leave a game that is a part of another page.
    (event.code === 'Tab' && window.parent !== window && !document.pointerLockElement && !document.fullscreenElement);

export class Input {
    /** In the order that window.cpp reads. */
    /** @type {number[][]} */ events = [];
    /** Pixels of the canvas to each of the page's. */
    scale = 1;
    mouse_buttons = 0;
    /** @type {Set<string>} */ held_keys = new Set();
    /** By the engine's number. */
    /** @type {({index: number, buttons: boolean[], axes: number[]} | undefined)[]} */ gamepads =
        Array(most_gamepads).fill(undefined);
    listening = new AbortController();

    /**
     * @param {HTMLCanvasElement} canvas
     * @param {HTMLTextAreaElement} field It has the focus while the game wants text.
     * @param {import('./visibility.js').Visibility} visibility
     */
    constructor(canvas, field, visibility) {
        this.canvas = canvas;
        const options = {signal: this.listening.signal, passive: false};
        addEventListener('keydown', event => this.on_key(event, event.target === field), options);
        addEventListener('keyup', event => this.on_key(event, event.target === field), options);
        addEventListener('blur', () => this.lose_focus(), options);
        visibility.addEventListener('change', () => visibility.hidden && this.lose_focus(), options);
        for (const type of /** @type {const} */ (['pointerdown', 'pointermove', 'pointerup', 'pointercancel'])) {
            canvas.addEventListener(type, event => this.on_pointer(event), options);
        }
        canvas.addEventListener('wheel', event => this.on_wheel(event), options);
        canvas.addEventListener('contextmenu', event => event.preventDefault(), options);
        // The side buttons would leave the page.
        canvas.addEventListener('mouseup', event => event.preventDefault(), options);

        const take_text = () => {
            for (const letter of field.value.replaceAll('\n', '')) this.add('character', {id: letter.codePointAt(0)});
            field.value = '';
        };
        field.addEventListener('input', event => /** @type {InputEvent} */ (event).isComposing || take_text(), options);
        field.addEventListener('compositionend', take_text, options);
    }

    /**
     * @param {keyof typeof kinds} kind
     * @param {{control?: keyof typeof controls, code?: number, gamepad?: number, id?: number, at?: number[],
     *     value?: number[]}} details
     */
    add(kind, {control = 'key', code = 0, gamepad = -1, id = 0, at = [0, 0], value = [0, 0]}) {
        this.events.push([kinds[kind], controls[control], code, gamepad, id, ...at, ...value]);
    }

    /** @param {string} name */
    tap(name) {
        if (this.held_keys.has(name)) return;
        this.add('press', {code: keys.get(name)});
        this.add('release', {code: keys.get(name)});
    }

    lose_focus() {
        this.mouse_buttons = 0;
        this.held_keys.clear();
        this.add('focus_lost', {});
    }

    /**
     * @param {KeyboardEvent} event
     * @param {boolean} typing
     */
    on_key(event, typing) {
        // On-screen keyboards name no place.
        const name = event.code || event.key, code = keys.get(name);
        if (code === undefined || (event.isComposing && event.type === 'keydown')) return;
        const may_type = typing && name !== 'Tab' && !/^F\d/.test(name);
        if (!may_type && !is_for_browser(event)) event.preventDefault();
        if (event.type === 'keydown') {
            this.held_keys.add(name);
            return this.add(event.repeat ? 'repeat' : 'press', {code});
        }
        // macOS reports no release of a key while Command is down.
        const hidden = name.startsWith('Meta') ? [...this.held_keys].filter(held => !modifier_keys.includes(held)) : [];
        for (const released of [...hidden, name]) {
            if (this.held_keys.delete(released)) this.add('release', {code: keys.get(released)});
        }
    }

    /** @param {PointerEvent} event */
    on_pointer(event) {
        const at = [event.offsetX * this.scale, event.offsetY * this.scale], down = event.type === 'pointerdown';
        if (down && !document.pointerLockElement) this.canvas.setPointerCapture(event.pointerId);
        if (event.pointerType === 'touch') {
            const kind = down ? 'touch_begin' : event.type === 'pointermove' ? 'touch_move' : 'touch_end';
            this.add(kind, {id: event.pointerId >>> 0, at});
        }
        // As on a desktop, the first finger is the mouse too.
        if (!event.isPrimary) return;
        const id = event.pointerType === 'touch' ? by_finger : 0;
        if (event.type !== 'pointercancel') this.add('mouse_move', {id, at, value: [event.movementX, event.movementY]});
        mouse_bits.forEach((bit, code) => {
            if (!((event.buttons ^ this.mouse_buttons) & bit)) return;
            this.add(event.buttons & bit ? 'press' : 'release', {control: 'mouse_button', code, id});
        });
        this.mouse_buttons = event.buttons;
    }

    /** @param {WheelEvent} event */
    on_wheel(event) {
        if (event.ctrlKey) return;  // zooms the page
        event.preventDefault();
        const notch = [100, 3, 1][event.deltaMode];  // in pixels, lines and pages
        this.add('wheel', {value: [event.deltaX / notch, -event.deltaY / notch]});
    }

    /**
     * @param {number} gamepad The engine's number, or -1 for all.
     * @param {number} low
     * @param {number} high
     * @param {number} milliseconds
     */
    rumble(gamepad, low, high, milliseconds) {
        const within = (/** @type {number} */ value, /** @type {number} */ most) =>
            Math.min(Math.max(value || 0, 0), most);
        // Browsers refuse an effect of more than five seconds.
        const effect = {
            strongMagnitude: within(low, 1),
            weakMagnitude: within(high, 1),
            duration: within(milliseconds, 5000)
        };
        this.gamepads.forEach((known, number) => {
            if (!known || (gamepad >= 0 && gamepad !== number)) return;
            navigator.getGamepads()[known.index]?.vibrationActuator?.playEffect('dual-rumble', effect).catch(() => {});
        });
    }

    /** Browsers have no events for buttons and sticks. */
    read_gamepads() {
        // A frame in another page may be denied them.
        let present = /** @type {Gamepad[]} */ ([]);
        try {
            present = navigator.getGamepads().filter(pad => pad !== null).filter(pad => pad.mapping === 'standard');
        } catch {
        }
        this.gamepads.forEach((known, id) => {
            if (!known || present.some(pad => pad.index === known.index)) return;
            this.gamepads[id] = undefined;
            this.add('gamepad_disconnected', {id});
        });
        for (const pad of present) {
            let gamepad = this.gamepads.findIndex(known => known?.index === pad.index);
            if (gamepad < 0 && (gamepad = this.gamepads.indexOf(undefined)) >= 0)
                this.add('gamepad_connected', {id: gamepad});
            if (gamepad < 0) continue;
            const before = this.gamepads[gamepad];
            const buttons = gamepad_buttons.map(place => pad.buttons[place]?.pressed ?? false);
            const axes = [
                pad.axes[0], -pad.axes[1], pad.axes[2], -pad.axes[3], pad.buttons[6]?.value, pad.buttons[7]?.value
            ].map(value => value || 0);
            buttons.forEach((down, code) => {
                if (down === (before?.buttons[code] ?? false)) return;
                this.add(down ? 'press' : 'release', {control: 'gamepad_button', code, gamepad});
            });
            axes.forEach((value, code) => {
                if (value === (before?.axes[code] ?? 0)) return;
                this.add('axis', {control: 'gamepad_axis', code, gamepad, value: [value, 0]});
            });
            this.gamepads[gamepad] = {index: pad.index, buttons, axes};
        }
    }
}
