import { saved } from "../../ui/saved.ts";

/** From the link that this host printed. Only its operator's browser has it. */
export const operatorKey = saved("operator-key", "");
