import { once } from "node:events";
import { connect, createServer } from "node:net";

/** A link on loopback that holds everything back by `delayMs`, give or take `jitterMs`, each way. It keeps the order. */
export async function slowLink(scratch, port, { delayMs, jitterMs }) {
  const sockets = new Set();
  let passed = 0;
  const carry = (from, to) => {
    let queue = Promise.resolve();
    const later = (deliver) => {
      const due = new Promise((resolve) =>
        setTimeout(resolve, delayMs + jitterMs * Math.sin(++passed * 12.9898)),
      );
      queue = queue.then(() => due).then(deliver);
    };
    sockets.add(from.setNoDelay().on("error", () => {}));
    from.on("data", (bytes) => later(() => to.write(bytes)));
    from.on("close", () => later(() => to.end()));
  };
  const server = createServer((near) => {
    const far = connect(port, "127.0.0.1");
    carry(near, far);
    carry(far, near);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  scratch.defer(() => {
    for (const socket of sockets) socket.destroy();
    server.close();
  });
  return { port: server.address().port };
}
