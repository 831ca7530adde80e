// A project's build puts its own games in the place of this file. See server/app/project/bundle.ts.
export const PROJECT_CLIENTS: Record<string, object> = {};
