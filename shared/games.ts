// "parea/games": the rules of the games that Parea ships, for `createParea` and `connect`.
export { lanterns } from "./games/lanterns/game.ts";
export { mines } from "./games/mines/game.ts";
export { quest } from "./games/quest/game.ts";
