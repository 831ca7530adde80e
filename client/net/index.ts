// "parea/net": a room, for any front end and for Node. It has no DOM, no Preact and no Phaser.
export type { ChatLine, RoomFacts } from "../../shared/core/protocol.ts";
export { ApiError } from "./api.ts";
export type { ConnectOptions } from "./connect-options.ts";
export { connect } from "./connect.ts";
export { local, type LocalOptions } from "./local.ts";
export type { Room, RoomSnapshot } from "./room.ts";
