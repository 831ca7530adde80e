import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { type RequestHandler, Router } from "express";
import expressStaticGzip from "express-static-gzip";
import helmet from "helmet";
import { refusal } from "../../shared/core/refusal.ts";

/** Hosts on a LAN speak plain HTTP, so nothing here may ask for HTTPS; a proxy that ends TLS adds HSTS. */
const securityHeaders = helmet({
  strictTransportSecurity: false,
  // Browsers ignore these two on plain HTTP, and say so in the console.
  crossOriginOpenerPolicy: false,
  originAgentCluster: false,
  xFrameOptions: { action: "deny" },
  contentSecurityPolicy: {
    useDefaults: false,
    directives: {
      defaultSrc: ["'self'"],
      // Phaser makes its built-in textures from data URLs, and loads images through blobs.
      imgSrc: ["'self'", "data:", "blob:"],
      baseUri: ["'self'"],
      formAction: ["'self'"],
      frameAncestors: ["'none'"],
      objectSrc: ["'none'"],
    },
  },
});

/** The client's page and its assets. The routes that follow it get its security headers too. */
export function pages(client: string): Router {
  const router = Router();
  router.use(securityHeaders);

  /** Every address in the page is relative to its base, so it works under any path that a proxy gives it. */
  const page: RequestHandler = async (request, response) => {
    const html = await readFile(join(client, "index.html"), "utf8").catch(() => {
      throw refusal("unavailable", "The client has not been built. Run: npm run build");
    });
    const base = "../".repeat(request.path.split("/").length - 2) || "./";
    response.set("Cache-Control", "no-cache").send(html.replace('<base href="/"', `<base href="${base}"`));
  };
  router.get(["/", "/m/:code", "/r/:id", "/commons", "/studio"], page);

  // Each asset's name holds a hash of its bytes, and its compressed twins are made by the build.
  router.use(
    "/assets",
    expressStaticGzip(join(client, "assets"), {
      enableBrotli: true,
      orderPreference: ["br"],
      index: false,
      serveStatic: { immutable: true, maxAge: "1y" },
    }),
  );
  return router;
}
