import type { ServerMessages } from "../../shared/core/protocol.ts";
import type { Refusal } from "../../shared/core/refusal.ts";

/** A message for one or many connections. The transport keeps its encoding in `bytes`, to make it once. */
export type Outgoing<Messages = ServerMessages> = {
  [Type in keyof Messages]: { type: Type; body: Messages[Type]; bytes?: Buffer };
}[keyof Messages];

/** A player's or a spectator's link to a room. Its calls do nothing once it has closed. */
export interface Connection {
  send(message: Outgoing): void;
  close(why: Refusal): void;
  /** From now on it is sent batches, a little late. */
  joinCrowd?(): void;
}
