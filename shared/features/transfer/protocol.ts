/** Where the latest room stands that a host's operator has asked it to take over. */
export type TakeOver = { code: string; sender: string } & (
  | { stage: "copying"; entries: number; of: number }
  | { stage: "done" }
  | { stage: "failed"; message: string }
);

export interface TakeOverReply {
  takeOver: TakeOver | null;
}

/** The most seats that one request can ask the whereabouts of. */
export const MOST_SEATS_ASKED = 50;

export interface Whereabouts {
  code: string;
  movedTo: string;
}
