import type { Feature } from "../../ui/feature.ts";
import { OtherHosts } from "./other-hosts.tsx";

export const lan: Feature = { slots: { RoomList: OtherHosts } };
