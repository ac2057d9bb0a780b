// WebSockets, for dialer.cpp.

/** @import {Program} from '../../core/web/program.d.ts' */

/** As in protocol.hpp and web_socket.hpp. */
const most_message_bytes = 64 << 10, most_queued_bytes = 20 << 20;

class Call {
    /** @type {{bytes: Uint8Array, at: number}[]} */
    arrived = [];
    arrived_bytes = 0;
    /** @type {Uint8Array<ArrayBuffer>[]} */
    unsent = [];
    /** @type {WebSocket | undefined} */
    socket;

    /** @param {string} url */
    constructor(url) {
        try {
            this.socket = new WebSocket(url);
        } catch {
            return;
        }
        const socket = this.socket;
        socket.binaryType = 'arraybuffer';
        socket.onopen = () => this.unsent.splice(0).forEach(bytes => socket.send(bytes));
        socket.onmessage = ({data, timeStamp}) => {
            const bytes = new Uint8Array(data instanceof ArrayBuffer ? data : new ArrayBuffer(0));
            this.arrived_bytes += bytes.length + 64;
            if (bytes.length > most_message_bytes || this.arrived_bytes > most_queued_bytes) return socket.close();
            this.arrived.push({bytes, at: timeStamp});
        };
    }
}

/** @param {Program} program */
export function sockets_part(program) {
    const calls = /** @type {Map<number, Call>} */ (new Map());
    const call = (/** @type {number} */ number) => /** @type {Call} */ (calls.get(number));
    let opened = 0;
    return {
        open(/** @type {number} */ url) {
            calls.set(++opened, new Call(program.UTF8ToString(url)));
            return opened;
        },
        send(/** @type {number} */ number, /** @type {number} */ address, /** @type {number} */ size) {
            const {socket, unsent} = call(number), bytes = program.HEAPU8.slice(address, address + size);
            if (socket?.readyState === WebSocket.CONNECTING) unsent.push(bytes);
            if (socket?.readyState === WebSocket.OPEN) socket.send(bytes);
        },
        next_size: (/** @type {number} */ number) => call(number).arrived[0]?.bytes.length ?? -1,
        /** Returns its age in seconds. */
        take(/** @type {number} */ number, /** @type {number} */ address) {
            const [{bytes, at}] = call(number).arrived.splice(0, 1);
            call(number).arrived_bytes = 0;
            program.HEAPU8.set(bytes, address);
            return (performance.now() - at) / 1000;
        },
        has_ended: (/** @type {number} */ number) =>
            (call(number).socket?.readyState ?? WebSocket.CLOSED) > WebSocket.OPEN,
        close(/** @type {number} */ number) {
            call(number).socket?.close();
            calls.delete(number);
        },
        page_address: () => program.stringToNewUTF8(location.origin + location.pathname),
    };
}
