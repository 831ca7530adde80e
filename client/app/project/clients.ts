// A project's build puts its own games in the place of this file. See server/app/project/project-plugin.ts.
import type { GameClient } from "../../ui/game-client.ts";

export const PROJECT_CLIENTS: Record<string, GameClient> = {};
