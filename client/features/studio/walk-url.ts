import { createContext } from "preact";

/** Gives the address at which a saved scene can be walked in, if the host has one. */
export const WalkUrl = createContext<((scene: string) => string) | undefined>(undefined);
