import { api } from "../../ui/host.ts";

export function commonsUrl(scene?: string): string {
  return `${api.base}commons${scene === undefined ? "" : `?scene=${encodeURIComponent(scene)}`}`;
}
