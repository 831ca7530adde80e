// "parea/client": the parts of a game's page, in Preact.
export type { RoomFacts } from "../shared/core/protocol.ts";
export type { Session } from "./net/session.ts";
export { fetchReplay } from "./replay/fetch-replay.ts";
export { challengePath } from "./shell/challenge.ts";
export { Dialog } from "./shell/dialog.tsx";
export { useFocusHome } from "./shell/focus.ts";
export { useLoaded, useTask, useTicks } from "./shell/hooks.ts";
export { api } from "./shell/host.ts";
export { Icon, IconButton } from "./shell/icon.tsx";
export { SharedLink } from "./shell/link-field.tsx";
export { announce, ErrorText, notify } from "./shell/notice.tsx";
export { AddBot } from "./shell/players.tsx";
export { placeStyle, PointerLayer, Pointers, showOrigin } from "./shell/pointers.tsx";
export { Rematch } from "./shell/rematch.tsx";
export type { RoomProps } from "./shell/room-props.ts";
export { saved } from "./shell/saved.ts";
export { nameOf, SeatName, seatStyle } from "./shell/seat-name.tsx";
export { useKeys } from "./shell/use-keys.ts";
