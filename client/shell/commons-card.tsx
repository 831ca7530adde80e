import type { JSX } from "preact";
import { contentUrl } from "../engine/content-url.ts";
import { goToCommons } from "./host.ts";
import { checkedName } from "./name-field.tsx";
import "../styles/commons-card.css";

export function CommonsCard(): JSX.Element {
  return (
    <section class="card commons-card" aria-label="The Commons">
      <img src={contentUrl("Sprites/commons-cover.png")} alt="" />
      <div class="stack tight">
        <h2>The Commons</h2>
        <p class="soft">Meet by the campfire, then find a table in the tavern.</p>
        <button type="button" class="primary" onClick={() => checkedName() !== null && goToCommons()}>
          Walk in
        </button>
      </div>
    </section>
  );
}
