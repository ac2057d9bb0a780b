// Embedding levels from the browser's own bidirectional algorithm. No call gives them, but SVG text says where each
// letter lies and starts, and the lowest levels that would put the letters there serve as well as the true ones.

/** @import {Program} from '../../core/web/program.d.ts' */

/**
 * Letters that the browser draws as one, from the code point `first` up to `end`.
 * @typedef {{first: number, end: number, x: number, right_to_left: boolean}} Cluster
 */

const deepest_level = 125;

/**
 * Those that take room, in the order of reading.
 * @type {(line: SVGTextElement, text: string) => Cluster[]}
 */
function measure_clusters(line, text) {
    const clusters = /** @type {Cluster[]} */ ([]), measurable = line.getNumberOfChars();
    let end = 0, index = 0;
    for (const {segment} of new Intl.Segmenter().segment(text)) {
        const first = end;
        end += [...segment].length;
        // Firefox does not count these.
        if (measurable < text.length && /^[\p{Bidi_Control}\xad]$/u.test(segment)) continue;
        if (index >= measurable) break;
        const box = line.getExtentOfChar(index), start = line.getStartPositionOfChar(index).x;
        index += segment.length;
        if (box.width === 0) continue;
        const x = box.x + box.width / 2, last = clusters.at(-1);
        if (last?.x === x) {
            last.end = end;  // a ligature
        } else {
            clusters.push({first, end, x, right_to_left: start > x});
        }
    }
    return clusters;
}

/**
 * Cuts the clusters wherever all before lie behind all after, in the direction of `level`. A piece that cannot be cut
 * has been reversed, so it is deeper. What takes no room stays at the level of the cut that it lies in.
 * @type {(clusters: Cluster[], level: number, levels: Uint32Array) => void}
 */
function assign_levels(clusters, level, levels) {
    const right_to_left = level % 2 === 1, along = clusters.map(({x}) => right_to_left ? -x : x);
    const least_from = [...along, Infinity];
    for (let i = along.length - 1; i >= 0; --i) least_from[i] = Math.min(along[i], least_from[i + 1]);
    for (let first = 0, last = 0, furthest = -Infinity; last < clusters.length; ++last) {
        furthest = Math.max(furthest, along[last]);
        if (furthest > least_from[last + 1]) continue;
        const piece = clusters.slice(first, last + 1);
        first = last + 1;
        if (level === deepest_level || (piece.length === 1 && piece[0].right_to_left === right_to_left)) continue;
        levels.fill(level + 1, piece[0].first, clusters[last].end);
        assign_levels(piece, level + 1, levels);
    }
}

/** @param {Program} program */
export function bidi_part(program) {
    const svg = 'http://www.w3.org/2000/svg', box = Object.assign(document.createElement('div'), {dir: 'auto'});
    const line =
        box.appendChild(document.createElementNS(svg, 'svg')).appendChild(document.createElementNS(svg, 'text'));
    box.style.cssText = 'position: fixed; visibility: hidden';
    line.style.cssText = 'white-space: pre; font: 100px sans-serif; font-kerning: none';
    line.setAttributeNS('http://www.w3.org/XML/1998/namespace', 'xml:space', 'preserve');
    document.body.append(box);

    return {
        /**
         * Replaces code points by their levels, and returns whether they run from right to left.
         * @type {(address: number, count: number) => boolean}
         */
        resolve(address, count) {
            const numbers = program.HEAPU32.subarray(address / 4, address / 4 + count);
            const text = Array.from(numbers, code => String.fromCodePoint(code)).join('');
            line.textContent = text;
            const level = getComputedStyle(box).direction === 'rtl' ? 1 : 0;
            assign_levels(measure_clusters(line, text), level, numbers.fill(level));
            line.textContent = '';
            return level === 1;
        },
    };
}
