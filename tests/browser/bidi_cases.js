// Texts with their letters from left to right, as tests/ui/text_test.cpp expects them of FriBidi.

// By number, so that no editor reorders them.
const [a, b, alef, lam] = '\u05d0\u05d1\u0627\u0644', [lrm, rlo, lri, rli, pdi] = '\u200e\u202e\u2066\u2067\u2069';

export const bidi_cases = [
    [`${a} x(y) ${b}`, `${b}x(y)${a}`],
    [`${a} 1-2`, `1-2${a}`],
    [`${alef} 1-2`, `2-1${alef}`],
    [`x ${a}${b} 12`, `x12${b}${a}`],
    [`x ${rli}${a}${b}${pdi} 12`, `x${b}${a}12`],
    [`x${rlo}abc`, 'xcba'],
    [`${a}${lri}x${a}${b}y${pdi}${b}`, `${b}x${b}${a}y${a}`],
    [`x ${a}${lrm}${b}`, `x${a}${b}`],
    [`x😀  ${b}${lam}${alef} ${a} y`, `x😀${a}${alef}${lam}${b}y`],
    [`x ${b} ${lam}${alef}`, `x${alef}${lam}${b}`],
];

/**
 * The letters from left to right, without spaces and controls, by rule L2 of the bidirectional algorithm.
 * @type {(text: string, levels: number[]) => string}
 */
export function in_visual_order(text, levels) {
    const letters = Array.from(text, (letter, i) => ({letter, level: levels[i]}));
    for (let level = Math.max(...levels); level > 0; --level) {
        for (let first = 0, end = 0; first < letters.length; first = ++end) {
            while (letters[end]?.level >= level) ++end;
            letters.splice(first, 0, ...letters.splice(first, end - first).reverse());
        }
    }
    return letters.map(({letter}) => letter).join('').replace(/[ \p{Cf}]/gu, '');
}
