import {jolt, program, spare_point, spare_rotation, spare_vector} from './jolt.js';

/** @import Jolt from 'jolt-physics' */

/** @typedef {(first: number, second?: number, third?: number) => number} Callback */
/** @typedef {Record<string, (message: Message) => void>} Calls */

/** A result of any length, which the game makes room for and then takes. */
let /** @type {Uint8Array} */ offered = new Uint8Array();

/** Reads the arguments that call.hpp writes, in the same order. Results then take their place. */
export class Message {
    /** @param {number} address */
    constructor(address) {
        this.reading = this.writing = address / 8;
    }

    number() {
        return program.HEAPF64[this.reading++];
    }

    flag() {
        return this.number() !== 0;
    }

    /**
     * A Vec3 repeats its z in a fourth place.
     * @template {object} T
     * @param {T} target
     * @param {number} count
     */
    fill(target, count) {
        const at = jolt.getPointer(target) / 4, floats = jolt.HEAPF32;
        for (let i = 0; i < 4; ++i) floats[at + i] = i < count ? this.number() : floats[at + 2];
        return target;
    }

    vector() {
        return this.fill(spare_vector(), 3);
    }

    point() {
        return this.fill(spare_point(), 3);
    }

    rotation() {
        return this.fill(spare_rotation(), 4);
    }

    shape() {
        return jolt.wrapPointer(this.number(), jolt.Shape);
    }

    /** An array's elements of `size` words, for as long as the game's memory does not grow. */
    words(size = 1) {
        return new Uint32Array(program.HEAPU32.buffer, this.number(), this.number() * size);
    }

    /** @returns {Callback} */
    callback() {
        const call_back = /** @type {(...numbers: number[]) => number} */ (program.wasmTable.get(this.number()));
        const context = this.number();
        return (first, second = 0, third = 0) => call_back(context, first, second, third);
    }

    /** @param {number | boolean} result */
    put(result) {
        program.HEAPF64[this.writing++] = Number(result);
    }

    /** @param {Jolt.Vec3 | Jolt.RVec3} vector */
    put_vector(vector) {
        const at = jolt.getPointer(vector) / 4;
        for (let i = 0; i < 3; ++i) this.put(jolt.HEAPF32[at + i]);
    }

    /** @param {Jolt.AABox} box */
    put_bounds(box) {
        this.put_vector(box.mMin);
        this.put_vector(box.mMax);
    }

    /**
     * @param {Uint8Array} bytes
     * @param {number} element_size
     */
    offer(bytes, element_size) {
        offered = bytes;
        this.put(bytes.length / element_size);
    }
}

/** @type {Calls} */
export const message_calls = {
    take_bytes(message) {
        program.HEAPU8.set(offered, message.number());
        offered = new Uint8Array();
    },
};
