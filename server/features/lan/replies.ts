import { z, type ZodType } from "zod";
import type { ListedHost, OtherHost } from "../../../shared/core/protocol.ts";
import { named, replies, text } from "../../http/replies.ts";

const otherHost = z.object({ name: text, url: text }) satisfies ZodType<OtherHost>;

export const lanReplies = named({
  OtherHost: otherHost,
  ListedHost: otherHost.extend({ rooms: z.array(replies.Listing) }) satisfies ZodType<ListedHost>,
});
