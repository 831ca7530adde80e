// Writes WebSocket frames past `ws`, which would frame a message again for each socket, and make a system call of each.
import type { Socket } from "node:net";
import type { WebSocket } from "ws";

/** The last fragment of a binary message (RFC 6455, section 5.2). A server's frames are not masked. */
const FINAL_BINARY = 0x82;

/** From this size, bytes are sent from where they lie. Copies of them would bring on full collections. */
export const UNCOPIED_BYTES = 4096;

/** A header, and room behind it for a payload of that length, less the bytes that will follow in another buffer. */
export function emptyFrame(length: number, following = 0): Buffer {
  const header = length < 126 ? 2 : length < 0x1_0000 ? 4 : 10;
  const frame = Buffer.allocUnsafe(header + length - following);
  frame[0] = FINAL_BINARY;
  frame[1] = header === 2 ? length : header === 4 ? 126 : 127;
  if (header === 4) frame.writeUInt16BE(length, 2);
  if (header === 10) frame.writeBigUInt64BE(BigInt(length), 2);
  return frame;
}

export function frameOf(payload: Uint8Array): Buffer {
  const frame = emptyFrame(payload.length);
  frame.set(payload, frame.length - payload.length);
  return frame;
}

let unflushed: FrameWriter[] = [];

function flushAll(): void {
  const writers = unflushed;
  unflushed = [];
  for (const writer of writers) writer.flush();
}

/**
 * All that a socket is sent in one turn of the event loop leaves in one write: a move's events and its
 * acknowledgement, say. `ws` writes its own frames whole and at once, since nothing is compressed.
 */
export class FrameWriter {
  readonly #socket: WebSocket;
  /** Most writes are of one frame, which needs no list. */
  #first: Uint8Array | null = null;
  #later: Uint8Array[] | null = null;
  #bytes = 0;

  constructor(socket: WebSocket) {
    this.#socket = socket;
  }

  /** Here, and in the socket's own queue. */
  get unsent(): number {
    return this.#bytes + this.#socket.bufferedAmount;
  }

  write(frame: Uint8Array): void {
    this.#bytes += frame.length;
    if (this.#later) this.#later.push(frame);
    else if (this.#first) this.#later = [frame];
    else {
      this.#first = frame;
      if (unflushed.push(this) === 1) process.nextTick(flushAll);
    }
  }

  flush(): void {
    if (!this.#first) return;
    const first = this.#first;
    const later = this.#later;
    const bytes = this.#bytes;
    this.#first = this.#later = null;
    this.#bytes = 0;
    if (this.#socket.readyState !== this.#socket.OPEN) return;
    const { _socket: tcp } = this.#socket as WebSocket & { _socket: Socket };
    if (!later) tcp.write(first);
    else if (bytes < UNCOPIED_BYTES) tcp.write(Buffer.concat([first, ...later], bytes));
    else {
      tcp.cork();
      for (const part of [first, ...later]) tcp.write(part);
      tcp.uncork();
    }
  }
}
