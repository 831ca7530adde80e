import { z } from "zod";

/** Another host's address, as a stranger gives it. Browsers are sent there; no Parea ever connects to it. */
export const baseUrl = z
  .string()
  .max(200)
  .transform((text, context) => {
    const url = URL.parse(text);
    const isPlain = url && /^https?:$/.test(url.protocol) && url.href === url.origin + url.pathname;
    if (isPlain) return url.href.endsWith("/") ? url.href : `${url.href}/`;
    context.addIssue({
      code: "custom",
      message: "expected an http or https URL with no name, query or fragment",
    });
    return z.NEVER;
  });
