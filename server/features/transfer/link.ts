import { CODE_LENGTH } from "../../../shared/core/invite-code.ts";
import { Failure } from "../../base/failure.ts";
import { baseUrl } from "../../base/network/base-url.ts";

/** A one-time link, `SENDER/adopt/CODE/KEY`, taken apart. */
export interface Link {
  sender: string;
  code: string;
  key: string;
}

const LINK = new RegExp(`^(.+/)adopt/([A-Z0-9]{${CODE_LENGTH}})/([\\w-]{24})/?$`);

/** `taker` is what an error says was given the text. */
export function readLink(text: string, taker = "--adopt"): Link {
  const [, base, code, key] = LINK.exec(text.trim()) ?? [];
  const sender = baseUrl.safeParse(base).data;
  if (sender !== undefined && code !== undefined && key !== undefined) return { sender, code, key };
  throw new Failure(
    /\/m\/[^/]+$/.test(text)
      ? `${taker} was given an invite link. It needs the one-time link that the room shows to the player who is chosen to host.`
      : `${taker} needs a whole one-time link, such as http://192.168.1.20:2567/adopt/CODE/KEY.`,
  );
}
