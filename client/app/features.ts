import { accounts, Leaderboards } from "../features/accounts/feature.tsx";
import { commons, walkUrl } from "../features/commons/feature.tsx";
import { lan } from "../features/lan/feature.ts";
import { studio } from "../features/studio/feature.tsx";
import { transfer } from "../features/transfer/feature.tsx";
import type { Feature } from "../ui/feature.ts";

/** Where one feature shows something of another's, it is handed that here, and does without if it is not. */
export const FEATURES: readonly Feature[] = [
  accounts,
  commons({ Leaderboards }),
  lan,
  studio({ walkUrl }),
  transfer,
];
