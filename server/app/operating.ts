// What an operator can do, for the program that runs the server. In a cluster each works from any process.
import { z } from "zod";
import { codeFromInput, MATCH_ID_LENGTH } from "../../shared/core/invite-code.ts";
import { parse } from "../../shared/core/parse.ts";
import type { MatchReport } from "../../shared/core/protocol.ts";
import { requests } from "../../shared/core/requests.ts";
import { errand } from "../cluster/errands.ts";
import { noSuchRoom } from "../cluster/rooms.ts";
import { closeRoom } from "../features/admin/close-room.ts";
import type { FeatureContext } from "../features/feature.ts";
import { userName, userSchema } from "../http/sign-in.ts";
import { reportOf, storedReport } from "../rooms/facts.ts";
import { personOf, userAccount } from "../rooms/identity.ts";
import { start } from "../rooms/leader-commands.ts";
import { takeSeat } from "../rooms/player-commands.ts";
import { gameNamed } from "../rooms/services.ts";
import type { Parea } from "./parea.ts";

type Operating = Omit<Parea, "handler" | "attach" | "listen" | "close">;

const guest = z.strictObject({
  name: z.string(),
  id: userSchema.shape.id.optional(),
  choice: z.unknown().optional(),
});

export async function operating(context: FeatureContext): Promise<Operating> {
  const { services, rooms } = context;
  const seat = await errand("seat", rooms, (room, { name, id, choice }: z.output<typeof guest>) => {
    const banKeys = {
      guest: null,
      address: null,
      ...(id && { person: personOf(userAccount(id)), user: id }),
    };
    const visitor = { tokenHash: null, banKeys, name: userName(name, services.limits) };
    return room.run((draft) => takeSeat(draft, visitor, { name, choice }));
  });
  const begin = await errand("start", rooms, (room) => room.run(start));
  const read = await errand("read", rooms, (room) =>
    room.run(() => reportOf(room.facts(), room.match, null)),
  );

  async function readMatch(codeOrId: string): Promise<MatchReport> {
    if (codeOrId.length !== MATCH_ID_LENGTH) {
      // The process that has the room may not have heard yet that it was closed.
      if (!(await services.store.readRoom(codeOrId))) throw noSuchRoom();
      return read(codeOrId, null);
    }
    const record = await services.store.readMatch(codeOrId);
    if (!record) throw noSuchRoom();
    return storedReport(services, record);
  }

  async function readSave(game: string, id: string): Promise<unknown> {
    const [save] = await services.store.readSaves(gameNamed(services, game).id, [personOf(userAccount(id))]);
    return save?.data;
  }

  return {
    makeRoom: async (wish) => rooms.create(parse(requests.newMatch, wish, "")),
    seat: async (code, who) => seat(codeFromInput(code), parse(guest, who, "")),
    start: async (code) => begin(codeFromInput(code), null),
    readMatch: async (codeOrId) => readMatch(codeFromInput(codeOrId)),
    readSave,
    closeRoom: async (code) => closeRoom(context, codeFromInput(code)),
  };
}
