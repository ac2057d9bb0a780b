// Text through a 2D canvas, which measures and draws strings and never shows its glyphs. So a picture here is one
// cluster where letters keep their shapes, and a whole word where they join or reorder.

/** @import {Program} from '../../core/web/program.d.ts' */

/** @typedef {{text: string, fonts: number[], direction: CanvasDirection}} Picture */

const separate_letters =
    /^[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Common}\p{sc=Inherited}]*$/u;
const built_in_family = 'Roboto, Arial, sans-serif';
const emoji = /\p{Emoji_Presentation}|\ufe0f/u;

/** @param {Program} program */
export function glyphs_part(program) {
    const canvas = new OffscreenCanvas(1, 1), clusters = new Intl.Segmenter();
    const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext('2d', {willReadFrequently: true}));
    const families = [built_in_family, built_in_family], bold_fonts = new Set([1]);
    /** @type {Picture[]} */ const pictures = [];
    /** @type {Map<string, number>} */ const ids = new Map();
    let revision = 0, shaped = /** @type {number[][]} */ ([]), drawn = new Uint8ClampedArray(), coloured = false;

    /** @type {(fonts: number[], size: number, direction?: CanvasDirection) => void} */
    function use(fonts, size, direction = 'ltr') {
        const weight = bold_fonts.has(fonts[0]) ? 'bold' : 'normal';
        pen.font = `${weight} ${size}px ${[...fonts.map(font => families[font]), built_in_family].join()}`;
        pen.direction = direction;
        pen.textAlign = 'left';
    }

    /** @param {Picture} picture */
    function id_of(picture) {
        const key = JSON.stringify(picture), id = ids.get(key) ?? pictures.push(picture) - 1;
        ids.set(key, id);
        return id;
    }

    const width_of = (/** @type {string} */ text) => pen.measureText(text).width;

    return {
        /** @type {(address: number, bytes: number) => number} */
        add_font(address, bytes) {
            const family = `game-font-${families.length}`;
            const face = new FontFace(family, program.HEAPU8.slice(address, address + bytes), {weight: '1 1000'});
            face.loaded.then(() => ++revision, () => {});
            if (face.status === 'error') return -1;
            document.fonts.add(face);
            return families.push(family) - 1;
        },
        /** @param {number} font */
        bold_of(font) {
            bold_fonts.add(families.length);
            return families.push(families[font]) - 1;
        },
        revision: () => revision,

        /** @type {(font: number, size: number, address: number) => void} */
        metrics(font, size, address) {
            use([font], size);
            const {fontBoundingBoxAscent, fontBoundingBoxDescent} = pen.measureText('x');
            program.HEAPF32.set([fontBoundingBoxAscent, fontBoundingBoxDescent], address / 4);
        },

        /**
         * @type {(address: number, bytes: number, right_to_left: number, first_font: number, font_count: number,
         *     size: number) => number}
         */
        shape(address, bytes, right_to_left, first_font, font_count, size) {
            const word =
                new TextDecoder('utf-8', {ignoreBOM: true}).decode(program.HEAPU8.subarray(address, address + bytes));
            const fonts = [...program.HEAPU32.subarray(first_font / 4, first_font / 4 + font_count)];
            const direction = right_to_left ? 'rtl' : 'ltr';
            use(fonts, size, direction);
            let next_byte = 0;
            const pieces = Array.from(clusters.segment(word), ({segment: text}) => {
                const cluster = next_byte;
                next_byte += new TextEncoder().encode(text).length;
                return {text, cluster};
            });
            if (right_to_left) pieces.reverse();
            const whole = right_to_left || !separate_letters.test(word),
                  share = whole ? width_of(word) / pieces.length : 0;
            shaped = pieces.map(({text, cluster}, i) => {
                // The first glyph draws the word, and the others give the caret its places.
                if (whole) return [id_of({text: i === 0 ? word : '', fonts, direction}), cluster, share];
                const next = pieces[i + 1]?.text ?? '';
                return [id_of({text, fonts, direction}), cluster, width_of(text + next) - width_of(next)];
            });
            return shaped.length;
        },
        /** @type {(index: number, address: number) => void} */
        shaped_glyph: (index, address) => program.HEAPF64.set(shaped[index], address / 8),

        /** @type {(id: number, size: number, shift: number, address: number) => void} */
        draw(id, size, shift, address) {
            const {text, fonts, direction} = pictures[id];
            use(fonts, size, direction);
            const box = pen.measureText(text);
            const left = Math.floor(-box.actualBoundingBoxLeft) - 1, top = Math.floor(-box.actualBoundingBoxAscent) - 1;
            const width = Math.min(Math.ceil(box.actualBoundingBoxRight + shift) + 1 - left, 8192);
            const height = Math.ceil(box.actualBoundingBoxDescent) + 1 - top;
            if (!text.trim() || width <= 0 || height <= 0) {
                drawn = new Uint8ClampedArray();
                return program.HEAPF64.set([0, 0, 0, 0, 1], address / 8);
            }
            if (width > canvas.width || height > canvas.height) {
                [canvas.width, canvas.height] = [Math.max(width, canvas.width), Math.max(height, canvas.height)];
                use(fonts, size, direction);  // resizing resets the pen
            }
            pen.clearRect(0, 0, width, height);
            pen.fillStyle = 'white';
            // The order is settled, and the canvas must not find another.
            pen.fillText(direction === 'rtl' ? `\u202e${text}` : text, shift - left, -top);
            drawn = pen.getImageData(0, 0, width, height).data;
            coloured = emoji.test(text);
            program.HEAPF64.set([left, top, width, height, coloured ? 4 : 1], address / 8);
        },
        /** @param {number} address */
        copy_coverage(address) {
            if (!coloured) {
                for (let i = 0; i < drawn.length / 4; ++i) program.HEAPU8[address + i] = drawn[4 * i + 3];
                return;
            }
            drawn.forEach((byte, i) => program.HEAPU8[address + i] = i % 4 === 3 ? byte : byte * drawn[i | 3] / 255);
        },
    };
}
