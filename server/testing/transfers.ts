import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { call } from "./http.ts";

/** A seat offers, the leader picks it, and it fetches its link, here by way of `base`. */
export async function adoptLink(room, seat = 1, base = room.url) {
  await room.post(seat, "hosting/offer");
  await room.post((await room.report(seat)).leader, "hosting/choose", { seat });
  const reply = await room.post(seat, "hosting/link");
  if (reply.status !== 200) throw new Error(reply.text);
  return base + reply.body.path;
}

/** Stands between a receiver and a sender. `meddle` sees each step, and cuts the connection by giving nothing. */
export async function goBetween(scratch, senderUrl) {
  const between = { steps: [], meddle: (_step, forward) => forward() };
  const server = createServer(async (request, response) => {
    const step = request.url.split("/").at(-1);
    const options = { body: await text(request), headers: { Authorization: request.headers.authorization } };
    between.steps.push(step);
    const forward = () => call(senderUrl, "POST", request.url, options).catch(() => null);
    const reply = await between.meddle(step, forward, options.body);
    if (!reply) return void response.destroy();
    const body = typeof reply.body === "string" ? reply.body : JSON.stringify(reply.body);
    response.writeHead(reply.status, reply.location ? { Location: reply.location } : {}).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  scratch.defer(() => server.close().closeAllConnections());
  return Object.assign(between, { url: `http://127.0.0.1:${server.address().port}/` });
}

/** Every place where a move can be cut: a request that is lost, or its answer. */
export const CUTS = ["check", "fence", "journal", "release"].flatMap((step) => [
  ["before", step],
  ["after", step],
]);

export function cutAt(when, step, onCut) {
  return async (asked, forward) => {
    if (asked !== step) return forward();
    if (when === "after") await forward();
    await onCut();
    return null;
  };
}
