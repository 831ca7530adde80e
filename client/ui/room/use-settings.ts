// The leader's form, and keeping it in step with what the host holds.
import { useEffect, useRef, useState } from "preact/hooks";
import type { GameInfo, RoomFacts } from "../../../shared/core/protocol.ts";
import { problemOf } from "../../net/api.ts";
import { settingsFromFiles } from "../game-files.ts";
import { broughtSettings } from "../guest.ts";
import { useLoaded } from "../hooks.ts";
import { api } from "../host.ts";
import { inPlayersWords } from "../setting-words.ts";
import type { RoomProps } from "./room-props.ts";
import { SECRET, type Setting, type Values, withValues } from "./settings-form.tsx";

const ARENAS_EVERY_MS = 3000;
const TYPING_PAUSE_MS = 1000;

export interface Settings {
  settings: Record<string, Setting>;
  values: Values;
  /** Why the last change was not saved. */
  error: string;
  /** `isDone` is false while the user is still typing. A choice that the host refuses is taken back. */
  change: (values: Values, isDone: boolean) => void;
  /** Saves what has been typed, and says whether the host holds all that the form shows. */
  save: () => Promise<boolean>;
  takeFiles: (files: File[]) => void;
}

function valuesOf(facts: RoomFacts): Values {
  return { ...facts.config, ...Object.fromEntries(facts.hidden.map((key) => [key, SECRET])) };
}

const settingsOf = ({ config }: GameInfo): Record<string, Setting> =>
  (config as { properties?: Record<string, Setting> }).properties ?? {};

/** A game's arenas are the host's scenes, and one can be saved in the Studio at any time. */
function useOffered(game: GameInfo): Record<string, Setting> {
  const hasArenas = settingsOf(game).arena?.enum !== undefined;
  const load = async (): Promise<GameInfo[]> => (hasArenas ? api.get<GameInfo[]>("games") : []);
  const { value: games } = useLoaded(load, game.id, hasArenas ? ARENAS_EVERY_MS : undefined);
  return settingsOf(games?.find(({ id }) => id === game.id) ?? game);
}

export function useSettings({ session, facts }: RoomProps, game: GameInfo): Settings {
  const settings = useOffered(game);
  const [values, setValues] = useState(() => valuesOf(facts));
  const [error, setError] = useState("");
  const held = useRef(values);
  /** What the form goes back to: what is held, with any text that has been typed since. */
  const typed = useRef(values);
  /** Saves go out one after another, so that the last change is the one that stays. */
  const saving = useRef(Promise.resolve(true));

  async function send(next: Values): Promise<boolean> {
    if (next === held.current) return true;
    const keep = Object.keys(next).filter((key) => next[key] === SECRET);
    const config = Object.fromEntries(Object.entries(next).filter(([key]) => !keep.includes(key)));
    const problem = await session.command("settings", { config, keep }).then(() => null, problemOf);
    setError(problem ? `Not saved. ${inPlayersWords(problem.message, game)}` : "");
    if (problem) return false;
    held.current = next;
    forgetFilesUnlessIn(next);
    return true;
  }

  function forgetFilesUnlessIn(saved: Values): void {
    const brought = Object.entries(broughtSettings.value[session.code] ?? {});
    const isReplaced = brought.some(
      ([key, value]) => saved[key] !== SECRET && JSON.stringify(saved[key]) !== JSON.stringify(value),
    );
    if (isReplaced) broughtSettings.set({});
  }

  const save = (next: Values): Promise<boolean> => (saving.current = saving.current.then(() => send(next)));

  // A screen can start the match while the focus is still in a field here.
  useEffect(() => {
    const timer = facts.screens > 0 ? setTimeout(() => void save(values), TYPING_PAUSE_MS) : undefined;
    return () => clearTimeout(timer);
  }, [values, facts.screens]);

  async function choose(next: Values): Promise<boolean> {
    setValues(next);
    const isSaved = await save(next);
    if (isSaved) typed.current = next;
    else setValues((shown) => (shown === next ? typed.current : shown));
    return isSaved;
  }

  async function takeFiles(files: File[]): Promise<void> {
    const brought = await settingsFromFiles(game.id, files, broughtSettings.value[session.code]);
    if (await choose(withValues(values, brought, settings))) broughtSettings.set({ [session.code]: brought });
  }

  return {
    settings,
    values,
    error,
    change: (next, isDone) => (isDone ? void choose(next) : setValues((typed.current = next))),
    save: () => save(values),
    takeFiles: (files) => void takeFiles(files).catch((why: Error) => setError(why.message)),
  };
}
