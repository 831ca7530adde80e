// Real nginx, PostgreSQL and Redis around two real processes, which share out the scenes of the Commons.
import { expect, vi } from "vitest";
import { metric, startCluster } from "../testing/cluster.ts";
import { contentCopy } from "../testing/content.ts";
import { test } from "../testing/fixtures.ts";
import { call } from "../testing/http.ts";
import { Socket } from "../testing/socket.ts";
import { Stroller } from "../testing/stroller.ts";

test("walkers cross between two processes' scenes, each in one place, and outlast a stop and a kill", async ({
  scratch,
  skip,
}) => {
  // The client warns of the fixture's unknown line.
  vi.spyOn(console, "warn").mockImplementation(() => {});
  const flags = ["--content", contentCopy(scratch).folder, "--limit", "seats=2"];
  const { url, processes } = await startCluster({ scratch, skip }, { flags });
  const [one, two] = processes;
  const enter = (name, scene, through = url) => new Stroller(scratch, through, name).enter(scene);
  const sockets = () => Promise.all(processes.map((host) => metric(host, "parea_sockets")));
  const reserve = (host, name, scene) =>
    call(host.url, "POST", "api/world/connections", {
      body: { name, scene },
      headers: { "Parea-Guest": `the secret key of ${name}` },
    });

  // A scene belongs to the first process that is asked for it, and all keep one day.
  await reserve(one, "Ada", "Everything");
  const ada = await enter("Ada", "Everything");
  const givenUp = await reserve(two, "Ada", "Yard");
  const ben = await enter("Ben", "Yard");
  const cy = await enter("Cy", "yard");
  expect(await sockets()).toEqual([1, 2]);
  expect(ben.visit.state.seed).toBe(ada.visit.state.seed);

  // A second tab takes the walker over in another process, and a link that was given up does not.
  const { person } = ada.visit.me;
  cy.stroll.stop();
  await expect.poll(sockets).toEqual([1, 1]);
  const second = await enter("Ada", "Yard");
  await expect.poll(() => ada.stroll.trouble.value?.code).toBe("replaced");
  ada.stroll.go("Everything");
  await expect.poll(() => ada.visit !== null && second.stroll.trouble.value?.code).toBe("replaced");
  const { processId, roomId, sessionId } = givenUp.body;
  const late = `${two.url.replace("http", "ws")}${processId}/${roomId}?sessionId=${sessionId}`;
  expect((await new Socket({ reply: givenUp, url: late }).next("bye")).code).toBe("replaced");

  // An entrance knows the head count beyond it, and leads to its point there.
  await cy.enter("Yard");
  await ada.walk(0, -1, ({ y }) => y < 150);
  expect((await ada.next("refused")).message).toBe("Yard is full: a scene takes 2 players.");
  await cy.walk(-1, -1);
  await expect.poll(() => ada.places.Cy).toEqual([20, 200]);
  await ada.walk(0, 1);
  await expect.poll(() => ben.places.Ada).toEqual([5, 6]);
  expect(ada.visit.me.person).toBe(person);

  // A process that stops saves every step, and gets a scene again when it is back.
  await ben.walk(0, 1, ({ y }) => y > 60);
  const { places } = ben;
  async function isBackAfter(event, stroller) {
    const { visit } = stroller;
    await event();
    await expect.poll(() => stroller.visit !== visit && stroller.places).toEqual(places);
  }
  await isBackAfter(() => two.stop("SIGTERM"), ben);
  await isBackAfter(() => two.start(), ben);
  await expect.poll(sockets).toEqual([1, 2]);

  // One that is killed takes no other's scene with it.
  const { visit } = cy;
  await isBackAfter(() => two.stop("SIGKILL"), ben);
  expect([cy.visit === visit, ben.visit.state.seed]).toEqual([true, visit.state.seed]);
  expect(ben.visit.time - visit.time).toBeCloseTo(0, -4);
});
