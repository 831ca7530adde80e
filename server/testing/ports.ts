import { createSocket } from "node:dgram";
import { once } from "node:events";
import { createServer } from "node:net";

/**
 * A TCP port that stays free while its server starts or restarts. It is below the range that the system hands out,
 * and the UDP port of the same number is kept as a claim that the tests in other processes respect.
 */
export async function freePort() {
  for (;;) {
    const port = 20_000 + Math.floor(Math.random() * 12_000);
    const claim = createSocket("udp4").unref();
    const server = createServer();
    try {
      await once(claim.bind(port, "127.0.0.1"), "listening");
      await once(server.listen(port, "127.0.0.1"), "listening");
    } catch (error) {
      claim.close();
      if (error.code === "EADDRINUSE") continue;
      throw error;
    }
    await once(server.close(), "close");
    return port;
  }
}
