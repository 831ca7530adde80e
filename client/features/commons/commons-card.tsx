import type { JSX } from "preact";
import { contentUrl } from "../../ui/content-url.ts";
import { navigate } from "../../ui/host.ts";
import { checkedName } from "../../ui/name-field.tsx";
import { commonsUrl } from "./address.ts";
import "./commons-card.css";

export function CommonsCard(): JSX.Element {
  return (
    <section class="card commons-card" aria-label="The Commons">
      <img src={contentUrl("Sprites/commons-cover.png")} alt="" />
      <div class="stack tight">
        <h2>The Commons</h2>
        <p class="soft">Meet by the campfire, then find a table in the tavern.</p>
        <button
          type="button"
          class="primary"
          onClick={() => checkedName() !== null && navigate(commonsUrl())}
        >
          Walk in
        </button>
      </div>
    </section>
  );
}
