import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { encode } from "uqr";
import { displayCode } from "../../../shared/core/invite-code.ts";
import { useLoaded } from "../hooks.ts";
import { inviteBases, isLocalOnly, pageUrl } from "../host.ts";
import { LinkField } from "../link-field.tsx";
import { ErrorText } from "../notice.tsx";
import { seatLink } from "./seat-link.ts";

export function QrCode({ text }: { text: string }): JSX.Element {
  const { size, path } = useMemo(() => {
    const { data, size } = encode(text, { border: 3 });
    return {
      size,
      path: data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : ""))).join(""),
    };
  }, [text]);
  return (
    <svg
      class="qr"
      viewBox={`0 0 ${size} ${size}`}
      shape-rendering="crispEdges"
      role="img"
      aria-label="QR code of the link"
    >
      <path d={path} />
    </svg>
  );
}

/** A room's code, link and QR code. With a token, the link opens that one seat. */
export function Invite({ code, token }: { code: string; token?: string }): JSX.Element {
  const { value: bases, problem } = useLoaded(inviteBases, null);
  const [chosen, setChosen] = useState(0);
  if (!bases) return problem ? <ErrorText text={problem.message} /> : <p class="empty">Making the link…</p>;

  const link = token === undefined ? pageUrl(code, bases[chosen]) : seatLink(code, bases[chosen], token);
  return (
    <div class="invite stack">
      <QrCode text={link} />
      {token === undefined && (
        <p>
          <small class="soft">Scan it, or type this code</small>
          <strong class="code big">{displayCode(code)}</strong>
        </p>
      )}
      <LinkField label="Invite link" link={link} />
      {bases.length > 1 && (
        <button type="button" class="quiet" onClick={() => setChosen((chosen + 1) % bases.length)}>
          No luck? Try this machine's next address
        </button>
      )}
      {isLocalOnly(link) && (
        <small class="soft">This link works on this machine only: the host listens on no network.</small>
      )}
    </div>
  );
}
