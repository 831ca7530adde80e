import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";

interface PanelProps {
  title: string;
  actions?: ComponentChildren;
  isFolded?: boolean;
  children?: ComponentChildren;
}

export function Panel({ title, actions, isFolded = false, children }: PanelProps): JSX.Element {
  const [isOpen, setOpen] = useState(!isFolded);
  return (
    <section class="studio-panel" aria-label={title}>
      <header>
        <button type="button" class="fold" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {title}
        </button>
        {isOpen && actions}
      </header>
      {isOpen && <div class="studio-panel-body">{children}</div>}
    </section>
  );
}
