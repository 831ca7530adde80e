import { z } from "zod";
import { seatWish } from "../http/match-routes.ts";
import { choice, offer } from "../features/transfer/player-routes.ts";
import { requests } from "../rooms/requests.ts";
import type { Operations } from "../http/route.ts";
import { replies } from "../http/replies.ts";

const BY_ID = "A match's id in place of the code reaches an earlier match.";
const command = { token: "seat", reply: replies.Progress } as const;

export const matchOperations: Operations = {
  listGames: { route: "GET /api/games", summary: "List the games", reply: z.array(replies.GameInfo) },
  listRooms: {
    route: "GET /api/matches",
    summary: "List the public rooms that are in use",
    reply: z.array(replies.Listing),
  },
  makeRoom: {
    route: "POST /api/matches",
    summary: "Make a room",
    body: requests.newMatch,
    status: 201,
    reply: replies.MadeRoom,
  },
  readMatch: {
    route: "GET /api/matches/:code",
    summary: "See the match, as a seat or as a spectator",
    description: `With \`Accept: text/plain\`, the view as text. ${BY_ID}`,
    token: "seat",
    isOpen: true,
    guest: "optional",
    reply: replies.MatchReport,
    media: ["text/plain"],
  },
  readReplay: {
    route: "GET /api/matches/:code/replay",
    summary: "Download the replay file",
    description: BY_ID,
    reply: replies.Replay,
    conflict: "The match has not finished.",
  },
  takeSeat: {
    route: "POST /api/matches/:code/seats",
    summary: "Take a seat",
    description:
      "The first seat leads. With `connect`, the reply also has a reservation, if one could be made.",
    guest: "optional",
    body: seatWish,
    status: 201,
    reply: replies.NewSeat,
    conflict: "No seat is free.",
  },
  reserveSocket: {
    route: "POST /api/matches/:code/connections",
    summary: "Reserve a socket, as a seat or as a spectator",
    token: "seat",
    isOpen: true,
    guest: "optional",
    reply: replies.Reservation,
    conflict: "The room has the most spectators that it can.",
  },
  act: {
    route: "POST /api/matches/:code/actions",
    summary: "Make a move",
    description:
      "The reply comes once the move is stored. An `id` that this seat has used gives the same `seq` again and changes nothing, so after a timeout or a 503, send the same request again.",
    token: "seat",
    body: requests.act,
    reply: replies.Ack,
    conflict: "The rules refuse the action, or the match is not being played.",
  },
  chat: { ...command, route: "POST /api/matches/:code/chat", summary: "Say a line", body: requests.chat },
  addNonce: {
    ...command,
    route: "POST /api/matches/:code/nonce",
    summary: "Add to the match's seed",
    description: "It counts only before the start.",
    body: requests.nonce,
  },
  leave: { ...command, route: "POST /api/matches/:code/leave", summary: "Give up the seat" },
  openInvite: {
    route: "GET /m/:code",
    summary: "Open the invite link",
    description: "Where the room has moved to another host, a client that is not a browser gets a 302 to it.",
    media: ["text/html"],
  },
  openReplay: { route: "GET /r/:id", summary: "Open the replay viewer", media: ["text/html"] },
};

export const leaderOperations: Operations = {
  start: {
    ...command,
    route: "POST /api/matches/:code/start",
    summary: "Start the match",
    conflict: "It has started already, or has too few players.",
  },
  rematch: {
    ...command,
    route: "POST /api/matches/:code/rematch",
    summary: "Set up a new match with the same code, seats and config",
    body: requests.rematch,
    conflict: "A match is waiting to start, or one is being played and `abandon` is not set.",
  },
  changeSettings: {
    ...command,
    route: "POST /api/matches/:code/settings",
    summary: "Change the room's settings",
    description:
      "`config` replaces the old one before the start, but for the secret settings that `keep` names.",
    body: requests.settings,
  },
  addBot: {
    route: "POST /api/matches/:code/bots",
    summary: "Seat a bot",
    token: "seat",
    body: requests.bot,
    reply: replies.SeatNumber,
  },
  mute: {
    ...command,
    route: "POST /api/matches/:code/seats/:seat/mute",
    summary: "Mute a player",
    body: requests.mute,
  },
  kick: {
    ...command,
    route: "POST /api/matches/:code/seats/:seat/kick",
    summary: "Remove a player or a bot",
    body: requests.kick,
  },
  handBack: {
    route: "POST /api/matches/:code/seats/:seat/token",
    summary: "Make a new token for an absent player who has lost theirs",
    token: "seat",
    reply: replies.SeatToken,
  },
};

export const movingOperations: Operations = {
  offerToHost: {
    route: "POST /api/matches/:code/hosting/offer",
    summary: "Offer to host the room",
    token: "seat",
    body: offer,
    reply: replies.Empty,
  },
  chooseHost: {
    route: "POST /api/matches/:code/hosting/choose",
    summary: "As the leader, choose the next host",
    description: "Without a `seat`, it draws among those who offer and are here.",
    token: "seat",
    body: choice,
    reply: replies.SeatNumber,
  },
  readMoveLink: {
    route: "POST /api/matches/:code/hosting/link",
    summary: "As the chosen seat, get the link for `parea host --adopt`",
    token: "seat",
    reply: replies.MoveLink,
  },
  cancelMove: {
    route: "POST /api/matches/:code/hosting/cancel",
    summary: "Call the move off",
    token: "seat",
    reply: replies.Empty,
  },
};
