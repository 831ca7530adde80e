import { once } from "node:events";
import { connect, createServer } from "node:net";

/** A link on loopback that can go dead without a word, as Wi-Fi does. */
export async function tcpProxy(scratch, port) {
  const sockets = new Set();
  let isDown = false;
  const server = createServer((near) => {
    sockets.add(near.on("error", () => {}));
    if (isDown) return void near.destroy();
    const far = connect(port, "127.0.0.1");
    sockets.add(far.on("error", () => near.destroy()));
    near.pipe(far).pipe(near);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  scratch.defer(() => {
    for (const socket of sockets) socket.destroy();
    server.close();
  });
  return {
    port: server.address().port,
    /** Open connections hear nothing more, not even a close. New ones work. */
    silence() {
      for (const socket of sockets) socket.unpipe();
    },
    /** The same, and new ones fail. */
    cut() {
      isDown = true;
      this.silence();
    },
    /** New connections go there, as after a failover. */
    pointAt(other) {
      port = other;
    },
    /** The host has given up on the old connections by now, and resets them. */
    mend() {
      isDown = false;
      for (const socket of sockets) socket.destroy();
    },
  };
}
