import { connect } from "../../client/net/index.ts";
import { Random } from "../../shared/core/random.ts";
import { seedFromText } from "../../shared/core/seed.ts";
import { lanterns } from "../../shared/games/lanterns/game.ts";

const THINK_EVERY_MS = 100;

/** A started match of Lanterns, in which each seat is a real client that the game's bot steers from its picture. */
export async function playLanterns(scratch, url, players, config, game = lanterns) {
  const rooms = [await connect(game, { url, name: "P1", config })];
  while (rooms.length < players)
    rooms.push(await connect(game, { url, name: `P${rooms.length + 1}`, code: rooms[0].code }));
  for (const room of rooms) {
    const [random, memory] = [new Random(seedFromText(`${room.seat}`), ""), {}];
    const think = () =>
      room.steer(game.realtime.rules.bot(room.picture(), room.seat, "strong", random, memory));
    const timer = setInterval(think, THINK_EVERY_MS);
    scratch.defer(() => (clearInterval(timer), room.close()));
  }
  await rooms[0].start();
  return rooms;
}
