import type { Signal } from "@preact/signals";
import type { Outcome, Replay, Viewer } from "parea";
import type * as client from "parea/client";
import type { Pointers, RoomFacts, RoomProps, Session } from "parea/client";
import type { Framing, Point } from "parea/engine";
import type { ComponentChildren, JSX, RefObject } from "preact";
import { given, made, type Own } from "./pins.ts";

type View = Own<"view">;
type Event = Own<"event">;
type Problem = { code: string; message: string; retryAfter?: number; movedTo?: string };
type Component<Props> = (props: Props) => JSX.Element;

interface SeatFacts {
  seat: number;
  name: string;
  present: boolean;
  muted: boolean;
  ready: boolean;
  gone: boolean;
  score: number;
  bot: string;
  offersToHost: boolean;
}

interface ReleasedRoomFacts {
  game: string;
  match: string;
  phase: "lobby" | "playing" | "finished";
  commitment: string;
  secret: string;
  config: Record<string, unknown>;
  hidden: string[];
  summary: string;
  warnings: string[];
  leader: number | null;
  public: boolean;
  locked: boolean;
  bans: number;
  vacancy: boolean;
  botVacancy: boolean;
  spectators: number;
  seats: SeatFacts[];
  outcome: Outcome | null;
  nextHost: number | null;
  moved: boolean;
}
given<RoomFacts, ReleasedRoomFacts>();
made<RoomProps<View, Event>, { session: Session<View, Event>; facts: RoomFacts }>();
made<RoomProps, RoomProps<unknown, unknown>>();

type PlayerSignal =
  | ({ kind: "cursor" } & Point)
  | ({ kind: "ping" } & Point)
  | { kind: "no-cursor" }
  | { kind: "typing" };

interface SessionListener {
  snapshot?: () => void;
  event?: (event: Event, seq: number) => void;
  signal?: (seat: number, signal: PlayerSignal) => void;
  refused?: (why: Problem) => void;
}

interface Witness {
  commitment: string;
  nonce: string | null;
  viewer: Viewer;
  events: [seq: number, json: string][];
  view: unknown;
}

interface ReleasedSession {
  code: string;
  status: Signal<{ is: "connecting" | "online" } | { is: "offline" | "stopped"; why: Problem }>;
  facts: Signal<RoomFacts | null>;
  chat: Signal<readonly { n: number; seat: number; name: string; text: string }[]>;
  match: string;
  seat: Viewer;
  view: View;
  isOnline: boolean;
  watch: () => View;
  now: () => number;
  witness: () => Witness | null;
  listen: (listener: SessionListener) => () => void;
  act: (action: unknown) => Promise<number | Problem>;
  say: (text: string) => void;
  signal: (sent: PlayerSignal) => void;
  command: <T>(path: string, body?: object) => Promise<T>;
}
given<Session<View, Event>, ReleasedSession>();
made<Session, Session<unknown, unknown>>();

interface ReleasedPointers {
  cursors: Signal<ReadonlyMap<number, Point>>;
  pings: Signal<readonly (Point & { seat: number; key: number })[]>;
  move: (at: Point | null) => void;
  ping: (at: Point) => void;
  receive: (seat: number, received: PlayerSignal) => void;
}
given<Pointers, ReleasedPointers>();

type IconName =
  | "again"
  | "back"
  | "bomb"
  | "chat"
  | "clock"
  | "close"
  | "copy"
  | "crown"
  | "download"
  | "eye"
  | "fit"
  | "flag"
  | "hint"
  | "pause"
  | "share"
  | "help"
  | "invite"
  | "lock"
  | "more"
  | "muted"
  | "play"
  | "send"
  | "silence"
  | "sound"
  | "user"
  | "quick"
  | "zoomIn"
  | "zoomOut";

interface Values {
  Rematch: <V, E>(props: RoomProps<V, E> & { children?: ComponentChildren }) => JSX.Element;
  nameOf: (facts: RoomFacts | null, seat: number) => string;
  SeatName: Component<{ seat: number; name: string }>;
  seatStyle: (seat: number) => Record<string, string>;
  AddBot: (room: RoomProps) => JSX.Element | null;
  notify: (text: string) => void;
  announce: (text: string) => void;
  ErrorText: (props: { text: string | undefined }) => JSX.Element | null;
  useKeys: (bindings: Record<string, () => unknown>) => void;
  useFocusHome: <Panel extends HTMLElement>() => RefObject<Panel | null>;
  Dialog: Component<{ title: string; onClose: () => void; children: ComponentChildren }>;
  Icon: Component<{ name: IconName; label?: string }>;
  IconButton: Component<{ icon: IconName; label: string; onClick: () => void }>;
  SharedLink: Component<{ label: string; path: string }>;
  useLoaded: <T>(
    load: () => Promise<T>,
    key: unknown,
    everyMs?: number,
  ) => { value?: T; problem?: Problem; reload: () => void };
  useTask: () => { isBusy: boolean; error: string; run: (work: () => Promise<unknown>) => void };
  useTicks: (ms: number) => void;
  saved: <T>(name: string, fallback: T) => { value: T; set: (value: T) => void };
  Pointers: new (session: Pick<Session, "seat" | "signal">, onPing: () => void) => Pointers;
  PointerLayer: Component<{ pointers: Pointers; facts: RoomFacts }>;
  placeStyle: (at: Point) => Record<string, number>;
  showOrigin: (element: HTMLElement | null, framing: Framing, unit: number) => void;
  api: {
    base: string;
    get: <T>(path: string, token?: string) => Promise<T>;
    post: <T>(path: string, body?: object, token?: string) => Promise<T>;
  };
  fetchReplay: (id: string) => Promise<Replay>;
  challengePath: (challenge: { game: string; config: object }) => string;
}
given<typeof client, Values>();
