import { accounts, Leaderboards } from "../features/accounts/feature.tsx";
import { commons, walkUrl } from "../features/commons/feature.tsx";
import { lan } from "../features/lan/feature.ts";
import { studio } from "../features/studio/feature.tsx";
import { transfer } from "../features/transfer/feature.tsx";
import type { Feature } from "../ui/feature.ts";
import { site } from "../ui/site.ts";

const isOn = (name: string): boolean => site.features?.includes(name) ?? true;

/**
 * Where one feature shows something of another's, it is handed that here, and does without if it is not.
 * A project's build sets `DROPS_…` for what it does not keep, and the bundler then leaves that code out.
 */
export const FEATURES: readonly Feature[] = [
  !import.meta.env.DROPS_ACCOUNTS && isOn("accounts") && accounts,
  !import.meta.env.DROPS_COMMONS &&
    isOn("commons") &&
    commons(!import.meta.env.DROPS_ACCOUNTS && isOn("accounts") ? { Leaderboards } : {}),
  !import.meta.env.DROPS_LAN && isOn("lan") && lan,
  !import.meta.env.DROPS_STUDIO &&
    isOn("studio") &&
    studio(!import.meta.env.DROPS_COMMONS && isOn("commons") ? { walkUrl } : {}),
  !import.meta.env.DROPS_TRANSFER && isOn("transfer") && transfer,
].filter((feature) => feature !== false);
