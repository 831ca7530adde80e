// "parea/client": the parts of a game's page, in Preact.
export type { RoomFacts } from "../shared/core/protocol.ts";
export type { Session } from "./net/session.ts";
export { fetchReplay } from "./ui/room/fetch-replay.ts";
export { challengePath } from "./ui/lobby/challenge.ts";
export { Dialog } from "./ui/dialog.tsx";
export { useFocusHome } from "./ui/focus.ts";
export { useLoaded, useTask, useTicks } from "./ui/hooks.ts";
export { api } from "./ui/host.ts";
export { Icon, IconButton } from "./ui/icon.tsx";
export { SharedLink } from "./ui/link-field.tsx";
export { announce, ErrorText, notify } from "./ui/notice.tsx";
export { AddBot } from "./ui/room/players.tsx";
export { placeStyle, PointerLayer, Pointers, showOrigin } from "./ui/room/pointers.tsx";
export { Rematch } from "./ui/room/rematch.tsx";
export type { RoomProps } from "./ui/room/room-props.ts";
export { saved } from "./ui/saved.ts";
export { nameOf, SeatName, seatStyle } from "./ui/room/seat-name.tsx";
export { useKeys } from "./ui/use-keys.ts";
