import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, vi } from "vitest";
import { exportsOf } from "../tools/docs/exports.ts";
import { serve } from "./index.ts";
import { test } from "./testing/fixtures.ts";
import { ROOT } from "./testing/host-process.ts";
import { HttpRoom } from "./testing/http.ts";

/** People's games import these. One may be added; one that goes or changes its name breaks them. */
const PUBLIC = {
  ".": `atan2 Changes cos draw hypot sin withSecrets cleanText clockText counted decodeText defineGame excerpt Feat fits Game GameTime LIMITS MOST_FILE_BYTES
    MOST_FILE_MB Outcome playOut publicRandom Random reject Rejection Replay SCREEN Seat seedSetting SPECTATOR Streams
    Strength SystemInput Turn Viewer withoutSecrets z
    Arena arenaSettings Box clamp contains Creature creatureAt defineRealtime distance grown heading Inputs middleOf overlaps
    planOf Player Point RealtimeGame roam Shape Tick`,
  "./testing": "checkGame Table TickTable Trial",
  "./server": "createParea HostedGame MatchEnd Parea PareaOptions readDeck serve ServeOptions Server User",
  "./net": "ApiError ChatLine connect ConnectOptions local LocalOptions Room RoomFacts RoomSnapshot",
  "./games": "lanterns mines quest",
  "./client": `AddBot announce api challengePath ConfirmButton Dialog ErrorText fetchReplay GameLobby Icon IconButton
    Joypad JoypadButton JoypadState
    isLeader nameOf notify placeStyle PointerLayer Pointers Rematch RoomFacts RoomProps saved SeatName seatStyle
    Session SharedLink showOrigin useFocusHome useKeys useLoaded usePicture useTask useTicks`,
  "./engine": `Actor AssetList clamp Colour contentUrl fetchAssets FetchedScene fetchScene Framing GameScene
    GestureListener Light LiveScene Music Needs Performer Playback Point prefersStillness rgb Rgb runsOf Scene
    SceneContent SceneDeclaration sceneOf SceneSetup SceneSprite SEAT_COLOURS seatColour showScene spriteNamed
    Stage StagedScene StageSize Stroke Viewport watchContent watchGestures Bindings Controls Eye Lamp
    GLOW_DEPTH GROUND_DEPTH`,
};

const read = (path) => readFileSync(join(ROOT, path), "utf8");
const { exports } = JSON.parse(read("package.json"));

test("the package has these entry points and no others", () => {
  expect(Object.keys(exports)).toEqual([...Object.keys(PUBLIC), "./package.json"]);
});

test.for(Object.entries(PUBLIC))("%s exports what it always has", ([entry, list]) => {
  const source = exports[entry].types.replace("dist/types/", "").replace(".d.ts", ".ts");
  expect(read(source)).not.toMatch(/^export (?:\*|default)/m);
  expect(new Set(exportsOf(source).keys())).toEqual(new Set(list.split(/\s+/)));
});

test("every released signature still holds in the built declarations", () => {
  const tsc = ["node_modules/typescript/bin/tsc", "--project", "server/testing/released-api"];
  const { status, stdout } = spawnSync(process.execPath, tsc, { cwd: ROOT, encoding: "utf8" });
  expect(stdout).toBe("");
  expect(status).toBe(0);
});

test("`serve` runs a server inside a program, and refuses what the command would", async ({ scratch }) => {
  const data = scratch.folder();
  const first = await serve({ port: 0, data });
  const { code } = await HttpRoom.make(first.url);
  await first.close();
  const second = await serve({ port: 0, data });
  scratch.defer(() => second.close());
  expect(await new HttpRoom(second.url, code).report()).toMatchObject({ phase: "playing" });

  await expect(serve({ port: 70_000 })).rejects.toThrow("0 to 65535");
  await expect(serve({ project: data })).rejects.toThrow("not in a project");
});

test("on an older Node, `serve` says how to get the one that it needs", async () => {
  vi.spyOn(process, "versions", "get").mockReturnValue({ ...process.versions, node: "20.19.0" });
  await expect(serve()).rejects.toThrow(/needs Node 24, and this is Node 20.19.0. Run .* npm script/);
  expect(read("server/index.ts")).not.toMatch(/^import (?!type )/m);
});
